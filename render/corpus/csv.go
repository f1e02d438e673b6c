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

// WriteTables writes the CSV files. Those of claims and checks are too large to hold, and are streamed side by side.
func WriteTables(site view.Site, c *Corpus) error {
	papers := view.Heading("id", paperColumns()...)
	for _, paper := range c.audited {
		papers = append(papers, view.CSV{}.Text(paperCells(dataEntryOf(paper))...).Of(paper.ID)...)
	}
	bySeverity := map[schemas.Severity][][]byte{}
	headings := [][]byte{
		claimRows: itemHeading([]string{"role", "type", "rating", "statement"}),
		checkRows: itemHeading([]string{"check", "status", "decision_error", "reported", "recomputed", "result", "assumption", "worked_by"},
			"outcome", "working", "table", "row", "column"),
	}
	err := site.Stream("data/claims.csv", func(claims io.Writer) error {
		return site.Stream("data/checks.csv", func(checks io.Writer) error {
			write := func(parts [][]byte) error {
				_, claimsErr := claims.Write(parts[claimRows])
				_, checksErr := checks.Write(parts[checkRows])
				return errors.Join(claimsErr, checksErr)
			}
			return errors.Join(write(headings), c.eachRows(func(paper *view.Summary, parts [][]byte) error {
				for i, issue := range paper.Results.IssueList {
					bySeverity[issue.Severity] = append(bySeverity[issue.Severity], bytes.Clone(parts[firstIssue+issueParts*i+issueRecord]))
				}
				return write(parts)
			}))
		})
	})
	issues := [][]byte{itemHeading([]string{"severity", "category", "title", "description"}, "kind")}
	for _, severity := range schemas.Standings() {
		issues = append(issues, bySeverity[severity]...)
	}
	return errors.Join(err, site.Write("data/papers.csv", papers), site.Write("data/issues.csv", bytes.Join(issues, nil)))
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
