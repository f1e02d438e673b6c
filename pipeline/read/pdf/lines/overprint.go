package lines

import (
	"paperaudit/pipeline/read/document"
	"paperaudit/pipeline/read/pdf/glyph"
)

// dropOverprinted empties each fragment that later text is printed on top of.
// It is a hidden copy, or the first stroke of a simulated bold.
func dropOverprinted(found []fragment) {
	const shortest = 5 // glyphs; fewer may be the parts of a formula
	var hidden []int
	for i, f := range found {
		from, to := near(found, f.baseline, 0.2*f.size)
		earlier, later := 0, 0
		for _, other := range found[from:to] {
			switch {
			case len(f.glyphs) < shortest, len(other.glyphs) < shortest, glyph.Overlap(f.box, other.box) < 2*f.size,
				other.first == f.first, fitsIn(f, other), fitsIn(other, f):
			case other.first > f.first:
				later++
			default:
				earlier++
			}
		}
		// The top of a whole pile is no more legible than the rest.
		if later > 0 || earlier > 1 && !document.IsCaption(f.runes()) {
			hidden = append(hidden, i)
		}
	}
	for _, i := range hidden {
		found[i].glyphs = nil
	}
}
