// Package words says what a word is, and how text is cleaned and folded before it is compared.
package words

import (
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Clean puts text on one line in the form that every reader gives: composed,
// without ligatures, invisible characters or mathematical alphabets, and with
// single plain spaces.
func Clean(text string) string {
	var out strings.Builder
	out.Grow(len(text))
	space := false
	for _, r := range text {
		if ' ' < r && r <= '~' && !space {
			out.WriteByte(byte(r))
			continue
		}
		if unicode.IsSpace(r) {
			space = out.Len() > 0
			continue
		}
		if unicode.IsControl(r) || r > unicode.MaxASCII && unicode.Is(unicode.Cf, r) {
			continue
		}
		if space {
			out.WriteByte(' ')
			space = false
		}
		switch {
		case r >= 'ﬀ' && r <= 'ﬆ', r >= '𝐀' && r <= '𝟿', r == 'ℎ':
			out.WriteString(norm.NFKC.String(string(r)))
		case r == '\u2010', r == '\u2011':
			out.WriteByte('-')
		default:
			out.WriteRune(r)
		}
	}
	return norm.NFC.String(out.String())
}

// Fold reduces text to lower-case words without accents, one space apart, for comparing.
func Fold(text string) string {
	var out strings.Builder
	out.Grow(len(text))
	space := false
	for _, r := range norm.NFKD.String(text) {
		switch {
		case 'a' <= r && r <= 'z' && !space:
			out.WriteByte(byte(r))
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			if space {
				out.WriteByte(' ')
			}
			out.WriteRune(unicode.ToLower(r))
			space = false
		case r < unicode.MaxASCII || !unicode.Is(unicode.Mn, r):
			space = out.Len() > 0
		}
	}
	return out.String()
}

// Compact is [Fold] without spaces: what is left of words after any hyphenation.
func Compact(text string) string { return strings.ReplaceAll(Fold(text), " ", "") }

// undecomposed are the Latin letters that Unicode does not split into a base and a mark.
var undecomposed = strings.NewReplacer("ß", "ss", "æ", "ae", "œ", "oe", "ø", "o", "đ", "d", "ð", "d",
	"þ", "th", "ł", "l", "ı", "i", "ħ", "h")

// Unaccented returns text in lower case, with Latin letters reduced to those of ASCII. Unlike [Fold] it keeps punctuation.
// Papers' ids are made from it, so it must not change.
func Unaccented(text string) string {
	return undecomposed.Replace(strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII && unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(text)))
}

// IsPart reports whether a character belongs to a word: a letter, a digit, or a mark, which in some scripts is a vowel.
func IsPart(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || r > unicode.MaxASCII && unicode.IsMark(r)
}

// Split divides text into words, and changes none of them.
func Split(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !IsPart(r) })
}

// Set declares a set of words, which is built on first use.
func Set(list string) func() map[string]bool {
	return sync.OnceValue(func() map[string]bool {
		set := map[string]bool{}
		for word := range strings.FieldsSeq(list) {
			set[word] = true
		}
		return set
	})
}

// Letters is [Fold] without digits and spaces: what survives any typesetting.
func Letters(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return r
		}
		return -1
	}, Fold(text))
}

// StartsLower reports whether text begins with a small letter.
func StartsLower(text string) bool {
	for _, r := range text {
		return unicode.IsLower(r)
	}
	return false
}

// IsCapitals reports whether text is set in capitals. A few small letters, as in "mRNA", do not count.
func IsCapitals(text string) bool {
	upper, lower := 0, 0
	for _, r := range text {
		if unicode.IsUpper(r) {
			upper++
		} else if unicode.IsLower(r) {
			lower++
		}
	}
	return upper >= 3 && lower*8 <= upper
}

// Tail is the end of a text, of at most so many bytes, from the start of a word.
func Tail(text string, size int) string {
	if len(text) <= size {
		return text
	}
	_, rest, _ := strings.Cut(text[len(text)-size:], " ")
	return rest
}

// Last is what follows a name's last space.
func Last(name string) string { return name[strings.LastIndexByte(name, ' ')+1:] }

// EndsInQuote reports whether a text leaves a double quotation mark open.
func EndsInQuote(text string) bool {
	return strings.Count(text, "“") > strings.Count(text, "”") || strings.Count(text, `"`)%2 == 1
}
