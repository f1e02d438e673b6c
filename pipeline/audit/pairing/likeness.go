package pairing

import (
	"cmp"
	"slices"

	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/study"
)

// The best of several items must lead by clearMargin, unless its words have barely changed.
const clearMargin, barelyChanged = 0.15, 0.9

// likeness ranks the items that can be the same as another.
type likeness struct {
	sameName, sameFigures, samePage, sameDetail bool
	// quote and text run from 0 to 1.
	quote, text float64
}

func liken(a, b reading) likeness {
	return likeness{
		sameName: a.Name == b.Name, sameFigures: slices.Equal(a.named(), b.named()), samePage: a.Page == b.Page, sameDetail: a.Detail == b.Detail,
		quote: closeness(a.quote, b.quote), text: closeness(a.text, b.text),
	}
}

// closeness counts every word, since the items that are ranked are all about the same things.
func closeness(a, b sentence) float64 {
	return dice(study.Union(a.words, nil), study.Union(b.words, nil))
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
	return l.score()-other.score() >= clearMargin || min(l.quote, l.text) >= barelyChanged
}

func trueFirst(a, b bool) int { return lists.OneIf(b) - lists.OneIf(a) }
