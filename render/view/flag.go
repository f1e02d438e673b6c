package view

import (
	"cmp"
	"slices"

	"paperaudit/internal/wording"
	"paperaudit/schemas"
)

// Flag is the gravest thing that an audit holds against a paper, in the audit's own words. The zero value is none.
type Flag struct {
	Badge Badge
	// Item is the id of an issue, or of a check that no issue raises.
	Item, Text string
	IsCheck    bool
	// Gravity is as [GravityOf] gives it.
	Gravity int
}

// GravityOf is 1 for a minor issue, and one more for each severity above. It is 0 for a query.
func GravityOf(standing schemas.Severity) int {
	return len(schemas.Severities()) - slices.Index(schemas.Standings(), standing)
}

// flagOf prefers an issue to a check of the same gravity, since an analyst has weighed it.
func flagOf(audit *schemas.Audit, record *schemas.Record) (gravest Flag) {
	raised := map[string]bool{}
	for _, issue := range slices.Concat(record.Issues, audit.Dismissed.Issues) {
		for _, id := range issue.CheckIDs {
			raised[id] = true
		}
	}
	for _, issue := range record.Issues {
		if gravity := GravityOf(issue.Standing()); gravity > gravest.Gravity {
			badge := Severities[issue.Severity].Badge(wording.Join(" ", Label(issue.Severity), string(issue.Kind)))
			gravest = Flag{Badge: badge, Item: issue.ID, Text: cmp.Or(issue.Title, issue.ID), Gravity: gravity}
		}
	}
	for _, check := range record.VerificationChecks {
		kind, gravity := check.Outcome().IssueKind(), GravityOf(schemas.SeverityMinor)
		if check.DecisionError || check.OppositeSides {
			gravity = GravityOf(schemas.SeverityModerate)
		}
		if kind != "" && kind != schemas.IssueQuery && gravity > gravest.Gravity && !raised[check.ID] && slices.Contains(audit.OwnCheckIDs, check.ID) {
			gravest = Flag{OutcomeBadge(check.Outcome()), check.ID, cmp.Or(check.Result, check.Reported), true, gravity}
		}
	}
	gravest.Text = wording.Shorten(gravest.Text, TitleLength)
	return gravest
}
