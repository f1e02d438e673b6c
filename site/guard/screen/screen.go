// Package screen finds the terms and the metrics of an IP policy in a file, however the file spells them.
//
// A text is read twice: as it is written, and as it is shown, without its markup. Either
// reading overwrites escapes and markup in place, so an offset in it is an offset in the text.
// A reading is folded to its bare letters, with a note of what stood between them, and one
// automaton finds every term in one pass. What stood between then tells a split term from
// letters that meet by chance.
//
// A term that is also a word of the program's own code, such as "span", counts only where it is shown.
package screen

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"paperaudit/internal/wording"
	"paperaudit/schemas"
)

// Screen is a compiled policy. It is safe for concurrent use.
type Screen struct {
	alphabet alphabet
	phrases  []phrase
	matcher  *matcher
	patterns []*regexp.Regexp
	// allowed has the exceptions and code names, in lower case.
	allowed map[string]bool
}

// phrase is a forbidden term, or an exception.
type phrase struct {
	skeleton
	// number counts from 1 in the policy's list of terms. It is 0 for an exception.
	number int
	// inCode is set for a term that markup holds by chance, and excusable for one that an exception contains.
	inCode, excusable bool
	// exact is set for an exception with the very letters of a term, from which only its gaps can tell it.
	exact bool
}

// Hit is a place where a text breaks the policy, or would but for an exception.
type Hit struct {
	// Number counts from 1 among the policy's terms, or its patterns.
	Number int
	// Start and End are offsets in bytes.
	Start, End int
	Excepted   bool
	// doubtful is set for a short term that is split where it has no gap of its own.
	doubtful bool
}

// PatternError is a pattern that cannot be compiled. It does not repeat the pattern.
type PatternError struct {
	// Index counts from 0.
	Index int
	Cause string
}

func (e *PatternError) Error() string {
	return fmt.Sprintf("pattern %d cannot be compiled: %s", e.Index+1, e.Cause)
}

// New compiles a policy. ownCode is the markup, styles and scripts that the program itself writes. The error is a [*PatternError].
func New(policy schemas.IPPolicy, ownCode string) (*Screen, error) {
	s := &Screen{alphabet: alphabetOf(policy.ForbiddenTerms), allowed: map[string]bool{}}
	for i, source := range policy.SensitiveMetricPatterns {
		pattern, err := regexp.Compile(source)
		if err != nil {
			cause := "it is not valid"
			if invalid, ok := errors.AsType[*syntax.Error](err); ok {
				cause = invalid.Code.String()
			}
			return nil, &PatternError{i, cause}
		}
		s.patterns = append(s.patterns, pattern)
	}
	s.addPhrases(policy)
	mark := func(text string, set func(*phrase)) {
		s.matcher.find(s.alphabet.fold([]byte(text)).letters, func(index, _ int) { set(&s.phrases[index]) })
	}
	mark(ownCode+formatWords, func(p *phrase) { p.inCode = true })
	for _, exception := range slices.Concat(policy.RedlineExceptions, policy.CodeNames) {
		s.allowed[strings.ToLower(wording.OneLine(exception))] = true
		mark(exception, func(p *phrase) { p.excusable = true })
	}
	return s, nil
}

func (s *Screen) addPhrases(policy schemas.IPPolicy) {
	isTerm := map[string]bool{}
	var keys [][]byte
	add := func(p phrase) {
		if len(p.letters) > 0 {
			s.phrases, keys = append(s.phrases, p), append(keys, p.letters)
		}
	}
	for i, term := range policy.ForbiddenTerms {
		folded := s.alphabet.fold([]byte(term))
		isTerm[string(folded.letters)] = true
		// Drawings are full of numbers.
		add(phrase{skeleton: folded, number: i + 1, inCode: strings.Trim(string(folded.letters), "0123456789") == ""})
	}
	for i, exception := range slices.Concat(policy.RedlineExceptions, policy.CodeNames) {
		folded := s.alphabet.fold([]byte(exception))
		// A stand-in that is itself forbidden stands in for nothing.
		if same := isTerm[string(folded.letters)]; !same || i < len(policy.RedlineExceptions) {
			add(phrase{skeleton: folded, exact: same})
		}
	}
	s.matcher = newMatcher(keys)
}

// Terms finds the forbidden terms in a text, in order. The name's extension gives its format; "" is plain text.
func (s *Screen) Terms(name, text string) []Hit {
	if len(s.phrases) == 0 {
		return nil
	}
	format := formatOf(name, text)
	written := asWritten(text)
	noise := noiseIn(written)
	hits := s.find(asShown(format, text), noise, func(p *phrase) bool { return format != wordIndex || !p.excusable })
	seen := map[[2]int]bool{}
	for _, hit := range hits {
		seen[[2]int{hit.Number, hit.Start}] = true
	}
	for _, hit := range s.find(written, noise, func(p *phrase) bool { return !p.inCode && (format != wordIndex || !p.excusable) }) {
		if !seen[[2]int{hit.Number, hit.Start}] {
			hits = append(hits, hit)
		}
	}
	slices.SortFunc(hits, byPlace)
	return hits
}

func byPlace(a, b Hit) int {
	return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.Number, b.Number))
}

// find matches one reading. A short term does not count within noise, where any few letters turn up.
func (s *Screen) find(reading []byte, noise stretches, wanted func(*phrase) bool) (hits []Hit) {
	text := s.alphabet.fold(reading)
	var excused stretches
	s.matcher.find(text.letters, func(index, end int) {
		p := &s.phrases[index]
		start := end - len(p.letters)
		place := stretch{int(text.offsets[start]), endOfRune(reading, int(text.offsets[end-1]))}
		switch {
		case p.number == 0:
			if text.isException(p, start) {
				excused = append(excused, place)
			}
		case wanted(p) && text.isTerm(p, start) && (len(p.letters) >= beyondNoise || !noise.cover(place)):
			doubtful := len(p.letters) < beyondChance && text.splits(p, start)
			hits = append(hits, Hit{Number: p.number, Start: place.start, End: place.end, doubtful: doubtful})
		}
	})
	excused.prepare()
	for i, hit := range hits {
		hits[i].Excepted = excused.cover(stretch{hit.Start, hit.End})
	}
	return hits
}

// Blackout stands in a message for a forbidden term. It has no letters, so it cannot be one.
const Blackout = "███"

// Mask blacks out the forbidden terms in a message.
func (s *Screen) Mask(text string) string {
	// Taking a term out can bring the halves of another together.
	const mostRounds = 4
	for range mostRounds {
		var masked strings.Builder
		done := 0
		for _, hit := range s.Terms("", text) {
			if !hit.Excepted && hit.Start >= done {
				masked.WriteString(text[done:hit.Start] + Blackout)
			}
			if !hit.Excepted {
				done = max(done, hit.End)
			}
		}
		if done == 0 {
			return text
		}
		text = masked.String() + text[done:]
	}
	return Blackout
}

// IndexesPartOf reports whether text is a shard of the search index that has the longest word of a term.
// The index keeps words apart, so no single shard holds a phrase.
func (s *Screen) IndexesPartOf(name, text string) bool {
	if formatOf(name, text) != wordIndex {
		return false
	}
	return slices.ContainsFunc(s.phrases, func(p phrase) bool { return p.number > 0 && strings.Contains(text, `"`+p.longestWord()+`"`) })
}
