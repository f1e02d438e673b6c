package render

import (
	"html/template"
	"slices"

	"paperaudit/render/internal/prose"
	"paperaudit/schemas"
)

// maxNamedAbsentees is how many papers without an audit the front page names.
const maxNamedAbsentees = 8

// Corpus is everything that the pages about the whole corpus show.
type Corpus struct {
	// Introduction is Markdown.
	Introduction string
	// Papers are in the order in which they are listed.
	Papers     []Summary
	Validation schemas.Validation
	Rules      []schemas.RuleDoc
	Checks     []schemas.CheckDoc
}

// Corpus renders every file that does not belong to a single paper. The front
// page comes last, so that it never links to a page that is not there yet.
func (r *Renderer) Corpus(corpus Corpus, sink Sink) error {
	if err := r.writeAssets(sink); err != nil {
		return err
	}
	for _, write := range []func(Corpus, Sink) error{r.writeMethod, r.writeValidation, writeDataIndex, r.writeIndex} {
		if err := write(corpus, sink); err != nil {
			return err
		}
	}
	return nil
}

type indexPage struct {
	frame
	// Glance is nil on the later pages of a long list.
	Glance     *glance
	Dimensions []dimension
	Rows       []matrixRow
	Verdicts   []string
	Analysts   []string
	Pager      pager
}

// glance is the corpus as a whole.
type glance struct {
	Introduction template.HTML
	Totals       Totals
	// Absent counts the papers that have no audit; Absentees names the first few.
	Absent    string
	Absentees []absentee
	Cohorts   []cohort
	Charts    []chart
	Synthesis *synthesis
	// WorkspaceErrors is set when something other than a paper, such as the synthesis, has errors.
	WorkspaceErrors bool
}

type absentee struct {
	Name, Href string
	State      badge
}

func (r *Renderer) writeIndex(corpus Corpus, sink Sink) error {
	var audited []Summary
	for _, paper := range corpus.Papers {
		if paper.Results != nil {
			audited = append(audited, paper)
		}
	}
	for i, page := range slices.Backward(paginate(IndexFile, len(audited))) {
		view := indexPage{
			frame: r.frame(IndexFile, page.title("Papers")), Dimensions: dimensions(), Pager: page,
			Rows: mapSlice(audited[page.First-1:page.Last], matrixRowOf),
		}
		view.Verdicts, view.Analysts = filterChoices(view.Rows)
		if i == 0 {
			view.Glance = glanceAt(corpus)
		}
		if err := r.writePage(sink, page.File, r.templates.Index, view); err != nil {
			return err
		}
	}
	return nil
}

func glanceAt(corpus Corpus) *glance {
	results := resultsOf(corpus.Papers)
	g := &glance{
		Introduction: prose.HTML(corpus.Introduction, nil), Totals: Total(corpus.Papers),
		Cohorts: cohortsOf(results), Charts: chartsOf(results), Synthesis: synthesisOf(corpus),
		WorkspaceErrors: schemas.CountLevel(corpus.otherDiagnostics(), schemas.LevelError) > 0,
	}
	if absent := len(corpus.Papers) - len(results); absent > 0 {
		g.Absent = count(absent, "paper")
	}
	for _, paper := range corpus.Papers {
		if paper.Results == nil && len(g.Absentees) < maxNamedAbsentees {
			entry := absentee{Name: paper.ID, Href: validationFile, State: stateBadge(paper.State)}
			if paper.HasPage() {
				entry.Href = paperLink(paper.ID)
			}
			g.Absentees = append(g.Absentees, entry)
		}
	}
	return g
}
