package render

import (
	"bytes"
	"errors"
	"fmt"
	"html/template"
	"strings"

	"paperaudit/render/internal/prose"
	"paperaudit/schemas"
)

// Rows are a paper's many lines in the tables of claims and checks and in the search index. They are ready to be
// copied, and are kept apart from the [Summary] so that those of a large corpus need never be in memory at once.
type Rows []byte

// The parts of Rows. None can hold the zero byte that parts them.
const (
	claimRows = iota
	checkRows
	claimEntries
	rowParts
)

// eachRows hands the parts of each audited paper's rows to use, in order.
func (c Corpus) eachRows(use func(parts [][]byte) error) error {
	for _, paper := range c.Papers {
		if paper.Results == nil {
			continue
		}
		rows, err := c.Rows(paper.ID)
		if err != nil {
			return err
		}
		parts := bytes.SplitN(rows, []byte{0}, rowParts)
		if len(parts) < rowParts {
			return fmt.Errorf("the rows of %s are damaged", paper.ID)
		}
		if err := use(parts); err != nil {
			return err
		}
	}
	return nil
}

// list summarises a paper, and renders its share of each list. Thus a change to one paper
// among thousands costs its own rows, and only the copying of the others.
func (r *Renderer) list(paper Paper) (summary Summary, rows Rows, err error) {
	record := paper.shownRecord()
	summary = summarise(paper.Audit, record)
	fragment := func(page *template.Template, name string, view any) template.HTML {
		html, failure := r.execute(page.Lookup(name), view)
		err = errors.Join(err, failure)
		return template.HTML(html)
	}
	summary.ValidationRow = fragment(validationTemplate(), "validated", validationOf(summary, paper))
	results := summary.Results
	if results == nil {
		return summary, nil, err
	}
	results.MatrixCells = fragment(indexTemplate(), "matrix-cells", matrixCellsOf(summary))
	for i := range results.IssueList {
		issue, listed := record.Issues[i], &results.IssueList[i]
		description := prose.Plain(issue.Description)
		entry, failure := issueEntryOf(&summary, issue, description)
		listed.Row, listed.CSV, listed.Entry = fragment(issuesTemplate(), "issue-row", issueRowOf(summary, issue, description)), issueCSV(summary, issue, description), string(entry)
		err = errors.Join(err, failure)
	}
	claims := mapSlice(record.Claims, plainClaimOf)
	entries, failure := claimEntriesOf(&summary, claims)
	parts := [rowParts][]byte{
		claimRows: claimRowsOf(summary, claims), checkRows: checkRowsOf(summary, record.VerificationChecks, paper.Audit.OwnCheckIDs), claimEntries: entries,
	}
	return summary, bytes.Join(parts[:], []byte{0}), errors.Join(err, failure)
}

// rowsSlot is what a list's template has in place of its rows. Text from a record is escaped, so cannot pass for it.
const rowsSlot = "<slot></slot>"

// writeList writes a page around rows that are minified already.
func (r *Renderer) writeList(sink Sink, name string, page *template.Template, view any, rows []template.HTML) error {
	return r.writePage(func(name string, around []byte) error {
		before, after, found := bytes.Cut(around, []byte(rowsSlot))
		if !found {
			return sink(name, around)
		}
		size := len(around)
		for _, row := range rows {
			size += len(row)
		}
		whole := append(make([]byte, 0, size), before...)
		for _, row := range rows {
			whole = append(whole, row...)
		}
		return sink(name, append(whole, after...))
	}, name, page, view)
}

// shownRecord is nil for a paper without an audit.
func (p Paper) shownRecord() *schemas.Record {
	if p.Audit.Record == nil {
		return nil
	}
	return p.publishable()
}

// outcomesOf joins the ids of the rules that came to each end. One string takes far less room than a list.
func outcomesOf(rules []schemas.RuleOutcome) map[schemas.RuleStatus]string {
	ids := map[schemas.RuleStatus][]string{}
	for _, outcome := range rules {
		ids[outcome.Status] = append(ids[outcome.Status], outcome.Rule)
	}
	joined := map[schemas.RuleStatus]string{}
	for status, list := range ids {
		joined[status] = strings.Join(list, " ")
	}
	return joined
}
