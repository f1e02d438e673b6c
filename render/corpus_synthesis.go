package render

import (
	"html/template"

	"paperaudit/render/internal/prose"
	"paperaudit/schemas"
)

type synthesis struct {
	Title, Analyst string
	Summary        template.HTML
	Findings       []finding
	Questions      proseList
}

type finding struct {
	ID, Kind, Title string
	Description     template.HTML
	// Href leads to more on a computed finding, or is empty.
	Href   string
	Papers []citedPaper
	// More counts the papers that are not named.
	More int
}

// citedPaper is a paper with some of its items. Its links lead from the site's root.
type citedPaper struct {
	paperRef
	Items []ref
}

// From is as [paperRef.From].
func (c citedPaper) From(root string) citedPaper {
	edit(&c.Items, func(item *ref) { item.Href = root + item.Href })
	return citedPaper{c.paperRef.From(root), c.Items}
}

func synthesisOf(corpus Corpus) *synthesis {
	source := corpus.Validation.Corpus
	if source == nil {
		return nil
	}
	papers := byID(corpus.Papers)
	items := prose.Items{}
	for _, f := range source.Findings {
		items[f.ID] = shorten(f.Title, maxPreviewLength)
	}
	toHTML := func(markdown string) template.HTML { return prose.HTML(markdown, items) }
	return &synthesis{
		Title: source.Title, Analyst: analystLabel(source.Analyst.Kind, false) + ": " + source.Analyst.Name,
		Summary: toHTML(source.Summary), Questions: proseList{"Open questions", mapSlice(source.OpenQuestions, toHTML)},
		Findings: mapSlice(source.Findings, func(f schemas.CorpusFinding) finding {
			return finding{
				ID: f.ID, Kind: label(f.Kind), Title: f.Title, Description: toHTML(f.Description),
				Papers: mapSlice(f.Papers, func(c schemas.CorpusCitation) citedPaper { return citePaper(c, papers[c.PaperID]) }),
			}
		}),
	}
}

func citePaper(citation schemas.CorpusCitation, paper Summary) citedPaper {
	paper.ID = citation.PaperID
	cited := citedPaper{paperRef: paper.ref()}
	if paper.Results != nil { // The page of a record with errors shows no claims.
		cited.Items = mapSlice(citation.ClaimIDs, func(id string) ref { return ref{ID: id, Href: cited.Href + "#" + id} })
	}
	return cited
}
