package schemas

import "slices"

// Uncited are our own errors, concerns and queries that no issue cites, whether it stands or was dismissed.
func (a *Audit) Uncited() (checks []Check) {
	own := map[string]bool{}
	for _, id := range a.OwnCheckIDs {
		own[id] = true
	}
	for _, issue := range slices.Concat(a.Record.Issues, a.Dismissed.Issues) {
		for _, id := range issue.CheckIDs {
			delete(own, id)
		}
	}
	for _, check := range a.Record.VerificationChecks {
		if own[check.ID] && check.IsFlagged() {
			checks = append(checks, check)
		}
	}
	return checks
}

// Quotes reports whether an issue quotes any of the passage that a check stands in.
func (a *Audit) Quotes(issue Issue, check Check) bool {
	quoted := slices.Clone(a.Anchors[issue.ID].Passages)
	for i := range issue.Places {
		quoted = append(quoted, a.Anchors[PlaceID(issue.ID, i)].Passages...)
	}
	return slices.ContainsFunc(a.Anchors[check.ID].Passages, func(p Passage) bool {
		return slices.ContainsFunc(quoted, func(q Passage) bool { return p.Block == q.Block && p.Start < q.End && q.Start < p.End })
	})
}
