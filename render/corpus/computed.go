package corpus

import (
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/render/view"
	"paperaudit/schemas"
)

// A computed synthesis names a few findings of each kind, and a few papers for each.
const (
	maxPatterns    = 3
	maxCitedPapers = 5
)

// computedSynthesis stands in where no analyst has written one. It only counts,
// and is nil when nothing is true of more than one paper.
func computedSynthesis(c *Corpus) *synthesis {
	findings := slices.Concat(c.Evidence.Findings, lists.First(issuePatterns(c), maxPatterns), transparencyGaps(c.audited))
	for i := range findings {
		f := &findings[i]
		f.ID, f.More, f.Papers = "F"+strconv.Itoa(i+1), max(0, len(f.Papers)-maxCitedPapers), lists.First(f.Papers, maxCitedPapers)
	}
	if len(findings) == 0 {
		return nil
	}
	return &synthesis{Analyst: "Computed by counting over the audits. No analyst has compared these papers.", Findings: findings}
}

// issuePatterns cites first the papers whose issue is worst.
func issuePatterns(c *Corpus) (findings []view.Finding) {
	cited, counts, met := map[string][]view.PaperRef{}, map[string]int{}, map[[2]string]bool{}
	for _, issue := range c.issues {
		category := categoryLabel(issue.Category)
		if key := [2]string{category, issue.paper.ID}; !met[key] && issue.Severity != schemas.Queried {
			met[key] = true
			counts[category]++
			paper := issue.paper.Ref()
			paper.Items = []view.Ref{{ID: issue.ID, Href: view.ItemLink(paper.ID, issue.ID), Title: issue.Title}}
			cited[category] = append(cited[category], paper)
		}
	}
	for _, category := range commonestFirst(counts) {
		if counts[category] > 1 {
			text := fmt.Sprintf("An issue of this kind was raised in %d of %s.", counts[category], wording.Count(len(c.audited), "paper"))
			findings = append(findings, view.Finding{
				Kind: view.Label(schemas.CorpusPattern), Title: category,
				Href: view.IssuesFile + "?category=" + url.QueryEscape(category), Papers: cited[category],
				Description: view.Text(text),
			})
		}
	}
	return findings
}

// transparencyGaps names no paper: that a search found nothing is no fault of any one.
func transparencyGaps(papers []view.Summary) []view.Finding {
	searched, missing := map[string]int{}, map[string]int{}
	for _, paper := range papers {
		for topic, found := range paper.Results.Transparency {
			searched[topic] += lists.OneIf(found != schemas.FindingNotApplicable)
			missing[topic] += lists.OneIf(found == schemas.FindingNotFound)
		}
	}
	var gaps []string
	for _, topic := range commonestFirst(missing) {
		if missing[topic] > 1 && 2*missing[topic] > searched[topic] {
			name := wording.Shorten(view.Words(topic), view.SectionLength)
			gaps = append(gaps, fmt.Sprintf("on %s in %d of %d papers", name, missing[topic], searched[topic]))
		}
	}
	if len(gaps) == 0 {
		return nil
	}
	return []view.Finding{{
		Kind: view.Label(schemas.CorpusGap), Title: "Statements that were seldom found",
		Description: view.Text("A search found no statement " + strings.Join(lists.First(gaps, maxBars), "; none ") + "."),
	}}
}
