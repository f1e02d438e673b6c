package site

import (
	"paperaudit/render/view"
	"paperaudit/schemas"
)

// Coverage counts what a build could not check, so that its silence is not taken for a pass.
type Coverage struct {
	// Unreadable, Invalid and Pending count the papers that were not audited, by their [schemas.AuditState].
	Unreadable, Invalid, Pending int
	// WithoutText counts the audited papers on whose text no check could run, and WithoutStatistics
	// those of the others in which nothing was recomputed.
	WithoutText, WithoutStatistics int
	// Scanned counts the audited papers with text that was recognised from pictures.
	Scanned int
	// NotLookedUp counts the audited papers that were never checked for a retraction.
	NotLookedUp int
}

func (r *Report) count(paper view.Summary) {
	add := func(total *int, applies bool) {
		if applies {
			*total++
		}
	}
	gaps, results := &r.Coverage, paper.Results
	add(&gaps.Unreadable, paper.State == schemas.StateUnreadable)
	add(&gaps.Invalid, paper.State == schemas.StateInvalid)
	add(&gaps.Pending, paper.State == schemas.StatePending)
	_, retracted := schemas.Retraction(paper.Notices)
	add(&r.Retracted, retracted)
	if results == nil {
		return
	}
	add(&gaps.WithoutText, !results.ChecksRun)
	add(&gaps.WithoutStatistics, results.ChecksRun && results.Checks.Recomputed() == 0)
	add(&gaps.Scanned, paper.OCR)
	add(&gaps.NotLookedUp, paper.NoticesChecked == "")
	r.Audited++
	r.Checks.Add(results.Checks)
	r.Queries += results.Queries
	add(&r.InconsistentPapers, results.Checks[schemas.OutcomeInconsistent] > 0)
	for severity, n := range results.Issues {
		r.Issues += n
		r.Severities[severity] += n
	}
}
