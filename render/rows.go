package render

import (
	"bytes"
	"fmt"
	"html/template"

	"paperaudit/schemas"
)

// Rows are a paper's lines in the corpus's long lists, tables and search index. They are ready to be copied,
// and are kept apart from the [Summary] so that those of a large corpus need never be in memory at once.
type Rows []byte

// The parts of Rows. None can hold the zero byte that parts them.
const (
	validationRow = iota
	claimRows
	checkRows
	claimEntries
	// firstIssue is where the issueParts of each issue follow.
	firstIssue
)

// The parts of an issue: in the page of issues, in their table and in the search index.
const (
	issueHTML = iota
	issueRecord
	issueEntry
	issueParts
)

func joinRows(parts [][]byte) Rows { return bytes.Join(parts, []byte{0}) }

func (c Corpus) partsOf(paper Summary) ([][]byte, error) {
	rows, err := c.Rows(paper.ID)
	if err != nil {
		return nil, err
	}
	want := validationRow + 1
	if paper.Results != nil {
		want = firstIssue + issueParts*len(paper.Results.IssueList)
	}
	parts := bytes.Split(rows, []byte{0})
	if len(parts) != want {
		return nil, fmt.Errorf("the rows of %s are damaged", paper.ID)
	}
	return parts, nil
}

// eachRows hands the parts of each audited paper's rows to use, in order.
func (c Corpus) eachRows(use func(parts [][]byte) error) error {
	for _, paper := range audited(c.Papers) {
		parts, err := c.partsOf(paper)
		if err != nil {
			return err
		}
		if err := use(parts); err != nil {
			return err
		}
	}
	return nil
}

// sortedRows are those that cannot be streamed, since their lists put the worst of all papers first.
type sortedRows struct {
	// issues are in the order of [allIssues].
	issues []issueLines
	// validation is by paper id.
	validation map[string]template.HTML
}

// issueLines are an issue's finished parts.
type issueLines struct {
	html          template.HTML
	record, entry string
}

func (c Corpus) readSortedRows() (sortedRows, error) {
	rows, bySeverity := sortedRows{validation: map[string]template.HTML{}}, map[schemas.Severity][]issueLines{}
	for _, paper := range c.Papers {
		parts, err := c.partsOf(paper)
		if err != nil {
			return rows, err
		}
		rows.validation[paper.ID] = template.HTML(parts[validationRow])
		if paper.Results == nil {
			continue
		}
		for i, issue := range paper.Results.IssueList {
			own := parts[firstIssue+issueParts*i:]
			lines := issueLines{template.HTML(own[issueHTML]), string(own[issueRecord]), string(own[issueEntry])}
			bySeverity[issue.Severity] = append(bySeverity[issue.Severity], lines)
		}
	}
	for _, severity := range schemas.Severities() {
		rows.issues = append(rows.issues, bySeverity[severity]...)
	}
	return rows, nil
}
