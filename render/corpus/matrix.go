package corpus

import (
	"html/template"
	"slices"
	"strconv"

	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/render/view"
	"paperaudit/schemas"
)

// matrixRow is one audited paper in the corpus's table, with what its filters read.
type matrixRow struct {
	ID, Verdict, Analyst string
	Shelving             shelving
	Cells                template.HTML
}

func analystOf(r *view.Results) string { return view.AnalystLabel(r.Analyst.Kind, r.Edited) }

func judgeOf(r *view.Results) string {
	if r.Corrections > 0 {
		return analystOf(r) + ", corrected"
	}
	return analystOf(r)
}

// matrixCells are a row's figures. An empty sort key sorts last.
type matrixCells struct {
	view.PaperRef
	Byline, Analyst string
	Verdict         view.Badge
	VerdictKey      string
	Measures        []view.Measure
	Scores          []view.Badge
	// Issues is how many there are, in the colour of the worst.
	Issues                view.Badge
	WorstIssue, IssuesKey string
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
	if results.Verdict != schemas.VerdictNotAssessed {
		row.VerdictKey = strconv.Itoa(-slices.Index(schemas.Verdicts(), results.Verdict))
	}
	// One issue outweighs any number of the next severity, up to this base.
	const base = 1000
	weight := 0
	for _, severity := range schemas.Severities() {
		weight = weight*base + min(results.Issues[severity], base-1)
		if results.Issues[severity] > 0 && row.WorstIssue == "" {
			row.WorstIssue = view.Words(severity)
			row.Issues = view.Severities[severity].Badge(strconv.Itoa(lists.Sum(results.Issues)))
		}
	}
	row.IssuesKey = strconv.Itoa(weight)
	return row
}

// filterChoices are the verdicts and kinds of analyst that occur among the rows.
func filterChoices(rows []matrixRow) (verdicts, analysts []string) {
	verdicts = slices.DeleteFunc(lists.Map(schemas.Verdicts(), view.Label), func(verdict string) bool {
		return !slices.ContainsFunc(rows, func(row matrixRow) bool { return row.Verdict == verdict })
	})
	return verdicts, view.Choices(rows, func(row matrixRow) string { return row.Analyst })
}
