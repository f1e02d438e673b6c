package search

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"paperaudit/internal/lang/words"
	"paperaudit/internal/lists"
)

// wordsOf must agree with its namesake in static/search.js. It drops every mark, so that a word in Devanagari stays whole.
// Scripts that are written without spaces have a word for each character.
func wordsOf(text string) []string {
	var folded strings.Builder
	for _, r := range norm.NFKD.String(text) {
		switch r = unicode.ToLower(r); {
		case r == 'ς':
			folded.WriteRune('σ')
		case r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana) && !unicode.IsMark(r):
			folded.WriteString(" " + string(r) + " ")
		case r <= unicode.MaxLatin1 || !unicode.IsMark(r):
			folded.WriteRune(r)
		}
	}
	return lists.Map(words.Split(folded.String()), func(word string) string { return string(lists.First([]rune(word), maxWordLength)) })
}
