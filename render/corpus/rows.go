package corpus

import (
	"bytes"
	"fmt"
	"slices"

	"paperaudit/render/view"
	"paperaudit/render/view/markup"
	"paperaudit/schemas"
)

// The parts of a paper's rows. None can hold the zero byte that parts them.
const (
	validationRow = iota
	matrixRowCells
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

// RowsOf renders a paper's share of each long list, table and search index, from its record as it may be shown. Thus a change to
// one paper among thousands costs its own rows, and only the copying of the others, which need never be in memory at once.
func RowsOf(site view.Site, paper view.Summary, audit *schemas.Audit, record *schemas.Record) ([]byte, error) {
	validation, err := view.Fragment(validationTemplate, "validated", validationOf(paper, audit.Rules, site.Rules))
	if err != nil || record == nil {
		return validation, err
	}
	parts := make([][]byte, firstIssue)
	parts[validationRow] = validation
	if parts[matrixRowCells], err = view.Fragment(indexTemplate, "matrix-cells", matrixCellsOf(paper)); err != nil {
		return nil, err
	}
	for _, claim := range record.Claims {
		text := markup.Plain(claim.Statement)
		parts[claimRows] = append(parts[claimRows], claimLine(paper, claim, text)...)
		entry := searchEntry(paper, "Claim", claim.ID, text, "", view.Ratings.Badge(claim.Support.Rating))
		parts[claimEntries] = append(parts[claimEntries], entry...)
	}
	for _, check := range record.VerificationChecks {
		parts[checkRows] = append(parts[checkRows], checkLine(paper, check, slices.Contains(audit.OwnCheckIDs, check.ID))...)
	}
	for _, issue := range record.Issues {
		text := markup.Plain(issue.Description)
		html, err := view.Fragment(issuesTemplate, "issue-row", issueRowOf(paper, issue, text))
		if err != nil {
			return nil, err
		}
		entry := searchEntry(paper, "Issue", issue.ID, issue.Title, issue.Category+" "+text, view.Severities.Badge(issue.Standing()))
		parts = append(parts, [][]byte{issueHTML: html, issueRecord: issueLine(paper, issue, text), issueEntry: entry}...)
	}
	return bytes.Join(parts, []byte{0}), nil
}

func (in Input) partsOf(paper view.Summary) ([][]byte, error) {
	rows, err := in.Rows(paper.ID)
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
func (c *Corpus) eachRows(use func(parts [][]byte) error) error {
	for _, paper := range c.audited {
		parts, err := c.partsOf(paper)
		if err == nil {
			err = use(parts)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
