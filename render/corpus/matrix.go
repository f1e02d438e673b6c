package corpus

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/render/view"
	"paperaudit/render/view/search"
	"paperaudit/schemas"
)

// matrixOf is the table of the audited papers.
func matrixOf(c *Corpus, library shelves) view.Listing[*listedPaper] {
	menus := []view.Menu[*listedPaper]{
		view.MenuOf("found", "Found", func(p *listedPaper) string { return foundIn(p.Summary) }, founds...),
		view.MenuOf("verdict", "Verdict", func(p *listedPaper) string { return view.Label(p.Results.Verdict) }, lists.Map(schemas.Verdicts(), view.Label)...),
		view.MenuOf("analyst", "Analyst", func(p *listedPaper) string { return judgeOf(p.Results) }),
	}
	return view.Listing[*listedPaper]{
		Name: "papers", File: view.IndexFile, Title: "Papers", Anchor: "papers", Hint: paperHint, Rows: c.ranked,
		Row: func(p *listedPaper) ([]byte, []search.Terms) { return p.row(matrixRow) }, Paper: (*listedPaper).id,
		Menus: append(menus, shelfMenus(func(p *listedPaper) shelving { return library.byPaper[p.ID] })...), Columns: matrixColumns(),
	}
}

const paperHint = "Title, author, DOI or registration"

// matrixColumns have the lower key for the worse paper, but for the counts of issues and of inconsistent checks.
func matrixColumns() []view.Column[*listedPaper] {
	columns := []view.Column[*listedPaper]{{Name: "paper", Text: func(p *listedPaper) string { return p.Title }}}
	add := func(name string, key func(*view.Results) (key int, known bool)) {
		columns = append(columns, view.Column[*listedPaper]{Name: name, Key: func(p *listedPaper) int {
			if key, known := key(p.Results); known {
				return key
			}
			return view.NoKey
		}})
	}
	mean := func(m schemas.Mean) (int, bool) { return int(math.Round(100 * m.Value)), m.Known() }
	add("verdict", func(r *view.Results) (int, bool) {
		return len(schemas.Verdicts()) - slices.Index(schemas.Verdicts(), r.Verdict), r.Verdict != schemas.VerdictNotAssessed
	})
	add("core", func(r *view.Results) (int, bool) { return mean(r.Core) })
	add("support", func(r *view.Results) (int, bool) { return mean(r.Support) })
	add("rubric", func(r *view.Results) (int, bool) { return mean(r.Rubric) })
	for i, heading := range scoreHeadings() {
		add(heading.Sort, func(r *view.Results) (int, bool) { return int(r.Scores[i]), r.Scores[i] > 0 })
	}
	add("issues", func(r *view.Results) (int, bool) { return issueWeight(r), true })
	add("checks", func(r *view.Results) (int, bool) {
		return r.Checks[schemas.OutcomeInconsistent], r.Checks.Recomputed() > 0
	})
	return columns
}

type scoreHeading struct {
	view.Dimension
	Sort string
}

func scoreHeadings() []scoreHeading {
	return lists.Map(dimensions(), func(d view.Dimension) scoreHeading { return scoreHeading{d, strings.ToLower(d.Short)} })
}

// issueWeight lets one issue outweigh any number of the next severity, up to its base.
func issueWeight(r *view.Results) (weight int) {
	const base = 200
	for _, severity := range schemas.Severities() {
		weight = weight*base + min(r.Issues[severity], base-1)
	}
	return weight
}

func analystOf(r *view.Results) string { return view.AnalystLabel(r.Analyst.Kind, r.Edited) }

func judgeOf(r *view.Results) string {
	if r.Corrections > 0 {
		return analystOf(r) + ", corrected"
	}
	return analystOf(r)
}

// matrixCells are a row's figures.
type matrixCells struct {
	view.PaperRef
	Byline, Analyst string
	Verdict         view.Badge
	Measures        []view.Measure
	Scores          []view.Badge
	// Issues is how many there are, in the colour of the worst.
	Issues     view.Badge
	WorstIssue string
	// Queries is empty for none.
	Queries                  string
	Recomputed, Inconsistent int
	CheckTally               string
}

func matrixCellsOf(paper view.Summary) matrixCells {
	results := paper.Results
	row := matrixCells{
		PaperRef: paper.Ref(), Byline: wording.Join(" · ", view.ShortAuthors(results.Authors), view.Optional(results.Year)),
		Analyst: judgeOf(results), Verdict: view.Verdicts.Badge(results.Verdict),
		Measures: view.Measures(results.Core, results.Support, results.Rubric), Scores: lists.Map(results.Scores, view.ScoreBadge),
		Recomputed: results.Checks.Recomputed(), Inconsistent: results.Checks[schemas.OutcomeInconsistent], CheckTally: results.Checks.String(),
	}
	if results.Queries > 0 {
		row.Queries = wording.Count(results.Queries, "query")
	}
	for _, severity := range schemas.Severities() {
		if results.Issues[severity] > 0 && row.WorstIssue == "" {
			row.WorstIssue = view.Words(severity)
			row.Issues = view.Severities[severity].Badge(strconv.Itoa(lists.Sum(results.Issues)))
		}
	}
	return row
}
