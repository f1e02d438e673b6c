package checks

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/stats"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/analysis"
	"paperaudit/pipeline/paper/printed"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

// wald is an interval on the scale of its test.
type wald struct {
	scale               notation.Scale
	estimate, low, high notation.Number
	level               analysis.Level
}

func (w wald) onScale(value float64) float64 {
	if w.scale == notation.Ratio {
		return math.Log(max(value, math.SmallestNonzeroFloat64))
	}
	return value
}

func (w wald) isPossible() bool {
	return w.low.Value < w.high.Value && (w.scale != notation.Ratio || w.low.Value >= 0 && w.estimate.Value > 0)
}

func (w wald) tails() float64    { return 1 - w.level.Percent/100 }
func (w wald) critical() float64 { return stats.NormalCritical(w.tails()) }

// halfWidth is every one that the rounding of the bounds allows.
func (w wald) halfWidth() stats.Range {
	return w.high.Range().Map(w.onScale).Minus(w.low.Range().Map(w.onScale)).Times(0.5)
}

// arm is the one towards no effect, which decides significance in an uneven interval.
func (w wald) arm() stats.Range {
	estimate := w.estimate.Range().Map(w.onScale)
	if w.onScale(w.estimate.Value) < 0 {
		return w.high.Range().Map(w.onScale).Minus(estimate)
	}
	return estimate.Minus(w.low.Range().Map(w.onScale))
}

func (w wald) isUneven() bool { return !w.arm().Overlaps(w.halfWidth()) }

func (w wald) standardError() float64 {
	return (w.onScale(w.high.Value) - w.onScale(w.low.Value)) / 2 / w.critical()
}

// p is that of a Wald test with the interval's standard error.
func (w wald) p() recomputedP {
	estimate := w.estimate.Range().Map(w.onScale)
	under := func(halfWidth stats.Range, df float64) stats.Range {
		return estimate.Abs().Over(halfWidth).Times(stats.StudentCritical(w.tails(), df)).Map(func(t float64) float64 { return stats.StudentP(t, df) })
	}
	p := recomputedP{stats.NormalP(w.onScale(w.estimate.Value) / w.standardError()), under(w.halfWidth(), math.Inf(1)), nil}
	if w.isUneven() {
		p.others = append(p.others, tolerance{"an uneven interval, by its arm towards no effect", under(w.arm().Abs(), math.Inf(1))})
	}
	if w.scale == notation.Difference {
		p.others = append(p.others, tolerance{"a t with 10 degrees of freedom", under(w.halfWidth(), usualDF)})
	}
	return p
}

func (w wald) show(f *finding) {
	of, se := "%s", w.standardError()
	f.Assumption = "The interval is symmetric about its estimate, and the p is of a two-tailed test of no difference."
	if f.step("scale", "%s", map[notation.Scale]string{notation.Ratio: "logarithm of the ratio", notation.Difference: "difference"}[w.scale]); w.scale == notation.Ratio {
		of, f.Assumption = "ln %s", "The interval is symmetric on the log scale, and the p is of a two-tailed test of a ratio of 1."
	}
	f.step("level", "%g%%, for which z is %s", w.level.Percent, show(w.critical()))
	f.step("standard error", "("+of+" − "+of+") / (2 × %s) = %s", w.high, strings.Replace(w.low.String(), "−", "(−", 1)+strings.Repeat(")", lists.OneIf(w.low.Value < 0)),
		show(w.critical()), show(se))
	f.step("z", of+" / %s = %s", w.estimate, show(se), show(w.onScale(w.estimate.Value)/se))
	if w.level.In != nil {
		f.cite(schemas.PlaceMethod, w.level.In.Sentence)
	}
}

// walds lists the readings of an interval as a test: at each level that it may have, and on each scale.
func walds(v notation.Interval, low, high notation.Number, context analysis.Context) (all []wald) {
	const usualLevel = 95
	levels, scales := []analysis.Level{{Percent: v.Level}}, []notation.Scale{v.Scale}
	if v.Level == 0 {
		levels = append(context.Levels(), analysis.Level{Percent: usualLevel})
	}
	if v.Scale == notation.UnknownScale {
		scales = []notation.Scale{notation.Difference, notation.Ratio}
	}
	for _, level := range levels {
		for _, scale := range scales {
			all = append(all, wald{scale, v.Estimate, low, high, level})
		}
	}
	return study.Filter(all, wald.isPossible)
}

func (f *finding) compareIntervalP(v notation.Interval, low, high notation.Number, context analysis.Context) {
	p, readings := *v.P, walds(v, low, high, context)
	fitting := slices.IndexFunc(readings, func(w wald) bool { return p.Allows().Overlaps(w.p().allowed()) })
	if readings == nil || p.Relation == notation.Unknown || v.Scale == notation.UnknownScale && fitting < 0 {
		f.Result += " The p-value was not compared, since it is not clear what it tests."
		return
	}
	w := readings[max(fitting, 0)]
	implied := w.p()
	if stated := context.Find(analysis.OneTailed); stated != nil && fitting < 0 && (gap{p, implied.times(0.5).allowed()}).near() {
		implied.others = append(implied.others, tolerance{"the one-tailed test that the paper states", implied.times(0.5).allowed()})
		f.cite(schemas.PlaceMethod, stated.Sentence)
	}
	g := gap{p, implied.allowed()}
	f.input("p", p.Number.Text)
	w.show(f)
	f.decide(g.near(), "%s The interval implies p = %s. The paper prints %s.", f.Result, implied, p)
	f.showWorking(p, implied)
	if f.Sanity = false; !g.fits() {
		f.step("allowing for a related test", "%s", relatedTest)
	}
	switch {
	case g.fits():
	case g.near():
		f.Result += " That is as close as a p from a related test would be."
	default:
		f.weighIntervalP(v, w, g, context)
	}
}

