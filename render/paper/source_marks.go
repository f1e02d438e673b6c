package paper

import (
	"cmp"
	"maps"
	"slices"

	"paperaudit/render/view"
)

// span is a stretch of a block's text, in bytes; end is exclusive.
type span struct{ start, end int }

func (s span) overlaps(other span) bool { return s.start < other.end && other.start < s.end }

// mark is one passage of an item's quote. The first carries the item's anchor,
// and the last its link back to the audit.
type mark struct {
	span
	anchor      string
	item        view.Ref
	first, last bool
}

// run is a stretch of text that is quoted throughout, or not at all.
type run struct {
	Text   string
	Marked bool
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
		passages := v.passages(id)
		for i, passage := range passages {
			marks[passage.Block] = append(marks[passage.Block], mark{
				span: span{passage.Start, passage.End}, anchor: id, item: item, first: i == 0, last: i == len(passages)-1,
			})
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
			if m.first && m.start == stretch.start {
				r.Anchors = append(r.Anchors, m.anchor)
			}
			if m.last && m.end == stretch.end {
				r.Back = append(r.Back, m.item)
			}
		}
		runs = append(runs, r)
	}
	return runs
}
