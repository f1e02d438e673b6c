package corpus

import (
	"cmp"

	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/render/view"
	"paperaudit/render/view/search"
)

// maxEntryLength is how much of a claim a search result shows. The rest still finds it.
const maxEntryLength = 300

// searchEntry finds an item of a paper or, without an id, the paper itself.
func searchEntry(paper view.Summary, kind, id, text string, mark view.Badge, terms ...search.Terms) search.Prepared {
	ref := paper.Ref()
	return search.Prepare(search.Entry{
		Href: wording.Join("#", ref.Href, id), Text: view.Printable(wording.Shorten(text, maxEntryLength)),
		Context: view.Printable(wording.Join(" · ", wording.Join(" ", kind, id), ref.Name, ref.Notice.Label)),
		Badge:   mark.Label, Tone: string(mark.Tone), OCR: paper.OCR,
	}, append(terms, search.Words(text, kind, id, ref.Notice.Label))...)
}

// bylineTerms find a claim or an issue by the name of its paper, as that is shown. A DOI or a later author finds only the paper.
func bylineTerms(paper view.Summary) search.Terms {
	authors := paper.Results.Authors
	if len(authors) == 0 {
		return search.Words(paper.ID)
	}
	return append(search.Authors(lists.First(authors, 1+lists.OneIf(len(authors) == 2))...), search.Words(view.Optional(paper.Results.Year))...)
}

var searchTemplate = view.PageTemplate("search.html")

// WriteSearch writes the search page and its index.
func WriteSearch(site view.Site, c *Corpus) error {
	index := site.NewIndex("")
	index.Begin("papers")
	for _, paper := range c.ranked {
		index.Add(paper.parts[paperEntry])
	}
	c.forget(paperEntry)
	index.Begin("issues")
	for _, issue := range c.issues {
		index.Add(issue.entry)
		issue.entry = nil
	}
	index.Begin("claims")
	err := c.eachRows(c.audited, func(_ *listedPaper, parts [][]byte) error {
		index.Add(parts[claimEntries])
		index.EndPaper()
		return nil
	})
	return cmp.Or(err, index.Close(search.Orders{}), site.WritePage(searchTemplate, site.Frame(view.SearchFile, "Search")))
}
