package tables

import (
	"cmp"
	"math"
	"slices"

	"paperaudit/pipeline/read/pdf/glyph"
)

// region is where one table stands.
type region struct {
	extent span
	// box holds the cells and their outer rules.
	box glyph.Box
	// size is the cells' usual font size.
	size                  float64
	caption, lines, notes []line
	grid                  *grid
	continued             bool
}

// captioned finds the table of each caption on the page, from the top down.
func (s *sheet) captioned() []*region {
	var found []*region
	for _, p := range s.phrases {
		if table, ok := p.label(); p.taken || !ok || !table || s.inParagraph(p) {
			continue
		}
		if r := s.tableOf(s.captionLines(p)); r != nil {
			take(r.caption)
			take(r.lines)
			found = append(found, r)
		}
	}
	return found
}

func (s *sheet) tableOf(caption []line) *region {
	r := cmp.Or(s.framedAbove(caption), s.beside(caption))
	if r == nil {
		above := s.adjoining(caption, up)
		if longer := s.untilRule(caption); above == nil && len(longer) > len(caption) {
			if r = s.adjoining(longer, down); r != nil {
				caption = longer
			}
		}
		if r == nil {
			r = nearer(boxOf(caption), s.adjoining(caption, down), above)
		}
	}
	if r != nil {
		r.caption = slices.Concat(caption, s.secondColumn(caption, r))
	}
	return r
}

// nearer chooses between the tables below and above a caption. Captions usually come first.
func nearer(caption glyph.Box, below, above *region) *region {
	if below == nil || above != nil && 1.5*(caption.Top-above.box.Bottom) < below.box.Top-caption.Bottom {
		return above
	}
	return below
}

// framedAbove finds the table in a box that has the caption at its foot.
func (s *sheet) framedAbove(caption []line) *region {
	box := boxOf(caption)
	frame, ok := s.rules.frameAround(box)
	if !ok || frame.Bottom-box.Bottom > 2*caption[0].size {
		return nil
	}
	if r := s.walk(spanOf(frame), frame.Top+sameRule, down); r != nil && r.lines[len(r.lines)-1].y < box.Top {
		return r
	}
	return nil
}

// beside finds a table whose top rule starts level with a caption in the margin.
func (s *sheet) beside(caption []line) *region {
	box, size := boxOf(caption), caption[0].size
	for _, r := range between(s.rules.horizontal, box.Top-size, box.Top+size) {
		gap := -r.overlap(spanOf(box))
		if gap < 0 || gap > 0.25*s.page.Width || r.width() < 0.45*s.page.Width || box.Width() > 0.3*s.page.Width {
			continue
		}
		if found := s.walk(r.span, r.at-sameRule, down); found != nil {
			return found
		}
	}
	return nil
}

// adjoining finds the table directly below or above a caption.
func (s *sheet) adjoining(caption []line, way direction) *region {
	box, size := boxOf(caption), caption[0].size
	edge := caption[len(caption)-1].y + 0.15*size
	if way == up {
		edge = box.Top
	}
	for _, extent := range s.ruledExtents(box, edge, way, size) {
		if r := s.walk(extent, edge, way); r != nil {
			return s.widened(r, edge, way)
		}
	}
	r := s.walk(s.openExtent(box, edge, way, size), edge, way)
	// Without rules, only a plain grid close to the caption will do.
	if r == nil || !r.grid.isRegular() || s.isIllustrated(r) {
		return nil
	}
	return r
}

// widened walks again if a rule among the rows is longer than those of the header.
func (s *sheet) widened(r *region, edge float64, way direction) *region {
	widest := r.extent
	for _, h := range between(s.rules.horizontal, r.box.Top, r.box.Bottom+widestGapAfterRule*r.size) {
		if h.overlap(widest) > widest.width()-r.size && h.width() > widest.width()+r.size && (h.left > widest.left-r.size || h.right < widest.right+r.size) {
			widest = h.span
		}
	}
	if widest != r.extent {
		if wider := s.walk(widest, edge, way); wider != nil && len(wider.lines) >= len(r.lines) && wider.grid.isRegular() == r.grid.isRegular() {
			return wider
		}
	}
	return r
}

