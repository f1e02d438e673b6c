package corpus

import (
	"bytes"

	"paperaudit/internal/lists"
	"paperaudit/render/view"
	"paperaudit/schemas"
)

// dataIndex is data/index.json, for other programs. What is unknown is null.
type dataIndex struct {
	SchemaVersion schemas.Version `json:"schema_version"`
	Papers        []dataEntry     `json:"papers"`
}

type dataEntry struct {
	ID      string                 `json:"id"`
	URL     string                 `json:"url"`
	Title   string                 `json:"title"`
	Authors []string               `json:"authors"`
	Year    schemas.OptionalInt    `json:"year"`
	DOI     schemas.OptionalString `json:"doi"`
	// OCR is set when some of the paper's text was recognised from pictures.
	OCR     bool            `json:"ocr"`
	Record  string          `json:"record"`
	Analyst schemas.Analyst `json:"analyst"`
	// Corrections counts the judgements that a person has changed. The figures include them.
	Corrections  int                `json:"corrections"`
	AccessMode   schemas.AccessMode `json:"access_mode"`
	Verdict      schemas.Verdict    `json:"verdict"`
	RubricScore  *float64           `json:"rubric_score"`
	SupportIndex *float64           `json:"support_index"`
	CoreIndex    *float64           `json:"core_index"`

	// Notices is empty also when NoticesChecked is null, and none was looked for.
	Notices        []schemas.Notice       `json:"notices"`
	NoticesChecked schemas.OptionalString `json:"notices_checked"`

	Scores             map[string]schemas.OptionalInt `json:"scores"`
	Claims             int                            `json:"claims"`
	RatedClaims        int                            `json:"rated_claims"`
	RatedCoreClaims    int                            `json:"rated_core_claims"`
	Issues             map[schemas.Severity]int       `json:"issues"`
	Checks             int                            `json:"checks"`
	InconsistentChecks int                            `json:"inconsistent_checks"`
	// Queries are not among Issues. CheckOutcomes divides Checks.
	Queries       int                 `json:"queries"`
	CheckOutcomes schemas.CheckCounts `json:"check_outcomes"`
}

// dataTable is the index, cut open at its list.
func dataTable(papers int) table {
	empty, _ := schemas.Encode(&dataIndex{}) // It holds nothing that could fail.
	end := bytes.IndexByte(empty, ']')
	index := table{file: "data/index.json", part: dataRow, opening: empty[:end], between: []byte(","), closing: empty[end:]}
	if papers > 0 {
		index.closing = append([]byte("\n  "), index.closing...)
	}
	return index
}

// indented is the entry as it stands in that list, from the line break before it.
func (e dataEntry) indented() ([]byte, error) {
	const newLine = "\n    "
	data, err := view.JSON(&e)
	return append([]byte(newLine), bytes.ReplaceAll(bytes.TrimSpace(data), []byte("\n"), []byte(newLine))...), err
}

func dataEntryOf(paper view.Summary) dataEntry {
	results := paper.Results
	entry := dataEntry{
		ID: paper.ID, URL: view.PaperLink(paper.ID), Title: paper.Title, Authors: results.Authors, Year: results.Year,
		DOI: schemas.OptionalString(results.DOI), OCR: paper.OCR, Record: view.Link(view.RecordFile(paper.ID)),
		Notices: paper.Notices, NoticesChecked: schemas.OptionalString(paper.NoticesChecked),
		Analyst: results.Analyst, Corrections: results.Corrections, AccessMode: results.AccessMode, Verdict: results.Verdict,
		RubricScore: known(results.Rubric), SupportIndex: known(results.Support), CoreIndex: known(results.Core),
		Claims: results.Support.Total, RatedClaims: results.Support.Counted, RatedCoreClaims: results.Core.Counted,
		Checks: lists.Sum(results.Checks), InconsistentChecks: results.Checks[schemas.OutcomeInconsistent],
		Queries: results.Queries, CheckOutcomes: results.Checks,
		Scores: map[string]schemas.OptionalInt{}, Issues: map[schemas.Severity]int{},
	}
	for i, d := range (schemas.Scores{}).Dimensions() {
		entry.Scores[d.Name] = results.Scores[i]
	}
	for _, severity := range schemas.Severities() {
		entry.Issues[severity] = results.Issues[severity]
	}
	return entry
}

func known(mean schemas.Mean) *float64 {
	if !mean.Known() {
		return nil
	}
	return new(view.RoundTo(mean.Value, 2))
}
