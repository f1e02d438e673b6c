// Package pattern is package regexp for expressions that are tried on every sentence and match few.
//
// Go's matcher takes some 50 ns a byte even to find nothing. So a [Pattern] works out from its
// syntax what any match must contain, and looks for that first, which is a hundred times quicker.
package pattern

import (
	"regexp"
	"strings"
	"sync"
)

// Pattern gives the results of its regular expression.
type Pattern struct {
	*regexp.Regexp
	needs func() []need
}

// MustCompile is [regexp.MustCompile].
func MustCompile(expression string) *Pattern {
	return &Pattern{regexp.MustCompile(expression), sync.OnceValue(func() []need { return needsOf(expression) })}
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

func ifItMay[T any](p *Pattern, text string, search func(string) T) (found T) {
	if !p.mayMatch(text) {
		return found
	}
	return search(text)
}

// MatchString is as in package regexp.
func (p *Pattern) MatchString(text string) bool { return ifItMay(p, text, p.Regexp.MatchString) }

// FindString is as in package regexp.
func (p *Pattern) FindString(text string) string { return ifItMay(p, text, p.Regexp.FindString) }

// FindStringIndex is as in package regexp.
func (p *Pattern) FindStringIndex(text string) []int {
	return ifItMay(p, text, p.Regexp.FindStringIndex)
}

// FindStringSubmatch is as in package regexp.
func (p *Pattern) FindStringSubmatch(text string) []string {
	return ifItMay(p, text, p.Regexp.FindStringSubmatch)
}

// FindAllString is as in package regexp.
func (p *Pattern) FindAllString(text string, n int) []string {
	return ifItMay(p, text, func(text string) []string { return p.Regexp.FindAllString(text, n) })
}

// FindAllStringIndex is as in package regexp.
func (p *Pattern) FindAllStringIndex(text string, n int) [][]int {
	return ifItMay(p, text, func(text string) [][]int { return p.Regexp.FindAllStringIndex(text, n) })
}

// FindAllStringSubmatchIndex is as in package regexp.
func (p *Pattern) FindAllStringSubmatchIndex(text string, n int) [][]int {
	return ifItMay(p, text, func(text string) [][]int { return p.Regexp.FindAllStringSubmatchIndex(text, n) })
}

// ReplaceAllString is as in package regexp.
func (p *Pattern) ReplaceAllString(text, replacement string) string {
	if !p.mayMatch(text) {
		return text
	}
	return p.Regexp.ReplaceAllString(text, replacement)
}
