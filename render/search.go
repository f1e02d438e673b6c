package render

import (
	"strings"

	"paperaudit/render/internal/search"
	"paperaudit/schemas"
)

// maxEntryLength is how much of a claim a search result shows. The rest still finds it.
const maxEntryLength = 300

func searchEntry(paper *Summary, href, kind, text, keywords string, mark badge) search.Entry {
	if short := shorten(text, maxEntryLength); short != text {
		text, keywords = short, keywords+" "+text
	}
	return search.Entry{
		Href: href, Text: string(printable([]byte(text))), Keywords: keywords, Badge: mark.Label, Tone: string(mark.Tone), OCR: paper.OCR,
		Context: string(printable([]byte(joinKnown(" · ", kind, paper.ref().Name, paper.gravestNotice().Label)))),
	}
}

func claimEntriesOf(paper *Summary, claims []plainClaim) (search.Prepared, error) {
	return search.Prepare(mapSlice(claims, func(claim plainClaim) search.Entry {
		return searchEntry(paper, itemLink(paper.ID, claim.ID), "Claim "+claim.ID, claim.text, "", ratings.badge(claim.Support.Rating))
	})...)
}

func issueEntryOf(paper *Summary, issue schemas.Issue, description string) (search.Prepared, error) {
	return search.Prepare(searchEntry(paper, itemLink(paper.ID, issue.ID), "Issue "+issue.ID, issue.Title, issue.Category+" "+description, severities.badge(issue.Severity)))
}

var searchTemplate = pageTemplate("search.html")

func (r *Renderer) writeSearch(corpus Corpus, sink Sink) error {
	index := search.NewWriter(func(name string, script []byte) error { return sink(searchFolder+name, script) })
	index.Begin("papers")
	for _, paper := range audited(corpus.Papers) {
		results := paper.Results
		keywords := joinKnown(" ", paper.ID, results.DOI, results.Venue, strings.Join(results.Authors, " "))
		if err := index.Add(searchEntry(&paper, paperLink(paper.ID), "Paper", paper.Title, keywords, verdicts.badge(results.Verdict))); err != nil {
			return err
		}
	}
	index.Begin("issues")
	sorted, err := corpus.sortedRows()
	if err != nil {
		return err
	}
	for _, issue := range sorted.issues {
		if err := index.AddPrepared([]byte(issue.entry)); err != nil {
			return err
		}
	}
	index.Begin("claims")
	if err := corpus.eachRows(func(parts [][]byte) error { return index.AddPrepared(parts[claimEntries]) }); err != nil {
		return err
	}
	if err := index.Close(); err != nil {
		return err
	}
	return r.writePage(sink, searchFile, searchTemplate(), r.frame(searchFile, "Search"))
}