// intervalCauses are the methods under which an interval and its p need not agree.
var intervalCauses = []cause{
	{analysis.UnusualInterval | analysis.ResampledP, "exact, bootstrap, profile and credible intervals need not agree with a p", always, isModerate},
	{analysis.ExactTest, "the p of an exact test need not agree with an interval", gap.reordered, nil},
	{analysis.Transformed, "the test may be on transformed values, and the interval on the original ones", gap.reordered, nil},
	{analysis.RankTest, "the p of a rank test need not agree with an interval", gap.reordered, nil},
	{analysis.Multiplicity, "the interval may be corrected for multiple comparisons", always, nil},
	anotherNull,
	corrections,
}

func isModerate(g gap) bool { return g.reordered() && !g.crosses() }

func (f *finding) weighIntervalP(v notation.Interval, w wald, g gap, context analysis.Context) {
	const (
		smallestPrinted = 0.001
		// fewEvents is the ratio of an interval's bounds from which a Wald test loses much of its power.
		fewEvents = 6
	)
	if f.gross, f.OppositeSides = g.gross(), g.crosses(); f.OppositeSides {
		f.Result += " The two fall on opposite sides of 0.05."
	}
	f.weigh(g, context, intervalCauses...)
	if w.scale == notation.Difference {
		f.weigh(g, context, cause{analysis.RankTest | analysis.Transformed, "the test may be of ranks or of transformed values", nil, isModerate})
	}
	f.question(v.Doubt)
	if v.Qualifier != "" {
		f.question("the p of “" + v.Qualifier + "” may not be of a test against 1")
	}
	other := w
	if other.scale = notation.Ratio + notation.Difference - w.scale; other.isPossible() && g.printed.Relation == notation.Equal && (gap{g.printed, other.p().rounding}).fits() {
		f.explain("it fits once a ratio is read as a difference, or the reverse")
	}
	switch {
	case g.larger() && g.printed.Number.Value <= smallestPrinted:
		f.explain("very small p-values are often printed as a round limit")
	case g.smaller() && !g.crosses() && w.scale == notation.Ratio && w.high.Value > fewEvents*w.low.Value:
		f.explain("with so wide an interval, a χ² or a likelihood-ratio test gives a smaller p")
	case g.smaller() && g.recomputed.High < smallestPrinted:
		f.explain("between p-values this small, related tests differ widely")
	case g.larger() && w.scale == notation.Difference && !g.crosses() && g.printed.Significant():
		f.question("the interval and the p may rest on very few degrees of freedom")
	case !g.crosses() && !g.wide() && !w.isUneven() && f.Location.Row == "":
		// In a table, the other rows show whether they come from one.
		f.question("the interval and the p may come from different tests")
	}
}

// weighNeighbours asks whether the p after a sentence's interval tests something else that the sentence prints.
func (f *finding) weighNeighbours(in *printed.Passage, i int) {
	v := in.Intervals[i]
	if !f.isOpen() || f.Recomputed == nil {
		return
	}
	w := wald{v.Scale, v.Estimate, v.Bounds[0][0], v.Bounds[0][1], analysis.Level{Percent: cmp.Or(v.Level, 95)}}
	f.explainByAnotherNull(in, w.estimate.Range().Map(w.onScale), w.halfWidth().Times(1/w.critical()), w.scale, *v.P)
	f.questionQualifier(in, v.Span)
	f.questionByWords(in, *v.P)
	if i == 0 || in.Intervals[i-1].P != nil {
		return
	}
	const reason = "the p may be of the comparison with the estimate before it"
	other := w
	other.estimate, other.low, other.high = in.Intervals[i-1].Estimate, in.Intervals[i-1].Bounds[0][0], in.Intervals[i-1].Bounds[0][1]
	z := (w.onScale(w.estimate.Value) - w.onScale(other.estimate.Value)) / math.Hypot(w.standardError(), other.standardError())
	if (gap{*v.P, stats.Exactly(stats.NormalP(z))}).near() {
		f.explain(reason)
	}
	f.question(reason)
}

// questionByWords questions a p whose sentence says that it tests something else than whether the estimate is nothing.
func (f *finding) questionByWords(in *printed.Passage, p notation.P) {
	if f.isOpen() && f.Recomputed != nil && in.TestsSomethingElse(p.Number.Value < *f.Recomputed) {
		f.question("the wording suggests that the p tests something else, such as a margin, a trend or the agreement of studies")
	}
}
