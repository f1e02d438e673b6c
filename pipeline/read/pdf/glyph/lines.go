package glyph

import (
	"math"
	"strings"
)

// Lines returns the text of glyphs in the order in which they are drawn, cut wherever the pen leaves its line.
func Lines(glyphs []Glyph) []string {
	if len(glyphs) == 0 {
		return nil
	}
	var text strings.Builder
	for i, g := range glyphs {
		switch {
		case i == 0:
		case g.leaves(glyphs[i-1]):
			text.WriteByte('\n')
		case g.SpaceBefore:
			text.WriteByte(' ')
		}
		text.WriteRune(g.Rune)
	}
	return strings.Split(text.String(), "\n")
}

func (g Glyph) leaves(previous Glyph) bool {
	const widestStep = 3 // ems
	if g.Turns == 0 && previous.Turns == 0 {
		return math.Abs(g.Y-previous.Y) > g.Size
	}
	return g.Turns != previous.Turns || math.Hypot(g.X-previous.X, g.Y-previous.Y) > widestStep*g.Size
}
