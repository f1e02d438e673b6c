package inline

import (
	"math"
	"unicode"

	"paperaudit/pipeline/read/pdf/glyph"
)

// combining returns the combining form of an accent that TeX and its like print as a glyph of its own, or 0.
func combining(accent rune) rune {
	switch accent {
	case '`', 'ˋ':
		return '\u0300'
	case '´', 'ˊ':
		return '\u0301'
	case '^', 'ˆ':
		return '\u0302'
	case '~', '˜':
		return '\u0303'
	case '¯', 'ˉ':
		return '\u0304'
	case '˘':
		return '\u0306'
	case '˙':
		return '\u0307'
	case '¨':
		return '\u0308'
	case '˚':
		return '\u030A'
	case '˝':
		return '\u030B'
	case 'ˇ':
		return '\u030C'
	case '¸':
		return '\u0327'
	case '˛':
		return '\u0328'
	}
	if accent >= '\u0300' && accent <= '\u036F' {
		return accent
	}
	return 0
}

// composeAccents gives each accent to the letter that it is printed over.
func composeAccents(line []glyph.Glyph) []mark {
	marks := make([]mark, 0, len(line))
	var waiting []rune
	for i := range line {
		g := &line[i]
		accent := combining(g.Rune)
		if accent != 0 {
			before, after := math.Inf(1), math.Inf(1)
			if len(marks) > 0 {
				before = offCentre(g, marks[len(marks)-1].Glyph)
			}
			if i+1 < len(line) {
				after = offCentre(g, &line[i+1])
			}
			switch {
			case after < before:
				waiting = append(waiting, accent)
				continue
			case !math.IsInf(before, 1), accent == g.Rune && len(marks) > 0:
				last := &marks[len(marks)-1]
				last.accents = append(last.accents, accent)
				continue
			}
		}
		marks = append(marks, mark{Glyph: g, accents: waiting})
		waiting = nil
	}
	return marks
}

// offCentre is how far an accent is from the middle of a letter, or infinity if it is not over it.
func offCentre(accent, letter *glyph.Glyph) float64 {
	distance := math.Abs(accent.Box.MidX() - letter.Box.MidX())
	if !unicode.IsLetter(letter.Rune) || unicode.Is(unicode.Lm, letter.Rune) || distance >= 0.45*letter.Box.Width() {
		return math.Inf(1)
	}
	return distance
}
