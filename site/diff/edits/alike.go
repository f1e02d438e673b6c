package edits

import (
	"slices"
	"strings"

	"paperaudit/internal/lists"
)

// pairAlike pairs what is left by the words in common, so that an edited item shows as one. Among many that would take too long.
func pairAlike(base, head []node, partner map[int]int, taken map[int]bool) {
	const mostPairs, least = 40_000, 0.5
	if (len(base)-len(taken))*(len(head)-len(partner)) > mostPairs {
		return
	}
	left := map[int][]string{}
	for i, n := range base {
		if !taken[i] {
			left[i] = wordsOf(n)
		}
	}
	for j, n := range head {
		if _, paired := partner[j]; paired || len(left) == 0 {
			continue
		}
		own, best, bestShare := wordsOf(n), -1, least
		for i := range base {
			if share := float64(lists.InBoth(left[i], own)) / float64(max(len(left[i]), len(own), 1)); !taken[i] && share > bestShare {
				best, bestShare = i, share
			}
		}
		if best >= 0 {
			partner[j], taken[best] = best, true
		}
	}
}

func wordsOf(n node) []string {
	all := strings.Fields(n.text)
	for _, child := range slices.Concat(n.fields, n.items) {
		all = append(all, wordsOf(child)...)
	}
	return lists.SortedSet(all)
}

// around drops what two long texts share at either end, but for a few words beside the change.
func around(before, after string) (string, string) {
	const context = 12
	a, b := strings.Fields(before), strings.Fields(after)
	start, end := 0, 0
	for start < min(len(a), len(b)) && a[start] == b[start] {
		start++
	}
	for end < min(len(a), len(b))-start && a[len(a)-1-end] == b[len(b)-1-end] {
		end++
	}
	cut := func(words []string) string {
		if end > 2*context {
			words = append(slices.Clone(words[:len(words)-end+context]), "…")
		}
		if start > 2*context {
			words = append([]string{"…"}, words[start-context:]...)
		}
		return strings.Join(words, " ")
	}
	return cut(a), cut(b)
}
