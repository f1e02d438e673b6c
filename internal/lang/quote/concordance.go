package quote

import (
	"cmp"
	"index/suffixarray"
	"slices"
	"strings"
)

// maxScannedTokens is several times a usual paper. No quote is compared with more, since a
// longer paper has more quotes too, and the time would grow with the square of its length.
const maxScannedTokens = 40_000

// concordance finds places in a paper that is too long to go through for each quote.
type concordance struct {
	suffixes *suffixarray.Index
	// places has the indices of the tokens, by their text in lower case.
	places map[string][]int
}

func newConcordance(joined string, tokens []token) *concordance {
	c := &concordance{suffixes: suffixarray.New([]byte(joined)), places: map[string][]int{}}
	for i, token := range tokens {
		text := strings.ToLower(token.text)
		c.places[text] = append(c.places[text], i)
	}
	return c
}

// stretchesFor returns, in order, the parts of within that surround the fragment's rarest words.
func (c *concordance) stretchesFor(fragment []token, within run) (stretches []run) {
	var byRarity [][]int
	for _, token := range fragment {
		places := c.places[strings.ToLower(token.text)]
		first, _ := slices.BinarySearch(places, within.first)
		byRarity = append(byRarity, places[first:])
	}
	slices.SortStableFunc(byRarity, func(a, b []int) int { return cmp.Compare(len(a), len(b)) })
	// A run that is worth showing is at most half as long again as the fragment.
	reach := len(fragment) + len(fragment)/2
	var centres []int
	wanted := max(1, maxScannedTokens/(2*reach))
	for _, places := range byRarity {
		centres = append(centres, places[:min(len(places), wanted-len(centres))]...)
	}
	slices.Sort(centres)
	for _, centre := range centres {
		around := run{max(within.first, centre-reach), min(within.end, centre+reach+1)}
		if last := len(stretches) - 1; last >= 0 && around.first <= stretches[last].end {
			stretches[last].end = around.end
		} else {
			stretches = append(stretches, around)
		}
	}
	return stretches
}
