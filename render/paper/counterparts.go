package paper

import (
	"slices"
	"strings"

	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/render/view"
	"paperaudit/schemas"
)

// counterpart is the other paper, or the supplement, that a check compares the paper with.
type counterpart struct {
	Name, Href string
	// Place and its address lead to the other paper's words. They are empty where none were found.
	Place, PlaceHref, Value string
}

// counterpartOf is the zero value for a check that is not ours, whose record could name any paper.
func (v *viewer) counterpartOf(check schemas.Check) (shown counterpart) {
	against, root := check.Against, view.RootFrom(v.file(view.IndexFile))
	switch {
	case against == schemas.Counterpart{}, !slices.Contains(v.Audit.OwnCheckIDs, check.ID):
		return shown
	case against.File != "":
		return counterpart{Name: against.File, Href: "#supplements"}
	}
	shown = counterpart{Name: against.Name(), Href: root + view.PaperFile(against.PaperID, view.IndexFile), Value: against.Value}
	if against.BlockID != "" {
		shown.Place = wording.Join(", ", only(against.Page != 0, "p. "+view.Optional(against.Page)), against.Table, only(against.Page == 0 && against.Table == "", "in its text"))
		// Of a withheld text, only a passage that its own audit quotes is there to open.
		shown.PlaceHref = root + view.PaperFile(against.PaperID, view.SourceFile) + only(v.FullText || check.Query && check.Check != schemas.CitedNumberCheck,
			"#"+blockAnchor(against.BlockID))
	}
	return shown
}

// blockAnchor takes an id such as "smith-2020:b12".
func blockAnchor(id string) string { return "block-" + id[strings.LastIndexByte(id, ':')+1:] }

// counterpartsOf lists those of some checks, once each.
func (v *viewer) counterpartsOf(ids []string) (shown []counterpart) {
	for _, check := range v.record.VerificationChecks {
		if check.Against == (schemas.Counterpart{}) || !slices.Contains(ids, check.ID) {
			continue
		}
		if own := v.counterpartOf(check); own.Name != "" && !slices.Contains(shown, own) {
			shown = append(shown, own)
		}
	}
	return shown
}

// comparison is what came of all the checks against one counterpart.
type comparison struct {
	counterpart
	Tally   string
	Queries []view.Ref
}

func (v *viewer) comparisons() (shown []comparison) {
	checks := slices.DeleteFunc(slices.Clone(v.record.VerificationChecks), func(check schemas.Check) bool {
		return check.Against == schemas.Counterpart{} || v.counterpartOf(check).Name == ""
	})
	for _, own := range lists.Groups(checks, func(check schemas.Check) string { return check.Against.PaperID + "/" + check.Against.File }) {
		whole, queries := v.counterpartOf(own[0]), slices.DeleteFunc(slices.Clone(own), func(check schemas.Check) bool { return !check.Query })
		shown = append(shown, comparison{
			counterpart{Name: whole.Name, Href: whole.Href}, tallyAgainst(own), v.refs(lists.Map(queries, func(check schemas.Check) string { return check.ID })),
		})
	}
	return shown
}

// tallyAgainst takes checks of one scope.
func tallyAgainst(checks []schemas.Check) string {
	counts, agreed := schemas.CountChecks(checks), " found there too"
	if checks[0].Scope == schemas.ScopeReplication {
		agreed = " replicated"
	}
	count := func(n int, words string) string { return only(n > 0, wording.Count(n, "value")+words) }
	return wording.Join(", ", count(counts[schemas.OutcomeConsistent]+counts[schemas.OutcomeSanity], agreed),
		count(counts[schemas.OutcomeQuery], " queried"), count(counts[schemas.OutcomeNotCheckable], " left open"))
}

// checksFrom are those that were made from a supplement's raw data.
func (v *viewer) checksFrom(s schemas.Supplement) []schemas.Check {
	return slices.DeleteFunc(slices.Clone(v.record.VerificationChecks), func(check schemas.Check) bool {
		return check.Against.File != s.Name || !slices.Contains(v.Audit.OwnCheckIDs, check.ID)
	})
}
