// Package corpus renders the files about all the papers: the front page, the long lists, the method, search and the downloads.
package corpus

import (
	"bytes"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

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
	// Rows adds to a buffer what [RowsOf] returned for a paper. It is called from several goroutines.
	Rows       func(id string, to *bytes.Buffer) error
	Validation schemas.Validation
	Evidence   view.EvidenceSummary
	// Shelves are empty without a library.
	Shelves schemas.Shelves
	Report  view.ReportState
}

// Corpus is the input, with those rows that cannot be streamed, since their lists put the worst of all papers first.
type Corpus struct {
	Input
	// Reviews are set by whoever writes their pages, before the others are written.
	Reviews []view.Review
	// listed has every paper. ranked has the audited ones again, and first those that most need a look.
	listed, audited, ranked []*listedPaper
	// issues has every issue, worst first, and then the queries.
	issues []*paperIssue
}

// listedPaper is a paper with those of its parts that come before the bulky ones.
type listedPaper struct {
	*view.Summary
	parts   [paperRow][]byte
	issues  []paperIssue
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
	paper *listedPaper
	// entry is nil once it is in the search index.
	entry search.Prepared
	// html and terms are there only while the list of issues is written.
	html    []byte
	terms   search.Terms
	problem string
}

// Read reads the rows that are kept.
func Read(in Input) (*Corpus, error) {
	c := &Corpus{Input: in}
	for i := range in.Papers {
		c.listed = append(c.listed, &listedPaper{Summary: &in.Papers[i]})
	}
	var group errgroup.Group
	for share := range slices.Chunk(c.listed, 1+len(c.listed)/runtime.GOMAXPROCS(0)) {
		group.Go(func() error { return in.eachRows(share, (*listedPaper).keep) })
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	bySeverity := map[schemas.Severity][]*paperIssue{}
	for _, paper := range c.listed {
		if paper.Results != nil {
			c.audited = append(c.audited, paper)
		}
		for i, issue := range paper.issues {
			bySeverity[issue.Severity] = append(bySeverity[issue.Severity], &paper.issues[i])
		}
	}
	for _, severity := range schemas.Standings() {
		c.issues = append(c.issues, bySeverity[severity]...)
	}
	c.ranked = slices.SortedStableFunc(slices.Values(c.audited), func(a, b *listedPaper) int { return slices.Compare(b.urgency, a.urgency) })
	return c, nil
}

func (p *listedPaper) keep(parts [][]byte) error {
	for part := range p.parts {
		p.parts[part] = bytes.Clone(parts[part])
	}
	if p.Results == nil {
		return nil
	}
	p.urgency, p.issues = urgencyOf(p.Summary), make([]paperIssue, len(p.Results.IssueList))
	for i, issue := range p.Results.IssueList {
		own := parts[firstIssue+issueParts*i:]
		p.issues[i] = paperIssue{ListedIssue: issue, paper: p, entry: bytes.Clone(own[issueEntry]), problem: string(own[issueProblem])}
	}
	return nil
}

// forget frees a part once the one list or index that has it is done with it.
func (c *Corpus) forget(part int) {
	for _, paper := range c.listed {
		paper.parts[part] = nil
	}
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
