package corpus

import (
	"net/url"
	"slices"

	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/render/view"
	"paperaudit/schemas"
)

// problemOf names the kind of an issue. The rules have fixed words for each; of anyone else's issue only the category can be compared. A query has none.
func problemOf(site view.Site, audit *schemas.Audit, issue schemas.Issue) string {
	record := audit.Record
	switch {
	case issue.IsQuery():
		return ""
	case record.Provenance.Analyst.Kind != schemas.AnalystBuiltin || audit.RecordEdited:
		return categoryLabel(issue.Category)
	case len(issue.CheckIDs) == 0:
		return menuLabel(issue.Title, view.PreviewLength)
	}
	for _, check := range record.VerificationChecks {
		isOfCheck := func(doc schemas.CheckDoc) bool { return doc.ID == check.Check && doc.Problem != "" }
		if check.ID == issue.CheckIDs[0] && slices.ContainsFunc(site.Checks, isOfCheck) {
			return site.Checks[slices.IndexFunc(site.Checks, isOfCheck)].Problem
		}
	}
	return categoryLabel(issue.Category)
}

// commonProblem is a kind of issue that several papers have.
type commonProblem struct {
	view.Bar
	Href string
}

// commonestProblems falls back on categories where no two papers have the same problem, as in a small corpus.
func commonestProblems(c *Corpus) []commonProblem {
	if problems := recurring(c, "problem", func(issue *paperIssue) string { return issue.problem }); len(problems) > 0 {
		return problems
	}
	return recurring(c, "category", func(issue *paperIssue) string { return categoryLabel(issue.Category) })
}

// recurring counts the papers with each value of a menu of the list of issues.
func recurring(c *Corpus, menu string, valueOf func(*paperIssue) string) (problems []commonProblem) {
	counts, met := map[string]int{}, map[[2]string]bool{}
	for _, issue := range c.issues {
		if key := [2]string{valueOf(issue), issue.paper.ID}; issue.Severity != schemas.Queried && !met[key] {
			met[key] = true
			counts[key[0]]++
		}
	}
	for _, name := range lists.First(commonestFirst(counts), maxBars) {
		if counts[name] > 1 {
			bar := view.CountBar(view.Neutral.Badge(name), counts[name], len(c.audited))
			bar.Figure += " of " + wording.Count(len(c.audited), "paper")
			problems = append(problems, commonProblem{bar, view.IssuesFile + "?" + menu + "=" + url.QueryEscape(name)})
		}
	}
	return problems
}
