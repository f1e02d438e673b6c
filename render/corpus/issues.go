package corpus

import (
	"bytes"
	"cmp"

	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/render/view"
	"paperaudit/render/view/search"
	"paperaudit/schemas"
)

var issuesTemplate = view.PageTemplate("issues.html")

type issuesPage struct {
	view.List
	Counts []view.Tile
}

type issueRow struct {
	Href, Title, Excerpt string
	Severity             view.Badge
	Category, Analyst    string
	Paper                view.PaperRef
}

// WriteIssues writes the list of every issue.
func WriteIssues(site view.Site, c *Corpus) error {
	// These rows are the bulkiest, and are read only now so that they are never held beside all the others.
	if err := c.eachRows(c.audited, (*listedPaper).keepIssueRows); err != nil {
		return err
	}
	bySeverity := map[schemas.Severity]int{}
	for _, issue := range c.issues {
		bySeverity[issue.Severity]++
	}
	counts := lists.Map(schemas.Standings(), func(s schemas.Severity) view.Tile { return view.Tile{Figure: bySeverity[s], Name: view.Label(s)} })
	category := func(issue *paperIssue) string { return categoryLabel(issue.Category) }
	menus := []view.Menu[*paperIssue]{
		view.MenuOf("severity", "Severity", func(issue *paperIssue) string { return view.Label(issue.Severity) }, lists.Map(schemas.Standings(), view.Label)...),
		view.MenuOf("category", "Category", category),
		view.MenuOf("problem", "Problem", func(issue *paperIssue) string { return issue.problem }),
		view.MenuOf("analyst", "Analyst", func(issue *paperIssue) string { return analystOf(issue.paper.Results) }),
	}
	return view.Listing[*paperIssue]{
		Name: "issues", File: view.IssuesFile, Title: "Issues", Anchor: "list", Hint: "Words, author or DOI", Rows: c.issues, Menus: menus,
		Row: func(issue *paperIssue) ([]byte, []search.Terms) {
			defer func() { issue.html, issue.terms = nil, nil }() // Each is asked for once.
			return issue.html, []search.Terms{issue.terms, issue.paper.parts[nameTerms]}
		},
		Paper: func(issue *paperIssue) string { return issue.paper.ID },
		Columns: []view.Column[*paperIssue]{
			{Name: "severity", Label: "Mildest first", Key: func(issue *paperIssue) int { return cmp.Or(view.GravityOf(issue.Severity), view.NoKey) }},
			{Name: "paper", Label: "By paper", Text: func(issue *paperIssue) string {
				return view.ShortAuthors(issue.paper.Results.Authors) + " " + issue.paper.ID
			}},
			{Name: "category", Label: "By category", Text: category},
		},
	}.Write(site, issuesTemplate, func(list view.List) view.Page { return issuesPage{list, counts} })
}

func (p *listedPaper) keepIssueRows(parts [][]byte) error {
	for i := range p.issues {
		own := parts[firstIssue+issueParts*i:]
		p.issues[i].html, p.issues[i].terms = bytes.Clone(own[issueHTML]), bytes.Clone(search.Prepared(own[issueEntry]).Terms())
	}
	return nil
}

func issueRowOf(paper view.Summary, issue schemas.Issue, description string) issueRow {
	return issueRow{
		Href: view.ItemLink(paper.ID, issue.ID), Title: wording.Shorten(cmp.Or(issue.Title, issue.ID), view.TitleLength),
		Excerpt: wording.Shorten(description, view.ExcerptLength), Severity: view.Severities.Badge(issue.Standing()),
		Category: categoryLabel(issue.Category), Analyst: analystOf(paper.Results), Paper: paper.Ref(),
	}
}

func categoryLabel(category string) string {
	return cmp.Or(menuLabel(view.Label(category), view.SectionLength), "Other")
}

// menuLabel is a record's text as a browser gives it back from a menu.
func menuLabel(text string, limit int) string {
	return wording.Shorten(wording.OneLine(view.Printable(text)), limit)
}
