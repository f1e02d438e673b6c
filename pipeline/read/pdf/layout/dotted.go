package layout

import (
	"math"

	"paperaudit/pipeline/read/pdf/glyph"
)

// withoutDottedRules drops the upright rules that some journals draw with full stops, which would
// otherwise cut into the lines beside them. They stand closer than any lines of text, such as a table's decimal points.
func withoutDottedRules(page glyph.Page) glyph.Page {
	const fewestDots, widestStep = 12, 0.6 // The step is in ems.
	columns := map[float64][]int{}
	for i, g := range page.Glyphs {
		if g.Rune == '.' && g.Turns == 0 {
			columns[math.Round(g.X)] = append(columns[math.Round(g.X)], i)
		}
	}
	ruled := map[int]bool{}
	for _, column := range columns {
		start := 0
		for end := 1; end <= len(column); end++ {
			if above := page.Glyphs[column[end-1]]; end < len(column) && math.Abs(page.Glyphs[column[end]].Y-above.Y) < widestStep*above.Size {
				continue
			}
			for _, i := range column[start:end] {
				if end-start >= fewestDots {
					ruled[i] = true
				}
			}
			start = end
		}
	}
	if len(ruled) > 0 {
		all := page.Glyphs
		page.Glyphs = make([]glyph.Glyph, 0, len(all))
		for i, g := range all {
			if !ruled[i] {
				page.Glyphs = append(page.Glyphs, g)
			}
		}
	}
	return page
}
