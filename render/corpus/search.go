package corpus

import (
	"cmp"
	"strings"

	"paperaudit/internal/wording"
	"paperaudit/render/corpus/search"
	"paperaudit/render/view"
)

// maxEntryLength is how much of a claim a search result shows. The rest still finds it.
const maxEntryLength = 300

// searchEntry finds an item of a paper or, without an id, the paper itself.
func searchEntry(paper view.Summary, kind, id, text, keywords string, mark view.Badge) search.Prepared {
	if short := wording.Shorten(text, maxEntryLength); short != text {
		text, keywords = short, keywords+" "+text
	}
	ref := paper.Ref()
	return search.Prepare(search.Entry{
		Href: wording.Join("#", ref.Href, id), Text: view.Printable(text), Keywords: keywords,
		Context: view.Printable(wording.Join(" · ", wording.Join(" ", kind, id), ref.Name, ref.Notice.Label)),
		Badge:   mark.Label, Tone: string(mark.Tone), OCR: paper.OCR,
	})
}

var searchTemplate = view.PageTemplate("search.html")

// WriteSearch writes the search page and its index.
func WriteSearch(site view.Site, c *Corpus) error {
	index := search.NewWriter(func(name string, script []byte) error { return site.Write(view.SearchFolder+name, script) })
	index.Begin("papers")
	for _, paper := range c.audited {
		results := paper.Results
		keywords := wording.Join(" ", paper.ID, results.DOI, results.Venue, strings.Join(results.Authors, " "))
		index.Add(searchEntry(paper, "Paper", "", paper.Title, keywords, view.Verdicts.Badge(results.Verdict)))
	}
	index.Begin("issues")
	for _, issue := range c.issues {
		index.Add(issue.entry)
	}
	index.Begin("claims")
	err := c.eachRows(func(parts [][]byte) error {
		index.Add(parts[claimEntries])
		return nil
	})
	return cmp.Or(err, index.Close(), site.WritePage(searchTemplate, site.Frame(view.SearchFile, "Search")))
}
