package corpus

import (
	"cmp"
	"slices"

	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/render/view"
	"paperaudit/schemas"
)

var issuesTemplate = view.PageTemplate("issues.html")

type issuesPage struct {
	view.List
	Counts                           []view.Tile
	Severities, Categories, Analysts []string
}

type issueRow struct {
	Href, Title, Excerpt string
	Severity             view.Badge
	Category, Analyst    string
	Paper                view.PaperRef
}

// WriteIssues writes the list of every issue.
func WriteIssues(site view.Site, c *Corpus) error {
	bySeverity := map[schemas.Severity]int{}
	for _, issue := range c.issues {
		bySeverity[issue.Severity]++
	}
	counts := lists.Map(schemas.Standings(), func(s schemas.Severity) view.Tile { return view.Tile{Figure: bySeverity[s], Name: view.Label(s)} })
	return view.WriteList(site, view.IssuesFile, "Issues", c.issues, view.PageSize, func(list view.List, rows []paperIssue) error {
		return site.WritePage(issuesTemplate, issuesPage{
			List: list, Counts: counts,
			Severities: slices.Compact(lists.Map(rows, func(row paperIssue) string { return view.Label(row.Severity) })),
			Categories: view.Choices(rows, func(row paperIssue) string { return categoryLabel(row.Category) }),
			Analysts:   view.Choices(rows, func(row paperIssue) string { return analystOf(row.paper.Results) }),
		}, lists.Map(rows, func(row paperIssue) []byte { return row.html })...)
	})
}

func issueRowOf(paper view.Summary, issue schemas.Issue, description string) issueRow {
	return issueRow{
		Href: view.ItemLink(paper.ID, issue.ID), Title: wording.Shorten(cmp.Or(issue.Title, issue.ID), view.TitleLength),
		Excerpt: wording.Shorten(description, view.ExcerptLength), Severity: view.Severities.Badge(issue.Standing()),
		Category: categoryLabel(issue.Category), Analyst: analystOf(paper.Results), Paper: paper.Ref(),
	}
}

func categoryLabel(category string) string {
	return cmp.Or(wording.Shorten(view.Label(category), view.SectionLength), "Other")
}
