package corpus

import (
	"cmp"
	"html/template"

	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/render/view"
	"paperaudit/render/view/markup"
	"paperaudit/schemas"
)

// maxNamedAbsentees is how many papers without an audit the front page names.
const maxNamedAbsentees = 8

var indexTemplate = view.PageTemplate("index.html", "matrix.html", "lights.html")

type indexPage struct {
	view.List
	// Glance is nil on the later pages of a long list.
	Glance     *glance
	Dimensions []scoreHeading
}

// glance is the corpus as a whole.
type glance struct {
	Introduction template.HTML
	Triage       triage
	Counts       []view.Tile
	// Absent counts the papers that have no audit; Absentees names the first few.
	Absent    string
	Absentees []absentee
	// Library is a line on the library, if there is one.
	Library string
	// ReportPublished and ReportHeldBack are both unset for a site without a report.
	ReportPublished, ReportHeldBack bool

	Cohorts  []cohort
	Charts   []chart
	Problems []commonProblem
	Bias     *biasOverview
	Reviews  []view.Review
	// Questions counts the machine-read ones, and Shared those that several papers report on. Either is empty for none.
	Questions, Shared string
	Synthesis         *synthesis
	// WorkspaceErrors is set when something other than a paper, such as the synthesis, has errors.
	WorkspaceErrors bool
}

type absentee struct {
	Name, Href string
	State      view.Badge
}

// WriteIndex writes the front page, and the later pages of its table.
func WriteIndex(site view.Site, c *Corpus) error {
	library := shelvesOf(c.Shelves)
	defer c.forget(matrixRow)
	return matrixOf(c, library).Write(site, indexTemplate, func(list view.List) view.Page {
		page := indexPage{List: list, Dimensions: scoreHeadings()}
		if list.IsFirst() {
			page.Glance = glanceAt(c)
			page.Glance.Library = library.note()
			page.Description = wording.Shorten(cmp.Or(markup.Plain(c.Introduction), page.Description), view.DescriptionLength)
		}
		return page
	})
}

func glanceAt(c *Corpus) *glance {
	results := lists.Map(c.audited, func(paper *listedPaper) *view.Results { return paper.Results })
	claims, queries, checks := 0, 0, schemas.CheckCounts{}
	for _, paper := range results {
		claims += paper.Support.Total
		queries += paper.Queries
		checks.Add(paper.Checks)
	}
	g := &glance{
		Introduction: markup.HTML(c.Introduction, nil),
		Counts: []view.Tile{
			{Figure: len(results), Name: wording.Plural(len(results), "Paper", "") + " audited", Href: "#papers"},
			view.TileOf(claims, "Claim"),
			{Figure: len(c.issues) - queries, Name: wording.Plural(len(c.issues)-queries, "Issue", ""), Href: view.IssuesFile},
			view.TileOf(checks.Recomputed(), "Recomputed result"), view.TileOf(checks[schemas.OutcomeInconsistent], "Inconsistent check"),
		},
		Triage: triageOf(c.ranked), Problems: commonestProblems(c), Reviews: c.Reviews,
		Cohorts: cohortsOf(results), Charts: chartsOf(results), Bias: biasOverviewOf(c.trials()), Synthesis: synthesisOf(c),
		ReportPublished: c.Report == view.ReportPublished, ReportHeldBack: c.Report == view.ReportHeldBack,
		WorkspaceErrors: schemas.CountLevel(c.otherDiagnostics(), schemas.LevelError) > 0,
	}
	if queries > 0 {
		g.Counts = append(g.Counts, view.Tile{Figure: queries, Name: wording.Plural(queries, "Query", "Queries"), Href: view.IssuesFile + "?severity=Query"})
	}
	if n := c.Evidence.Questions; n > 0 {
		g.Questions = wording.Count(n, "question")
	}
	if n := len(c.Evidence.Pages); n > 0 {
		g.Shared = wording.Count(n, "question")
	}
	if absent := len(c.Papers) - len(results); absent > 0 {
		g.Absent = wording.Count(absent, "paper")
	}
	for _, paper := range c.Papers {
		if paper.Results == nil && len(g.Absentees) < maxNamedAbsentees {
			g.Absentees = append(g.Absentees, absentee{paper.ID, cmp.Or(paper.Ref().Href, view.ValidationFile), view.StateBadge(paper.State)})
		}
	}
	return g
}
