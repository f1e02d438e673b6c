package pairing

import (
	"cmp"
	"iter"
	"maps"
	"strings"

	"golang.org/x/text/unicode/norm"

	"paperaudit/pipeline/internal/document"
)

const (
	// samePlaceOverlap is the share of the shorter quote that the other must hold. Two
	// sentences that only begin alike stay under it; a quote cut shorter or longer does not.
	samePlaceOverlap = 0.8
	// relatedText lets two items of different kinds pair at one place, since a model may rename a category.
	relatedText = 0.4
	// sameText allows for light rewording, and surelySameText for little more than punctuation.
	sameText, surelySameText = 0.7, 0.9
	// clearMargin is by how much the best of several items must lead.
	clearMargin = 0.15
)

type set = map[string]bool

// reading is an item cut into the units that are compared.
type reading struct {
	Item
	// quote and text hold pairs of neighbouring words; words holds the text's single ones.
	quote, text, words set
}

func read(item Item) reading {
	r := reading{Item: item, quote: neighbours(wordsOf(item.Quote)), text: neighbours(wordsOf(item.Text)), words: set{}}
	for _, word := range wordsOf(item.Text) {
		r.words[word] = true
	}
	return r
}

// phrases include one for the key, since items with the same key need share no words.
func (r reading) phrases() iter.Seq[string] {
	all := maps.Clone(r.quote)
	if maps.Copy(all, r.text); r.Key != "" {
		all[""] = true
	}
	return maps.Keys(all)
}

func wordsOf(text string) []string {
	return document.Words(strings.ToLower(norm.NFKC.String(text)))
}

// SameTitle allows for the light rewording of a new version, or of another reading.
func SameTitle(a, b string) bool {
	return a == b || dice(read(Item{Text: a}).words, read(Item{Text: b}).words) >= sameText
}

func neighbours(words []string) set {
	if len(words) == 1 {
		return set{words[0]: true}
	}
	pairs := set{}
	for i := 1; i < len(words); i++ {
		pairs[words[i-1]+" "+words[i]] = true
	}
	return pairs
}

func shared(a, b set) (count float64) {
	for member := range a {
		if b[member] {
			count++
		}
	}
	return count
}

// dice is 1 for equal sets and 0 for sets that share nothing.
func dice(a, b set) float64 { return 2 * shared(a, b) / float64(max(len(a)+len(b), 1)) }

// likeness is how far two items agree.
type likeness struct {
	samePlace, sameKey, sameKind, samePage, sameDetail bool
	// quote and text run from 0 to 1.
	quote, text float64
}

func liken(a, b reading) likeness {
	l := likeness{
		sameKey: a.Key != "", sameKind: a.Kind == b.Kind, samePage: a.Page == b.Page, sameDetail: a.Detail == b.Detail,
		quote: dice(a.quote, b.quote), text: dice(a.words, b.words),
	}
	// A quote may start a page earlier once it is made longer. The very same words may have moved anywhere, in a new version.
	near := a.Page == 0 || b.Page == 0 || max(a.Page-b.Page, b.Page-a.Page) <= 1
	overlap := shared(a.quote, b.quote) / float64(max(min(len(a.quote), len(b.quote)), 1))
	l.samePlace = (l.quote == 1 || near && overlap >= samePlaceOverlap) && (l.sameKind || l.text >= relatedText)
	// A rule gives every issue that it raises the same title, and numbers recur, so between two such items the text proves nothing.
	if !l.samePlace && a.Kind != "" && len(a.quote) > 0 && len(b.quote) > 0 {
		l.text = min(l.text, l.quote)
	}
	return l
}

func (l likeness) enough() bool { return l.samePlace || l.sameKey || l.text >= sameText }

// compare sorts the better likeness first.
func (l likeness) compare(other likeness) int {
	return cmp.Or(
		trueFirst(l.samePlace, other.samePlace), trueFirst(l.sameKind, other.sameKind), cmp.Compare(other.quote+other.text, l.quote+l.text),
		trueFirst(l.samePage, other.samePage), trueFirst(l.sameDetail, other.sameDetail),
	)
}

func (l likeness) clearlyAbove(other likeness) bool {
	identical := func(l likeness) bool { return l.text == 1 && l.samePage && (l.quote == 1 || !l.samePlace) }
	return l.samePlace != other.samePlace || l.sameKind != other.sameKind || identical(l) && !identical(other) ||
		l.quote+l.text-other.quote-other.text >= clearMargin
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}
