package corpus

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/render/view"
	"paperaudit/schemas"
)

// maxCitedPapers is how many papers a computed finding names.
const maxCitedPapers = 5

// computedSynthesis stands in where no analyst has written one. It only counts,
// and is nil when nothing is true of more than one paper.
func computedSynthesis(c *Corpus) *synthesis {
	findings := slices.Concat(c.Evidence.Findings, transparencyGaps(c.audited))
	for i := range findings {
		f := &findings[i]
		f.ID, f.More, f.Papers = "F"+strconv.Itoa(i+1), max(0, len(f.Papers)-maxCitedPapers), lists.First(f.Papers, maxCitedPapers)
	}
	if len(findings) == 0 {
		return nil
	}
	return &synthesis{Analyst: "Computed by counting over the audits. No analyst has compared these papers.", Findings: findings}
}

// transparencyGaps names no paper: that a search found nothing is no fault of any one.
func transparencyGaps(papers []*listedPaper) []view.Finding {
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
