package lines

import (
	"cmp"
	"math"
	"slices"
	"unicode"

	"paperaudit/internal/lang/pattern"
	"paperaudit/pipeline/read/pdf/glyph"
)

// Distances are in ems.
const (
	// widestJustifiedSpace is the most that a narrow justified column stretches a space.
	widestJustifiedSpace = 7
	// narrowestGutter is the gap below which two fragments are surely one line.
	narrowestGutter = 0.55
	// wideGap is more than a space in all but the loosest lines.
	wideGap = 1.2
	// looseSpace is a gap that is a space even if no line above or below bridges it.
	looseSpace = 2
	// baselineWobble is how far the baselines of one line's fragments may differ.
	baselineWobble = 0.4
	// widestTab is the most between a list's label and its item.
	widestTab = 4.5
	// neighbourhood is how far above and below a gap other lines can show it to be no gutter.
	neighbourhood = 1.7
	// longestLabel is in glyphs: "2.10.1." or "[123]".
	longestLabel = 8
)

// Find returns a sheet's lines from top to bottom. A line never crosses a gutter.
func Find(sheet *Sheet) []*Line {
	found := fragments(sheet.Glyphs)
	slices.SortStableFunc(found, func(a, b fragment) int { return cmp.Compare(a.baseline, b.baseline) })
	attachInitials(found)
	dropOverprinted(found)
	leftToRight := make([]int, len(found))
	for i := range leftToRight {
		leftToRight[i] = i
	}
	slices.SortStableFunc(leftToRight, func(a, b int) int { return cmp.Compare(found[a].box.Left, found[b].box.Left) })
	// The search below needs the baselines to stay sorted, so lines grow in a copy.
	grown := slices.Clone(found)
	placed := make([]bool, len(found))
	for _, i := range leftToRight {
		f := found[i]
		from, to := near(found, f.baseline, neighbourhood*max(f.size, 12))
		best := -1
		for n := from; n < to && f.glyphs != nil; n++ {
			if placed[n] && belongs(grown[n], f, found[from:to]) && (best < 0 || math.Abs(grown[n].baseline-f.baseline) < math.Abs(grown[best].baseline-f.baseline)) {
				best = n
			}
		}
		if best >= 0 {
			grown[best].absorb(f)
		} else {
			placed[i] = f.glyphs != nil
		}
	}
	var lines []*Line
	for i, f := range grown {
		if placed[i] {
			if line := newLine(f, sheet); line.Text != "" {
				lines = append(lines, line)
			}
		}
	}
	slices.SortStableFunc(lines, func(a, b *Line) int { return cmp.Compare(a.Baseline, b.Baseline) })
	return lines
}

// mostNeighbours bounds the work on a page of scattered labels.
const mostNeighbours = 400

// near returns the range of the sorted fragments whose baselines are within reach.
func near(found []fragment, baseline, reach float64) (from, to int) {
	search := func(y float64) int {
		at, _ := slices.BinarySearchFunc(found, y, func(f fragment, y float64) int { return cmp.Compare(f.baseline, y) })
		return at
	}
	middle := search(baseline)
	return max(search(baseline-reach), middle-mostNeighbours), min(search(baseline+reach), middle+mostNeighbours)
}

var equationNumber = pattern.MustCompile(`^\([A-Z]?\.?\d{1,3}(?:\.\d+)?[a-z]?\)$`)

// belongs reports whether f continues the line that starts further left.
func belongs(line, f fragment, neighbours []fragment) bool {
	em := max(line.size, f.size)
	shift := math.Abs(line.baseline - f.baseline)
	gap := (f.box.Left - line.box.Right) / em
	script := min(line.size, f.size) < 0.85*em
	switch {
	case shift > scriptShift*em, !script && shift > baselineWobble*em:
		return false
	case gap < -1 && len(f.glyphs) > 3 && !fitsIn(line, f):
		return false
	case gap < narrowestGutter:
		return true
	case f.first != line.last+1:
		return len(line.glyphs) <= 4 && !script && shift < 1 && gap < 2.5 && !unicode.IsLetter(line.glyphs[len(line.glyphs)-1].Rune) && startsRow(line, neighbours)
	case len(line.glyphs) <= longestLabel && gap < widestTab, equationNumber.MatchString(f.runes()):
		return true
	case gap > widestJustifiedSpace:
		return false
	}
	return !isGutter(line, f, neighbours)
}

// isGutter reports whether the wide gap before f goes on above and below it.
func isGutter(line, f fragment, neighbours []fragment) bool {
	em := max(line.size, f.size)
	gap := (f.box.Left - line.box.Right) / em
	bridged, aligned := false, 0
	for _, other := range neighbours {
		if math.Abs(other.baseline-f.baseline) < 0.5*em {
			continue
		}
		bridged = bridged || other.box.Left < line.box.Right+em && other.box.Right > f.box.Left-0.3*em && other.box.Left < f.box.Left-0.5*em
		if math.Abs(other.box.Left-f.box.Left) < 0.5 {
			aligned++
		}
	}
	if aligned > 0 {
		return !bridged || gap >= wideGap
	}
	return !bridged && gap >= looseSpace
}

// fitsIn reports whether a line has left room for f, as when its italics are drawn apart.
func fitsIn(line, f fragment) bool {
	inner := f.box.Grow(-0.3 * f.size)
	return !slices.ContainsFunc(line.glyphs, func(g glyph.Glyph) bool { return g.Box.MidX() > inner.Left && g.Box.MidX() < inner.Right })
}

// startsRow tells a list's label from the last word of a line in the column to the left.
func startsRow(label fragment, neighbours []fragment) bool {
	return !slices.ContainsFunc(neighbours, func(other fragment) bool {
		return other.box.Left < label.box.Left-3*label.size && other.box.Right > label.box.Left
	})
}

func (f *fragment) absorb(other fragment) {
	overlaps := other.box.Left < f.box.Right-other.size
	if other.size > 1.1*f.size && len(other.glyphs) > 1 || len(other.glyphs) > len(f.glyphs) {
		f.baseline, f.size = other.baseline, other.size
	}
	f.glyphs, f.box, f.last = append(slices.Clip(f.glyphs), other.glyphs...), f.box.Union(other.box), other.last
	if overlaps {
		slices.SortStableFunc(f.glyphs, func(a, b glyph.Glyph) int { return cmp.Compare(a.X, b.X) })
	}
}
