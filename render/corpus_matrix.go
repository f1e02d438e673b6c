package render

import (
	"html/template"
	"slices"
	"strconv"
	"strings"

	"paperaudit/schemas"
)

// matrixRow is one audited paper in the corpus's table, with what its filters read.
type matrixRow struct {
	ID, Verdict, Analyst string
	Shelving             shelving
	Cells                template.HTML
}

func (s shelves) matrixRow(paper Summary) matrixRow {
	return matrixRow{paper.ID, label(paper.Results.Verdict), paper.Results.judge(), s.byPaper[paper.ID], paper.Results.MatrixCells}
}

func (r *auditResults) judge() string {
	if r.Corrections > 0 {
		return analystLabel(r.Analyst.Kind, r.Edited) + ", corrected"
	}
	return analystLabel(r.Analyst.Kind, r.Edited)
}

// matrixCells are a row's figures. An empty sort key sorts last.
type matrixCells struct {
	Href, Title, Byline string
	Analyst             string
	OCR                 bool
	Notice              badge
	Verdict             badge
	VerdictKey          string
	Measures            []measure
	Scores              []badge
	// Issues is how many there are, in the colour of the worst.
	Issues                badge
	WorstIssue, IssuesKey string
	Checks, Inconsistent  int
}

func matrixCellsOf(paper Summary) matrixCells {
	results := paper.Results
	row := matrixCells{
		Href: paperLink(paper.ID), Title: shorten(paper.Title, maxTitleLength),
		OCR: paper.OCR, Notice: paper.gravestNotice(), Byline: joinKnown(" · ", shortAuthors(results.Authors), optional(results.Year)),
		Analyst: results.judge(), Verdict: verdicts.badge(results.Verdict),
		Measures: results.measures(), Scores: mapSlice(results.Scores, scoreBadge),
		Checks: sum(results.Checks), Inconsistent: results.Checks[schemas.Inconsistent],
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
			row.WorstIssue = words(severity)
			row.Issues = badge{strconv.Itoa(sum(results.Issues)), severities[severity]}
		}
	}
	row.IssuesKey = strconv.Itoa(weight)
	return row
}

func shortAuthors(authors []string) string {
	if len(authors) > 2 {
		return shorten(authors[0], maxPreviewLength) + " et al."
	}
	return shorten(strings.Join(authors, " and "), maxPreviewLength)
}

// filterChoices are the verdicts and kinds of analyst that occur among the rows.
func filterChoices(rows []matrixRow) (verdictLabels, analysts []string) {
	for _, verdict := range schemas.Verdicts() {
		if slices.ContainsFunc(rows, func(row matrixRow) bool { return row.Verdict == label(verdict) }) {
			verdictLabels = append(verdictLabels, label(verdict))
		}
	}
	return verdictLabels, choices(rows, func(row matrixRow) string { return row.Analyst })
}
