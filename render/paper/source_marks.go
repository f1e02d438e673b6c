package paper

import (
	"cmp"
	"maps"
	"slices"

	"paperaudit/render/view"
	"paperaudit/schemas"
)

// span is a stretch of a block's text, in bytes; end is exclusive.
type span struct{ start, end int }

func (s span) overlaps(other span) bool { return s.start < other.end && other.start < s.end }

// maxAsideTags bounds the tags after a heading or a sentence that hundreds of checks may rest on.
const maxAsideTags = 4

// mark is one passage of an item's quote, or its statistic. The first carries the item's anchor,
// and the last its link back to the audit.
type mark struct {
	span
	anchor      string
	item        view.Ref
	first, last bool
	// exact is set for the statistic itself, and aside for a further place of the item.
	exact, aside bool
}

// run is a stretch of text that is quoted throughout, or not at all.
type run struct {
	Text string
	// Exact is set for a statistic within its quote.
	Marked, Exact bool
	// Anchors are the ids of the quotes that begin here.
	Anchors []string
	// Back leads to the items whose quotes end here.
	Back []view.Ref
}

// marks lists the quoted passages of each block, by the block's index.
func (v *viewer) marks() map[int][]mark {
	ids := slices.SortedFunc(maps.Keys(v.anchors), func(a, b string) int {
		return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b)) // V9 before V10
	})
	marks := map[int][]mark{}
	for _, id := range ids {
		item := cmp.Or(v.owners[id], v.refFromAside(id))
		passages, marked := v.passages(id), v.marked(id)
		add := func(passage schemas.Passage, m mark) {
			m.span, m.anchor, m.item, m.aside = span{passage.Start, passage.End}, id, item, v.quoted[id].IsPlace
			marks[passage.Block] = append(marks[passage.Block], m)
		}
		for i, passage := range passages {
			add(passage, mark{first: len(marked) == 0 && i == 0, last: len(marked) == 0 && i == len(passages)-1})
		}
		for i, passage := range marked {
			add(passage, mark{exact: true, first: i == 0, last: true})
		}
	}
	return marks
}

// runsOf cuts a stretch of text wherever a mark begins or ends. Marks may overlap.
func runsOf(text string, within span, marks []mark) []run {
	cuts := []int{within.start, within.end}
	var touching []mark
	for _, m := range marks {
		if m.overlaps(within) {
			touching = append(touching, m)
			cuts = append(cuts, max(m.start, within.start), min(m.end, within.end))
		}
	}
	slices.Sort(cuts)
	cuts = slices.Compact(cuts)
	var runs []run
	for i := 1; i < len(cuts); i++ {
		stretch := span{cuts[i-1], cuts[i]}
		r := run{Text: text[stretch.start:stretch.end]}
		for _, m := range touching {
			r.Marked = r.Marked || m.overlaps(stretch)
			r.Exact = r.Exact || m.exact && m.overlaps(stretch)
			if m.first && m.start == stretch.start {
				r.Anchors = append(r.Anchors, m.anchor)
			}
			if m.last && m.end == stretch.end && !slices.Contains(r.Back, m.item) && (!m.aside || len(r.Back) < maxAsideTags) {
				r.Back = append(r.Back, m.item)
			}
		}
		runs = append(runs, r)
	}
	return runs
}
