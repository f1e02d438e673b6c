package paper

import (
	"slices"

	"paperaudit/internal/wording"
	"paperaudit/render/view"
	"paperaudit/schemas"
)

// ownFinding is an error or a concern of the program's, beside a record that it did not write.
type ownFinding struct {
	Kind              view.Badge
	ID, Title, Result string
	Issues            []view.Ref
}

// ownFindings has what changes significance first, then concerns. It leaves out what a person has dismissed, and what the rules' own record raises.
func (v *viewer) ownFindings() []ownFinding {
	var crossing, concerns, slips []ownFinding
	for _, check := range v.record.VerificationChecks {
		kind := check.Outcome().IssueKind()
		reports := func(issue schemas.Issue) bool { return slices.Contains(issue.CheckIDs, check.ID) }
		if kind == "" || kind == schemas.IssueQuery || !slices.Contains(v.Audit.OwnCheckIDs, check.ID) || slices.ContainsFunc(v.Audit.Dismissed.Issues, reports) ||
			v.ruleBased() && len(v.citedBy[check.ID]) > 0 {
			continue
		}
		found := ownFinding{
			Kind: view.OutcomeBadge(check.Outcome()).Tone.Badge(view.Label(kind)), ID: check.ID, Title: v.kindOf(check).Title,
			Result: wording.Shorten(check.Result, view.TitleLength), Issues: v.refs(v.citedBy[check.ID]),
		}
		switch {
		case kind == schemas.IssueConcern:
			concerns = append(concerns, found)
		case check.DecisionError || check.OppositeSides:
			crossing = append(crossing, found)
		default:
			slips = append(slips, found)
		}
	}
	return slices.Concat(crossing, concerns, slips)
}
