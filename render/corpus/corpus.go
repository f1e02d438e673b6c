// Package corpus renders the files about all the papers: the front page, the long lists, the method, search and the downloads.
package corpus

import (
	"bytes"
	"slices"

	"paperaudit/render/view"
	"paperaudit/schemas"
)

// Input is everything that the pages about the whole corpus show.
type Input struct {
	// Introduction is Markdown.
	Introduction string
	// Papers are in the order in which they are listed.
	Papers []view.Summary
	// Rows gives what [RowsOf] returned for a paper. It is called from several goroutines.
	Rows       func(id string) ([]byte, error)
	Validation schemas.Validation
	Evidence   view.EvidenceSummary
	// Shelves are empty without a library.
	Shelves schemas.Shelves
	Report  view.ReportState
}

// Corpus is the input, with those rows that cannot be streamed, since their lists put the worst of all papers first.
type Corpus struct {
	Input
	audited []view.Summary
	// issues has every issue, worst first, and then the queries.
	issues []paperIssue
	// validationRows and matrixRows are by paper id.
	validationRows, matrixRows map[string][]byte
}

// paperIssue is an issue with its paper and its finished parts.
type paperIssue struct {
	view.ListedIssue
	paper               *view.Summary
	html, record, entry []byte
}

// Read reads the papers' rows, once for all the files that want them.
func Read(in Input) (*Corpus, error) {
	c := &Corpus{Input: in, validationRows: map[string][]byte{}, matrixRows: map[string][]byte{}}
	bySeverity := map[schemas.Severity][]paperIssue{}
	for _, paper := range in.Papers {
		parts, err := in.partsOf(paper)
		if err != nil {
			return nil, err
		}
		// A part that is kept is copied, so that the bulk of the rows can be freed.
		keep := func(part int) []byte { return bytes.Clone(parts[part]) }
		if c.validationRows[paper.ID] = keep(validationRow); paper.Results == nil {
			continue
		}
		c.audited, c.matrixRows[paper.ID] = append(c.audited, paper), keep(matrixRowCells)
		for i, issue := range paper.Results.IssueList {
			at := firstIssue + issueParts*i
			listed := paperIssue{issue, &paper, keep(at + issueHTML), keep(at + issueRecord), keep(at + issueEntry)}
			bySeverity[issue.Severity] = append(bySeverity[issue.Severity], listed)
		}
	}
	for _, severity := range schemas.Standings() {
		c.issues = append(c.issues, bySeverity[severity]...)
	}
	return c, nil
}

// otherDiagnostics are those that no listed paper shows: the workspace's own, and
// those of a paper that could not be rendered.
func (c *Corpus) otherDiagnostics() []schemas.Diagnostic {
	shown := map[schemas.Diagnostic]bool{}
	for _, paper := range c.Papers {
		for _, diagnostic := range paper.Diagnostics {
			shown[diagnostic] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(c.Validation.Diagnostics), func(d schemas.Diagnostic) bool { return shown[d] })
}
