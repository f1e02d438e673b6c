package library

import "paperaudit/internal/lists"

func itself(item string) string { return item }

// distinct keeps the first of each.
func distinct(items []string) []string { return distinctBy(items, itself) }

// partition splits items, in their order, by whether they are among the others.
func partition(items, others []string) (among, rest []string) {
	return partitionBy(items, others, itself)
}

// distinct is for citekeys, where an entry's former key counts as its present one.
func (c *Catalogue) distinct(keys []string) []string { return distinctBy(keys, c.current) }

// partition is for citekeys, as [Catalogue.distinct] is.
func (c *Catalogue) partition(keys, others []string) (among, rest []string) {
	return partitionBy(keys, others, c.current)
}

// distinctBy and partitionBy never return nil, which a stored list must not be.
func distinctBy(items []string, identity func(string) string) []string {
	kept, seen := []string{}, map[string]bool{}
	for _, item := range items {
		if !seen[identity(item)] {
			kept, seen[identity(item)] = append(kept, item), true
		}
	}
	return kept
}

func partitionBy(items, others []string, identity func(string) string) (among, rest []string) {
	isOther := lists.Set(lists.Map(others, identity))
	among, rest = lists.Split(items, func(item string) bool { return isOther[identity(item)] })
	return append([]string{}, among...), append([]string{}, rest...)
}
