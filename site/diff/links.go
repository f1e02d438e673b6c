package diff

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"paperaudit/internal/lists"
	"paperaudit/schemas"
)

// link joins two items that both sides have, by their ids in the head. A concept goes by its term.
type link struct{ from, to string }

// names gives, for each side, the name of every item that stands on both.
func (c *comparison) names() (base, head map[string]string) {
	base, head = map[string]string{}, map[string]string{}
	for was, now := range c.headID {
		if !c.base.dismissed[was] && !c.head.dismissed[now] {
			base[was], head[now] = now, now
		}
	}
	for _, was := range c.base.record.Concepts {
		for _, now := range c.head.record.Concepts {
			if strings.EqualFold(was.Term, now.Term) {
				base[was.ID], head[now.ID] = strings.ToLower(now.Term), strings.ToLower(now.Term)
			}
		}
	}
	return base, head
}

// relations reports the edges that differ between items of both sides. Those of an added or removed claim go without saying.
func (c *comparison) relations() {
	edges := func(record schemas.Record, names map[string]string) map[link]string {
		all := map[link][]string{}
		for _, r := range record.Relations {
			if ends := (link{names[r.From], names[r.To]}); ends.from != "" && ends.to != "" {
				all[ends] = append(all[ends], string(r.Type)+" ("+string(r.Strength)+")")
			}
		}
		joined := map[link]string{}
		for ends, kinds := range all {
			joined[ends] = strings.Join(lists.SortedSet(kinds), ", ")
		}
		return joined
	}
	baseNames, headNames := c.names()
	was, now := edges(c.base.record, baseNames), edges(c.head.record, headNames)
	either := maps.Clone(was)
	maps.Copy(either, now)
	for _, ends := range slices.SortedFunc(maps.Keys(either), func(a, b link) int { return cmp.Or(cmp.Compare(a.from, b.from), cmp.Compare(a.to, b.to)) }) {
		c.add(schemas.Change{Kind: schemas.ChangeRelation, Text: ends.from + " to " + ends.to, Before: was[ends], After: now[ends]})
	}
}
