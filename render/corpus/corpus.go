// Package corpus renders the files about all the papers: the front page, the long lists, the method, search and the downloads.
package corpus

import (
	"bytes"
	"slices"

	"paperaudit/render/view"
	"paperaudit/render/view/search"
	"paperaudit/schemas"
)

// Input is everything that the pages about the whole corpus show.
type Input struct {
	// Introduction is Markdown.
	Introduction string
	// Papers are in the order of the downloads, which also settles ties in the lists.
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
	// Reviews are set by whoever writes their pages, before the front page is written.
	Reviews []view.Review
	audited []view.Summary
	// listed has every paper. ranked has the audited ones, and first those that most need a look.
	listed, ranked []*listedPaper
	// issues has every issue, worst first, and then the queries.
	issues []*paperIssue
}

// listedPaper is a paper with those of its parts that come before the bulky ones.
type listedPaper struct {
	*view.Summary
	parts   [claimRows][]byte
	urgency []int
}

// row is as a listing takes it.
func (p *listedPaper) row(part int) ([]byte, []search.Terms) {
	return p.parts[part], []search.Terms{p.parts[nameTerms], p.parts[titleTerms]}
}

func (p *listedPaper) id() string { return p.ID }

// paperIssue is an issue with its paper and its finished parts.
type paperIssue struct {
	view.ListedIssue
	paper   *listedPaper
	html    []byte
	entry   search.Prepared
	problem string
}

// Read reads the papers' rows, once for all the files that want them.
func Read(in Input) (*Corpus, error) {
	c, bySeverity := &Corpus{Input: in}, map[schemas.Severity][]*paperIssue{}
	for i := range in.Papers {
		paper := &listedPaper{Summary: &in.Papers[i]}
		parts, err := in.partsOf(paper.Summary)
		if err != nil {
			return nil, err
		}
		// A part that is kept is copied, so that the bulk of the rows can be freed.
		keep := func(part int) []byte { return bytes.Clone(parts[part]) }
		for part := range paper.parts {
			paper.parts[part] = keep(part)
		}
		if c.listed = append(c.listed, paper); paper.Results == nil {
			continue
		}
		c.audited, c.ranked, paper.urgency = append(c.audited, *paper.Summary), append(c.ranked, paper), urgencyOf(paper.Summary)
		for i, issue := range paper.Results.IssueList {
			at := firstIssue + issueParts*i
			listed := &paperIssue{issue, paper, keep(at + issueHTML), keep(at + issueEntry), string(parts[at+issueProblem])}
			bySeverity[issue.Severity] = append(bySeverity[issue.Severity], listed)
		}
	}
	for _, severity := range schemas.Standings() {
		c.issues = append(c.issues, bySeverity[severity]...)
	}
	slices.SortStableFunc(c.ranked, func(a, b *listedPaper) int { return slices.Compare(b.urgency, a.urgency) })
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
