package corpus

import (
	"html/template"

	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/render/view"
	"paperaudit/render/view/markup"
	"paperaudit/schemas"
)

type synthesis struct {
	Title, Analyst string
	Summary        template.HTML
	Findings       []view.Finding
	Questions      view.ProseList
}

func synthesisOf(c *Corpus) *synthesis {
	source := c.Validation.Corpus
	if source == nil {
		return computedSynthesis(c)
	}
	papers := view.ByID(c.Papers)
	items := markup.Items{}
	for _, f := range source.Findings {
		items[f.ID] = wording.Shorten(f.Title, view.PreviewLength)
	}
	toHTML := func(markdown string) template.HTML { return markup.HTML(markdown, items) }
	return &synthesis{
		Title: source.Title, Analyst: view.AnalystLabel(source.Analyst.Kind, false) + ": " + source.Analyst.Name,
		Summary: toHTML(source.Summary), Questions: view.ProseList{Heading: "Open questions", Entries: lists.Map(source.OpenQuestions, toHTML)},
		Findings: lists.Map(source.Findings, func(f schemas.CorpusFinding) view.Finding {
			return view.Finding{
				ID: f.ID, Kind: view.Label(f.Kind), Title: f.Title, Description: toHTML(f.Description),
				Papers: lists.Map(f.Papers, func(cited schemas.CorpusCitation) view.PaperRef { return citePaper(cited, papers[cited.PaperID]) }),
			}
		}),
	}
}

func citePaper(citation schemas.CorpusCitation, paper view.Summary) view.PaperRef {
	paper.ID = citation.PaperID
	cited := paper.Ref()
	if paper.Results != nil { // The page of a record with errors shows no claims.
		cited.Items = lists.Map(citation.ClaimIDs, func(id string) view.Ref { return view.Ref{ID: id, Href: cited.Href + "#" + id} })
	}
	return cited
}
