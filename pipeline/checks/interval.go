package checks

import (
	"math"
	"strconv"
	"strings"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/stats"
	"paperaudit/internal/lang/words"
	"paperaudit/schemas"
)

var intervalDoc = schemas.CheckDoc{
	ID:    "interval",
	Title: "An estimate against its confidence interval and p-value",
	Doc: "The bounds must be in order, and the estimate between them. For a ratio or a difference, the interval's width at its stated level " +
		"(95% if none is stated) gives a standard error and so a p-value, on the log scale for a ratio. Since an interval and its p often come from " +
		"slightly different methods, only a p far from that one counts as a mismatch: more than 0.4 plus 15% away, as a z-score. " +
		"An estimate far from the centre of its interval is a mismatch only where the other intervals of its table, or of the paper's prose, are symmetric. " +
		"Exact, bootstrap, profile, credible and multiplicity-adjusted intervals need not agree with p or be symmetric, and are never flagged for it. " +
		"Nor are bounds that come right once a leading 2 is read as a minus, which some fonts store in its place.",
}

func checkIntervals(s *subject) (findings []finding) {
	centres := centreCheck{tolerance: offCentreInProse}
	for _, sentence := range s.sentences {
		for _, interval := range sentence.intervals {
			found, context := sentence.finding(interval.Span), s.readings(sentence.context())
			found.compareInterval(interval, context)
			if interval.Scale != notation.UnknownScale && !context.local.has(unusualInterval|resampling|exactTest|transformed) {
				centres.add(len(findings), interval, words.Tail(sentence.normal.Plain[:interval.Span.End], 100))
			}
			findings = append(findings, found)
		}
	}
	for _, t := range s.tables {
		found, centred := checkTableIntervals(s, t)
		findings, centres.centred = append(findings, found...), centres.centred+centred
	}
	if !s.stated.has(unusualInterval | resampling) {
		centres.flag(findings, "the paper's other intervals")
	}
	return findings
}

// compareInterval takes the first reading of the bounds that is consistent, or else the likeliest.
func (f *finding) compareInterval(v notation.Interval, context readings) {
	var likeliest finding
	for i, bounds := range v.Bounds {
		attempt := *f
		attempt.Inputs = append([]schemas.KeyValue(nil), f.Inputs...)
		attempt.compareBounds(v, bounds[0], bounds[1], context)
		if i == 0 || attempt.Status == schemas.Consistent {
			likeliest = attempt
		}
		if attempt.Status == schemas.Consistent {
			break
		}
	}
	*f = likeliest
}

func (f *finding) compareBounds(v notation.Interval, low, high notation.Number, context readings) {
	f.input("estimate", v.Estimate.String())
	f.input("interval", low.String()+" to "+high.String())
	f.Assumption = "The interval belongs to this estimate, and is on its scale."
	between := low.Range().Union(high.Range())
	switch {
	case low.Range().Low > high.Range().High:
		f.decide(false, "The lower bound, %s, is above the upper bound, %s.", low, high)
		if low.Value < 0 && between.Overlaps(v.Estimate.Range().Union(v.Estimate.Negated().Range())) {
			f.excuse("negative bounds are often given in order of size")
		}
		if minusSetAsTwo(v.Estimate, low, high) {
			f.excuse("the first digit may be a minus sign that was set as a 2")
		}
	case !between.Overlaps(v.Estimate.Range()):
		f.decide(false, "The estimate, %s, lies outside its interval, %s to %s.", v.Estimate, low, high)
		f.excuse(v.Doubt)
		f.excuse(otherScale(v, between))
		if context.local.has(resampling) {
			f.excuse("a bootstrap interval can leave out its estimate")
		}
	default:
		f.decide(true, "%s lies within %s to %s.", v.Estimate, low, high)
		if v.P != nil {
			f.compareIntervalP(v, low, high, context)
		}
	}
}

// minusSetAsTwo reports whether an interval holds its estimate once its leading 2 is read as a minus, which some journals' fonts store in that place.
func minusSetAsTwo(estimate, low, high notation.Number) bool {
	negative := func(n notation.Number) (stats.Range, bool) {
		rest, found := strings.CutPrefix(n.Text, "2")
		size, err := strconv.ParseFloat(rest, 64)
		return stats.Exactly(-size), found && err == nil
	}
	bound, found := negative(low)
	between := bound.Union(high.Range())
	other, either := negative(estimate)
	return found && (between.Overlaps(estimate.Range()) || either && between.Overlaps(other))
}

// otherScale says how the estimate would be near the middle of the interval, if it is printed in another form.
func otherScale(v notation.Interval, between stats.Range) string {
	estimate := v.Estimate.Range()
	switch {
	case v.Scale == notation.Ratio:
		if v.Estimate.Value > 0 && between.Low < 0 && between.Middle().Contains(math.Log(v.Estimate.Value)) {
			return "the interval seems to be for the logarithm of the ratio"
		}
	case between.Middle().Overlaps(estimate.Times(-1)) && (v.Estimate.Value > 0 || v.Scale == notation.UnknownScale):
		return "the estimate or its interval may be given without a sign, or for the opposite comparison"
	case between.Middle().Overlaps(estimate.Times(100)) || between.Low > 0 && between.Middle().Overlaps(estimate.Times(0.01)):
		return "one of the two may be a percentage and the other a proportion"
	case between.Low > 0 && between.Map(math.Log).Middle().Overlaps(estimate):
		return "the interval seems to be for the exponentiated coefficient"
	}
	return ""
}
