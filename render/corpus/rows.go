package corpus

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"paperaudit/render/view"
	"paperaudit/render/view/markup"
	"paperaudit/render/view/search"
	"paperaudit/schemas"
)

// The parts of a paper's rows. None can hold the zero byte that parts them.
const (
	// nameTerms find whatever is the paper's, and titleTerms only the paper itself.
	nameTerms = iota
	titleTerms
	validationRow
	// The rest are empty for a paper without an audit.
	matrixRow
	biasRow
	paperEntry
	// The rest are streamed. These four are the paper's shares of the [tables].
	paperRow
	claimRows
	checkRows
	dataRow
	claimEntries
	// firstIssue is where the issueParts of each issue follow.
	firstIssue
)

// The parts of an issue: in the page of issues, in their table, in the search index, and among the commonest problems.
const (
	issueHTML = iota
	issueRecord
	issueEntry
	issueProblem
	issueParts
)

// RowsOf renders a paper's share of each long list, table and search index, from its record as it may be shown. Thus a change to
// one paper among thousands costs its own rows, and only the copying of the others, which need never be in memory at once.
func RowsOf(site view.Site, paper view.Summary, audit *schemas.Audit, record *schemas.Record) (_ []byte, err error) {
	parts := make([][]byte, firstIssue)
	parts[nameTerms], parts[titleTerms] = paper.Terms(), search.Words(paper.Title)
	parts[validationRow], err = view.Fragment(validationTemplate, "validated", validationOf(paper, audit.Rules, site.Rules))
	if err != nil || record == nil {
		return bytes.Join(parts, []byte{0}), err
	}
	parts[titleTerms] = search.Words(paper.Title, paper.Results.Venue)
	parts[matrixRow], err = view.Fragment(indexTemplate, "matrix-row", matrixCellsOf(paper))
	if err == nil && paper.Results.Risks != nil {
		parts[biasRow], err = view.Fragment(biasTemplate, "lights-row", lightsOf(paper))
	}
	parts[paperEntry] = searchEntry(paper, "Paper", "", paper.Title, view.Verdicts.Badge(paper.Results.Verdict), parts[nameTerms], parts[titleTerms])
	data := dataEntryOf(paper)
	row, rowErr := data.indented()
	parts[dataRow], parts[paperRow], err = row, view.CSV{}.Text(paperCells(data)...).Of(paper.ID), errors.Join(err, rowErr)
	byline := bylineTerms(paper)
	for _, claim := range record.Claims {
		text := markup.Plain(claim.Statement)
		parts[claimRows] = append(parts[claimRows], claimLine(paper, claim, text)...)
		entry := searchEntry(paper, "Claim", claim.ID, text, view.Ratings.Badge(claim.Support.Rating), byline)
		parts[claimEntries] = append(parts[claimEntries], entry...)
	}
	for _, check := range record.VerificationChecks {
		parts[checkRows] = append(parts[checkRows], checkLine(paper, check, slices.Contains(audit.OwnCheckIDs, check.ID))...)
	}
	for _, issue := range record.Issues {
		text := markup.Plain(issue.Description)
		html, htmlErr := view.Fragment(issuesTemplate, "issue-row", issueRowOf(paper, issue, text))
		err = errors.Join(err, htmlErr)
		parts = append(parts, [][]byte{
			issueHTML: html, issueRecord: issueLine(paper, issue, text), issueProblem: []byte(problemOf(site, audit, issue)),
			issueEntry: searchEntry(paper, "Issue", issue.ID, issue.Title, view.Severities.Badge(issue.Standing()), byline, search.Words(issue.Category, text)),
		}...)
	}
	return bytes.Join(parts, []byte{0}), err
}

// eachRows hands the parts of each paper's rows to use, in order. They last only until it returns.
func (in Input) eachRows(papers []*listedPaper, use func(paper *listedPaper, parts [][]byte) error) error {
	var rows bytes.Buffer
	for _, paper := range papers {
		rows.Reset()
		if err := in.Rows(paper.ID, &rows); err != nil {
			return err
		}
		want := firstIssue
		if paper.Results != nil {
			want += issueParts * len(paper.Results.IssueList)
		}
		parts := bytes.Split(rows.Bytes(), []byte{0})
		if len(parts) != want {
			return fmt.Errorf("the rows of %s are damaged", paper.ID)
		}
		if err := use(paper, parts); err != nil {
			return err
		}
	}
	return nil
}
