package edits

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strings"

	"paperaudit/internal/folder"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/schemas"
)

// Sum changes whenever [Between] might find an edit.
func Sum[T any](value T) string { return folder.Sum([]byte(treeOf("", reflect.ValueOf(value)).all())) }

func (n node) all() string {
	var text strings.Builder
	text.WriteString(n.name + "\x00" + n.text)
	for _, child := range slices.Concat(n.fields, n.items) {
		text.WriteString("\x01" + child.all() + "\x02")
	}
	return text.String()
}

// Between lists the edits from base to head. HeadID has the head's id of the base's items, as far as they have been paired.
func Between[T any](base, head T, headID map[string]string) []schemas.Edit {
	was, now := treeOf("", reflect.ValueOf(base)), treeOf("", reflect.ValueOf(head))
	c := &comparison{headID: map[string]string{}}
	maps.Copy(c.headID, headID)
	// A first pass pairs the remaining items, since a text may mention one that comes later.
	c.compare(nil, was, now)
	c.edits = nil
	c.compare(nil, was, now)
	return c.edits
}

type comparison struct {
	headID map[string]string
	edits  []schemas.Edit
}

// mention matches the id of an item.
var mention = pattern.MustCompile(`\b[CDEFIKMRSV][1-9][0-9]*\b`)

func isID(text string) bool { return text != "" && mention.FindString(text) == text }

// renumbered gives a text of the base the head's ids.
func (c *comparison) renumbered(text string) string {
	return mention.ReplaceAllStringFunc(text, func(id string) string { return cmp.Or(c.headID[id], id) })
}

func (c *comparison) compare(path []string, was, now node) {
	switch {
	case len(was.items)+len(now.items) > 0:
		c.compareLists(path, was.items, now.items)
	case len(was.fields)+len(now.fields) > 0:
		var names []string
		for _, f := range slices.Concat(now.fields, was.fields) {
			if !slices.Contains(names, f.name) {
				names = append(names, f.name)
				c.compare(append(slices.Clip(path), label(f.name)), was.field(f.name), now.field(f.name))
			}
		}
	// In prose "C3" may be a protein, and then stays when the claims are renumbered.
	case c.renumbered(was.text) != now.text && (was.text != now.text || isID(was.text)):
		c.add(path, c.renumbered(was.text), now.text)
	}
}

func (c *comparison) add(path []string, before, after string) {
	before, after = around(before, after)
	c.edits = append(c.edits, schemas.Edit{Part: wording.Join(" ", path...), Before: before, After: after})
}

func (c *comparison) compareLists(path []string, base, head []node) {
	partner := c.pair(base, head)
	for j, now := range head {
		if i, paired := partner[j]; !paired {
			c.add(append(slices.Clip(path), now.id()), "", now.words())
		} else {
			if isID(base[i].id()) {
				c.headID[base[i].id()] = now.id()
			}
			c.compare(append(slices.Clip(path), now.id()), base[i], now)
		}
	}
	taken := lists.Set(slices.Collect(maps.Values(partner)))
	for i, was := range base {
		if !taken[i] {
			c.add(append(slices.Clip(path), was.id()), was.words(), "")
		}
	}
}

// pair gives, by the index of each of the head's items, that of the base's.
func (c *comparison) pair(base, head []node) map[int]int {
	partner, taken := map[int]int{}, map[int]bool{}
	unnumbered := func(n node) string {
		if isID(n.text) {
			return ""
		}
		return mention.ReplaceAllString(n.words(), "#")
	}
	for _, keys := range [][2]func(node) string{
		{func(n node) string { return c.headID[n.id()] }, node.id},
		{func(n node) string { return c.renumbered(n.words()) }, node.words},
		{unnumbered, unnumbered},
		{node.id, node.id},
	} {
		free := map[string][]int{}
		for i, n := range base {
			if !taken[i] {
				free[keys[0](n)] = append(free[keys[0](n)], i)
			}
		}
		for j, n := range head {
			if _, paired := partner[j]; paired || len(taken) == len(base) {
				continue
			} else if key := keys[1](n); key != "" && len(free[key]) > 0 {
				partner[j], taken[free[key][0]], free[key] = free[key][0], true, free[key][1:]
			}
		}
	}
	pairAlike(base, head, partner, taken)
	return partner
}
