package checks

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/stats"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/pooled"
	"paperaudit/schemas"
)

var poolCheck = check{
	id:    "pooled_estimate",
	title: "A pooled estimate against its studies",
	doc: "The studies of a table, or of a forest plot's text, are pooled again from their intervals: by a fixed effect, by DerSimonian and Laird's " +
		"method, by REML, and by Mantel and Haenszel's where there are counts. Any of them may fit. An estimate far from all of them, or an interval " +
		"much narrower than the fixed effect's, is a query. A table's pooled estimate that lies beyond every one of its studies is an error.",
	run: checkPools,
	meaning: Meaning{
		One: "A pooled estimate does not follow from its studies", Several: "pooled estimates do not follow from their studies",
		Question: "How was this pooled estimate obtained?", SizesEffect: true, TestsInference: true,
	},
}

func checkPools(s *subject) (findings []finding) {
	var distant []finding
	for _, pool := range pooled.Pools(s.study.Source, s.Statistics) {
		var found finding
		for i, studies := range pool.Readings {
			if attempt := comparePool(pool, studies); i == 0 || attempt.Status == schemas.Consistent || found.isOpen() && !attempt.isOpen() {
				found = attempt
			}
		}
		switch {
		case pool.Distant:
			distant = append(distant, found)
		case found.Status == schemas.Consistent || found.isOpen() && !pool.Incomplete:
			findings = append(findings, found)
		}
	}
	// The prose may pool other outcomes than the table's, unless there is just one of each.
	isOnly := len(lists.Groups(distant, func(f finding) string { return f.Inputs[len(f.Inputs)-1].Value + f.Working[0].Value })) == 1
	return append(findings, lists.Filter(distant, func(f finding) bool { return f.Status == schemas.Consistent || f.isOpen() && isOnly })...)
}

// pooling is one way to pool some studies. Its result is on a scale from which back returns to the printed one.
type pooling struct {
	name string
	stats.Effect
	back func(float64) float64
}

func (p pooling) bounds() stats.Range {
	reach := z95 * p.SE()
	return stats.Range{Low: p.Value - reach, High: p.Value + reach}.Map(p.back)
}

func (p pooling) show(like notation.Number) string {
	digits := max(2, like.Decimals())
	return notation.Format(p.back(p.Value), digits) + " (" + notation.Format(p.bounds().Low, digits) + " to " + notation.Format(p.bounds().High, digits) + ")"
}

func poolings(studies []pooled.Line) (all []pooling) {
	same := func(value float64) float64 { return value }
	onScale := func(to, back func(float64) float64) []pooling {
		effects := lists.Map(studies, func(l pooled.Line) stats.Effect {
			return stats.Effect{Value: to(l.Value.Value), Variance: math.Pow((to(l.High.Value)-to(l.Low.Value))/2/z95, 2)}
		})
		return []pooling{
			{"a fixed effect", stats.Pool(effects, 0), back},
			{"DerSimonian and Laird's method", stats.Pool(effects, stats.DerSimonianLaird(effects)), back},
			{"REML", stats.Pool(effects, stats.REML(effects)), back},
		}
	}
	// Ratios have intervals that are symmetric in their logarithms. Those of proportions lie in between, and are pooled on either scale.
	var offPlain, offLog float64
	for _, l := range studies {
		offCentre := func(to func(float64) float64) float64 {
			return math.Abs((to(l.Value.Value)-to(l.Low.Value))/(to(l.High.Value)-to(l.Low.Value)) - 0.5)
		}
		offPlain, offLog = offPlain+offCentre(same), offLog+offCentre(func(value float64) float64 { return math.Log(max(value, l.Low.Unit/4)) })
	}
	if !slices.ContainsFunc(studies, func(l pooled.Line) bool { return l.Low.Value < 0 }) {
		all = onScale(func(value float64) float64 { return math.Log(max(value, studies[0].Low.Unit/4)) }, math.Exp)
	}
	if plain := onScale(same, same); all == nil || offPlain < offLog {
		all = append(plain, all...)
	} else if offPlain < 3*offLog {
		all = append(all, plain...)
	}
	if !slices.ContainsFunc(studies, func(l pooled.Line) bool { return l.Counts == nil }) {
		odds, risk := stats.MantelHaenszel(lists.Map(studies, func(l pooled.Line) [4]float64 { return *l.Counts }))
		all = append(all, pooling{"Mantel and Haenszel's odds ratio", odds, math.Exp}, pooling{"Mantel and Haenszel's risk ratio", risk, math.Exp})
	}
	return lists.Filter(all, func(p pooling) bool { return p.Variance > 0 && !math.IsInf(p.bounds().High, 0) && !math.IsNaN(p.Value) })
}

// comparePool leaves the status empty where the result is near enough for a related method, and too far to be called recomputed.
func comparePool(pool pooled.Pool, studies []pooled.Line) finding {
	const fitting, far, narrow, mostCited = 0.06, 0.25, 0.7, 12 // Shares of the interval's width.
	result, ways := pool.Result, poolings(studies)
	found := inSentence(result.In, result.Words)
	if t := result.Sheet; t != nil {
		found = inCells(t, t.Rows[result.Row], result.Column)
	}
	found.input("studies", strconv.Itoa(len(studies)))
	found.input("pooled estimate", result.Value.String())
	found.Assumption = "These are all the studies that were pooled, each with a 95% interval."
	found.step("the studies", "%s", strings.Join(lists.Map(studies, func(l pooled.Line) string { return l.Value.String() }), ", "))
	if ways == nil {
		return found
	}
	for _, p := range lists.First(ways, 3) {
		found.step("by "+p.name, "%s", p.show(result.Value))
	}
	gap := func(p pooling) float64 {
		return max(math.Abs(p.back(p.Value)-result.Value.Value), math.Abs(p.bounds().Low-result.Low.Value)/2, math.Abs(p.bounds().High-result.High.Value)/2)
	}
	best := slices.MinFunc(ways, func(a, b pooling) int { return cmp.Compare(gap(a), gap(b)) })
	width, unit := result.High.Value-result.Low.Value, result.Value.Unit
	estimates := stats.Spanning(lists.Map(ways, func(p pooling) float64 { return p.back(p.Value) })...)
	narrowest := slices.Min(lists.Map(ways, func(p pooling) float64 { return p.bounds().High - p.bounds().Low }))
	slack := far*max(width, best.bounds().High-best.bounds().Low) + unit
	fits := gap(best) <= fitting*width+unit
	if !fits && result.Value.Value > estimates.Low-slack && result.Value.Value < estimates.High+slack && width+2*unit > narrow*narrowest {
		return found
	}
	found.recomputed(best.back(best.Value))
	found.decide(fits, "Pooling the %d studies by %s gives %s; the paper prints %s (%s to %s).", len(studies), best.name, best.show(result.Value),
		result.Value, result.Low, result.High)
	if fits {
		return found
	}
	found.gross = true
	for _, l := range lists.First(studies, mostCited) {
		found.cite(schemas.PlaceInput, l.In)
	}
	span := stats.Spanning(lists.Map(studies, func(l pooled.Line) float64 { return l.Value.Value })...)
	if span.Overlaps(stats.Range{Low: result.Value.Value - slack, High: result.Value.Value + slack}) || result.Sheet == nil || len(pool.Readings) > 1 {
		found.question("other studies or other weights may have gone into it")
	} else {
		found.Result += " That is beyond every one of the studies."
		found.questionByNote(result.Sheet, result.Sheet.Rows[result.Row], result.Column)
	}
	return found
}
