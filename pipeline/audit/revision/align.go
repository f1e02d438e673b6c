package revision

import (
	"cmp"
	"slices"
	"strings"

	"paperaudit/internal/lists"
)

// leastLikeness is the share of their tokens that a passage and its rewording have in common.
const leastLikeness = 0.6

// align pairs each passage with the same one in the other version, or else with its rewording.
func align(before, after []*passage) map[*passage]*passage {
	pairs, taken := map[*passage]*passage{}, map[*passage]bool{}
	unchanged := map[string][]*passage{}
	for _, now := range after {
		unchanged[now.key] = append(unchanged[now.key], now)
	}
	for _, was := range before {
		if same := unchanged[was.key]; len(same) > 0 {
			pairs[was], taken[same[0]], unchanged[was.key] = same[0], true, same[1:]
		}
	}
	index := indexOf(slices.DeleteFunc(slices.Clone(after), func(p *passage) bool { return taken[p] }))
	type candidate struct {
		was, now *passage
		likeness float64
	}
	var candidates []candidate
	for _, was := range before {
		if pairs[was] != nil {
			continue
		}
		for _, now := range index.near(was) {
			if likeness := liken(was, now); likeness >= leastLikeness {
				candidates = append(candidates, candidate{was, now, likeness})
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.likeness, a.likeness) })
	for _, c := range candidates {
		if pairs[c.was] == nil && !taken[c.now] {
			pairs[c.was], taken[c.now] = c.now, true
		}
	}
	return pairs
}

// index finds the passages that share rare tokens with another, so that not every pair is compared.
type index struct {
	passages []*passage
	holders  map[string][]int
}

func (p *passage) distinct() []string {
	return lists.SortedSet(lists.Map(p.tokens, func(t token) string { return t.text }))
}

func indexOf(passages []*passage) index {
	x := index{passages, map[string][]int{}}
	for i, p := range passages {
		for _, text := range p.distinct() {
			x.holders[text] = append(x.holders[text], i)
		}
	}
	return x
}

func (x index) near(p *passage) []*passage {
	const commonest, mostCandidates = 60, 12
	shared, found := map[int]int{}, []int{}
	for _, text := range p.distinct() {
		if len(x.holders[text]) > commonest {
			continue
		}
		for _, i := range x.holders[text] {
			if shared[i]++; shared[i] == 1 {
				found = append(found, i)
			}
		}
	}
	slices.SortFunc(found, func(a, b int) int { return cmp.Or(shared[b]-shared[a], a-b) })
	return lists.Map(lists.First(found, mostCandidates), func(i int) *passage { return x.passages[i] })
}

// liken goes by the words and by where numbers stand. Their values only tell apart passages that are otherwise alike.
func liken(was, now *passage) float64 {
	const ofValues = 0.1
	share := func(a, b []token, by func(token) string) float64 {
		return 2 * float64(len(common(a, b, by))) / float64(max(1, len(a)+len(b)))
	}
	values := share(was.numbers(), now.numbers(), token.value)
	if was.isRow() != now.isRow() {
		return 0
	}
	if was.isRow() {
		// Tables repeat their rows' labels.
		captions := share(wordsOf(was.Block.Caption), wordsOf(now.Block.Caption), token.shape)
		if was.label() != now.label() || captions < leastLikeness && values < leastLikeness && was.Block.Caption+now.Block.Caption != "" {
			return 0
		}
	}
	return (1-ofValues)*share(was.tokens, now.tokens, token.shape) + ofValues*values
}

func (t token) value() string { return t.text }

func wordsOf(text string) []token {
	const longestCaption = 20
	return lists.Map(lists.First(strings.Fields(strings.ToLower(text)), longestCaption), func(word string) token { return token{text: word} })
}

// label is the words of a row's first cell that is filled. Some formats indent a row by an empty one.
func (p *passage) label() string {
	_, rest, _ := strings.Cut(strings.TrimLeft(p.Text, "\t"), "\t")
	return keyOf(slices.DeleteFunc(slices.Clone(p.tokens), func(t token) bool { return t.isNumber || t.start >= len(p.Text)-len(rest) }))
}

// common is a longest common subsequence, as pairs of indices.
func common(a, b []token, by func(token) string) (pairs [][2]int) {
	width := len(b) + 1
	longest := make([]int16, (len(a)+1)*width)
	for i, x := range slices.Backward(a) {
		for j, y := range slices.Backward(b) {
			if longest[i*width+j] = max(longest[(i+1)*width+j], longest[i*width+j+1]); by(x) == by(y) {
				longest[i*width+j] = longest[(i+1)*width+j+1] + 1
			}
		}
	}
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch {
		case by(a[i]) == by(b[j]):
			pairs, i, j = append(pairs, [2]int{i, j}), i+1, j+1
		case longest[(i+1)*width+j] >= longest[i*width+j+1]:
			i++
		default:
			j++
		}
	}
	return pairs
}
