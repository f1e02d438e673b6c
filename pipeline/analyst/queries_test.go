package analyst

import (
	"slices"
	"strings"
	"testing"

	"paperaudit/internal/lists"
	"paperaudit/pipeline/checks"
	studied "paperaudit/pipeline/paper"
	"paperaudit/pipeline/read/readtest"
	"paperaudit/schemas"
)

// withChecks analyses a sound trial after its two checks, which stand behind the thesis, have been changed.
func withChecks(t *testing.T, change func(first, second *schemas.Check)) *schemas.Record {
	t.Helper()
	paper := readtest.Paper(t, "# Cockpit naps and landing errors: a randomised trial\n\n## Abstract\n\nConclusions: "+napsWork+
		"\n\n## Methods\n\nWe enrolled 40 adults for the study, and kept count of the errors of each. "+
		"They were randomly assigned to one of the two groups.\n\n## Results\n\n"+fewerErrors)
	found := checks.Run(studied.Read(paper))
	change(&found[0], &found[1])
	record, err := Builtin{}.Analyse(t.Context(), paper, found)
	if err != nil {
		t.Fatal(err)
	}
	return record
}

func query(check *schemas.Check) { check.Status, check.Query = schemas.NotCheckable, true }

func TestAQueryAsksAndOnlyHoldsBackStrong(t *testing.T) {
	sound := withChecks(t, func(_, _ *schemas.Check) {})
	asked := withChecks(t, func(first, _ *schemas.Check) { query(first) })
	if len(asked.Issues) != 1 || !asked.Issues[0].IsQuery() || !strings.Contains(asked.Issues[0].Description, "Could the authors") {
		t.Fatalf("the issues are %+v", asked.Issues)
	}
	if was, now := sound.Claims[0].Support.Rating, asked.Claims[0].Support.Rating; was != schemas.RatingStrong || now != schemas.RatingAdequate {
		t.Errorf("the thesis goes from %s to %s", was, now)
	}
	if a := asked.Assessment; len(a.Weaknesses)+len(a.FragileClaimIDs) > 0 || a.Scores.EvidentialSupport.Score == 3 {
		t.Errorf("the query counts against the paper: %+v", a)
	}
}

func TestOneCauseIsOneQueryAndNoErrorHidesInIt(t *testing.T) {
	merged := withChecks(t, func(first, second *schemas.Check) {
		query(first)
		second.Status = schemas.NotCheckable
		first.Places = []schemas.Place{{Role: schemas.PlaceSameCause, Location: second.Location, Quote: second.Quote, Marks: second.Marks}}
	}).Issues
	if len(merged) != 1 || len(merged[0].Places) != 1 || !strings.HasSuffix(merged[0].Title, "(2 places)") {
		t.Errorf("the issues are %+v", merged)
	}
	mixed := withChecks(t, func(first, second *schemas.Check) {
		query(first)
		second.Status = schemas.Inconsistent
	}).Issues
	if kinds := lists.Map(mixed, func(i schemas.Issue) schemas.IssueKind { return i.Kind }); !slices.Equal(kinds, []schemas.IssueKind{"error", "query"}) {
		t.Errorf("the kinds are %q", kinds)
	}
}

func TestASanityTestEarnsNoPraise(t *testing.T) {
	record := withChecks(t, func(first, second *schemas.Check) { first.Sanity, second.Sanity = true, true })
	if support := record.Claims[0].Support; support.Rating != schemas.RatingAdequate || strings.Contains(support.Rationale, "statistics recompute") {
		t.Errorf("the thesis has %+v", support)
	}
}
