// Package pattern is package regexp for expressions that are tried on every sentence and match few.
//
// Go's matcher takes some 50 ns a byte even to find nothing. So a [Pattern] has an automaton find whether
// and where a match begins, and asks Go's matcher only for the match itself. The results are those of package regexp.
package pattern

import (
	"errors"
	"regexp"
	"sync"
	"unicode/utf8"
)

// Pattern gives the results of its regular expression.
type Pattern struct {
	automaton func() *automaton
	compiled  func() *regexp.Regexp
	// afterRune also takes the rune before the match, so that \b and ^ hold in the middle of a text.
	afterRune func() *regexp.Regexp
}

// MustCompile is [regexp.MustCompile], put off until it is used: most runs need few of the expressions.
func MustCompile(expression string) *Pattern {
	p := &Pattern{
		automaton: sync.OnceValue(func() *automaton { return newAutomaton(expression) }),
		compiled:  sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) }),
		afterRune: sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?s:.)(?:` + expression + `)`) }),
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

// MatchString is as in package regexp.
func (p *Pattern) MatchString(text string) bool {
	_, found := p.automaton().earliest(text, 0)
	return found
}

// next is the first match at or after an offset, with its groups.
func (p *Pattern) next(text string, from int) []int {
	begin, found := p.automaton().earliest(text, from)
	if !found {
		return nil
	}
	if begin == 0 {
		return p.compiled().FindStringSubmatchIndex(text)
	}
	_, width := utf8.DecodeLastRuneInString(text[:begin])
	offset := begin - width
	match := p.afterRune().FindStringSubmatchIndex(text[offset:])
	for i, at := range match {
		if at >= 0 {
			match[i] += offset
		}
	}
	_, width = utf8.DecodeRuneInString(text[match[0]:])
	match[0] += width
	return match
}

// FindStringSubmatchIndex is as in package regexp.
func (p *Pattern) FindStringSubmatchIndex(text string) []int { return p.next(text, 0) }

// FindAllStringSubmatchIndex is as in package regexp.
func (p *Pattern) FindAllStringSubmatchIndex(text string, n int) (matches [][]int) {
	for from, lastEnd := 0, -1; from <= len(text) && len(matches) != n; {
		match := p.next(text, from)
		if match == nil {
			break
		}
		if match[1] != lastEnd { // An empty match does not count right after another.
			matches = append(matches, match)
		}
		if lastEnd = match[1]; lastEnd > from {
			from = lastEnd
		} else {
			_, width := utf8.DecodeRuneInString(text[from:])
			from += max(width, 1)
		}
	}
	return matches
}

// FindStringIndex is as in package regexp.
func (p *Pattern) FindStringIndex(text string) []int {
	return spanOf(text, p.FindStringSubmatchIndex(text))
}

// FindString is as in package regexp.
func (p *Pattern) FindString(text string) string {
	return textOf(text, p.FindStringSubmatchIndex(text))
}

// FindStringSubmatch is as in package regexp.
func (p *Pattern) FindStringSubmatch(text string) []string {
	return Groups(text, p.FindStringSubmatchIndex(text))
}

// FindAllStringIndex is as in package regexp.
func (p *Pattern) FindAllStringIndex(text string, n int) [][]int { return findAll(p, text, n, spanOf) }

// FindAllString is as in package regexp.
func (p *Pattern) FindAllString(text string, n int) []string { return findAll(p, text, n, textOf) }

// FindAllStringSubmatch is as in package regexp.
func (p *Pattern) FindAllStringSubmatch(text string, n int) [][]string {
	return findAll(p, text, n, Groups)
}

func findAll[T any](p *Pattern, text string, n int, as func(text string, match []int) T) (found []T) {
	for _, match := range p.FindAllStringSubmatchIndex(text, n) {
		found = append(found, as(text, match))
	}
	return found
}

func spanOf(_ string, match []int) []int {
	if match == nil {
		return nil
	}
	return match[:2:2]
}

func textOf(text string, match []int) string {
	if match == nil || match[0] < 0 {
		return ""
	}
	return text[match[0]:match[1]]
}

// Groups turns a match's offsets into its texts. A group that took no part is empty.
func Groups(text string, match []int) []string {
	if match == nil {
		return nil
	}
	groups := make([]string, len(match)/2)
	for i := range groups {
		groups[i] = textOf(text, match[2*i:])
	}
	return groups
}

// ReplaceAllString is as in package regexp.
func (p *Pattern) ReplaceAllString(text, replacement string) string {
	return p.replace(text, func(out []byte, match []int) []byte { return p.compiled().ExpandString(out, replacement, text, match) })
}

// ReplaceAllStringFunc is as in package regexp.
func (p *Pattern) ReplaceAllStringFunc(text string, replace func(string) string) string {
	return p.replace(text, func(out []byte, match []int) []byte { return append(out, replace(textOf(text, match))...) })
}

func (p *Pattern) replace(text string, appendReplacement func(out []byte, match []int) []byte) string {
	matches := p.FindAllStringSubmatchIndex(text, -1)
	if matches == nil {
		return text
	}
	out, from := make([]byte, 0, len(text)), 0
	for _, match := range matches {
		out, from = appendReplacement(append(out, text[from:match[0]]...), match), match[1]
	}
	return string(append(out, text[from:]...))
}

// Split is as in package regexp.
func (p *Pattern) Split(text string, n int) []string {
	if n != 0 && text != "" && !p.MatchString(text) {
		return []string{text}
	}
	return p.compiled().Split(text, n)
}
