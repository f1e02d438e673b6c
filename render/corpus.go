package render

import (
	"cmp"
	"html/template"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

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
	Papers []Summary
	// Rows gives what [Renderer.Paper] returned for a paper. It is called from several goroutines.
	Rows       func(id string) (Rows, error)
	Validation schemas.Validation
	// Evidence is what [Renderer.Evidence] returned.
	Evidence EvidenceSummary
	// Shelves are empty without a library.
	Shelves schemas.Shelves
	// Report is what [Renderer.Report] returned.
	Report ReportState
	Rules  []schemas.RuleDoc
	Checks []schemas.CheckDoc

	// sortedRows reads them once for all the files that want them.
	sortedRows func() (sortedRows, error)
}

// Corpus renders every file that belongs neither to a single paper nor to the evidence. The front
// page comes last, so that it never links to a page that is not there yet.
func (r *Renderer) Corpus(corpus Corpus, out Output) error {
	corpus.sortedRows = sync.OnceValues(corpus.readSortedRows)
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, page := range slices.Backward(corpusPages) { // The search index takes longest, so starts early.
		if page.write != nil {
			group.Go(func() error { return page.write(r, corpus, out.Write) })
		}
	}
	for _, write := range []func(Corpus, Sink) error{writeDataIndex, writeTables, r.writeAssets, r.writeSitemap} {
		group.Go(func() error { return write(corpus, out.Write) })
	}
	group.Go(func() error { return streamTables(corpus, out) })
	if err := group.Wait(); err != nil {
		return err
	}
	return r.writeIndex(corpus, out.Write)
}

var indexTemplate = pageTemplate("index.html", "matrix.html")

type indexPage struct {
	frame
	// Glance is nil on the later pages of a long list.
	Glance     *glance
	Dimensions []dimension
	Rows       []matrixRow
	Verdicts   []string
	Analysts   []string
	Menus      shelfMenus
	Pager      pager
}

// glance is the corpus as a whole.
type glance struct {
	Introduction template.HTML
	Counts       []tile
	// Absent counts the papers that have no audit; Absentees names the first few.
	Absent    string
	Absentees []absentee
	// Library is a line on the library, if there is one.
	Library string
	// ReportPublished and ReportHeldBack are both unset for a site without a report.
	ReportPublished, ReportHeldBack bool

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
	papers, library := audited(corpus.Papers), shelvesOf(corpus)
	for i, page := range slices.Backward(paginate(IndexFile, len(papers), pageSize)) {
		view := indexPage{
			frame: r.frame(page.File, page.title("Papers")), Dimensions: dimensions(), Pager: page,
			Rows: mapSlice(papers[page.First-1:page.Last], library.matrixRow),
		}
		view.Menus = menusOf(mapSlice(view.Rows, func(row matrixRow) shelving { return row.Shelving }))
		view.Verdicts, view.Analysts = filterChoices(view.Rows)
		if i == 0 {
			view.Glance = glanceAt(corpus)
			view.Glance.Library = library.note()
			view.Description = shorten(cmp.Or(prose.Plain(corpus.Introduction), view.Description), maxDescriptionLength)
		}
		if err := r.writePage(sink, page.File, indexTemplate(), view); err != nil {
			return err
		}
	}
	return nil
}

func glanceAt(corpus Corpus) *glance {
	results, totals := resultsOf(corpus.Papers), totalsOf(corpus.Papers)
	g := &glance{
		Introduction: prose.HTML(corpus.Introduction, nil),
		Counts: []tile{
			tileOf(totals.Audited, "Paper", " audited").to("#papers"), tileOf(totals.Claims, "Claim", ""), tileOf(totals.Issues, "Issue", "").to(issuesFile),
			tileOf(totals.Checks, "Check", ""), tileOf(totals.Inconsistent, "Inconsistent check", ""),
		},
		Cohorts: cohortsOf(results), Charts: chartsOf(results), Synthesis: synthesisOf(corpus),
		ReportPublished: corpus.Report == ReportPublished, ReportHeldBack: corpus.Report == ReportHeldBack,
		WorkspaceErrors: schemas.CountLevel(corpus.otherDiagnostics(), schemas.LevelError) > 0,
	}
	if g.Synthesis == nil {
		g.Synthesis = computedSynthesis(corpus.Papers, corpus.Evidence.Findings)
	}
	if absent := len(corpus.Papers) - len(results); absent > 0 {
		g.Absent = count(absent, "paper")
	}
	for _, paper := range corpus.Papers {
		if paper.Results == nil && len(g.Absentees) < maxNamedAbsentees {
			entry := absentee{Name: paper.ID, Href: validationFile, State: stateBadge(paper.State)}
			if paper.hasPage() {
				entry.Href = paperLink(paper.ID)
			}
			g.Absentees = append(g.Absentees, entry)
		}
	}
	return g
}
