package lines

import (
	"unicode"

	"paperaudit/pipeline/read/pdf/glyph"
)

// attachInitials makes each dropped capital the first letter of the top line beside it.
func attachInitials(found []fragment) {
	for i, initial := range found {
		if len(initial.glyphs) != 1 || !unicode.IsUpper(initial.glyphs[0].Rune) {
			continue
		}
		from, to := near(found, initial.baseline-0.3*initial.size, 0.5*initial.size)
		for n := from; n < to; n++ {
			f := &found[n]
			gap := f.box.Left - initial.box.Right
			if initial.size < initialRatio*f.size || len(f.glyphs) < 2 || gap < -f.size || gap > 1.5*f.size {
				continue
			}
			if found[i].glyphs != nil {
				letter := f.glyphs[0]
				letter.Rune, letter.SpaceBefore = initial.glyphs[0].Rune, false
				letter.Box.Left, letter.Box.Right, letter.X = initial.box.Left, f.box.Left, initial.box.Left
				f.glyphs = append([]glyph.Glyph{letter}, f.glyphs...)
				f.glyphs[1].SpaceBefore = false
				found[i].glyphs = nil
			}
			f.box.Left = initial.box.Left
		}
	}
}
