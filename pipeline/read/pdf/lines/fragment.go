package lines

import (
	"math"
	"strings"

	"paperaudit/pipeline/read/pdf/glyph"
)

// Distances are in ems of the text concerned.
const (
	// widestSpace is the widest gap that is surely between words and not between columns.
	widestSpace = 0.8
	// scriptShift is how far a superscript or subscript may leave the baseline.
	scriptShift = 0.62
	// overstrike is how far an accent may step back over its letter.
	overstrike = 1.2
	// initialRatio is how much larger than the text a dropped capital is, at least.
	initialRatio = 1.9
)

// fragment is glyphs that are drawn one after another along a baseline, without a wide gap.
type fragment struct {
	glyphs []glyph.Glyph
	box    glyph.Box
	// baseline and size are those of the largest glyphs.
	baseline, size float64
	// first and last count fragments in drawing order. They differ once fragments are merged.
	first, last int
}

func fragments(glyphs []glyph.Glyph) []fragment {
	var found []fragment
	start := 0
	for i, g := range glyphs {
		if len(found) == 0 || !found[len(found)-1].takes(g) {
			found = append(found, fragment{baseline: g.Y, size: g.Size, first: len(found), last: len(found)})
			start = i
		}
		f := &found[len(found)-1]
		f.glyphs, f.box = glyphs[start:i+1:i+1], f.box.Union(g.Box)
		if g.Size > f.size*1.1 || g.Size > f.size*0.9 && g.Rune >= 'a' && g.Rune <= 'z' {
			f.baseline, f.size = g.Y, g.Size
		}
	}
	return found
}

func (f *fragment) takes(g glyph.Glyph) bool {
	em := max(f.size, g.Size)
	if len(f.glyphs) == 1 && f.size > initialRatio*g.Size {
		return false
	}
	return math.Abs(g.Y-f.baseline) < scriptShift*em && g.Box.Left-f.box.Right < widestSpace*em &&
		g.Box.Left > f.glyphs[len(f.glyphs)-1].Box.Left-overstrike*em*2 && g.Box.Right > f.box.Left
}

// runes is the fragment's text without spaces.
func (f *fragment) runes() string {
	var text strings.Builder
	text.Grow(len(f.glyphs))
	for i := range f.glyphs {
		text.WriteRune(f.glyphs[i].Rune)
	}
	return text.String()
}
