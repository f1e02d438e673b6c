package pattern

import (
	"cmp"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Beyond these, looking first would take about as long as matching.
const (
	maxNeeds = 3
	maxRunes = 24
	maxWords = 48
)

// need is something that every match contains: one of its runes, words, or words in any case.
type need struct {
	runes           string
	words, caseless []string
}

// commonness estimates the share of sentences that meet the need by chance.
func (n need) commonness() (chance float64) {
	const sentenceLength = 150
	of := func(word string) float64 {
		chance := float64(sentenceLength)
		for _, r := range word {
			switch {
			case r == ' ' || unicode.IsLower(r) && r < utf8.RuneSelf:
				chance *= 0.08
			case r == '.' || r == ',':
				chance *= 0.01
			default:
				chance *= 0.001
			}
		}
		return chance
	}
	for _, word := range slices.Concat(strings.Split(n.runes, ""), n.words, n.caseless) {
		chance += of(word)
	}
	return chance
}

func rarestFirst(a, b need) int { return cmp.Compare(a.commonness(), b.commonness()) }

func needsOf(tree *syntax.Regexp) []need {
	const always = 3
	needs := slices.DeleteFunc(allNeeds(tree), func(n need) bool { return n.commonness() > always })
	slices.SortStableFunc(needs, rarestFirst)
	return needs[:min(len(needs), maxNeeds)]
}

func allNeeds(tree *syntax.Regexp) (needs []need) {
	switch tree.Op {
	case syntax.OpLiteral:
		return literalNeeds(tree)
	case syntax.OpCharClass:
		return classNeeds(tree.Rune)
	case syntax.OpAlternate:
		return eitherNeeds(tree.Sub)
	case syntax.OpRepeat, syntax.OpPlus, syntax.OpCapture, syntax.OpConcat:
		for _, part := range tree.Sub {
			if tree.Op != syntax.OpRepeat || tree.Min > 0 {
				needs = append(needs, allNeeds(part)...)
			}
		}
	default:
	}
	return needs
}

func literalNeeds(tree *syntax.Regexp) []need {
	word := string(tree.Rune)
	switch {
	case strings.ContainsRune(word, utf8.RuneError): // It also matches bytes that are no UTF-8.
		return nil
	case tree.Flags&syntax.FoldCase == 0:
		return []need{{words: []string{word}}}
	case strings.ContainsFunc(word, func(r rune) bool { return r >= utf8.RuneSelf && unicode.SimpleFold(r) != r }):
		return nil
	}
	return []need{{caseless: []string{strings.ToLower(word)}}}
}

func classNeeds(ranges []rune) []need {
	var runes []rune
	for bounds := range slices.Chunk(ranges, 2) {
		for r := bounds[0]; r <= bounds[1]; r++ {
			if runes = append(runes, r); len(runes) > maxRunes || r == utf8.RuneError {
				return nil
			}
		}
	}
	return []need{{runes: string(runes)}}
}

// eitherNeeds joins the rarest need of each branch.
func eitherNeeds(branches []*syntax.Regexp) []need {
	var either need
	for _, branch := range branches {
		needs := allNeeds(branch)
		if len(needs) == 0 {
			return nil
		}
		rarest := slices.MinFunc(needs, rarestFirst)
		either = need{either.runes + rarest.runes, append(either.words, rarest.words...), append(either.caseless, rarest.caseless...)}
	}
	if len(either.words)+len(either.caseless) > maxWords {
		return nil
	}
	return []need{either}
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
