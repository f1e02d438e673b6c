package render

import (
	"strings"

	"paperaudit/render/internal/search"
)

// maxEntryLength is how much of a claim a search result shows. The rest still finds it.
const maxEntryLength = 300

func (r *Renderer) writeSearch(corpus Corpus, sink Sink) error {
	entry := func(paper *Summary, href, kind, text, keywords string, mark badge) search.Entry {
		if short := shorten(text, maxEntryLength); short != text {
			text, keywords = short, keywords+" "+text
		}
		return search.Entry{
			Href: href, Text: string(printable([]byte(text))), Keywords: keywords, Badge: mark.Label, Tone: string(mark.Tone), OCR: paper.OCR,
			Context: string(printable([]byte(joinKnown(" · ", kind, paper.ref().Name, paper.gravestNotice().Label)))),
		}
	}
	var papers, claims []search.Entry
	for _, paper := range audited(corpus.Papers) {
		results := paper.Results
		keywords := joinKnown(" ", paper.ID, results.DOI, results.Venue, strings.Join(results.Authors, " "))
		papers = append(papers, entry(&paper, paperLink(paper.ID), "Paper", paper.Title, keywords, verdicts.badge(results.Verdict)))
		for _, claim := range results.ClaimList {
			claims = append(claims, entry(&paper, itemLink(paper.ID, claim.ID), "Claim "+claim.ID, claim.Statement, "", ratings.badge(claim.Rating)))
		}
	}
	issues := mapSlice(allIssues(corpus.Papers), func(issue paperIssue) search.Entry {
		keywords := issue.Category + " " + issue.Description
		return entry(issue.paper, itemLink(issue.paper.ID, issue.ID), "Issue "+issue.ID, issue.Title, keywords, severities.badge(issue.Severity))
	})
	kinds := []search.Kind{{Name: "papers", Entries: papers}, {Name: "issues", Entries: issues}, {Name: "claims", Entries: claims}}
	if err := search.Write(kinds, func(name string, script []byte) error { return sink(searchFolder+name, script) }); err != nil {
		return err
	}
	return r.writePage(sink, searchFile, r.templates.Search, r.frame(searchFile, "Search"))
}
