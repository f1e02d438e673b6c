// Package inline turns the glyphs of one line into text.
//
// A PDF holds no spaces, accented letters or superscripts as such, only marks
// at places. The line is read in three passes: accents join their letters,
// each glyph is found to be on, above or below the baseline, and each raised
// run is written as what it means. A superscript never fuses with a number:
// "2010¹²" is "2010 [12]", and "10⁶" stays "10⁶".
package inline

import (
	"slices"
	"strings"
	"unicode"

	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/read/pdf/glyph"
)

// Text returns one upright line's glyphs, given left to right, as text.
func Text(line []glyph.Glyph) string { return write(line, words.Superscript) }

// Cell is [Text] for a line of a table cell, where an exponent is written "m^2".
func Cell(line []glyph.Glyph) string {
	text := write(line, func(exponent string) string { return "^" + exponent })
	// Nothing is subtracted at the start of a cell, whereas a line of prose may start within a formula.
	if number, ok := strings.CutPrefix(text, "− "); ok && strings.IndexAny(number, ".0123456789") == 0 {
		return "−" + number
	}
	return text
}

// mark is a glyph with what has been worked out about it.
type mark struct {
	*glyph.Glyph
	// accents are combining characters.
	accents []rune
	level   level
	spaced  bool
}

func write(line []glyph.Glyph, exponent func(string) string) string {
	marks := composeAccents(line)
	findLevels(marks)
	findSpaces(marks)
	text := make([]rune, 0, len(marks)+len(marks)/4)
	for i := 0; i < len(marks); {
		if marks[i].level == onBaseline {
			text = marks[i].appendTo(text, marks[i].spaced)
			i++
			continue
		}
		end := i + 1
		for end < len(marks) && marks[end].level != onBaseline {
			end++
		}
		s := script{marks: marks[i:end], exponent: exponent}
		s.afterVariable = i > 0 && isVariable(marks, i-1)
		if end < len(marks) && !marks[end].spaced {
			s.next = marks[end].Rune
		}
		text = s.appendTo(text)
		i = end
	}
	return words.Clean(string(text))
}

// isVariable reports whether a mark is an italic letter that stands alone.
func isVariable(marks []mark, index int) bool {
	m := marks[index]
	return unicode.IsLetter(m.Rune) && m.Font != nil && m.Font.Italic &&
		(index == 0 || (m.spaced || !unicode.IsLetter(marks[index-1].Rune)) && (marks[index-1].Font != m.Font || !unicode.IsLetter(marks[index-1].Rune)))
}

func (m mark) appendTo(text []rune, spaced bool) []rune {
	if spaced {
		text = append(text, ' ')
	}
	letter := m.Rune
	if letter == 'ı' && len(m.accents) > 0 {
		letter = 'i'
	}
	return append(append(text, letter), m.accents...)
}

// Gaps between glyphs, as shares of the font size.
const (
	// narrowestSpace is above the room that a formula leaves around its symbols.
	narrowestSpace = 0.16
	// narrowestWordSpace is below the most tightly justified space, and above any kerning.
	narrowestWordSpace = 0.105
	widestSpace        = 0.6
	// touching glyphs have no space between them, whatever the PDF implies.
	touching = 0.04
	// scriptRoom is what typesetters leave on either side of a script.
	scriptRoom = 0.2
	// trackedGap between most letters means that the line is letter-spaced.
	trackedGap = 0.07
)

func findSpaces(marks []mark) {
	tracking := tracking(marks)
	right := 0.0
	for i := range marks {
		m := &marks[i]
		if i > 0 {
			before := marks[i-1]
			gap := (m.Box.Left-right)/max(m.Size, before.Size) - tracking
			// The box of a leaning letter or an f includes its overhang, which hides part of the gap.
			overhangs := before.Rune == 'f' || before.Font != nil && before.Font.Italic
			betweenWords := gap > narrowestWordSpace && unicode.IsLower(before.Rune) && unicode.IsLetter(m.Rune)
			m.spaced = gap > narrowestSpace || betweenWords || m.SpaceBefore && (gap > touching || overhangs && gap > -touching && tracking == 0)
			if m.level != before.level && (m.level != onBaseline && gap < scriptRoom || strings.ContainsRune(",;:.)]", m.Rune) && gap < 2*scriptRoom) {
				m.spaced = false
			}
		}
		if i > 0 && unicode.IsDigit(m.Rune) && isSign(marks, i-1) && m.Box.Left-right < widestSpace*m.Size {
			m.spaced = false
		}
		right = max(right, m.Box.Right)
	}
}

// isSign reports whether a mark is a minus that nothing is subtracted from, and so belongs to the next number.
func isSign(marks []mark, index int) bool {
	return marks[index].Rune == '−' && index > 0 && strings.ContainsRune("([=<>≤≥", marks[index-1].Rune)
}

// tracking is the extra space that a letter-spaced line has between all its letters.
func tracking(marks []mark) float64 {
	const fewestPairs = 4
	var wide []float64
	pairs := 0
	for i := 1; i < len(marks); i++ {
		if unicode.IsLetter(marks[i-1].Rune) && unicode.IsLetter(marks[i].Rune) {
			pairs++
			if gap := (marks[i].Box.Left - marks[i-1].Box.Right) / marks[i].Size; gap > trackedGap {
				wide = append(wide, gap)
			}
		}
	}
	// Kerning closes up a few pairs even in spaced text. Nothing is spaced by a whole em.
	if pairs < fewestPairs || 5*len(wide) < 4*pairs {
		return 0
	}
	slices.Sort(wide)
	if usual := wide[len(wide)/2]; usual < 1 {
		return usual + touching
	}
	return 0
}
