package render

import (
	"cmp"
	"html/template"
	"slices"

	"paperaudit/schemas"
)

// maxExcerptLength is how much of an issue's description the list shows.
const maxExcerptLength = 320

var issuesTemplate = pageTemplate("issues.html")

type issuesPage struct {
	frame
	Counts                           []tile
	Severities, Categories, Analysts []string
	Pager                            pager
}

type issueRow struct {
	Href, Title, Excerpt string
	Severity             badge
	Category, Analyst    string
	Paper                paperRef
}

// paperIssue is an issue with its paper.
type paperIssue struct {
	*listedIssue
	paper *Summary
}

// allIssues lists every issue of the corpus, worst first.
func allIssues(papers []Summary) (issues []paperIssue) {
	papers = audited(papers)
	for _, severity := range schemas.Severities() {
		for i := range papers {
			for j, issue := range papers[i].Results.IssueList {
				if issue.Severity == severity {
					issues = append(issues, paperIssue{&papers[i].Results.IssueList[j], &papers[i]})
				}
			}
		}
	}
	return issues
}

func (r *Renderer) writeIssues(corpus Corpus, sink Sink) error {
	issues := allIssues(corpus.Papers)
	sorted, err := corpus.sortedRows()
	if err != nil {
		return err
	}
	bySeverity := map[schemas.Severity]int{}
	for _, issue := range issues {
		bySeverity[issue.Severity]++
	}
	for _, page := range paginate(issuesFile, len(issues), pageSize) {
		rows := issues[page.First-1 : page.Last]
		view := issuesPage{
			frame: r.frame(page.File, page.title("Issues")), Pager: page,
			Counts:     mapSlice(schemas.Severities(), func(s schemas.Severity) tile { return tile{Figure: bySeverity[s], Name: label(s)} }),
			Severities: slices.Compact(mapSlice(rows, func(row paperIssue) string { return label(row.Severity) })),
			Categories: choices(rows, func(row paperIssue) string { return categoryLabel(row.Category) }),
			Analysts: choices(rows, func(row paperIssue) string {
				return analystLabel(row.paper.Results.Analyst.Kind, row.paper.Results.Edited)
			}),
		}
		html := mapSlice(sorted.issues[page.First-1:page.Last], func(issue issueLines) template.HTML { return issue.html })
		if err := r.writeList(sink, page.File, issuesTemplate(), view, html); err != nil {
			return err
		}
	}
	return nil
}

func issueRowOf(paper Summary, issue schemas.Issue, description string) issueRow {
	results := paper.Results
	return issueRow{
		Href: itemLink(paper.ID, issue.ID), Title: shorten(cmp.Or(issue.Title, issue.ID), maxTitleLength),
		Excerpt: shorten(description, maxExcerptLength), Severity: severities.badge(issue.Severity), Category: categoryLabel(issue.Category),
		Analyst: analystLabel(results.Analyst.Kind, results.Edited), Paper: paper.ref(),
	}
}

func categoryLabel(category string) string {
	return cmp.Or(shorten(label(category), maxSectionLength), "Other")
}
