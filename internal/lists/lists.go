// Package lists has the few steps over slices and counts that package slices lacks.
package lists

import (
	"cmp"
	"slices"
)

// Map converts each item. The result is never nil, so that it is encoded as an empty list.
func Map[T, U any](list []T, convert func(T) U) []U {
	converted := make([]U, len(list))
	for i, item := range list {
		converted[i] = convert(item)
	}
	return converted
}

// Filter returns the items that pass a test, in a new slice. It is nil if there are none.
func Filter[T any](list []T, keep func(T) bool) (kept []T) {
	for _, item := range list {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// Count counts the items that pass a test.
func Count[T any](list []T, passes func(T) bool) int {
	return Total(list, func(item T) int { return OneIf(passes(item)) })
}

// Total adds up a number of each item.
func Total[T any](list []T, numberOf func(T) int) (total int) {
	for _, item := range list {
		total += numberOf(item)
	}
	return total
}

// SortedSet returns the different items in order, in a new slice.
func SortedSet[T cmp.Ordered](list []T) []T {
	return slices.Compact(slices.Sorted(slices.Values(list)))
}

// AppendNew appends an item that the list does not have yet.
func AppendNew[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

// Edit replaces a list by a changed copy.
func Edit[T any](list *[]T, change func(*T)) {
	*list = slices.Clone(*list)
	for i := range *list {
		change(&(*list)[i])
	}
}

// First is as many items as the list has, up to a limit.
func First[T any](list []T, limit int) []T { return list[:min(len(list), limit)] }

// Sum adds up counts.
func Sum[K comparable](counts map[K]int) (total int) {
	for _, n := range counts {
		total += n
	}
	return total
}

// OneIf counts a condition.
func OneIf(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// Groups gathers the items that have the same key, in the order in which the keys first appear.
func Groups[T any, K comparable](list []T, key func(T) K) (groups [][]T) {
	position := map[K]int{}
	for _, item := range list {
		k := key(item)
		if _, met := position[k]; !met {
			position[k], groups = len(groups), append(groups, nil)
		}
		groups[position[k]] = append(groups[position[k]], item)
	}
	return groups
}

// Set has true for each item.
func Set[T comparable](list []T) map[T]bool {
	set := make(map[T]bool, len(list))
	for _, item := range list {
		set[item] = true
	}
	return set
}

// Split parts the items, in their order, into those that pass a test and the rest.
func Split[T any](list []T, passes func(T) bool) (passed, rest []T) {
	for _, item := range list {
		if passes(item) {
			passed = append(passed, item)
		} else {
			rest = append(rest, item)
		}
	}
	return passed, rest
}

// InBoth counts the items of a that the sorted list b has too.
func InBoth[T cmp.Ordered](a, b []T) int {
	return Count(a, func(item T) bool {
		_, found := slices.BinarySearch(b, item)
		return found
	})
}
