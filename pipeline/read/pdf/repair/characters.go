package repair

import (
	"strings"
	"unicode"

	"paperaudit/pipeline/read/document"
	"paperaudit/pipeline/read/pdf/glyph"
	"paperaudit/schemas"
)

// symbolEncoded decodes the private-use codes that Word gives to the Symbol font, or returns 0.
func symbolEncoded(g *glyph.Glyph) rune {
	const privateBase = 0xF000
	if g.Rune < privateBase || g.Font == nil || !strings.HasPrefix(g.Font.Name, "Symbol") {
		return 0
	}
	return document.InSymbolFont(g.Rune - privateBase)
}

// meaning gives characters that are printed alike, and mean the same to a reader, one name.
func meaning(character rune) rune {
	for _, alike := range []string{"<˂＜", ">˃＞", "=＝", "≤⩽", "≥⩾", "−–-—", "∼~", "*∗", "°◦", "εϵ", "φϕ", "μµ", "Σ∑", "Δ∆", "·•", "′'´", "^ˆ"} {
		if strings.ContainsRune(alike, character) {
			return []rune(alike)[0]
		}
	}
	return character
}

func isOperator(character rune) bool {
	return strings.ContainsRune("=<>≤≥±−+×≠≈∼", meaning(character))
}

// isSymbol reports whether a character is of the kind that symbol fonts hold.
func isSymbol(character rune) bool {
	return !unicode.Is(unicode.Latin, character) && !unicode.IsDigit(character) && character != '£'
}

// isOddOperator reports whether a character is from the blocks of rare symbols and
// ligatures in which converters park glyphs that they know only by a catalogue number.
func isOddOperator(character rune) bool {
	isRareOperator := character >= 0x2A00 && character <= 0x2BFF
	return isRareOperator || unicode.In(character, unicode.Bopomofo, unicode.Hangul, unicode.Canadian_Aboriginal, unicode.Syriac, unicode.Thaana, unicode.Nko)
}

func isNameless(g *glyph.Glyph) bool {
	if g.Rune > ' ' && g.Rune < unicode.MaxASCII {
		return false
	}
	return g.Rune == schemas.Unreadable || unicode.IsSpace(g.Rune) || !unicode.IsGraphic(g.Rune) && !unicode.Is(unicode.Cf, g.Rune)
}
