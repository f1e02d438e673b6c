package paper

import (
	"slices"

	"paperaudit/render/view"
	"paperaudit/schemas"
)

// registeredRow sets one thing that was registered beside the paper's words.
type registeredRow struct {
	ID, Title, Registered, Result string
	// Paper is empty where the paper has no words on it.
	Paper   string
	Outcome view.Badge
}

func (v *viewer) isAgainstRegistry(check schemas.Check) bool {
	return check.Scope == schemas.ScopeExternal && slices.Contains(v.Audit.OwnCheckIDs, check.ID)
}

func (v *viewer) registered() (rows []registeredRow) {
	for _, check := range v.record.VerificationChecks {
		if !v.isAgainstRegistry(check) {
			continue
		}
		row := registeredRow{ID: check.ID, Title: v.kindOf(check).Title, Registered: check.Reported, Result: check.Result, Outcome: view.OutcomeBadge(check.Outcome())}
		if check.Status == schemas.Consistent {
			row.Outcome = row.Outcome.Tone.Badge("No difference found")
		}
		if len(check.Marks) > 0 {
			row.Paper = schemas.ShortQuote(check.Quote)
		}
		rows = append(rows, row)
	}
	return rows
}
