package render

import (
	"bytes"
	"errors"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"paperaudit/render/internal/prose"
	"paperaudit/schemas"
)

// csvTable is a CSV file in the making. Every cell is quoted, so that no reader splits one at a semicolon.
type csvTable struct{ bytes.Buffer }

// formulaStarts are the characters at which a spreadsheet may take a cell for a formula.
const formulaStarts = "=+-@＝＋－＠"

func (t *csvTable) row(cells ...string) {
	for i, cell := range cells {
		cell = prose.OneLine(string(printable([]byte(cell))))
		if first, _ := utf8.DecodeRuneInString(cell); strings.ContainsRune(formulaStarts, first) {
			cell = "'" + cell
		}
		if i > 0 {
			t.WriteByte(',')
		}
		t.WriteByte('"')
		t.WriteString(strings.ReplaceAll(cell, `"`, `""`))
		t.WriteByte('"')
	}
	t.WriteByte('\n')
}

func writeTables(corpus Corpus, sink Sink) error {
	var papers, issues csvTable
	papers.row(paperColumns()...)
	issues.row("paper_id", "id", "severity", "category", "title", "description", "page", "ocr", "url")
	for _, paper := range audited(corpus.Papers) {
		papers.row(paperCells(dataEntryOf(paper))...)
	}
	sorted, err := corpus.sortedRows()
	if err != nil {
		return err
	}
	for _, issue := range sorted.issues {
		issues.WriteString(issue.record)
	}
	return errors.Join(sink("data/papers.csv", papers.Bytes()), sink("data/issues.csv", issues.Bytes()))
}

func issueCSV(paper Summary, issue schemas.Issue, description string) []byte {
	var table csvTable
	table.row(paper.ID, issue.ID, string(issue.Severity), issue.Category, issue.Title, description,
		optional(issue.Location.Page), strconv.FormatBool(paper.OCR), itemLink(paper.ID, issue.ID))
	return table.Bytes()
}

func streamTables(corpus Corpus, out Output) error {
	var claimHeading, checkHeading csvTable
	claimHeading.row("paper_id", "id", "role", "type", "rating", "statement", "page", "ocr", "url")
	checkHeading.row("paper_id", "id", "check", "status", "decision_error", "reported", "recomputed", "result", "assumption", "worked_by", "page", "ocr", "url")
	return out.Stream("data/claims.csv", func(claims io.Writer) error {
		return out.Stream("data/checks.csv", func(checks io.Writer) error {
			write := func(parts [][]byte) error {
				_, claimsErr := claims.Write(parts[claimRows])
				_, checksErr := checks.Write(parts[checkRows])
				return errors.Join(claimsErr, checksErr)
			}
			return errors.Join(write([][]byte{claimRows: claimHeading.Bytes(), checkRows: checkHeading.Bytes()}), corpus.eachRows(write))
		})
	})
}

func claimRowsOf(paper Summary, claims []plainClaim) []byte {
	var table csvTable
	for _, c := range claims {
		table.row(paper.ID, c.ID, string(c.Role), string(c.Type), string(c.Support.Rating), c.text,
			optional(c.Location.Page), strconv.FormatBool(paper.OCR), itemLink(paper.ID, c.ID))
	}
	return table.Bytes()
}

func paperColumns() []string {
	columns := []string{"id", "title", "authors", "year", "doi", "analyst_kind", "analyst", "access_mode", "verdict", "core_index", "support_index", "rubric_score"}
	for _, d := range (schemas.Scores{}).Dimensions() {
		columns = append(columns, d.Name)
	}
	for _, severity := range schemas.Severities() {
		columns = append(columns, string(severity)+"_issues")
	}
	return append(columns, "claims", "checks", "inconsistent_checks", "notices", "notices_checked", "ocr", "url")
}

func paperCells(p dataEntry) []string {
	cells := []string{
		p.ID, p.Title, strings.Join(p.Authors, "; "), optional(p.Year), string(p.DOI), string(p.Analyst.Kind), p.Analyst.Name,
		string(p.AccessMode), string(p.Verdict), numberCell(p.CoreIndex), numberCell(p.SupportIndex), numberCell(p.RubricScore),
	}
	for _, d := range (schemas.Scores{}).Dimensions() {
		cells = append(cells, optional(p.Scores[d.Name]))
	}
	for _, severity := range schemas.Severities() {
		cells = append(cells, strconv.Itoa(p.Issues[severity]))
	}
	notices := mapSlice(p.Notices, func(notice schemas.Notice) string { return joinKnown(" ", notice.Type, notice.Date) })
	return append(cells, strconv.Itoa(p.Claims), strconv.Itoa(p.Checks), strconv.Itoa(p.InconsistentChecks),
		strings.Join(notices, "; "), string(p.NoticesChecked), strconv.FormatBool(p.OCR), p.URL)
}

func checkRowsOf(paper Summary, checks []schemas.Check, ownIDs []string) []byte {
	own := setOf(ownIDs)
	var table csvTable
	for _, c := range checks {
		worker := "analyst"
		if own[c.ID] {
			worker = "program"
		}
		table.row(paper.ID, c.ID, c.Check, string(c.Status), strconv.FormatBool(c.DecisionError), c.Reported, numberCell(c.Recomputed),
			c.Result, c.Assumption, worker, optional(c.Location.Page), strconv.FormatBool(paper.OCR), itemLink(paper.ID, c.ID))
	}
	return table.Bytes()
}

func numberCell(number *float64) string {
	if number == nil {
		return ""
	}
	return strconv.FormatFloat(*number, 'g', -1, 64)
}
