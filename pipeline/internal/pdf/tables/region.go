package tables

import (
	"math"
	"slices"

	"paperaudit/pipeline/internal/glyph"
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
	r := s.beside(caption)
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
		r.caption = caption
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
	const reach, fewestLines = 8, 3
	extent := span{0, s.page.Width}
	var left, right []float64
	for _, p := range s.phrases {
		if ahead := (p.y - edge) * float64(way); ahead < -2*size || ahead > reach*size || !s.isProse(p) && !p.taken {
			continue
		}
		if p.box.Right < caption.Left {
			left = append(left, p.box.Right)
		} else if p.box.Left > caption.Right && p.box.Left > 0.45*s.page.Width {
			right = append(right, p.box.Left)
		}
	}
	if len(left) >= fewestLines {
		extent.left = slices.Max(left) + 1
	}
	if len(right) >= fewestLines {
		extent.right = slices.Min(right) - 1
	}
	return extent
}

// uncaptioned finds a continuation at the top of the page, and tables that only their rules reveal.
func (s *sheet) uncaptioned(open *openTable) []*region {
	var found []*region
	if r := s.continuing(open); r != nil {
		take(r.lines)
		found = append(found, r)
	}
	// Each try walks the page, and a plot may have thousands of lines.
	const mostTries, fewestRules = 40, 3
	tries := 0
	for _, top := range s.rules.horizontal {
		if top.width() < s.page.Width/4 || len(s.free(top.span, top.at, top.at+30)) == 0 {
			continue
		}
		if tries++; tries > mostTries {
			break
		}
		r := s.walk(top.span, top.at-sameRule, down)
		if r != nil {
			r = s.widened(r, top.at-sameRule, down)
		}
		if r == nil || !r.grid.isRegular() || !r.grid.isDenseWithNumbers() || s.isIllustrated(r) || s.isFigure(r) {
			continue
		}
		if ruled := s.rules.across(r.extent, r.box.Top-sameRule, r.box.Bottom+sameRule); len(ruled) >= fewestRules && ruled[len(ruled)-1] > r.lines[len(r.lines)-1].y {
			take(r.lines)
			found = append(found, r)
		}
	}
	return found
}

// continuing finds the rest of a table that the last page left open.
func (s *sheet) continuing(open *openTable) *region {
	if open == nil {
		return nil
	}
	// A running head may come first.
	const mostSkipped = 3
	lines := s.free(open.extent, 0, s.page.Height/4)
	for _, l := range lines[:min(len(lines), mostSkipped+1)] {
		if math.Abs(l.size-open.size) > 0.1*open.size {
			continue
		}
		extent := open.extent
		// Facing pages have different margins.
		for _, r := range between(s.rules.horizontal, l.box.Top-2*l.size, l.box.Bottom+4*l.size) {
			if math.Abs(r.width()-extent.width()) < l.size {
				extent = r.span
			}
		}
		if r := s.walk(extent, l.box.Top-l.size/2, down); r != nil && r.grid.fits(open.columns, extent.left-open.extent.left) {
			r.continued = true
			return r
		}
	}
	return nil
}

// endsPage reports whether nothing but a running foot stands under the table.
func (s *sheet) endsPage(r *region) bool {
	const footLines = 3
	below := s.free(r.extent, r.box.Bottom, s.page.Height)
	return r.box.Bottom > 0.6*s.page.Height && len(below) <= footLines && !slices.ContainsFunc(below, line.opensCaption)
}

// isFigure reports whether a figure's caption follows with no prose between.
func (s *sheet) isFigure(r *region) bool {
	for _, l := range s.free(r.extent, r.box.Bottom, s.page.Height) {
		if table, found := l.phrases[0].label(); found || s.isProse(l.phrases[0]) {
			return found && !table
		}
	}
	return false
}

// isIllustrated reports whether pictures fill enough of a region for it to be a chart.
func (s *sheet) isIllustrated(r *region) bool {
	area, count := 0.0, 0
	for _, picture := range s.page.Pictures {
		if r.box.Holds(picture) {
			area += picture.Width() * picture.Height()
			count++
		}
	}
	return area > 0.1*r.box.Width()*r.box.Height() || count >= len(r.lines)
}
