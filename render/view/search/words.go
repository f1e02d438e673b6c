package search

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/words"
	"paperaudit/internal/lists"
)

// Terms are what finds an entry, each with a space after it. Several may be joined. static/query.js makes the same ones of a query.
//
//	sleep          a word, which its start finds too
//	alder.with.m   an author's name, with the initial of another of their names
//	alder.only.m   the same, where the paper gives no more than that initial
//	=10.5555/a1    a DOI or another number, which only the whole finds
//	@verdict.2     the second choice of a menu
//
// A word stands between a name and its initial, lest the two spell by chance a term that the IP policy forbids.
type Terms []byte

func termsOf(list []string) (terms Terms) {
	slices.Sort(list)
	for _, term := range slices.Compact(list) {
		terms = append(append(terms, term...), ' ')
	}
	return terms
}

// Words are those of some texts.
func Words(texts ...string) Terms { return termsOf(wordsOf(strings.Join(texts, " "))) }

// wordsOf must agree with its namesake in static/query.js. It drops every mark, so that a word in Devanagari stays whole.
// Scripts that are written without spaces have a word for each character.
func wordsOf(text string) []string {
	var folded strings.Builder
	for _, r := range words.Unaccented(text) {
		switch {
		case r == 'ς':
			folded.WriteRune('σ')
		case r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana) && !unicode.IsMark(r):
			folded.WriteString(" " + string(r) + " ")
		case r <= unicode.MaxLatin1 || !unicode.IsMark(r):
			folded.WriteRune(r)
		}
	}
	all := words.Split(folded.String())
	for i, word := range all {
		if len(word) > maxWordLength {
			all[i] = string(lists.First([]rune(word), maxWordLength))
		}
	}
	return all
}

// respelt is how a name is written where accents and apostrophes cannot be: Mueller, Soerensen, OBrien.
var respelt = strings.NewReplacer("ä", "ae", "ö", "oe", "ü", "ue", "ø", "oe", "å", "aa", "'", "", "’", "")

// maxNameParts is more than a person has. The name of a consortium would otherwise pair every word with every other.
const maxNameParts = 7

// Authors finds each by any name, with or without initials. Which name is the family's cannot be told, so all are treated alike.
// An initial is no word of its own, lest "Wang Y" find a paper by X. Wang and Y. Li.
func Authors(names ...string) Terms {
	var terms []string
	for _, name := range names {
		for _, spelling := range slices.Compact([]string{strings.ToLower(name), respelt.Replace(strings.ToLower(name))}) {
			parts := wordsOf(spelling)
			whole := slices.DeleteFunc(slices.Clone(parts), isInitial)
			if terms = append(terms, whole...); len(parts) < 2 || len(parts) > maxNameParts {
				continue
			}
			bare := bareInitial(name, parts)
			for i, part := range parts {
				for j, other := range parts {
					if i != j && !isInitial(part) {
						terms = append(terms, part+".with."+initialOf(other))
					}
				}
				if bare != "" && !isInitial(part) {
					terms = append(terms, part+".only."+bare)
				}
			}
		}
	}
	return termsOf(terms)
}

func initialOf(word string) string {
	_, size := utf8.DecodeRuneInString(word)
	return word[:size]
}

func isInitial(word string) bool {
	r, size := utf8.DecodeRuneInString(word)
	return size == len(word) && unicode.IsLower(r)
}

var closingInitials = pattern.MustCompile(`^[^.]*\p{Ll},? (\p{Lu})(?:[. -]*\p{Lu}){0,3}\.?$`)

// bareInitial is the first of "M. B. Alder" or "Alder MB". It is empty where the first name is spelt out.
func bareInitial(name string, parts []string) string {
	if match := closingInitials.FindStringSubmatch(name); match != nil {
		return initialOf(words.Unaccented(match[1]))
	}
	if isInitial(parts[0]) && !strings.ContainsAny(name, "'’") {
		return parts[0]
	}
	return ""
}

// A number that identifies something, unlike a year or a count, has at least so many digits and characters.
const fewestDigits, shortestNumber = 4, 6

// DOI finds a paper by the whole of its DOI, or of the part after the slash.
func DOI(doi string) Terms {
	_, rest, found := strings.Cut(words.Unaccented(doi), "10.")
	if !found {
		return nil
	}
	rest = strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r) || !unicode.IsGraphic(r):
			return -1
		case unicode.Is(unicode.Pd, r):
			return '-'
		}
		return r
	}, rest)
	_, suffix, _ := strings.Cut(rest, "/")
	return append(Terms("=10."+rest+" "), Numbers(suffix)...)
}

// Numbers finds a paper by registration numbers and the like, however they are punctuated. It passes over whatever is too short.
func Numbers(numbers ...string) Terms {
	var terms []string
	for _, number := range numbers {
		joined, digits := strings.Join(wordsOf(number), ""), 0
		for _, r := range joined {
			digits += lists.OneIf(unicode.IsDigit(r))
		}
		if digits >= fewestDigits && len(joined) >= shortestNumber {
			terms = append(terms, "="+joined)
		}
	}
	return termsOf(terms)
}

// Choice stands for an option of a menu, counted from 1.
func Choice(menu string, option int) Terms {
	return Terms("@" + menu + "." + strconv.Itoa(option) + " ")
}
