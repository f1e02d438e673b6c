package checks

import (
	"cmp"
	"slices"
	"strings"

	"paperaudit/pipeline/paper"
	"paperaudit/pipeline/paper/kin"
	"paperaudit/schemas"
)

// Outside is what a paper is compared with, besides itself.
type Outside struct {
	// Registrations are the entries of the numbers that the paper gives as its own.
	Registrations []*schemas.RegistryStudy
	// Papers are those of the workspace that bear on it, in the order of their ids.
	Papers []Other
	// Data are the tables of raw data in its supplements.
	Data []schemas.DataTable
	// Kept were made against a paper or data that are no longer at hand, as after a snapshot. Each stands while the paper has its words.
	Kept []schemas.Check
}

// Other is another paper of the workspace.
type Other struct {
	kin.Link
	Study *paper.Study
	// SharesAuthors is set where the two have any in common.
	SharesAuthors bool
}

// Internal has the checks of a paper against itself. Only those reach an analyst, so that no outside finding can move a rating.
func Internal(all []schemas.Check) []schemas.Check {
	return slices.DeleteFunc(slices.Clone(all), func(check schemas.Check) bool { return check.Scope != schemas.ScopeInternal })
}

// withKept puts the kept checks where they would stand if they had been made again.
func withKept(made, kept []schemas.Check, source *schemas.Paper) []schemas.Check {
	for _, check := range kept {
		if slices.ContainsFunc(source.Blocks, func(block schemas.Block) bool {
			return block.BlockID == check.Location.BlockID && strings.Contains(block.Text, check.Quote)
		}) {
			made = append(made, check)
		}
	}
	place := func(result schemas.Check) int {
		return slices.IndexFunc(all, func(c check) bool { return c.id == result.Check })
	}
	slices.SortStableFunc(made, func(a, b schemas.Check) int {
		return cmp.Or(place(a)-place(b), cmp.Compare(a.Against.PaperID, b.Against.PaperID), cmp.Compare(a.Against.File, b.Against.File))
	})
	return made
}
