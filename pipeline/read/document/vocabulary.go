package document

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"paperaudit/internal/lang/words"
)

// Vocabulary counts a paper's own words and hyphenated pairs, in lower case.
// It tells a hyphen that belongs to a word from one that only broke a line, and so, unlike package words, does not split at one.
type Vocabulary map[string]int

// NewVocabulary counts the words of consecutive lines, except those cut by a line's end.
func NewVocabulary(lines []string) Vocabulary {
	words := Vocabulary{}
	cut := false
	for _, line := range lines {
		tokens := strings.FieldsFunc(strings.ToLower(line), func(r rune) bool { return r != '-' && !unicode.IsLetter(r) })
		if cut && len(tokens) > 0 {
			tokens = tokens[1:]
		}
		if cut = strings.HasSuffix(line, "-"); cut && len(tokens) > 0 {
			tokens = tokens[:len(tokens)-1]
		}
		for _, token := range tokens {
			parts := strings.Split(token, "-")
			for i, part := range parts {
				words[part]++
				if i > 0 {
					words[parts[i-1]+"-"+part]++
				}
			}
		}
	}
	return words
}

// Joint says how two consecutive lines join: drop so many bytes from the end
// of the first, and put glue between them.
func (v Vocabulary) Joint(first, second string) (drop int, glue string) {
	token := words.Last(first)
	last, size := utf8.DecodeLastRuneInString(token)
	switch {
	case first == "":
		return 0, ""
	case len(token) == size:
		return 0, " "
	case token == "10." && len(second) > 4 && second[4] == '/':
		return 0, "" // A DOI, broken after its first dot.
	case isAddress(token) && continuesAddress(last, second), strings.ContainsRune("–—/", last):
		return 0, ""
	case last != '-':
		return 0, " "
	}
	stem := token[:len(token)-1]
	head := stem[len(strings.TrimRightFunc(stem, unicode.IsLetter)):]
	tail := second[:len(second)-len(strings.TrimLeftFunc(second, unicode.IsLetter))]
	fused := v[strings.ToLower(head+tail)]
	switch {
	case slices.Contains([]string{"and", "or", "to", "versus"}, tail) && strings.HasPrefix(second, tail+" ") && fused == 0:
		return 0, " " // "pre- and post-test"
	case head == "" || tail == "" || v.isCompound(head, tail):
		return 0, ""
	}
	return 1, ""
}

// Join puts consecutive lines together.
func (v Vocabulary) Join(lines []string) string {
	var text []byte
	previous := ""
	for _, line := range lines {
		drop, glue := v.Joint(previous, line)
		text = append(append(text[:len(text)-drop], glue...), line...)
		previous = line
	}
	return string(text)
}

// shortestWord is the length below which a known word is more likely a syllable, as in "for-mat".
const shortestWord = 4

// compoundTails follow a hyphen unless a prefix comes before them, as in "uncor-related".
var compoundTails = strings.Fields(`adjusted administered assisted associated based blind blinded centered centred controlled delivered dependent derived
	driven focused generated guided induced matched mediated oriented related reported specific supervised treated weighted`)

func (v Vocabulary) isCompound(head, tail string) bool {
	mixedCase := words.StartsLower(tail) == (head == strings.ToUpper(head))
	head, tail = strings.ToLower(head), strings.ToLower(tail)
	if fused, hyphenated := v[head+tail], v[head+"-"+tail]; fused+hyphenated > 0 {
		return hyphenated > fused
	}
	if mixedCase || len(head) == 1 || slices.Contains([]string{"self", "well", "non", "cross"}, head) {
		return true
	}
	areWords := v[head] > 0 && v[tail] > 0 || slices.Contains(compoundTails, tail) && len(head) >= shortestWord && !strings.HasSuffix(head, "cor")
	return len(head) >= shortestWord-1 && len(tail) >= shortestWord && areWords &&
		!slices.Contains([]string{"pre", "sub", "for", "con", "pro", "per", "the", "out", "over", "under", "inter", "with"}, head) &&
		!slices.Contains([]string{"able", "less", "ability"}, tail)
}

func isAddress(token string) bool {
	isDOI := strings.Contains(token, "doi:10") || strings.HasPrefix(token, "10.") && strings.Contains(token, "/")
	return strings.Contains(token, "://") || strings.Contains(token, "www.") || isDOI
}

func continuesAddress(last rune, next string) bool {
	token, _, _ := strings.Cut(next, " ")
	if last == '.' {
		return words.StartsLower(token) || strings.ContainsAny(token, "0123456789")
	}
	return strings.ContainsRune("-_=", last) || strings.IndexAny(token, "/.") == 0
}
