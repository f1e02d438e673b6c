// Package pairing recognises a claim, an issue or a check in another analysis of
// the same paper. Ids and order say nothing, since each analysis numbers afresh.
//
// Two items are the same if they stand at the same place in the paper, which is
// where their quotes overlap, or failing that if they say nearly the same.
package pairing

import (
	"cmp"
	"slices"
)

// Item is what an item is recognised by.
type Item struct {
	// Key must be equal in two items that pair, such as the numbers of a check.
	Key string
	// Kind tells apart the items that one sentence gives rise to, such as an issue's category.
	Kind string
	// Page is zero when it is not known.
	Page        int
	Quote, Text string
	// Detail is the rest of its content. It only settles ties, so that order never does.
	Detail string
}

// None is the partner of an item that has none.
const None = -1

// partners returns, for each item before, the index of its partner after, or [None].
func partners(before, after []Item) []int {
	partners := slices.Repeat([]int{None}, len(before))
	taken := make([]bool, len(after))
	// Most items have not changed at all, and cost no comparison.
	unchanged := map[Item][]int{}
	for j, item := range after {
		unchanged[item] = append(unchanged[item], j)
	}
	for i, item := range before {
		if same := unchanged[item]; len(same) > 0 {
			partners[i], taken[same[0]], unchanged[item] = same[0], true, same[1:]
		}
	}

	rest := newIndex(after, taken)
	var candidates []candidate
	for i, item := range before {
		if partners[i] == None {
			candidates = append(candidates, rest.candidates(i, item)...)
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int {
		return cmp.Or(a.compare(b.likeness), compareItems(before[a.before], before[b.before]), compareItems(after[a.after], after[b.after]))
	})
	for _, c := range candidates {
		if partners[c.before] == None && !taken[c.after] {
			partners[c.before], taken[c.after] = c.after, true
		}
	}
	return partners
}

func compareItems(a, b Item) int {
	return cmp.Or(cmp.Compare(a.Page, b.Page), cmp.Compare(a.Quote, b.Quote), cmp.Compare(a.Text, b.Text), cmp.Compare(a.Detail, b.Detail))
}

// Find returns the index of the one item that is surely the wanted one, or [None].
// It is stricter than [partners], since a wrong answer would put a person's name to a judgement
// of something else. If wanted shared its place with others, the place alone is not enough.
func Find(wanted Item, sharedPlace bool, items []Item) int {
	candidates := newIndex(items, nil).candidates(0, wanted)
	candidates = slices.DeleteFunc(candidates, func(c candidate) bool {
		// Elsewhere in the paper, one word such as "not" may be all that tells two claims apart.
		return !c.samePlace && c.text < 1 || sharedPlace && c.text < surelySameText
	})
	slices.SortFunc(candidates, func(a, b candidate) int { return a.compare(b.likeness) })
	if len(candidates) == 0 || len(candidates) > 1 && !candidates[0].clearlyAbove(candidates[1].likeness) {
		return None
	}
	return candidates[0].after
}

// SharesPlace reports whether another of the items could be taken for the one at i by its place.
func SharesPlace(items []Item, i int) bool {
	return slices.ContainsFunc(newIndex(items, nil).candidates(i, items[i]), func(c candidate) bool { return c.after != i && c.samePlace })
}

// candidate is a possible pair.
type candidate struct {
	before, after int
	likeness
}

// index finds the items that share a phrase with another, so that not every pair has to be compared.
type index struct {
	readings map[int]reading
	byPhrase map[[2]string][]int
}

func newIndex(items []Item, taken []bool) index {
	x := index{map[int]reading{}, map[[2]string][]int{}}
	for j, item := range items {
		if taken != nil && taken[j] {
			continue
		}
		x.readings[j] = read(item)
		for phrase := range x.readings[j].phrases() {
			key := [2]string{item.Key, phrase}
			x.byPhrase[key] = append(x.byPhrase[key], j)
		}
	}
	return x
}

func (x index) candidates(i int, item Item) (found []candidate) {
	wanted, seen := read(item), map[int]bool{}
	for phrase := range wanted.phrases() {
		for _, j := range x.byPhrase[[2]string{item.Key, phrase}] {
			if seen[j] {
				continue
			}
			seen[j] = true
			if alike := liken(wanted, x.readings[j]); alike.enough() {
				found = append(found, candidate{i, j, alike})
			}
		}
	}
	slices.SortFunc(found, func(a, b candidate) int { return a.after - b.after })
	return found
}
