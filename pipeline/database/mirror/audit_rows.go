package mirror

import (
	"cmp"

	"paperaudit/internal/lists"
	"paperaudit/schemas"
)

// stateFailed is the state of a paper on which a stage, or the sync itself, failed.
const stateFailed schemas.AuditState = "failed"

type paperRow struct {
	State schemas.AuditState `json:"state"`
	schemas.Bibliographic
	// A paper that was not audited has no judgement, which must not read as a good or a bad one.
	*judgement
	ChecksRun bool `json:"checks_run"`
	// Retracted is null until someone has looked.
	Retracted   *bool                `json:"retracted"`
	Notices     []schemas.Notice     `json:"notices"`
	Diagnostics []schemas.Diagnostic `json:"diagnostics"`
}

type judgement struct {
	AnalystKind     schemas.AnalystKind `json:"analyst_kind"`
	Verdict         schemas.Verdict     `json:"verdict"`
	SupportIndex    *float64            `json:"support_index"`
	CoreIndex       *float64            `json:"core_index"`
	RubricScore     *float64            `json:"rubric_score"`
	CorrectionCount int                 `json:"correction_count"`
	// Corrections are those in force, with the authors' replies.
	Corrections []schemas.Correction `json:"corrections"`
	Record      *schemas.Record      `json:"record"`
}

func paperRows(p *Paper) []paperRow {
	a := p.Audit
	row := paperRow{State: cmp.Or(a.State, stateFailed), ChecksRun: a.ChecksRun, Notices: a.Notices, Diagnostics: a.Diagnostics}
	if a.NoticesChecked != "" {
		row.Retracted = new(a.Retracted())
	}
	switch {
	case a.Record != nil:
		row.Bibliographic, row.judgement = a.Record.Bibliographic, judgementOf(a)
	case a.Paper != nil:
		m := a.Paper.Metadata
		row.Bibliographic = schemas.Bibliographic{Title: m.Title, Authors: m.Authors, Year: m.Year, Venue: m.Journal, DOI: m.DOI, Licence: m.ShownLicence()}
	default:
		row.Title, row.DOI = p.Header.Title, p.Header.DOI
	}
	row.Authors = append([]string{}, row.Authors...)
	return []paperRow{row}
}

func judgementOf(a *schemas.Audit) *judgement {
	r := a.Record
	j := &judgement{
		AnalystKind: r.Provenance.Analyst.Kind, Verdict: r.Assessment.Verdict, Record: r, Corrections: []schemas.Correction{},
		SupportIndex: ifKnown(r.SupportIndex()), CoreIndex: ifKnown(r.CoreIndex()), RubricScore: ifKnown(r.RubricScore()),
	}
	for _, applied := range a.Corrections {
		if applied.State == schemas.CorrectionInForce {
			j.Corrections = append(j.Corrections, applied.Correction)
		}
	}
	j.CorrectionCount = len(j.Corrections)
	return j
}

func ifKnown(mean schemas.Mean) *float64 {
	if !mean.Known() {
		return nil
	}
	return &mean.Value
}

// quoted says whether an item's quote was found in the paper.
type quoted struct {
	QuoteMatch schemas.Match `json:"quote_match,omitempty"`
}

type claimRow struct {
	schemas.Claim
	quoted
}

type issueRow struct {
	schemas.Issue
	quoted
}

type checkRow struct {
	schemas.Check
	quoted
	// RecomputedByUs is false for a check that rests on the analyst's word.
	RecomputedByUs bool                 `json:"recomputed_by_us"`
	Outcome        schemas.CheckOutcome `json:"outcome"`
}

func (p *Paper) record() *schemas.Record { return cmp.Or(p.Audit.Record, &schemas.Record{}) }

func (p *Paper) quoted(id string) quoted { return quoted{p.Audit.Anchors[id].Match} }

func claimRows(p *Paper) (rows []claimRow) {
	for _, claim := range p.record().Claims {
		claim.IssueIDs = append([]string{}, claim.IssueIDs...)
		rows = append(rows, claimRow{claim, p.quoted(claim.ID)})
	}
	return rows
}

func issueRows(p *Paper) (rows []issueRow) {
	for _, issue := range p.record().Issues {
		issue.ClaimIDs, issue.CheckIDs = append([]string{}, issue.ClaimIDs...), append([]string{}, issue.CheckIDs...)
		issue.Severity = issue.Standing()
		rows = append(rows, issueRow{issue, p.quoted(issue.ID)})
	}
	return rows
}

func checkRows(p *Paper) (rows []checkRow) {
	own := lists.Set(p.Audit.OwnCheckIDs)
	for _, check := range p.record().VerificationChecks {
		rows = append(rows, checkRow{check, p.quoted(check.ID), own[check.ID], check.Outcome()})
	}
	return rows
}
