package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"

	"paperaudit/internal/paths"
	"paperaudit/pipeline/audit/validate"
	"paperaudit/pipeline/read"
	"paperaudit/pipeline/workspace/intake"
	"paperaudit/pipeline/workspace/match"
	"paperaudit/schemas"
)

// headerIndex finds the papers whose headers are worth comparing with another's.
type headerIndex map[string][]string

// headerIndex lists the wanted papers, those that stand before those that are withdrawn.
func (c *Contents) headerIndex(wanted func(id string) bool) headerIndex {
	index := headerIndex{}
	for _, id := range slices.Concat(c.IDs(), c.Withdrawn()) {
		if wanted(id) {
			index.add(id, c.Registry[id].Header())
		}
	}
	return index
}

func (x headerIndex) add(id string, header schemas.Header) {
	filed, _ := match.Keys(header)
	for _, key := range filed {
		x[key] = append(x[key], id)
	}
}

func (x headerIndex) near(header schemas.Header) (ids []string) {
	_, sought := match.Keys(header)
	for _, key := range sought {
		ids = append(ids, x[key]...)
	}
	return ids
}

// markDuplicates finds the papers that stand under two ids. The one that was there first counts, and a new one starts with its corrections.
func (c *Contents) markDuplicates(ctx context.Context, arrivals []string) (err error) {
	ranks := map[string]int{}
	for _, id := range arrivals {
		ranks[id] = 2
	}
	ids, index := c.IDs(), headerIndex{}
	for _, id := range ids {
		if c.Registry[id].DuplicateOf != "" {
			ranks[id] = 1
		}
	}
	slices.SortStableFunc(ids, func(a, b string) int { return ranks[a] - ranks[b] })
	for _, id := range ids {
		if ctx.Err() != nil {
			return errors.Join(err, ctx.Err())
		}
		entry := c.Registry[id]
		entry.DuplicateOf = ""
		for _, first := range index.near(entry.Header()) {
			relation := match.Relate(c.Registry[first].Header(), entry.Header())
			if relation == match.Same && ranks[id] == 2 {
				err = errors.Join(err, c.copyCorrections(first, id))
			}
			if relation >= match.Likely {
				entry.DuplicateOf = first
				break
			}
		}
		if c.Registry[id] = entry; entry.DuplicateOf == "" {
			index.add(id, entry.Header())
		}
	}
	return err
}

// IsDuplicate reports whether another id stands for the paper in the evidence.
func (c *Contents) IsDuplicate(id string) bool {
	first, known := c.Registry[c.Registry[id].DuplicateOf]
	return known && !first.Withdrawn
}

// Problems concern files that belong to no paper, and papers that are there twice.
func (c *Contents) Problems() []schemas.Diagnostic {
	problems := slices.Clone(c.problems)
	for _, id := range c.IDs() {
		if first := c.Registry[id].DuplicateOf; c.IsDuplicate(id) {
			problems = append(problems, validate.About(validate.DuplicatePaper, c.MainFile(id),
				fmt.Sprintf("%s is the same paper as %s, which alone counts in the evidence", id, first),
				fmt.Sprintf("Withdraw it with `paperaudit remove %s`. If it is the better version, also save it over the other's file.", id)))
		}
	}
	return problems
}

// Names has, by id, all that a passport may know a paper by: its id and text, the hashes of its files, and each
// name that they have had, with and without the folder. Duplicates share theirs.
func (c *Contents) Names() map[string][]string {
	names := map[string][]string{}
	originalOf := func(id string) string { return cmp.Or(c.Registry[id].DuplicateOf, id) }
	addFiles := func(id string, files ...string) {
		for _, file := range files {
			names[originalOf(id)] = append(names[originalOf(id)], file, path.Base(file))
		}
	}
	for id, entry := range c.Registry {
		names[originalOf(id)] = slices.Concat(names[originalOf(id)], entry.Copies, []string{id, paths.Text(id), entry.SHA256})
		addFiles(id, entry.File, c.twins[id].File)
		addFiles(id, entry.FormerFiles...)
	}
	for file, id := range c.copies {
		addFiles(id, file)
	}
	for id := range c.Registry {
		names[id] = names[originalOf(id)]
	}
	return names
}

// IDOfPaper is the id that a new paper in the named file would get. It is "" for a file that would not be read as one.
func IDOfPaper(file string) string {
	if read.FormatOf(file) == "" || path.Dir(file) != "." && path.Dir(file) != paths.Papers {
		return ""
	}
	return intake.IDOf(file)
}
