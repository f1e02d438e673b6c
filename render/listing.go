package render

import (
	"bytes"
	"errors"
	"html/template"
	"strings"

	"paperaudit/render/internal/prose"
	"paperaudit/schemas"
)

// list summarises a paper, and renders its share of each list. Thus a change to one paper
// among thousands costs its own rows, and only the copying of the others.
func (r *Renderer) list(paper Paper) (summary Summary, rows Rows, err error) {
	record := paper.shownRecord()
	summary = summarise(paper.Audit, record)
	fragment := func(page *template.Template, name string, view any) []byte {
		html, failure := r.execute(page.Lookup(name), view)
		err = errors.Join(err, failure)
		return html
	}
	validation := fragment(validationTemplate(), "validated", validationOf(summary, paper))
	if summary.Results == nil {
		return summary, validation, err
	}
	summary.Results.MatrixCells = template.HTML(fragment(indexTemplate(), "matrix-cells", matrixCellsOf(summary)))
	claims := mapSlice(record.Claims, plainClaimOf)
	entries, failure := claimEntriesOf(&summary, claims)
	err = errors.Join(err, failure)
	parts := [][]byte{
		validationRow: validation, claimRows: claimRowsOf(summary, claims),
		checkRows: checkRowsOf(summary, record.VerificationChecks, paper.Audit.OwnCheckIDs), claimEntries: entries,
	}
	for _, issue := range record.Issues {
		description := prose.Plain(issue.Description)
		entry, failure := issueEntryOf(&summary, issue, description)
		err = errors.Join(err, failure)
		parts = append(parts, [][]byte{
			issueHTML:   fragment(issuesTemplate(), "issue-row", issueRowOf(summary, issue, description)),
			issueRecord: issueCSV(summary, issue, description), issueEntry: entry,
		}...)
	}
	return summary, joinRows(parts), err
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
