package pairing

import (
	"cmp"
	"slices"
)

// clearMargin is by how much the best of several items must lead.
const clearMargin = 0.15

// likeness ranks the items that can be the same as another.
type likeness struct {
	sameName, sameFigures, samePage, sameDetail bool
	// quote and text run from 0 to 1.
	quote, text float64
}

func liken(a, b reading) likeness {
	return likeness{
		sameName: a.Name == b.Name, sameFigures: slices.Equal(a.named(), b.named()), samePage: a.Page == b.Page, sameDetail: a.Detail == b.Detail,
		quote: a.quote.resemblance(b.quote), text: a.text.resemblance(b.text),
	}
}

// compare sorts the better likeness first.
func (l likeness) compare(other likeness) int {
	return cmp.Or(
		cmp.Compare(other.score(), l.score()), trueFirst(l.sameName, other.sameName), trueFirst(l.sameFigures, other.sameFigures),
		trueFirst(l.samePage, other.samePage), trueFirst(l.sameDetail, other.sameDetail),
	)
}

// score counts the paper's words above the analyst's.
func (l likeness) score() float64 { return 2*l.quote + l.text }

func (l likeness) clearlyAbove(other likeness) bool {
	if l.score() == other.score() {
		return l.sameName != other.sameName || l.sameFigures != other.sameFigures || l.quote == 1 && l.samePage != other.samePage
	}
	return l.score()-other.score() >= clearMargin || l.quote == 1 && l.text == 1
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
