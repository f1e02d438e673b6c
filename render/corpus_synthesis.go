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
	Papers          []citedPaper
}

type citedPaper struct {
	Name, Title string
	// Href is empty for a paper without a page.
	Href   string
	Claims []ref
}

func synthesisOf(corpus Corpus) *synthesis {
	source := corpus.Validation.Corpus
	if source == nil {
		return nil
	}
	papers := map[string]Summary{}
	for _, paper := range corpus.Papers {
		papers[paper.ID] = paper
	}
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
	cited := citedPaper{Name: citation.PaperID, Title: shorten(paper.Title, maxTitleLength)}
	if paper.HasPage() {
		cited.Href = paperLink(paper.ID)
	}
	if paper.Results != nil { // The page of a record with errors shows no claims.
		cited.Claims = mapSlice(citation.ClaimIDs, func(id string) ref { return ref{ID: id, Href: cited.Href + "#" + id} })
	}
	return cited
}
