package tables

import (
	"cmp"
	"slices"
	"sort"

	"paperaudit/pipeline/read/pdf/glyph"
)

// rule is a straight line: at is its y if it is horizontal, and its x if it is vertical.
type rule struct {
	at float64
	span
}

// rules are a page's lines with their pieces joined, each kind ordered by position.
type rules struct {
	horizontal, vertical []rule
	// pieces are the horizontal ones as drawn, often one for each cell.
	pieces []rule
}

// Distances in points.
const (
	// sameRule is how far the pieces of one line may be out of true.
	sameRule = 1.0
	// ruleJoint is the widest break within one line. Rules under neighbouring headings are further apart.
	ruleJoint = 1.6
	// thickFrame is how far the corners of a box may be from meeting.
	thickFrame = 3.0
	// shortestRule leaves out corner pieces and dots.
	shortestRule = 4.0
)

func mergeRules(boxes []glyph.Box) rules {
	var horizontal, vertical []rule
	for _, box := range boxes {
		if box.Width() >= box.Height() {
			horizontal = append(horizontal, rule{box.MidY(), spanOf(box)})
		} else {
			vertical = append(vertical, rule{box.MidX(), span{box.Top, box.Bottom}})
		}
	}
	return rules{horizontal: joinPieces(horizontal), vertical: joinPieces(vertical), pieces: horizontal}
}

func joinPieces(pieces []rule) []rule {
	slices.SortStableFunc(pieces, func(a, b rule) int { return cmp.Compare(a.at, b.at) })
	var joined []rule
	for start := 0; start < len(pieces); {
		at, end := pieces[start].at, start+1
		for end < len(pieces) && pieces[end].at-at <= sameRule {
			end++
		}
		level := slices.Clone(pieces[start:end])
		slices.SortFunc(level, func(a, b rule) int { return cmp.Compare(a.left, b.left) })
		whole := rule{at, level[0].span}
		for _, piece := range level[1:] {
			if piece.left > whole.right+ruleJoint {
				joined, whole.span = append(joined, whole), piece.span
			}
			whole.right = max(whole.right, piece.right)
		}
		joined, start = append(joined, whole), end
	}
	return slices.DeleteFunc(joined, func(r rule) bool { return r.width() < shortestRule })
}

// between returns the rules, of an ordered list, whose position lies in a range.
func between(ordered []rule, from, to float64) []rule {
	first := sort.Search(len(ordered), func(i int) bool { return ordered[i].at >= from })
	last := sort.Search(len(ordered), func(i int) bool { return ordered[i].at > to })
	return ordered[first:max(first, last)]
}

// divide reports whether a vertical rule passes through the gap at height y.
func (r rules) divide(gap span, y float64) bool {
	return slices.ContainsFunc(between(r.vertical, gap.left, gap.right), func(v rule) bool { return v.holds(y) })
}

// cover reports whether a horizontal rule passes x between two heights.
func (r rules) cover(x, top, bottom float64) bool {
	return slices.ContainsFunc(between(r.horizontal, top, bottom), func(h rule) bool { return h.holds(x) })
}

// frameAround returns the box that the nearest vertical rules on either side of some text make, if they match.
func (r rules) frameAround(text glyph.Box) (frame glyph.Box, ok bool) {
	var left, right *rule
	for i := range r.vertical {
		switch v := &r.vertical[i]; {
		case !v.holds(text.MidY()), v.width() < 3*text.Height():
		case v.at <= text.Left:
			left = v
		case v.at >= text.Right && right == nil:
			right = v
		}
	}
	if left == nil || right == nil || !left.near(right.span, thickFrame) {
		return frame, false
	}
	return glyph.Box{Left: left.at, Top: left.left, Right: right.at, Bottom: left.right}, true
}

// across returns the heights, in a range, at which rules run over nearly all of the extent.
func (r rules) across(extent span, top, bottom float64) []float64 {
	// A rule may be broken at each gutter.
	const nearlyAll = 0.85
	var heights []float64
	candidates := between(r.horizontal, top, bottom)
	for i := 0; i < len(candidates); {
		at, covered := candidates[i].at, 0.0
		for ; i < len(candidates) && candidates[i].at == at; i++ {
			covered += max(0, candidates[i].overlap(extent))
		}
		if covered >= nearlyAll*extent.width() {
			heights = append(heights, at)
		}
	}
	return heights
}
