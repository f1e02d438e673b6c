package quote

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"paperaudit/schemas"
)

// token is a word, a number or a sign, normalised, with its place in the original.
// Package words will not do here: a quote must keep its signs, since "p < .05" is not "p > .05".
type token struct {
	text string
	kind tokenKind
	schemas.Passage
}

type tokenKind uint8

const (
	sign tokenKind = iota
	word
	number
)

// character is one normalised rune and the bytes of the original that it came from.
type character struct {
	rune
	start, end int
}

// normalise expands ligatures and makes all dashes, quotation marks and spaces alike.
func normalise(text string) []character {
	characters := make([]character, 0, len(text))
	raised := false
	var segments norm.Iter
	for segments.InitString(norm.NFKC, text); !segments.Done(); {
		start := segments.Pos()
		segment := segments.Next()
		if b := text[start]; len(segment) == 1 && segments.Pos() == start+1 && (b == ' ' || 'a' <= b && b <= 'z') {
			characters, raised = append(characters, character{rune(b), start, start + 1}), false
			continue
		}
		first, size := utf8.DecodeRuneInString(text[start:])
		end := max(segments.Pos(), start+size)

		// 10⁶ is 10^6 and not 106, but χ² may be typed as χ2.
		wasRaised := raised
		raised = strings.ContainsRune("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺", first)
		afterDigit := len(characters) > 0 && unicode.IsDigit(characters[len(characters)-1].rune)
		if raised && !wasRaised && afterDigit {
			characters = append(characters, character{'^', start, start})
		}
		if first == '^' && !afterDigit {
			continue
		}
		for _, r := range string(segment) {
			if !unicode.Is(unicode.Cf, r) {
				characters = append(characters, character{plainForm(r), start, end})
			}
		}
	}
	return characters
}

func plainForm(r rune) rune {
	switch {
	case unicode.IsSpace(r):
		return ' '
	case r == '−' || unicode.Is(unicode.Pd, r):
		return '-'
	case r == '′' || r == '`' || r == 'ʼ' || unicode.Is(unicode.Quotation_Mark, r):
		return '\''
	}
	return r
}

// tokenise splits a text, leaving out white space and the hyphens of words.
func tokenise(text string, block int) []token {
	characters := normalise(text)
	tokens := make([]token, 0, len(text)/5+1)
	var all strings.Builder // The tokens share one string.
	all.Grow(len(text))
	for i := 0; i < len(characters); {
		kind, end := scan(characters, i)
		if characters[i].rune != ' ' && !isWordHyphen(characters, i) {
			from := all.Len()
			for _, c := range characters[i:end] {
				all.WriteRune(c.rune)
			}
			tokens = append(tokens, token{all.String()[from:], kind, schemas.Passage{Block: block, Start: characters[i].start, End: characters[end-1].end}})
		}
		i = end
	}
	return tokens
}

func runeAt(characters []character, i int) rune {
	if i < 0 || i >= len(characters) {
		return ' '
	}
	return characters[i].rune
}

// scan returns the kind and the end of the token that starts at i.
func scan(characters []character, i int) (kind tokenKind, end int) {
	at := func(i int) rune { return runeAt(characters, i) }
	switch {
	case unicode.IsDigit(at(i)), at(i) == '.' && unicode.IsDigit(at(i+1)) && !unicode.IsLetter(at(i-1)):
		for end = i + 1; unicode.IsDigit(at(end)) || strings.ContainsRune(".,·", at(end)) && unicode.IsDigit(at(end+1)); {
			end++
		}
		return number, end
	case isSpacedLetter(at(i)):
		for end = i + 1; isSpacedLetter(at(end)); {
			end++
		}
		return word, end
	}
	return sign, i + 1
}

// isSpacedLetter is false in scripts without spaces, where a quote may start at any character.
func isSpacedLetter(r rune) bool {
	return 'a' <= r && r <= 'z' || unicode.IsLetter(r) && (r < unicode.MaxLatin1 || !unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai))
}

// isWordHyphen tells "follow-up" and "treat- ment" from a minus sign or a range.
func isWordHyphen(characters []character, i int) bool {
	if characters[i].rune != '-' || !unicode.IsLetter(runeAt(characters, i-1)) {
		return false
	}
	next := i + 1
	for next < len(characters) && characters[next].rune == ' ' {
		next++
	}
	return unicode.IsLetter(runeAt(characters, next))
}
