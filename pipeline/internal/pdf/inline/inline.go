// Package inline turns the glyphs of one line into text.
package inline

import (
	"strings"

	"golang.org/x/text/unicode/norm"

	"paperaudit/pipeline/internal/glyph"
)

// Text returns one upright line's glyphs, given left to right, as text.
func Text(line []glyph.Glyph) string {
	var text strings.Builder
	for i, g := range line {
		if i > 0 && (g.SpaceBefore || g.Box.Left-line[i-1].Box.Right > 0.15*g.Size) {
			text.WriteByte(' ')
		}
		text.WriteRune(g.Rune)
	}
	return norm.NFC.String(text.String())
}
