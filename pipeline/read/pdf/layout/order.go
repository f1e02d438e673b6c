package layout

import (
	"cmp"
	"math"
	"slices"

	"paperaudit/internal/lists"
	"paperaudit/pipeline/read/document"
	"paperaudit/pipeline/read/pdf/glyph"
	"paperaudit/pipeline/read/pdf/lines"
	"paperaudit/schemas"
)

// readingOrder sorts the stacks of a sheet: down each column, and columns from
// left to right, within each band of the page that has the same columns.
func readingOrder(stacks []*stack) []*stack {
	if len(stacks) < 2 {
		return stacks
	}
	if len(stacks) > mostStacks {
		return asDrawn(stacks)
	}
	parts := regions(stacks)
	if len(parts) == 1 {
		parts = columns(stacks)
	}
	if len(parts) == 1 {
		parts = bands(stacks)
	}
	if len(parts) == 1 {
		return asDrawn(stacks)
	}
	var ordered []*stack
	for _, part := range parts {
		ordered = append(ordered, readingOrder(part)...)
	}
	return ordered
}

func asDrawn(stacks []*stack) []*stack {
	return slices.SortedStableFunc(slices.Values(stacks), func(a, b *stack) int { return cmp.Compare(a.lines[0].Drawn, b.lines[0].Drawn) })
}

// separate cuts stacks apart wherever none spans the cut, along the axis that extent measures.
func separate(stacks []*stack, extent func(*stack) (from, to float64)) [][]*stack {
	sorted := slices.SortedStableFunc(slices.Values(stacks), func(a, b *stack) int {
		fromA, _ := extent(a)
		fromB, _ := extent(b)
		return cmp.Compare(fromA, fromB)
	})
	var parts [][]*stack
	reached := math.Inf(-1)
	for _, s := range sorted {
		from, to := extent(s)
		if from > reached || parts == nil {
			parts = append(parts, nil)
		}
		parts[len(parts)-1], reached = append(parts[len(parts)-1], s), max(reached, to)
	}
	return parts
}

func bands(stacks []*stack) [][]*stack {
	return separate(stacks, func(s *stack) (from, to float64) { return s.box.Top + 1, s.box.Bottom - 1 })
}

// columns ignores the few overlong lines that reach into a gutter.
func columns(stacks []*stack) [][]*stack {
	return separate(stacks, func(s *stack) (from, to float64) {
		rights := lists.Map(s.lines, func(line *lines.Line) float64 { return line.Box.Right })
		slices.Sort(rights)
		return s.box.Left, rights[len(rights)*4/5]
	})
}

// regions joins each band that has columns with the bands, above and below, through which those columns run on.
func regions(stacks []*stack) [][]*stack {
	var found [][]*stack
	for _, band := range bands(stacks) {
		for last := len(found) - 1; last >= 0 && runsOn(found[last], band); last-- {
			band, found = slices.Concat(found[last], band), found[:last]
		}
		found = append(found, band)
	}
	return found
}

// runsOn reports whether columns continue from a region into the band below.
// White space across the page may be chance, or may end balanced columns, as
// before the references. The order of drawing tells which, or else the heading.
func runsOn(region, band []*stack) bool {
	joint := columns(slices.Concat(region, band))
	if len(joint) == 1 {
		return false
	}
	if len(columns(region)) == 1 && len(columns(band)) == 1 {
		// A float may push the left column down, below the end of a short right one.
		return slices.Contains(joint[0], band[0]) && band[0].isRunning() && region[0].isRunning() && band[0].lines[0].Drawn < region[0].lines[0].Drawn
	}
	var upperRight, lowerLeft *stack
	for _, s := range joint[len(joint)-1] {
		if slices.Contains(region, s) && s.isRunning() && (upperRight == nil || s.box.Bottom > upperRight.box.Bottom) {
			upperRight = s
		}
	}
	var upperLeft *stack
	for _, s := range joint[0] {
		if slices.Contains(band, s) {
			if lowerLeft == nil || s.box.Top < lowerLeft.box.Top {
				lowerLeft = s
			}
		} else if upperLeft == nil || s.box.Bottom > upperLeft.box.Bottom {
			upperLeft = s
		}
	}
	if upperRight == nil || lowerLeft == nil || upperLeft == nil {
		return true
	}
	drawnAcross := upperLeft.lines[0].Drawn < upperRight.lines[0].Drawn && upperRight.lines[0].Drawn < lowerLeft.lines[0].Drawn
	white := glyph.Box{Left: upperLeft.box.Left, Top: max(upperLeft.box.Bottom, upperRight.box.Bottom), Right: upperRight.box.Right, Bottom: lowerLeft.box.Top}
	references := document.StandardHeading(lowerLeft.lines[0].Text) == schemas.SectionReferences && upperRight.size() > 0.95*upperLeft.size()
	return white.Height() < upperRight.size() || !drawnAcross && !references
}

// withFloats lists the pieces of ordered stacks, with each float after the text above it, or last if none shares its column.
func withFloats(ordered []*stack, floats []*piece) []*piece {
	slices.SortStableFunc(floats, func(a, b *piece) int { return cmp.Compare(a.box.Top, b.box.Top) })
	after := make([][]*piece, len(ordered)+1)
	for _, float := range floats {
		place := -1
		for i, s := range ordered {
			switch {
			case glyph.Overlap(s.column, float.box) <= 0:
			case s.box.Top < float.box.Top:
				place = i + 1
			case place < 0:
				place = i
			}
		}
		if place < 0 {
			place = len(ordered)
		}
		after[place] = append(after[place], float)
	}
	pieces := after[0]
	for i, s := range ordered {
		pieces = append(append(pieces, s.pieces...), after[i+1]...)
	}
	return pieces
}
