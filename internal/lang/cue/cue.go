// Package cue finds phrases in sentences. It works on whole words and looks at
// only the phrases that can start at each one, so that a hundred lists of cues
// can be held against a paper in a few milliseconds.
//
// A list is phrases divided by commas. A phrase is slots divided by spaces:
//
//	show|shows  one of these words
//	randomi*    any word that starts so (two letters at least)
//	#           a number
//	?the        a slot that may be left out
//	~3          up to three words, none of them "not"
//	!of|in      takes no word, but the next one must not be among these
//	^           the start of the text, as first slot
//	$           the end of the text, as last slot
//
// A phrase opens with a slot that takes exactly one word. Case and punctuation are ignored.
// A slot that ends a line with | goes on in the next.
package cue

import (
	"iter"
	"slices"
	"strings"
	"sync"
)

// List is a set of phrases. It is compiled on first use, and is safe for concurrent use.
type List struct {
	source  string
	compile sync.Once
	// byBucket holds the phrases by the first letters of their first word.
	byBucket *[256][]*phrase
}

// Of declares a list of phrases.
func Of(phrases string) *List { return &List{source: phrases} }

type phrase struct {
	atStart bool
	slots   []slot
}

type slot struct {
	words, prefixes                  []string
	number, optional, refuses, atEnd bool
	gap                              int
}

// bucketOf hashes a word's first two bytes. All numbers share a bucket.
func bucketOf(word string) uint8 {
	switch {
	case isDigit(word[0]) || word[0] == '.' || word == "#":
		return 0
	case len(word) == 1:
		return word[0]
	}
	return word[0]*29 + word[1]
}

var continuation = strings.NewReplacer("\t", "", "|\n", "|")

func (l *List) build() {
	l.byBucket = new([256][]*phrase)
	for source := range strings.SplitSeq(continuation.Replace(l.source), ",") {
		source, atStart := strings.CutPrefix(strings.TrimSpace(source), "^")
		fields := strings.Fields(source)
		if len(fields) == 0 {
			continue
		}
		compiled := &phrase{atStart: atStart}
		for _, field := range fields {
			compiled.slots = append(compiled.slots, parseSlot(field))
		}
		for first := range strings.SplitSeq(fields[0], "|") {
			if bucket := &l.byBucket[bucketOf(first)]; !slices.Contains(*bucket, compiled) {
				*bucket = append(*bucket, compiled)
			}
		}
	}
}

func parseSlot(field string) (s slot) {
	if field[0] == '~' {
		return slot{gap: int(field[1] - '0')}
	}
	s.atEnd = field == "$"
	field, s.optional = strings.CutPrefix(field, "?")
	field, s.refuses = strings.CutPrefix(field, "!")
	for word := range strings.SplitSeq(field, "|") {
		if prefix, isPrefix := strings.CutSuffix(word, "*"); isPrefix {
			s.prefixes = append(s.prefixes, prefix)
		} else if word == "#" {
			s.number = true
		} else {
			s.words = append(s.words, word)
		}
	}
	return s
}

func (s *slot) takes(word *Word) bool {
	if s.number && word.IsNumber() || slices.Contains(s.words, word.Text) {
		return true
	}
	return slices.ContainsFunc(s.prefixes, func(prefix string) bool { return strings.HasPrefix(word.Text, prefix) })
}

// matchSlots returns the index after the last word taken, or -1.
func matchSlots(slots []slot, words []Word, at int) int {
	if len(slots) == 0 {
		return at
	}
	s, rest := &slots[0], slots[1:]
	if s.gap > 0 {
		for next := at; next <= min(at+s.gap, len(words)); next++ {
			if end := matchSlots(rest, words, next); end >= 0 {
				return end
			}
			if next < len(words) && words[next].Text == "not" {
				break
			}
		}
		return -1
	}
	taken := at < len(words) && s.takes(&words[at])
	if taken && !s.refuses {
		if end := matchSlots(rest, words, at+1); end >= 0 {
			return end
		}
	}
	if s.optional || s.refuses && !taken || s.atEnd && at == len(words) {
		return matchSlots(rest, words, at)
	}
	return -1
}

// At returns the longest match that starts at a word.
func (l *List) At(text Text, at int) (Match, bool) {
	l.compile.Do(l.build)
	end := at
	if at >= 0 && at < len(text.Words) {
		for _, p := range l.byBucket[text.Words[at].bucket] {
			if at == 0 || !p.atStart {
				end = max(end, matchSlots(p.slots, text.Words, at))
			}
		}
	}
	return Match{at, end}, end > at
}

// IsAt reports whether a phrase starts at a word.
func (l *List) IsAt(text Text, at int) bool {
	_, found := l.At(text, at)
	return found
}

// All yields the matches from left to right. They do not overlap.
func (l *List) All(text Text) iter.Seq[Match] {
	return func(yield func(Match) bool) {
		l.compile.Do(l.build)
		for at := 0; at < len(text.Words); at++ {
			if l.byBucket[text.Words[at].bucket] == nil {
				continue
			}
			if match, found := l.At(text, at); found {
				if !yield(match) {
					return
				}
				at = match.To - 1
			}
		}
	}
}

// Find returns the first match.
func (l *List) Find(text Text) (Match, bool) {
	for match := range l.All(text) {
		return match, true
	}
	return Match{}, false
}

// In reports whether the text has any of the phrases.
func (l *List) In(text Text) bool {
	_, found := l.Find(text)
	return found
}

// Affirmed returns the first match that no "not", "no" or "without" shortly precedes in its clause.
func (l *List) Affirmed(text Text) (Match, bool) {
	for match := range l.All(text) {
		if !Negated(text, match) {
			return match, true
		}
	}
	return Match{}, false
}

// Affirms reports whether [List.Affirmed] finds a match.
func (l *List) Affirms(text Text) bool {
	_, found := l.Affirmed(text)
	return found
}

// negationReach is how many words may follow a negation and still be governed by it: "not possible to fully blind".
const negationReach = 5

var negations = Of("not !only, no|non|nor|never|neither|without|cannot|unable|impossible|none|lack*|absence|failed")

// Negated reports whether a negation governs a match.
func Negated(text Text, match Match) bool { return negations.In(text.Before(match, negationReach)) }
