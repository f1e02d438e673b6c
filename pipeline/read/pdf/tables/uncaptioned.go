package tables

import (
	"math"
	"slices"
)

// uncaptioned finds a continuation at the top of the page, and tables that only their rules reveal.
func (s *sheet) uncaptioned(open *openTable) []*region {
	var found []*region
	if r := s.continuing(open); r != nil {
		take(r.lines)
		found = append(found, r)
	}
	// Each try walks the page, and a plot may have thousands of lines.
	const mostTries = 40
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
		if s.isClosed(r) {
			take(r.lines)
			found = append(found, r)
		}
	}
	return found
}

// isClosed reports whether a frame, or rules above, within and below, set a region apart.
func (s *sheet) isClosed(r *region) bool {
	const fewestRules = 3
	last := r.lines[len(r.lines)-1]
	ruled := s.rules.across(r.extent, r.box.Top-sameRule, r.box.Bottom+sameRule)
	frame, framed := s.rules.frameAround(last.box)
	return len(ruled) >= fewestRules && ruled[len(ruled)-1] > last.y || len(ruled) >= 2 && framed && spanOf(frame).near(r.extent, r.size)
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
