package render

import "slices"

func mapSlice[T, U any](list []T, convert func(T) U) []U {
	converted := make([]U, len(list))
	for i, item := range list {
		converted[i] = convert(item)
	}
	return converted
}

func firstFew[T any](list []T, limit int) []T { return list[:min(len(list), limit)] }

func setOf(list []string) map[string]bool {
	set := map[string]bool{}
	for _, item := range list {
		set[item] = true
	}
	return set
}

// choices are the values that a filter offers: those that occur among the rows, sorted.
func choices[T any](rows []T, value func(T) string) []string {
	values := mapSlice(rows, value)
	slices.Sort(values)
	return slices.Compact(values)
}
