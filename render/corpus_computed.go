package render

import (
	"fmt"
	"html/template"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"paperaudit/schemas"
)

// A computed synthesis names a few findings of each kind, and a few papers for each.
const (
	maxFindingsOfAKind = 3
	maxCitedPapers     = 5
)

// computedSynthesis stands in where no analyst has written one. It only counts,
// and is nil when nothing is true of more than one paper.
func computedSynthesis(papers []Summary, ofEvidence []finding) *synthesis {
	papers = audited(papers)
	findings := slices.Concat(ofEvidence, firstFew(issuePatterns(papers), maxFindingsOfAKind), transparencyGaps(papers))
	for i := range findings {
		f := &findings[i]
		f.ID, f.More, f.Papers = "F"+strconv.Itoa(i+1), max(0, len(f.Papers)-maxCitedPapers), firstFew(f.Papers, maxCitedPapers)
	}
	if len(findings) == 0 {
		return nil
	}
	return &synthesis{Analyst: "Computed by counting over the audits. No analyst has compared these papers.", Findings: findings}
}

func plainHTML(text string) template.HTML { return template.HTML(template.HTMLEscapeString(text)) }

func questionFindings(shared []question, kind schemas.CorpusFindingKind) (findings []finding) {
	for _, q := range shared {
		mixed := q.ConsensusLevel == schemas.ConsensusMixed
		if q.ConsensusLevel != schemas.ConsensusInsufficient && mixed == (kind == schemas.CorpusDisagreement) {
			findings = append(findings, finding{
				Kind: label(kind) + ", machine-read", Title: q.exposure + " → " + q.outcome, Href: q.file(),
				Description: plainHTML(shorten(q.PlainLanguageConclusion, maxExcerptLength)), Papers: q.papers(),
			})
		}
	}
	return findings
}

// issuePatterns cites first the papers whose issue is worst.
func issuePatterns(papers []Summary) (findings []finding) {
	cited, counts, met := map[string][]citedPaper{}, map[string]int{}, map[[2]string]bool{}
	for _, issue := range allIssues(papers) {
		category := categoryLabel(issue.Category)
		if key := [2]string{category, issue.paper.ID}; !met[key] {
			met[key] = true
			counts[category]++
			cited[category] = append(cited[category], citedPaper{issue.paper.ref(), []ref{{ID: issue.ID, Href: itemLink(issue.paper.ID, issue.ID), Title: issue.Title}}})
		}
	}
	for _, category := range commonestFirst(counts) {
		if counts[category] > 1 {
			findings = append(findings, finding{
				Kind: label(schemas.CorpusPattern), Title: category, Href: issuesFile + "?category=" + url.QueryEscape(category), Papers: cited[category],
				Description: plainHTML(fmt.Sprintf("An issue of this kind was raised in %d of %s.", counts[category], count(len(papers), "paper"))),
			})
		}
	}
	return findings
}

// transparencyGaps names no paper: that a search found nothing is no fault of any one.
func transparencyGaps(papers []Summary) []finding {
	searched, missing := map[string]int{}, map[string]int{}
	for _, paper := range papers {
		for topic, found := range paper.Results.Transparency {
			searched[topic] += oneIf(found != schemas.FindingNotApplicable)
			missing[topic] += oneIf(found == schemas.FindingNotFound)
		}
	}
	var gaps []string
	for _, topic := range commonestFirst(missing) {
		if missing[topic] > 1 && 2*missing[topic] > searched[topic] {
			gaps = append(gaps, fmt.Sprintf("on %s in %d of %d papers", shorten(words(topic), maxSectionLength), missing[topic], searched[topic]))
		}
	}
	if len(gaps) == 0 {
		return nil
	}
	return []finding{{
		Kind: label(schemas.CorpusGap), Title: "Statements that were seldom found",
		Description: plainHTML("A search found no statement " + strings.Join(firstFew(gaps, maxBars), "; none ") + "."),
	}}
}
