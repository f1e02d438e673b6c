package report

import (
	"slices"

	"paperaudit/internal/lists"
	"paperaudit/schemas"
)

// The names of the tallies. Those of papers, but for the first, count only audited ones.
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
	// TallyAnalystsChecks counts the checks that rest on an analyst's word.
	TallyAnalystsChecks = "checks.analysts_word"
	// TallyQueries counts the queries to authors, which are not among the issues.
	TallyQueries = "queries"
	// TallyQuestions counts the groups of general evidence, and TallySharedQuestions those of more than one paper.
	TallyQuestions       = "questions"
	TallySharedQuestions = "questions.shared"
)

// The families of tallies, each followed by a value, as in "issues.minor".
const (
	ByAnalyst = "analyst."
	// Rules and readers use the scale of verdicts differently, so theirs are never counted together.
	ByRulesVerdict   = "verdict.rules."
	ByReadersVerdict = "verdict.readers."
	ByCategory       = "issue_category."
	// BySearched counts the papers searched for a kind of transparency statement, and ByStated those in which one was found.
	BySearched = "searched."
	ByStated   = "stated."
	ByRating   = "core_claims."
	BySeverity = "issues."
	// ByOutcome counts only this program's own checks.
	ByOutcome = "checks."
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
	if record.Provenance.Analyst.Kind == schemas.AnalystBuiltin {
		counts[ByRulesVerdict+string(record.Assessment.Verdict)]++
	} else {
		counts[ByReadersVerdict+string(record.Assessment.Verdict)]++
	}
	addCounts(counts, record.Counts())
	for _, claim := range record.Claims {
		if claim.Role.IsCore() {
			counts[ByRating+string(claim.Support.Rating)]++
		}
	}
	outcomes, own := schemas.CheckCounts{}, lists.Set(p.OwnCheckIDs)
	for _, check := range record.VerificationChecks {
		if !own[check.ID] {
			counts[TallyAnalystsChecks]++
			continue
		}
		counts[ByOutcome+string(check.Outcome())]++
		if outcomes[check.Outcome()]++; check.DecisionError && check.Status == schemas.Inconsistent {
			counts[TallyDecisionErrors]++
		}
	}
	for name, applies := range map[string]bool{
		TallyAudited:           true,
		TallyUnchecked:         !p.ChecksRun,
		TallyNothingRecomputed: p.ChecksRun && outcomes.Recomputed() == 0,
		TallyWithInconsistency: outcomes[schemas.OutcomeInconsistent] > 0,
		TallyPartlyRead:        p.PartlyRead,
		TallyNotLookedUp:       p.NoticesChecked == "",
		TallyEdited:            p.RecordEdited,
		TallyCorrected:         slices.ContainsFunc(p.Corrections, schemas.AppliedCorrection.ChangesJudgement),
	} {
		if applies {
			counts[name]++
		}
	}
}

func addCounts(tallies map[string]int, counts schemas.Counts) {
	for severity, n := range counts.Issues {
		tallies[BySeverity+string(severity)] += n
	}
	if counts.Queries > 0 {
		tallies[TallyQueries] += counts.Queries
	}
	for category, n := range counts.Categories {
		tallies[ByCategory+category] += n
	}
	for topic, finding := range counts.Transparency {
		if finding == schemas.FindingNotApplicable {
			continue
		}
		if tallies[BySearched+topic]++; finding != schemas.FindingNotFound {
			tallies[ByStated+topic]++
		}
	}
}
