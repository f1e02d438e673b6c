package report

import (
	"slices"

	"paperaudit/schemas"
)

// The names of the tallies. All but the first two count among audited papers only.
const (
	TallyPapers  = "papers"
	TallyAudited = "papers.audited"
	// TallyUnchecked counts those with no text to run our checks on, and TallyNothingRecomputed those where the checks found nothing to recompute.
	TallyUnchecked         = "papers.checks_not_run"
	TallyNothingRecomputed = "papers.nothing_recomputed"
	TallyWithInconsistency = "papers.with_inconsistency"
	TallyPartlyRead        = "papers.partly_read"
	TallyNotLookedUp       = "papers.notices_not_checked"
	TallyCorrected         = "papers.corrected"
	TallyEdited            = "papers.record_edited"
	TallyDecisionErrors    = "checks.decision_error"
)

// The families of tallies, each followed by a value, as in "verdict.well_supported".
const (
	ByAnalyst  = "analyst."
	ByVerdict  = "verdict."
	ByRating   = "core_claims."
	BySeverity = "issues."
	// ByStatus counts only what this program recomputed.
	ByStatus = "checks."
)

func tally(papers []Paper) map[string]int {
	counts := map[string]int{TallyPapers: len(papers)}
	for i := range papers {
		if papers[i].Record != nil {
			papers[i].addTo(counts)
		}
	}
	return counts
}

func (p *Paper) addTo(counts map[string]int) {
	record := p.Record
	counts[ByAnalyst+string(record.Provenance.Analyst.Kind)]++
	counts[ByVerdict+string(record.Assessment.Verdict)]++
	for _, claim := range record.Claims {
		if claim.Role.IsCore() {
			counts[ByRating+string(claim.Support.Rating)]++
		}
	}
	for _, issue := range record.Issues {
		counts[BySeverity+string(issue.Severity)]++
	}
	statuses := map[schemas.CheckStatus]int{}
	for _, check := range p.OwnChecks() {
		counts[ByStatus+string(check.Status)]++
		if statuses[check.Status]++; check.DecisionError && check.Status == schemas.Inconsistent {
			counts[TallyDecisionErrors]++
		}
	}
	for name, applies := range map[string]bool{
		TallyAudited:           true,
		TallyUnchecked:         !p.ChecksRun,
		TallyNothingRecomputed: p.ChecksRun && statuses[schemas.Consistent]+statuses[schemas.Inconsistent] == 0,
		TallyWithInconsistency: statuses[schemas.Inconsistent] > 0,
		TallyPartlyRead:        p.PartlyRead,
		TallyNotLookedUp:       p.NoticesChecked == "",
		TallyEdited:            p.RecordEdited,
		TallyCorrected: slices.ContainsFunc(p.Corrections, func(c schemas.AppliedCorrection) bool {
			return c.State == schemas.CorrectionInForce && c.Action != schemas.ActionReply
		}),
	} {
		if applies {
			counts[name]++
		}
	}
}

// OwnChecks are the record's checks that this program computed or confirmed.
func (p *Paper) OwnChecks() []schemas.Check {
	own := map[string]bool{}
	for _, id := range p.OwnCheckIDs {
		own[id] = true
	}
	return slices.DeleteFunc(slices.Clone(p.Record.VerificationChecks), func(c schemas.Check) bool { return !own[c.ID] })
}
