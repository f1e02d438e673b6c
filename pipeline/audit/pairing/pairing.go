// Package pairing recognises a claim, an issue or a check in another analysis of the same paper, or of another
// version of it. Corrections, the synthesis, the report's ledger and the diff all ask it.
//
// Ids, order and pages say nothing, since each analysis numbers afresh and text moves. A check is its numbers, a claim
// is what its sentence says, and an issue is its complaint about either. same.go has the rules; likeness only ranks
// the items that pass them. In doubt there is no pair, since a wrong one puts a person's name to something else.
package pairing

import (
	"cmp"
	"slices"

	"paperaudit/schemas"
)

// Item is what an item is recognised by.
type Item struct {
	schemas.Target
	// Detail is the rest of its content. It only settles ties, so that order never does.
	Detail string
}

// none is the partner of an item that has none.
const none = -1

// partners returns, for each item before, the index of its partner after, or [none].
func partners(before, after []Item) []int {
	partners := slices.Repeat([]int{none}, len(before))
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

	if !slices.Contains(partners, none) {
		return partners
	}
	rest := newIndex(after, taken)
	var candidates []candidate
	for i, item := range before {
		if partners[i] == none {
			candidates = append(candidates, rest.candidates(i, item)...)
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int {
		return cmp.Or(a.compare(b.likeness), compareItems(before[a.before], before[b.before]), compareItems(after[a.after], after[b.after]))
	})
	for _, c := range candidates {
		if partners[c.before] == none && !taken[c.after] {
			partners[c.before], taken[c.after] = c.after, true
		}
	}
	return partners
}

func compareItems(a, b Item) int {
	return cmp.Or(cmp.Compare(a.Page, b.Page), cmp.Compare(a.Quote, b.Quote), cmp.Compare(a.Text, b.Text), cmp.Compare(a.Detail, b.Detail))
}

// candidate is a possible pair.
type candidate struct {
	before, after int
	likeness
}

// index finds the items that share a word or a number with another, so that not every pair has to be compared.
type index struct {
	readings map[int]reading
	byKey    map[string][]int
}

func newIndex(items []Item, taken []bool) *index {
	x := &index{map[int]reading{}, map[string][]int{}}
	for j, item := range items {
		if taken != nil && taken[j] {
			continue
		}
		x.readings[j] = read(item)
		for _, key := range x.readings[j].keys() {
			x.byKey[key] = append(x.byKey[key], j)
		}
	}
	return x
}

func (x *index) candidates(i int, item Item) (found []candidate) {
	wanted, seen := read(item), map[int]bool{}
	for _, key := range wanted.keys() {
		for _, j := range x.byKey[key] {
			if seen[j] {
				continue
			}
			seen[j] = true
			if was, now := wanted.cutAlike(x.readings[j]), x.readings[j].cutAlike(wanted); same(was, now) {
				found = append(found, candidate{i, j, liken(was, now)})
			}
		}
	}
	slices.SortFunc(found, func(a, b candidate) int { return cmp.Or(a.compare(b.likeness), a.after-b.after) })
	return found
}
