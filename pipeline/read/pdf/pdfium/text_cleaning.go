package pdfium

import (
	"math"

	"paperaudit/pipeline/read/pdf/glyph"
)

// splitLigatures shares a ligature's box among its letters, which all arrive
// with the whole of it, so that sorting by position keeps their order.
func splitLigatures(glyphs []glyph.Glyph) {
	for start := 0; start < len(glyphs); {
		first, end := glyphs[start], start+1
		for end < len(glyphs) && glyphs[end].Ink == first.Ink && glyphs[end].X == first.X && glyphs[end].Y == first.Y {
			end++
		}
		if end-start > 1 && first.Turns != glyph.Slanted {
			for i := start; i < end; i++ {
				glyphs[i].Occupy(first.Box, i-start, end-start)
				glyphs[i].Ink = glyph.Box{} // The ink belongs to no single letter.
			}
		}
		start = end
	}
}

// dropOverprints removes glyphs that repeat another almost in place, as a faked bold or a shadow does.
func (f fonts) dropOverprints(glyphs []glyph.Glyph) []glyph.Glyph {
	// The narrowest letters advance by a fifth of their size.
	const reach = 0.1
	// Glyphs are chained by their character and the vertical strip of the page that they start in.
	var heads [4096]int32
	chain := func(r rune, strip int) *int32 { return &heads[(int(r)*613+strip)&(len(heads)-1)] }
	// A bound on each search keeps a page of piled-up glyphs linear.
	const longestSearch = 128
	earlier := make([]int32, 1, len(glyphs)+1)
	kept := glyphs[:0]
	twin := func(g *glyph.Glyph) *glyph.Glyph {
		near := min(reach*g.Size, 1)
		for strip := int(g.X - near); strip <= int(g.X+near); strip++ {
			for at, steps := *chain(g.Rune, strip), 0; at > 0 && steps < longestSearch; at, steps = earlier[at], steps+1 {
				if k := &kept[at-1]; k.Rune == g.Rune && math.Abs(k.Y-g.Y) < near && math.Abs(k.X-g.X) < near && k.Size == g.Size {
					return k
				}
			}
		}
		return nil
	}
	for i := range glyphs {
		g := &glyphs[i]
		if first := twin(g); first != nil {
			if first.X != g.X || first.Y != g.Y {
				first.Font = f.share(glyph.Font{Name: first.Font.Name, Bold: true, Italic: first.Font.Italic})
			}
			continue
		}
		head := chain(g.Rune, int(g.X))
		kept, earlier = append(kept, *g), append(earlier, *head)
		*head = int32(len(kept))
	}
	return kept
}
