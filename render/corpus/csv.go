package corpus

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/render/view"
	"paperaudit/schemas"
)

// table is a download of which each audited paper has one part.
type table struct {
	file string
	part int
	// between parts two papers.
	opening, between, closing []byte
}

// tables are too large to hold, and are streamed side by side.
func tables(papers int) []table {
	return []table{
		{file: "data/papers.csv", part: paperRow, opening: view.Heading("id", paperColumns()...)},
		{file: "data/claims.csv", part: claimRows, opening: itemHeading([]string{"role", "type", "rating", "statement"})},
		{file: "data/checks.csv", part: checkRows, opening: itemHeading(
			[]string{"check", "status", "decision_error", "reported", "recomputed", "result", "assumption", "worked_by"}, "outcome", "working", "table", "row", "column")},
		dataTable(papers),
	}
}

// WriteTables writes the downloads.
func WriteTables(site view.Site, c *Corpus) error {
	all, issues := tables(len(c.audited)), map[schemas.Severity][][]byte{}
	err := streamAll(site, all, nil, func(files []io.Writer) error {
		return c.eachRows(c.audited, func(paper *listedPaper, parts [][]byte) (err error) {
			for i, issue := range paper.Results.IssueList {
				issues[issue.Severity] = append(issues[issue.Severity], bytes.Clone(parts[firstIssue+issueParts*i+issueRecord]))
			}
			for i, table := range all {
				if paper != c.audited[0] {
					err = errors.Join(err, writeAll(files[i], table.between))
				}
				err = errors.Join(err, writeAll(files[i], parts[table.part]))
			}
			return err
		})
	})
	return errors.Join(err, site.Stream("data/issues.csv", func(file io.Writer) error {
		lines := [][]byte{itemHeading([]string{"severity", "category", "title", "description"}, "kind")}
		for _, severity := range schemas.Standings() {
			lines = append(lines, issues[severity]...)
		}
		return writeAll(file, lines...)
	}))
}

// streamAll adds each table's file to those that are open, and has fill write their middles.
func streamAll(site view.Site, tables []table, open []io.Writer, fill func([]io.Writer) error) error {
	if len(tables) == 0 {
		return fill(open)
	}
	return site.Stream(tables[0].file, func(file io.Writer) error {
		return errors.Join(writeAll(file, tables[0].opening), streamAll(site, tables[1:], append(open, file), fill), writeAll(file, tables[0].closing))
	})
}

func writeAll(file io.Writer, pieces ...[]byte) error {
	for _, piece := range pieces {
		if _, err := file.Write(piece); err != nil {
			return err
		}
	}
	return nil
}

// itemHeading puts the last columns after the url, so that those before keep their numbers.
func itemHeading(columns []string, last ...string) []byte {
	return view.Heading("paper_id", slices.Concat([]string{"id"}, columns, []string{"page", "ocr", "url"}, last, []string{"file"})...)
}

func itemLine(paper view.Summary, id string, at schemas.Location, cells view.CSV, last ...string) []byte {
	return append(view.CSV{}.Text(id), cells...).
		Text(view.Optional(at.Page), strconv.FormatBool(paper.OCR), view.ItemLink(paper.ID, id)).Text(last...).Text(at.File).Of(paper.ID)
}

func issueLine(paper view.Summary, issue schemas.Issue, description string) []byte {
	return itemLine(paper, issue.ID, issue.Location, view.CSV{}.Text(string(issue.Standing()), issue.Category, issue.Title, description), string(issue.Kind))
}

func claimLine(paper view.Summary, c schemas.Claim, statement string) []byte {
	return itemLine(paper, c.ID, c.Location, view.CSV{}.Text(string(c.Role), string(c.Type), string(c.Support.Rating), statement))
}

func checkLine(paper view.Summary, c schemas.Check, own bool) []byte {
	worker := "analyst"
	if own {
		worker = "program"
	}
	cells := view.CSV{}.Text(c.Check, string(c.Status), strconv.FormatBool(c.DecisionError), c.Reported).
		Numbers(numberCell(c.Recomputed)).Text(c.Result, c.Assumption, worker)
	return itemLine(paper, c.ID, c.Location, cells,
		string(c.Outcome()), strings.Join(lists.Map(view.Steps(c), func(step schemas.KeyValue) string { return step.Label + ": " + step.Value }), "; "),
		c.Location.Table, c.Location.Row, c.Location.Column)
}

func paperColumns() []string {
	columns := []string{
		"title", "authors", "year", "doi", "analyst_kind", "analyst",
		"access_mode", "verdict", "core_index", "support_index", "rubric_score",
	}
	for _, d := range (schemas.Scores{}).Dimensions() {
		columns = append(columns, d.Name)
	}
	for _, severity := range schemas.Severities() {
		columns = append(columns, string(severity)+"_issues")
	}
	return append(columns, "claims", "checks", "inconsistent_checks", "notices", "notices_checked", "ocr", "url",
		"queries", "consistent_checks", "sanity_only_checks", "query_checks", "not_checkable_checks", "concern_checks")
}

func paperCells(p dataEntry) []string {
	cells := []string{
		p.Title, strings.Join(p.Authors, "; "), view.Optional(p.Year), string(p.DOI), string(p.Analyst.Kind), p.Analyst.Name,
		string(p.AccessMode), string(p.Verdict), numberCell(p.CoreIndex), numberCell(p.SupportIndex), numberCell(p.RubricScore),
	}
	for _, d := range (schemas.Scores{}).Dimensions() {
		cells = append(cells, view.Optional(p.Scores[d.Name]))
	}
	for _, severity := range schemas.Severities() {
		cells = append(cells, strconv.Itoa(p.Issues[severity]))
	}
	notices := lists.Map(p.Notices, func(notice schemas.Notice) string { return wording.Join(" ", notice.Type, notice.Date) })
	return append(cells, strconv.Itoa(p.Claims), strconv.Itoa(p.Checks), strconv.Itoa(p.InconsistentChecks),
		strings.Join(notices, "; "), string(p.NoticesChecked), strconv.FormatBool(p.OCR), p.URL, strconv.Itoa(p.Queries),
		strconv.Itoa(p.CheckOutcomes[schemas.OutcomeConsistent]), strconv.Itoa(p.CheckOutcomes[schemas.OutcomeSanity]),
		strconv.Itoa(p.CheckOutcomes[schemas.OutcomeQuery]), strconv.Itoa(p.CheckOutcomes[schemas.OutcomeNotCheckable]),
		strconv.Itoa(p.CheckOutcomes[schemas.OutcomeConcern]))
}

func numberCell(number *float64) string {
	if number == nil {
		return ""
	}
	return strconv.FormatFloat(*number, 'g', -1, 64)
}
