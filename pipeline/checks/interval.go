package checks

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/stats"
	"paperaudit/internal/lang/words"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/analysis"
	"paperaudit/schemas"
)

var intervalCheck = check{
	id:    "interval",
	title: "An estimate against its confidence interval and p-value",
	doc: "The estimate must lie between the bounds, in whichever order they are printed. That alone is a sanity test. " +
		"For a ratio or a difference, the interval's width gives a standard error and so a p-value, on the log scale for a ratio. " +
		"The level is the printed one, else the one in the methods, else 95%. Since an interval and its p often come from slightly different methods, " +
		"they may be 0.4 plus 15% apart as z-scores. An estimate far from the centre of its interval is a mismatch only where the other intervals of " +
		"its table, " +
		"or of the paper's prose, are symmetric. Exact, bootstrap, profile and credible intervals need not agree with p or be symmetric. " +
		"Several estimates of one paragraph that all lie outside their intervals are one query, since the two are likely to be on different scales.",
	run: checkIntervals,
	meaning: Meaning{
		One: "An interval does not match its estimate or p-value", Several: "intervals do not match their estimates or p-values",
		Question: "How was this interval obtained?", SizesEffect: true, TestsInference: true,
	},
}

func checkIntervals(s *subject) (findings []finding) {
	centres := centreCheck{tolerance: offCentreInProse}
	for _, passage := range s.Passages {
		for i, v := range passage.Intervals {
			found, context := inPassage(passage, v.Span), s.Context(passage)
			found.compareInterval(v, context)
			found.weighNeighbours(passage, i)
			if v.Scale != notation.UnknownScale && !context.Own.Has(uneven|analysis.ExactTest) {
				centres.add(len(findings), v, words.Tail(passage.Normal.Plain[:v.Span.End], 100))
			}
			findings = append(findings, found)
		}
	}
	questionIfAllOutside(findings)
	for _, t := range s.Sheets {
		found, centred := checkTableIntervals(s, t)
		findings, centres.centred = append(findings, found...), centres.centred+centred
	}
	if !s.Analysis.Has(analysis.UnusualInterval) {
		centres.flag(findings, "the paper's other intervals")
	}
	return findings
}

// uneven are the methods whose intervals need not be symmetric.
const uneven = analysis.UnusualInterval | analysis.ResampledP | analysis.Transformed

// questionIfAllOutside questions the estimates that miss their intervals, in each paragraph where several do.
func questionIfAllOutside(findings []finding) {
	isOutside := func(f *finding) bool { return f.isOpen() && f.Recomputed == nil }
	all := make([]*finding, len(findings))
	for i := range findings {
		all[i] = &findings[i]
	}
	for _, paragraph := range lists.Groups(all, func(f *finding) *schemas.Block { return f.in.Block }) {
		outside := lists.Filter(paragraph, isOutside)
		if len(outside) > 2 || len(outside) == 2 && len(paragraph) == 2 {
			for _, f := range outside {
				f.question("several intervals here miss their estimates, and may be given on another scale")
			}
		}
	}
}

// compareInterval takes the first reading of the bounds that is consistent, or else the likeliest.
func (f *finding) compareInterval(v notation.Interval, context analysis.Context) {
	isReversed := func(b [2]notation.Number) int { return lists.OneIf(b[0].Value > b[1].Value) }
	readings := slices.SortedStableFunc(slices.Values(v.Bounds), func(a, b [2]notation.Number) int { return isReversed(a) - isReversed(b) })
	firstThatFits(f, readings, func(f *finding, bounds [2]notation.Number) { f.compareBounds(v, bounds[0], bounds[1], context) })
}

