package render

import (
	"cmp"

	"paperaudit/schemas"
)

// Summary is what the pages about the whole corpus need of one paper. It
// survives a round trip through JSON, so that it can be cached.
type Summary struct {
	ID          string
	State       schemas.AuditState
	Title       string
	Diagnostics []schemas.Diagnostic
	Rules       []schemas.RuleOutcome
	// Results is nil unless the paper was audited.
	Results *Results
	// MapFellBack is set when Graphviz failed and the built-in layout drew the map.
	MapFellBack bool
}

// Results are the figures of an audited paper.
type Results struct {
	Authors    []string
	Year       schemas.OptionalInt
	DOI        string
	Analyst    schemas.Analyst
	Edited     bool
	AccessMode schemas.AccessMode
	Verdict    schemas.Verdict
	// Scores are in the rubric's order.
	Scores                []schemas.OptionalInt
	Rubric, Support, Core schemas.Mean
	Issues                map[schemas.Severity]int
	Categories            map[string]int
	Checks                map[schemas.CheckStatus]int
	ChecksRun             bool
	// Transparency has the finding for each topic that was looked for.
	Transparency map[string]schemas.SignalFinding
}

// HasPage reports whether the paper has a page: one without a record has none.
func (s Summary) HasPage() bool {
	return s.State == schemas.StateAudited || s.State == schemas.StateInvalid
}

// Totals are counts over the audited papers.
type Totals struct {
	Audited, Claims, Issues, Checks, Inconsistent int
}

// Total adds up the audited papers.
func Total(papers []Summary) Totals {
	var totals Totals
	for _, results := range resultsOf(papers) {
		totals.Audited++
		totals.Claims += results.Support.Total
		totals.Issues += sum(results.Issues)
		totals.Checks += sum(results.Checks)
		totals.Inconsistent += results.Checks[schemas.Inconsistent]
	}
	return totals
}

func resultsOf(papers []Summary) []*Results {
	var all []*Results
	for _, paper := range papers {
		if paper.Results != nil {
			all = append(all, paper.Results)
		}
	}
	return all
}

func sum[K comparable](counts map[K]int) int {
	total := 0
	for _, n := range counts {
		total += n
	}
	return total
}

func summarise(audit *schemas.Audit) Summary {
	summary := Summary{
		ID: audit.ID, State: audit.State, Title: titleOf(audit), Diagnostics: audit.Diagnostics, Rules: audit.Rules,
	}
	record := audit.Record
	if record == nil {
		return summary
	}
	results := &Results{
		Authors: record.Bibliographic.Authors, Year: record.Bibliographic.Year, DOI: record.Bibliographic.DOI,
		Analyst: record.Provenance.Analyst, Edited: audit.RecordEdited, AccessMode: record.Provenance.AccessMode,
		Verdict: record.Assessment.Verdict, ChecksRun: audit.ChecksRun,
		Rubric: record.RubricScore(), Support: record.SupportIndex(), Core: record.CoreIndex(),
		Issues: map[schemas.Severity]int{}, Categories: map[string]int{},
		Checks: map[schemas.CheckStatus]int{}, Transparency: map[string]schemas.SignalFinding{},
	}
	for _, dimension := range record.Assessment.Scores.Dimensions() {
		results.Scores = append(results.Scores, dimension.Score.Score)
	}
	for _, issue := range record.Issues {
		results.Issues[issue.Severity]++
		results.Categories[issue.Category]++
	}
	for _, check := range record.VerificationChecks {
		results.Checks[check.Status]++
	}
	for _, signal := range record.Methodology.Signals {
		if signal.Group == schemas.GroupTransparency {
			results.Transparency[signal.Topic] = signal.Finding
		}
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

func (r *Results) measures() []measure {
	return []measure{
		indexMeasure("Core index", r.Core, "core claim"),
		indexMeasure("Support index", r.Support, "claim"),
		rubricMeasure(r.Rubric),
	}
}
