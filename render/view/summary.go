package view

import (
	"cmp"
	"slices"
	"strings"

	"paperaudit/internal/jsonfile"
	"paperaudit/internal/lists"
	"paperaudit/schemas"
)

// Summary is what the pages about the whole corpus need of one paper. It survives
// a round trip through JSON, so that it can be cached for the same release.
type Summary struct {
	ID, Title   string
	State       schemas.AuditState
	Diagnostics []schemas.Diagnostic
	// Outcomes has the ids of the rules that came to each end, as [OutcomesOf] joins them.
	Outcomes jsonfile.Packed[map[schemas.RuleStatus]string]
	// Results is nil unless the paper was audited.
	Results *Results
	// OCR is set when any of the text was recognised from pictures.
	OCR bool
	// Notices and NoticesChecked are as in [schemas.Audit].
	Notices        []schemas.Notice
	NoticesChecked string
	// FindingIDs are the canonical ids of the paper's findings, in order.
	FindingIDs []string
	// NoEvidence is set when the evidence stages have not run on the paper, or its files of them have errors.
	NoEvidence bool
	// LayoutFailed is set when Graphviz failed, and the pages made do without.
	LayoutFailed bool
}

// Results are the figures of an audited paper.
type Results struct {
	Authors    []string
	Year       schemas.OptionalInt
	DOI, Venue string
	// Registrations are the study's numbers in registries.
	Registrations []string `json:",omitempty"`
	Analyst       schemas.Analyst
	Edited        bool
	// Corrections counts the judgements that a person has changed.
	Corrections int
	AccessMode  schemas.AccessMode
	Verdict     schemas.Verdict
	// Scores are in the rubric's order.
	Scores                []schemas.OptionalInt
	Rubric, Support, Core schemas.Mean
	schemas.Counts
	ChecksRun bool
	IssueList []ListedIssue
	Flag      Flag `json:",omitzero"`
	// Risks are by [BiasDomains], and nil for anything but a trial.
	Risks []Risk
	// Answers are by the questions of the site.
	Answers []Answer `json:",omitempty"`
}

// ListedIssue is what sorts and counts an issue. Its finished lines are among the paper's rows.
type ListedIssue struct {
	Category string
	// Severity is the issue's standing.
	Severity schemas.Severity
}

// ByID indexes summaries.
func ByID(papers []Summary) map[string]Summary {
	found := map[string]Summary{}
	for _, paper := range papers {
		found[paper.ID] = paper
	}
	return found
}

// HasPage reports whether the paper has a page: one without a record has none.
func (s Summary) HasPage() bool {
	return s.State == schemas.StateAudited || s.State == schemas.StateInvalid
}

// Summarise takes the record as it may be shown.
func Summarise(audit *schemas.Audit, record *schemas.Record) Summary {
	summary := Summary{
		ID: audit.ID, State: audit.State, Title: titleOf(audit), Diagnostics: audit.Diagnostics, Outcomes: jsonfile.Pack(OutcomesOf(audit.Rules)),
		OCR:     audit.Paper != nil && slices.ContainsFunc(audit.Paper.Blocks, func(block schemas.Block) bool { return block.OCR }),
		Notices: audit.Notices, NoticesChecked: audit.NoticesChecked, NoEvidence: audit.Evidence == nil || slices.ContainsFunc(audit.Diagnostics, isOfEvidence),
	}
	if audit.Evidence != nil {
		summary.FindingIDs = lists.Map(audit.Evidence.Findings, func(f schemas.Finding) string { return f.CanonicalEvidenceID })
	}
	if record == nil {
		return summary
	}
	results := &Results{
		Authors: record.Bibliographic.Authors, Year: record.Bibliographic.Year, DOI: record.Bibliographic.DOI,
		Venue:   record.Bibliographic.Venue,
		Analyst: record.Provenance.Analyst, Edited: audit.RecordEdited, AccessMode: record.Provenance.AccessMode,
		Verdict: record.Assessment.Verdict, ChecksRun: audit.ChecksRun,
		Rubric: record.RubricScore(), Support: record.SupportIndex(), Core: record.CoreIndex(),
		Counts: record.Counts(), Risks: RisksOf(record), Answers: answersOf(audit),
		Flag: flagOf(audit, record), Registrations: registrationsOf(audit, record),
	}
	for _, dimension := range record.Assessment.Scores.Dimensions() {
		results.Scores = append(results.Scores, dimension.Score.Score)
	}
	for _, issue := range record.Issues {
		results.IssueList = append(results.IssueList, ListedIssue{issue.Category, issue.Standing()})
	}
	for _, c := range audit.Corrections {
		results.Corrections += lists.OneIf(c.ChangesJudgement())
	}
	summary.Results = results
	return summary
}

func isOfEvidence(d schemas.Diagnostic) bool {
	return d.Severity == schemas.LevelError && strings.HasPrefix(d.Rule, "evidence_")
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

// OutcomesOf joins the ids of the rules that came to each end, with spaces. One string takes far less room than a list.
func OutcomesOf(rules []schemas.RuleOutcome) map[schemas.RuleStatus]string {
	joined := map[schemas.RuleStatus]string{}
	for _, outcome := range rules {
		joined[outcome.Status] += outcome.Rule + " "
	}
	return joined
}

// EvidenceSummary is what the other pages need of the evidence. It can be cached as a [Summary] can.
type EvidenceSummary struct {
	// Findings are the best attested agreements and disagreements, and Pages the questions' files.
	Findings []Finding
	Pages    map[string]bool
	// Questions counts them all, shared or not.
	Questions int
}

// Review is what the front page says of a question of the settings.
type Review struct {
	Name, Href, Count string
	// Estimate is empty short of two trials. Caution goes with it.
	Estimate, Caution string
}

// ReportState is whether a site has a report.
type ReportState int

// The states. A report that fails its gates is held back, and only their results are published.
const (
	NoReport ReportState = iota
	ReportHeldBack
	ReportPublished
)