func (f *finding) compareBounds(v notation.Interval, low, high notation.Number, context analysis.Context) {
	f.input("estimate", v.Estimate.String())
	f.input("interval", low.String()+" to "+high.String())
	f.Assumption = "The interval belongs to this estimate, and is on its scale."
	between, reversed := low.Range().Union(high.Range()), low.Value > high.Value
	if !between.Overlaps(v.Estimate.Range()) {
		f.decide(false, "The estimate, %s, lies outside its interval, %s to %s.", v.Estimate, low, high)
		f.weighOutside(v, low, high, context)
		return
	}
	f.decide(true, "%s lies within %s to %s.", v.Estimate, low, high)
	if f.Sanity = true; reversed {
		f.Result += " The bounds are printed from high to low."
		if minusSetAsTwo(v.Estimate, low, high) {
			f.cannotCheck("the first digit may be a minus sign that was set as a 2")
		} else if !between.Middle().Overlaps(v.Estimate.Range()) && !between.Map(math.Log).Middle().Overlaps(v.Estimate.Range().Map(math.Log)) {
			// The estimate is left out, since it may be one arm's value that lies between them by chance.
			f.decide(false, "The bounds, %s and %s, are printed from high to low.", low, high)
			f.gross = high.Value < 0 && low.Value > 0
			f.question("they may be meant so, though a lost minus sign would look the same")
		}
		low, high = high, low
	}
	if v.P != nil && f.Status == schemas.Consistent {
		f.compareIntervalP(v, low, high, context)
	}
}

// weighOutside judges an estimate that lies outside its interval.
func (f *finding) weighOutside(v notation.Interval, low, high notation.Number, context analysis.Context) {
	f.gross = v.Doubt != notation.MediansDoubt
	f.explain(otherScale(v, low.Range().Union(high.Range())))
	if minusSetAsTwo(v.Estimate, low, high) {
		f.explain("the first digit may be a minus sign that was set as a 2")
	}
	if stated := context.Own.Find(analysis.ResampledP); stated != nil {
		f.explain("a bootstrap interval can leave out its estimate", stated.Sentence)
	}
	if v.Standardised {
		const reason = "the interval may be that of the effect in its own units, and not of the standardised one"
		if sameSign := (low.Value+high.Value)*v.Estimate.Value > 0; sameSign {
			f.explain(reason)
		}
		f.question(reason)
	}
	f.question(v.Doubt)
}

// minusSetAsTwo reports whether an interval holds its estimate once its leading 2 is read as a minus, which some journals' fonts store in that place.
func minusSetAsTwo(estimate, low, high notation.Number) bool {
	negative := func(n notation.Number) (stats.Range, bool) {
		rest, found := strings.CutPrefix(strings.TrimSpace(n.Text), "2")
		size, err := strconv.ParseFloat(rest, 64)
		return stats.Exactly(-size), found && err == nil
	}
	bound, found := negative(low)
	between := bound.Union(high.Range())
	other, either := negative(estimate)
	return found && low.Value > high.Value && (between.Overlaps(estimate.Range()) || either && between.Overlaps(other))
}

// otherScale says how the estimate would be near the middle of the interval, if it is printed in another form.
func otherScale(v notation.Interval, between stats.Range) string {
	estimate := v.Estimate.Range()
	switch {
	case v.Scale == notation.Ratio:
		if v.Estimate.Value > 0 && between.Low < 0 && between.Middle().Contains(math.Log(v.Estimate.Value)) {
			return "the interval seems to be for the logarithm of the ratio"
		}
	case between.Middle().Overlaps(estimate.Times(-1)) && v.Estimate.Value > 0 && (v.Scale == notation.UnknownScale || v.SignInWords):
		return "the estimate or its interval may be given without a sign, or for the opposite comparison"
	case between.Middle().Overlaps(estimate.Times(100)) || between.Low > 0 && between.Middle().Overlaps(estimate.Times(0.01)):
		return "one of the two may be a percentage and the other a proportion"
	case between.Low > 0 && between.Map(math.Log).Middle().Overlaps(estimate):
		return "the interval seems to be for the exponentiated coefficient"
	}
	return ""
}
