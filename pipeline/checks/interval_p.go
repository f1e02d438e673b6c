package checks

import (
	"cmp"
	"math"
	"slices"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/stats"
	"paperaudit/pipeline/paper/analysis"
	"paperaudit/pipeline/paper/printed"
	"paperaudit/schemas"
)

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
	if other.scale = notation.Ratio + notation.Difference - w.scale; other.isPossible() && g.printed.Relation == notation.Equal &&
		(gap{g.printed, other.p().rounding}).fits() {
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
