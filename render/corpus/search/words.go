package search

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// wordsOf must agree with its namesake in static/search.js. Scripts that are
// written without spaces have a word for each character.
func wordsOf(text string) []string {
	var spaced strings.Builder
	spaced.Grow(len(text))
	for _, r := range norm.NFKD.String(text) {
		switch r = unicode.ToLower(r); {
		case 'a' <= r && r <= 'z':
			spaced.WriteByte(byte(r))
		case r == 'ς':
			spaced.WriteRune('σ')
		case r > unicode.MaxLatin1 && unicode.IsMark(r):
		case !unicode.IsLetter(r) && !unicode.IsNumber(r):
			spaced.WriteByte(' ')
		case r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana):
			spaced.WriteString(" " + string(r) + " ")
		default:
			spaced.WriteRune(r)
		}
	}
	words := strings.Fields(spaced.String())
	for i, word := range words {
		if len(word) > maxWordLength {
			letters := []rune(word)
			words[i] = string(letters[:min(len(letters), maxWordLength)])
		}
	}
	return words
}
