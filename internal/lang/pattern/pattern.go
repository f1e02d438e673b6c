// Package pattern is package regexp for expressions that are tried on every sentence and match few.
//
// Go's matcher takes some 50 ns a byte even to find nothing. So a [Pattern] works out from its
// syntax what any match must contain, and looks for that first, which is a hundred times quicker.
package pattern

import (
	"errors"
	"regexp"
	"strings"
	"sync"
)

// Pattern gives the results of its regular expression.
type Pattern struct {
	compiled func() *regexp.Regexp
	needs    func() []need
}

// MustCompile is [regexp.MustCompile], put off until a text may match: most runs need few of the expressions.
func MustCompile(expression string) *Pattern {
	p := &Pattern{
		sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) }),
		sync.OnceValue(func() []need { return needsOf(expression) }),
	}
	declared.Store(p, expression)
	return p
}

var declared sync.Map

// Faults compiles every expression that has been declared, so that a test finds a bad one before a paper does.
func Faults() (faults error) {
	for _, expression := range declared.Range {
		_, err := regexp.Compile(expression.(string))
		faults = errors.Join(faults, err)
	}
	return faults
}

// mayMatch is false only if there is no match.
func (p *Pattern) mayMatch(text string) bool {
	lower := ""
	for _, n := range p.needs() {
		if strings.ContainsAny(text, n.runes) || containsOneOf(text, n.words) {
			continue
		}
		if lower == "" && len(n.caseless) > 0 {
			// The long s is the one letter that matches an ASCII one and does not lower to it.
			lower = strings.ReplaceAll(strings.ToLower(text), "ſ", "s")
		}
		if !containsOneOf(lower, n.caseless) {
			return false
		}
	}
	return true
}

func containsOneOf(text string, words []string) bool {
	for _, word := range words {
		if strings.Contains(text, word) {
			return true
		}
	}
	return false
}

func ifItMay[T any](p *Pattern, text string, search func(*regexp.Regexp, string) T) (found T) {
	if !p.mayMatch(text) {
		return found
	}
	return search(p.compiled(), text)
}

// MatchString is as in package regexp.
func (p *Pattern) MatchString(text string) bool {
	return ifItMay(p, text, (*regexp.Regexp).MatchString)
}

// FindString is as in package regexp.
func (p *Pattern) FindString(text string) string {
	return ifItMay(p, text, (*regexp.Regexp).FindString)
}

// FindStringIndex is as in package regexp.
func (p *Pattern) FindStringIndex(text string) []int {
	return ifItMay(p, text, (*regexp.Regexp).FindStringIndex)
}

// FindStringSubmatch is as in package regexp.
func (p *Pattern) FindStringSubmatch(text string) []string {
	return ifItMay(p, text, (*regexp.Regexp).FindStringSubmatch)
}

// FindAllString is as in package regexp.
func (p *Pattern) FindAllString(text string, n int) []string {
	return ifItMay(p, text, func(r *regexp.Regexp, text string) []string { return r.FindAllString(text, n) })
}

// FindAllStringIndex is as in package regexp.
func (p *Pattern) FindAllStringIndex(text string, n int) [][]int {
	return ifItMay(p, text, func(r *regexp.Regexp, text string) [][]int { return r.FindAllStringIndex(text, n) })
}

// FindAllStringSubmatchIndex is as in package regexp.
func (p *Pattern) FindAllStringSubmatchIndex(text string, n int) [][]int {
	return ifItMay(p, text, func(r *regexp.Regexp, text string) [][]int { return r.FindAllStringSubmatchIndex(text, n) })
}

// ReplaceAllString is as in package regexp.
func (p *Pattern) ReplaceAllString(text, replacement string) string {
	if !p.mayMatch(text) {
		return text
	}
	return p.compiled().ReplaceAllString(text, replacement)
}

// FindStringSubmatchIndex is as in package regexp.
func (p *Pattern) FindStringSubmatchIndex(text string) []int {
	return ifItMay(p, text, (*regexp.Regexp).FindStringSubmatchIndex)
}

// FindAllStringSubmatch is as in package regexp.
func (p *Pattern) FindAllStringSubmatch(text string, n int) [][]string {
	return ifItMay(p, text, func(r *regexp.Regexp, text string) [][]string { return r.FindAllStringSubmatch(text, n) })
}

// Split is as in package regexp.
func (p *Pattern) Split(text string, n int) []string { return p.compiled().Split(text, n) }

// ReplaceAllStringFunc is as in package regexp.
func (p *Pattern) ReplaceAllStringFunc(text string, replace func(string) string) string {
	if !p.mayMatch(text) {
		return text
	}
	return p.compiled().ReplaceAllStringFunc(text, replace)
}
