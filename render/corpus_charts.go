package render

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"paperaudit/schemas"
)

// maxBars bounds a chart whose labels come from the records.
const maxBars = 8

// cohort is the papers that one kind of analyst judged. Rules and readers use
// the scales differently, so their figures are never averaged together.
type cohort struct {
	Heading, Papers string
	Verdicts        []bar
	Measures        []measure
}

type chart struct {
	Heading, Note string
	Bars          []bar
}

type bar struct {
	Label, Figure, Aside string
	Segments             []segment
}

// segment is a stretch of a bar, in percent of its length.
type segment struct {
	Start, Length string
	Tone          tone
}

func segmentOf(start, length, whole int, colour tone) segment {
	percent := func(n int) string { return fmt.Sprintf("%.1f%%", 100*float64(n)/float64(max(whole, 1))) }
	return segment{percent(start), percent(length), colour}
}

func countBar(name badge, n, whole int) bar {
	return bar{Label: name.Label, Figure: strconv.Itoa(n), Segments: []segment{segmentOf(0, n, whole, name.Tone)}}
}

func cohortsOf(all []*auditResults) []cohort {
	var byRules, byReaders []*auditResults
	for _, results := range all {
		if results.Analyst.Kind == schemas.AnalystBuiltin {
			byRules = append(byRules, results)
		} else {
			byReaders = append(byReaders, results)
		}
	}
	var cohorts []cohort
	if len(byReaders) > 0 {
		cohorts = append(cohorts, cohortOf("Judged by a model or a person", byReaders))
	}
	if len(byRules) > 0 {
		cohorts = append(cohorts, cohortOf("Judged by rules", byRules))
	}
	return cohorts
}

func cohortOf(heading string, papers []*auditResults) cohort {
	c := cohort{Heading: heading, Papers: count(len(papers), "paper")}
	counts := map[schemas.Verdict]int{}
	for _, results := range papers {
		counts[results.Verdict]++
	}
	for _, verdict := range schemas.Verdicts() {
		c.Verdicts = append(c.Verdicts, countBar(verdicts.badge(verdict), counts[verdict], len(papers)))
	}
	average := func(name string, decimals int, scale string, of func(*auditResults) schemas.Mean) measure {
		mean := meanOfMeans(mapSlice(papers, of))
		basis := "no paper has one"
		if mean.Known() {
			basis = "mean of " + count(mean.Counted, "paper")
		}
		return measureOf(name, mean, decimals, scale, basis)
	}
	c.Measures = []measure{
		average("Core index", 0, "100", func(r *auditResults) schemas.Mean { return r.Core }),
		average("Support index", 0, "100", func(r *auditResults) schemas.Mean { return r.Support }),
		average("Rubric score", 1, "5", func(r *auditResults) schemas.Mean { return r.Rubric }),
	}
	return c
}

// meanOfMeans gives each paper that has a figure the same weight.
func meanOfMeans(means []schemas.Mean) schemas.Mean {
	overall := schemas.Mean{Total: len(means)}
	for _, mean := range means {
		if mean.Known() {
			overall.Value += mean.Value
			overall.Counted++
		}
	}
	overall.Value /= float64(max(overall.Counted, 1))
	return overall
}

// chartsOf counts what was found. A chart with nothing to count is left out.
func chartsOf(all []*auditResults) []chart {
	issues, categories, checks := map[schemas.Severity]int{}, map[string]int{}, map[schemas.CheckStatus]int{}
	for _, results := range all {
		addCounts(issues, results.Issues)
		addCounts(categories, results.Categories)
		addCounts(checks, results.Checks)
	}
	return slices.DeleteFunc([]chart{
		{Heading: "Issues by severity", Bars: scaleBars(schemas.Severities(), issues, severities)},
		{Heading: "Issues by category", Bars: categoryBars(categories)},
		{Heading: "Checks", Bars: scaleBars(checkOrder, checks, checkStatuses)},
		{
			Heading: "Transparency", Bars: transparencyBars(all),
			Note: "Papers in which a statement was found, of those searched. Amber marks a statement that falls short, such as data on request or no blinding.",
		},
	}, func(c chart) bool { return len(c.Bars) == 0 })
}

func addCounts[K comparable](total, more map[K]int) {
	for key, n := range more {
		total[key] += n
	}
}

func scaleBars[S ~string](scale []S, counts map[S]int, colours palette[S]) []bar {
	total := sum(counts)
	if total == 0 {
		return nil
	}
	return mapSlice(scale, func(value S) bar { return countBar(colours.badge(value), counts[value], total) })
}

func categoryBars(counts map[string]int) []bar {
	names, total := commonestFirst(counts), sum(counts)
	shown, rest := names[:min(len(names), maxBars)], total
	var bars []bar
	for _, name := range shown {
		bars = append(bars, countBar(badge{shorten(label(name), maxSectionLength), toneNeutral}, counts[name], total))
		rest -= counts[name]
	}
	if rest > 0 {
		bars = append(bars, countBar(badge{"All others", toneNeutral}, rest, total))
	}
	return bars
}

func transparencyBars(all []*auditResults) []bar {
	searched, stated, restricted := map[string]int{}, map[string]int{}, map[string]int{}
	for _, results := range all {
		for topic, finding := range results.Transparency {
			if finding != schemas.FindingNotApplicable {
				searched[topic]++
				stated[topic] += oneIf(finding == schemas.FindingStated)
				restricted[topic] += oneIf(finding == schemas.FindingRestricted)
			}
		}
	}
	topics := commonestFirst(searched)
	return mapSlice(topics[:min(len(topics), maxBars)], func(topic string) bar {
		figure := fmt.Sprintf("%d of %d", stated[topic]+restricted[topic], searched[topic])
		name, aside := shorten(label(topic), maxSectionLength), ""
		if restricted[topic] > 0 {
			aside = fmt.Sprintf("%d restricted", restricted[topic])
		}
		return bar{Label: name, Figure: figure, Aside: aside, Segments: []segment{
			segmentOf(0, stated[topic], searched[topic], findings[schemas.FindingStated]),
			segmentOf(stated[topic], restricted[topic], searched[topic], findings[schemas.FindingRestricted]),
		}}
	})
}

func commonestFirst(counts map[string]int) []string {
	return slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(a, b))
	})
}
