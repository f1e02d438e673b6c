package inline

import (
	"unicode"

	"paperaudit/pipeline/read/pdf/glyph"
)

// level is where a glyph stands relative to the text around it.
type level int

const (
	onBaseline level = iota
	raised
	lowered
)

// Limits of a super- or subscript, as shares of the size of the text that it belongs to.
const (
	largestScript = 0.9
	// Text that is smaller still stands beside a drop capital.
	smallestScript = 0.4
	leastRise      = 0.15
	// A glyph of full size must be raised further to count.
	leastRiseUnshrunk = 0.27
	greatestRise      = 0.8
	leastDrop         = 0.07
)

// findLevels compares each glyph with the last letter or digit on the baseline.
// Symbols come from other fonts and are often nudged, so they set no baseline.
func findLevels(marks []mark) {
	base := firstBase(marks)
	for i := range marks {
		m := &marks[i]
		m.level = levelBeside(m.Glyph, base)
		if m.level == onBaseline && isAlphanumeric(m.Rune) {
			base = m.Glyph
		}
	}
}

// firstBase looks past a script that opens the line, such as a note's mark.
func firstBase(marks []mark) *glyph.Glyph {
	var first *glyph.Glyph
	for _, m := range marks {
		switch {
		case first == nil && isAlphanumeric(m.Rune):
			first = m.Glyph
		case first == nil:
		case levelBeside(first, m.Glyph) == raised && first.Size < largestScript*m.Size:
			return m.Glyph
		case m.Size != first.Size && isAlphanumeric(m.Rune):
			return first
		}
	}
	return first
}

func levelBeside(g, base *glyph.Glyph) level {
	if base == nil {
		return onBaseline
	}
	rise, scale := (base.Y-g.Y)/base.Size, g.Size/base.Size
	switch {
	case scale < smallestScript, rise > greatestRise, rise < -greatestRise:
		return onBaseline
	case scale < largestScript && rise > leastRise:
		return raised
	case scale < largestScript && rise < -leastDrop:
		return lowered
	case scale <= 1 && rise > leastRiseUnshrunk && unicode.IsDigit(g.Rune) && g.Box.Left-base.Box.Right < base.Size:
		return raised
	}
	return onBaseline
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
