package render

import (
	"cmp"
	"html/template"
	"slices"

	"paperaudit/render/internal/prose"
	"paperaudit/schemas"
)

// Summary is what the pages about the whole corpus need of one paper. It survives
// a round trip through JSON, so that it can be cached for the same release.
type Summary struct {
	ID string
	// ToolFailed is set when Graphviz or the PDF renderer failed, and the pages made do without.
	ToolFailed bool
	paperFacts
}

// paperFacts has exported fields only for JSON, the templates and package site of the same release. They are no part of the API.
type paperFacts struct {
	State       schemas.AuditState
	Title       string
	Diagnostics []schemas.Diagnostic
	// Outcomes has the ids of the rules that came to each end, with spaces between.
	Outcomes map[schemas.RuleStatus]string
	// Results is nil unless the paper was audited.
	Results *auditResults
	// OCR is set when any of the text was recognised from pictures.
	OCR bool
	// Notices and NoticesChecked are as in [schemas.Audit].
	Notices        []schemas.Notice
	NoticesChecked string
	// FindingIDs are the canonical ids of the paper's findings, in order.
	FindingIDs []string
}

// auditResults are the figures of an audited paper.
type auditResults struct {
	Authors    []string
	Year       schemas.OptionalInt
	DOI, Venue string
	Analyst    schemas.Analyst
	Edited     bool
	// Corrections counts the judgements that a person has changed.
	Corrections int
	AccessMode  schemas.AccessMode
	Verdict     schemas.Verdict
	// Scores are in the rubric's order.
	Scores                []schemas.OptionalInt
	Rubric, Support, Core schemas.Mean
	schemas.Counts
	Checks    map[schemas.CheckStatus]int
	ChecksRun bool
	IssueList []listedIssue
	// MatrixCells are those of its row in the table of papers.
	MatrixCells template.HTML
}

// plainClaim is a claim with its statement in plain text.
type plainClaim struct {
	schemas.Claim
	text string
}

func plainClaimOf(claim schemas.Claim) plainClaim {
	return plainClaim{claim, prose.Plain(claim.Statement)}
}

// listedIssue is what sorts and counts an issue. Its finished lines are in the paper's [Rows].
type listedIssue struct {
	// Title is cut short.
	ID, Title, Category string
	Severity            schemas.Severity
}

func byID(papers []Summary) map[string]Summary {
	found := map[string]Summary{}
	for _, paper := range papers {
		found[paper.ID] = paper
	}
	return found
}

func audited(papers []Summary) []Summary {
	return slices.DeleteFunc(slices.Clone(papers), func(paper Summary) bool { return paper.Results == nil })
}

// hasPage reports whether the paper has a page: one without a record has none.
func (s Summary) hasPage() bool {
	return s.State == schemas.StateAudited || s.State == schemas.StateInvalid
}

// corpusTotals are counts over the audited papers.
type corpusTotals struct {
	Audited, Claims, Issues, Checks, Inconsistent int
}

// totalsOf adds up the audited papers.
func totalsOf(papers []Summary) corpusTotals {
	var totals corpusTotals
	for _, results := range resultsOf(papers) {
		totals.Audited++
		totals.Claims += results.Support.Total
		totals.Issues += sum(results.Issues)
		totals.Checks += sum(results.Checks)
		totals.Inconsistent += results.Checks[schemas.Inconsistent]
	}
	return totals
}

func resultsOf(papers []Summary) []*auditResults {
	return mapSlice(audited(papers), func(paper Summary) *auditResults { return paper.Results })
}

func sum[K comparable](counts map[K]int) int {
	total := 0
	for _, n := range counts {
		total += n
	}
	return total
}

// summarise takes the record as it may be shown.
func summarise(audit *schemas.Audit, record *schemas.Record) Summary {
	summary := Summary{ID: audit.ID, paperFacts: paperFacts{
		State: audit.State, Title: titleOf(audit), Diagnostics: audit.Diagnostics, Outcomes: outcomesOf(audit.Rules),
		OCR: audit.Paper != nil && hasOCR(audit.Paper), Notices: audit.Notices, NoticesChecked: audit.NoticesChecked,
	}}
	if audit.Evidence != nil {
		summary.FindingIDs = mapSlice(audit.Evidence.Findings, func(f schemas.Finding) string { return f.CanonicalEvidenceID })
	}
	if record == nil {
		return summary
	}
	results := &auditResults{
		Authors: record.Bibliographic.Authors, Year: record.Bibliographic.Year, DOI: record.Bibliographic.DOI,
		Venue:   record.Bibliographic.Venue,
		Analyst: record.Provenance.Analyst, Edited: audit.RecordEdited, AccessMode: record.Provenance.AccessMode,
		Verdict: record.Assessment.Verdict, ChecksRun: audit.ChecksRun, Corrections: correctionsInForce(audit),
		Rubric: record.RubricScore(), Support: record.SupportIndex(), Core: record.CoreIndex(),
		Counts: record.Counts(), Checks: map[schemas.CheckStatus]int{},
	}
	for _, dimension := range record.Assessment.Scores.Dimensions() {
		results.Scores = append(results.Scores, dimension.Score.Score)
	}
	for _, issue := range record.Issues {
		results.IssueList = append(results.IssueList, listedIssue{ID: issue.ID, Title: shorten(issue.Title, maxPreviewLength), Category: issue.Category, Severity: issue.Severity})
	}
	for _, check := range record.VerificationChecks {
		results.Checks[check.Status]++
	}
	summary.Results = results
	return summary
}

func titleOf(audit *schemas.Audit) string {
	var recorded, read string
	if audit.Record != nil {
		recorded = audit.Record.Bibliographic.Title
	}
	if audit.Paper != nil {
		read = audit.Paper.Metadata.Title
	}
	return cmp.Or(recorded, read, audit.ID)
}

func (r *auditResults) measures() []measure {
	return []measure{
		indexMeasure("Core index", r.Core, "core claim"),
		indexMeasure("Support index", r.Support, "claim"),
		rubricMeasure(r.Rubric),
	}
}
