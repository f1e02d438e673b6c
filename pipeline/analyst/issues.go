package analyst

import (
	"slices"

	"paperaudit/internal/lists"
	"paperaudit/schemas"
)

type issue struct {
	schemas.Issue
	claims []*claim
	// signal names what the issue rests on, for rationales: "causal wording (“causes”) from a cohort study".
	signal string
	// remedy is what would settle the issue.
	remedy string
	// rule is the id of the check, or the analyst's own rule, that raised it.
	rule string
	// lowered are the claims that it leaves less well supported, and refuted those of them that the paper's own result is against.
	lowered, refuted []*claim
	ofStudy, crosses bool
}

func (i *issue) lowers(c *claim) bool { return slices.Contains(i.lowered, c) }

func issueID(i *issue) string { return i.ID }

func (i *issue) isMinor() bool { return i.Severity == schemas.SeverityMinor }

// faults are the issues that count against the paper, which a query does not.
func faults(issues []*issue) []*issue {
	return lists.Filter(issues, func(i *issue) bool { return !i.IsQuery() })
}

func (i *issue) cited() string { return i.signal + " (" + i.ID + ")" }

func (i *issue) record() schemas.Issue {
	record := i.Issue
	record.ClaimIDs = lists.Map(i.claims, claimID)
	return record
}

func (r *review) findIssues() {
	for _, c := range r.claims {
		c.checks = r.checksOf(c)
	}
	r.issues = lists.Map(groupSlips(r.checks), r.slipIssue)
	if r.whyNotJudged() == "" {
		r.issues = slices.Concat(r.issues, r.causalOverreach())
	}
	slices.SortStableFunc(r.issues, r.byWeight)
	for i, found := range r.issues {
		found.ID = idAt("I", i)
		for _, c := range found.claims {
			c.issues = append(c.issues, found)
		}
	}
}