// ruledExtents returns the widths that the rules near a caption's edge suggest, the likeliest first.
func (s *sheet) ruledExtents(caption glyph.Box, edge float64, way direction, size float64) []span {
	// The first rule may come under a header of several lines.
	const reach = 8
	near := slices.Clone(between(s.rules.horizontal, min(edge, edge+float64(way)*reach*size), max(edge, edge+float64(way)*reach*size)))
	if way == up {
		slices.Reverse(near)
	}
	var extents []span
	for _, r := range near {
		whole := s.withFragments(r, caption)
		if whole.width() < reach*size || whole.overlap(spanOf(caption).grow(3*size)) <= 0 {
			continue
		}
		// A table is as wide as its longest rule, so a wider one displaces the rule under a heading.
		if len(extents) > 0 && whole.overlap(extents[0]) > extents[0].width()-size && whole.width() > extents[0].width()+size && math.Abs(r.at-edge) < reach*size/2 {
			extents = slices.Insert(extents, 0, whole)
		} else if !slices.ContainsFunc(extents, func(e span) bool { return e.near(whole, size) }) {
			extents = append(extents, whole)
		}
	}
	const mostTries = 3
	return extents[:min(len(extents), mostTries)]
}

// withFragments extends a rule over those level with it, where it is only broken at the table's gutters.
func (s *sheet) withFragments(r rule, caption glyph.Box) span {
	// The gutter between a page's columns is wider, unless the caption bridges it.
	const widestBreak = 7.0
	whole := r.span
	level := between(s.rules.horizontal, r.at, r.at)
	joins := func(other rule) {
		gap := -whole.overlap(other.span)
		bridged := spanOf(caption).overlap(whole) > 0 && spanOf(caption).overlap(other.span) > 0
		if gap <= widestBreak || bridged && gap <= 4*widestBreak {
			whole = whole.union(other.span)
		}
	}
	for _, other := range level {
		joins(other)
	}
	for _, other := range slices.Backward(level) {
		joins(other)
	}
	return whole
}

// openExtent is the page less any column of prose that runs alongside the caption.
func (s *sheet) openExtent(caption glyph.Box, edge float64, way direction, size float64) span {
	const reach = 8
	var left, right neighbour
	for _, p := range s.phrases {
		ahead := (p.y - edge) * float64(way)
		if math.Abs(ahead) > reach*size || !s.isProse(p) && !p.taken {
			continue
		}
		if p.box.Right < caption.Left {
			left.add(p.box.Right, ahead/size)
		} else if p.box.Left > caption.Right && p.box.Left > 0.45*s.page.Width {
			right.add(p.box.Left, ahead/size)
		}
	}
	extent := span{0, s.page.Width}
	if left.isColumn() {
		extent.left = slices.Max(left.edges) + 1
	}
	if right.isColumn() {
		extent.right = slices.Min(right.edges) - 1
	}
	return extent
}

// neighbour is the lines of prose to one side of a caption.
type neighbour struct {
	// edges are the near ends of the lines alongside; earlier counts the lines that come before those.
	edges   []float64
	earlier int
}

// add takes a line's near end, and how many font sizes past the caption it stands.
func (n *neighbour) add(edge, ahead float64) {
	if ahead < -2 {
		n.earlier++
	} else {
		n.edges = append(n.edges, edge)
	}
}

// isColumn lets earlier lines make up the number, since headings may take the room alongside.
func (n *neighbour) isColumn() bool {
	const fewestLines = 3
	return len(n.edges) >= fewestLines || len(n.edges) > 0 && n.earlier >= fewestLines
}
