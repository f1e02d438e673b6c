package words

import "strings"

// Singular drops the s of a plural in lower case. It is for comparing words, not for printing them.
func Singular(word string) string {
	const shortest = 4
	if len(word) < shortest || strings.HasSuffix(word, "ss") {
		return word
	}
	if stem, found := strings.CutSuffix(word, "ies"); found {
		return stem + "y"
	}
	return strings.TrimSuffix(word, "s")
}

// Stem is [Singular] without "ing" either. It is light enough to tell the names of different things apart.
func Stem(word string) string {
	const shortest = 4
	word = Singular(word)
	if cut := strings.TrimSuffix(word, "ing"); len(cut) >= shortest {
		return cut
	}
	return word
}

var endings = strings.Fields("ations ation ities ments ness ment ings ing ity ies ied ion ers ed es er ly al s e y")

// Root cuts much deeper than [Stem], so that "improved" meets "improves", at the price of "hyperglycaemia" meeting "hyperglobulin".
// It suits telling what whole sentences are about, in any language written with spaces.
func Root(word string) string {
	const shortest, longest = 4, 7
	for _, ending := range endings {
		if cut, found := strings.CutSuffix(word, ending); found && (len(cut) >= shortest || ending == "s" && len(cut) == shortest-1) {
			word = cut
			break
		}
	}
	return word[:min(len(word), longest)]
}
