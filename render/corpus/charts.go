package corpus

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/render/view"
	"paperaudit/schemas"
)

// maxBars bounds a chart whose labels come from the records.
const maxBars = 8

// cohort is the papers that one kind of analyst judged. Rules and readers use
// the scales differently, so their figures are never averaged together.
type cohort struct {
	Heading, Papers string
	Verdicts        []view.Bar
	Measures        []view.Measure
}

type chart struct {
	Heading, Note string
	Bars          []view.Bar
}

func cohortsOf(all []*view.Results) (cohorts []cohort) {
	byRules := map[bool][]*view.Results{}
	for _, results := range all {
		ruleBased := results.Analyst.Kind == schemas.AnalystBuiltin
		byRules[ruleBased] = append(byRules[ruleBased], results)
	}
	if papers := byRules[false]; len(papers) > 0 {
		cohorts = append(cohorts, cohortOf("Judged by a model or a person", papers))
	}
	if papers := byRules[true]; len(papers) > 0 {
		cohorts = append(cohorts, cohortOf("Judged by rules", papers))
	}
	return cohorts
}

func cohortOf(heading string, papers []*view.Results) cohort {
	c := cohort{Heading: heading, Papers: wording.Count(len(papers), "paper")}
	counts := map[schemas.Verdict]int{}
	for _, results := range papers {
		counts[results.Verdict]++
	}
	for _, verdict := range schemas.Verdicts() {
		c.Verdicts = append(c.Verdicts, view.CountBar(view.Verdicts.Badge(verdict), counts[verdict], len(papers)))
	}
	core := meanOfMeans(papers, func(r *view.Results) schemas.Mean { return r.Core })
	support := meanOfMeans(papers, func(r *view.Results) schemas.Mean { return r.Support })
	rubric := meanOfMeans(papers, func(r *view.Results) schemas.Mean { return r.Rubric })
	c.Measures = view.Measures(core, support, rubric)
	for i, mean := range []schemas.Mean{core, support, rubric} {
		if c.Measures[i].Basis = "no paper has one"; mean.Known() {
			c.Measures[i].Basis = "mean of " + wording.Count(mean.Counted, "paper")
		}
	}
	return c
}

// meanOfMeans gives each paper that has a figure the same weight.
func meanOfMeans(papers []*view.Results, of func(*view.Results) schemas.Mean) schemas.Mean {
	overall := schemas.Mean{Total: len(papers)}
	for _, mean := range lists.Map(papers, of) {
		if mean.Known() {
			overall.Value += mean.Value
			overall.Counted++
		}
	}
	overall.Value /= float64(max(overall.Counted, 1))
	return overall
}

// chartsOf counts what was found. A chart with nothing to count is left out.
func chartsOf(all []*view.Results) []chart {
	issues, categories, checks := map[schemas.Severity]int{}, map[string]int{}, schemas.CheckCounts{}
	for _, results := range all {
		addCounts(issues, results.Issues)
		addCounts(categories, results.Categories)
		checks.Add(results.Checks)
	}
	return slices.DeleteFunc([]chart{
		{Heading: "Issues by severity", Bars: scaleBars(schemas.Severities(), issues, view.Severities.Badge)},
		{Heading: "Issues by category", Bars: categoryBars(categories)},
		{Heading: "Checks", Bars: scaleBars(schemas.CheckOutcomes(), checks, view.OutcomeBadge)},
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

func scaleBars[S ~string](scale []S, counts map[S]int, badge func(S) view.Badge) []view.Bar {
	total := lists.Sum(counts)
	if total == 0 {
		return nil
	}
	return lists.Map(scale, func(value S) view.Bar { return view.CountBar(badge(value), counts[value], total) })
}

func categoryBars(counts map[string]int) []view.Bar {
	names, total := commonestFirst(counts), lists.Sum(counts)
	shown, rest := lists.First(names, maxBars), total
	var bars []view.Bar
	for _, name := range shown {
		bars = append(bars, view.CountBar(view.Neutral.Badge(wording.Shorten(view.Label(name), view.SectionLength)), counts[name], total))
		rest -= counts[name]
	}
	if rest > 0 {
		bars = append(bars, view.CountBar(view.Neutral.Badge("All others"), rest, total))
	}
	return bars
}

func transparencyBars(all []*view.Results) []view.Bar {
	searched, stated, restricted := map[string]int{}, map[string]int{}, map[string]int{}
	for _, results := range all {
		for topic, finding := range results.Transparency {
			if finding != schemas.FindingNotApplicable {
				searched[topic]++
				stated[topic] += lists.OneIf(finding == schemas.FindingStated)
				restricted[topic] += lists.OneIf(finding == schemas.FindingRestricted)
			}
		}
	}
	return lists.Map(lists.First(commonestFirst(searched), maxBars), func(topic string) view.Bar {
		figure := fmt.Sprintf("%d of %d", stated[topic]+restricted[topic], searched[topic])
		name, aside := wording.Shorten(view.Label(topic), view.SectionLength), ""
		if restricted[topic] > 0 {
			aside = fmt.Sprintf("%d restricted", restricted[topic])
		}
		return view.Bar{Label: name, Figure: figure, Aside: aside, Segments: []view.Segment{
			view.SegmentOf(0, stated[topic], searched[topic], view.Signals[schemas.FindingStated]),
			view.SegmentOf(stated[topic], restricted[topic], searched[topic], view.Signals[schemas.FindingRestricted]),
		}}
	})
}

func commonestFirst(counts map[string]int) []string {
	return slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(a, b))
	})
}
