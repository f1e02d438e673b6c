package checks

import (
	"math"
	"strconv"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/stats"
	"paperaudit/schemas"
)

// A p agrees with an interval if their z-scores are within zSlack plus zShare of the smaller.
// That covers a log-rank, likelihood-ratio or χ² test printed beside a Wald interval.
const (
	zSlack = 0.4
	zShare = 0.15
)

func (f *finding) compareIntervalP(v notation.Interval, low, high notation.Number, context readings) {
	p := *v.P
	scales := []notation.Scale{v.Scale}
	if v.Scale == notation.UnknownScale {
		scales = []notation.Scale{notation.Difference, notation.Ratio}
	}
	for _, scale := range scales {
		implied, ok := impliedP(v, low, high, scale)
		if !ok || p.Relation == notation.Unknown {
			continue
		}
		exact, rough := p.Allows().Overlaps(implied.allowed), roughlyAgree(p.Allows(), implied.allowed)
		oneSided := context.paper.has(oneTailed) && roughlyAgree(p.Allows(), implied.times(0.5).allowed)
		if v.Scale == notation.UnknownScale && !exact {
			continue
		}
		f.input("p", p.Number.Text)
		f.recomputed(implied.value)
		f.Assumption = assumedOf(v, scale)
		shown := showPRange(implied.value, implied.allowed, implied.allowingFor)
		f.decide(rough || oneSided, "%s The interval implies p = %s. The paper prints %s.", f.Result, shown, p)
		if f.Status == schemas.Consistent && !exact {
			f.Result += " That is as close as a p from a related test would be."
		}
		if f.Status == schemas.Inconsistent && p.ChangesDecision(implied.allowed) {
			f.Result, f.OppositeSides = f.Result+" The two fall on opposite sides of 0.05.", true
		}
		f.excuse(v.Doubt)
		f.excuse(context.whyIntervalMayDiffer(v, implied.allowed))
		return
	}
	f.Result += " The p-value was not compared, since it is not clear what it tests."
}

func assumedOf(v notation.Interval, scale notation.Scale) string {
	level := "A 95% interval, as no level is stated,"
	if v.Level > 0 {
		level = "A " + strconv.FormatFloat(v.Level, 'f', -1, 64) + "% interval,"
	}
	if scale == notation.Ratio {
		return level + " symmetric on the log scale, and a two-tailed test of a ratio of 1."
	}
	return level + " symmetric about its estimate, and a two-tailed test of no difference."
}

// impliedP is the p-value of a Wald test with the interval's standard error.
func impliedP(v notation.Interval, low, high notation.Number, scale notation.Scale) (recomputedP, bool) {
	onScale := func(value float64) float64 { return value }
	if scale == notation.Ratio {
		onScale = func(value float64) float64 { return math.Log(max(value, math.SmallestNonzeroFloat64)) }
		if low.Value < 0 || v.Estimate.Value <= 0 {
			return recomputedP{}, false
		}
	}
	if low.Value >= high.Value {
		return recomputedP{}, false
	}
	tails := notation.Alpha
	if v.Level > 0 {
		tails = 1 - v.Level/100
	}
	estimate, lower, upper := v.Estimate.Range().Map(onScale), low.Range().Map(onScale), high.Range().Map(onScale)
	// In an uneven interval it is the arm towards the null that decides significance.
	arm := estimate.Minus(lower)
	if onScale(v.Estimate.Value) < 0 {
		arm = upper.Minus(estimate)
	}
	halfWidths := estimate.Abs().Over(upper.Minus(lower).Times(0.5).Union(arm.Abs()))
	under := func(df float64) stats.Range {
		return halfWidths.Times(stats.StudentCritical(tails, df)).Map(func(t float64) float64 { return stats.StudentP(t, df) })
	}
	allowed := under(math.Inf(1))
	if scale == notation.Difference {
		allowed = allowed.Union(under(usualDF))
	}
	z := onScale(v.Estimate.Value) / (onScale(high.Value) - onScale(low.Value)) * 2 * stats.NormalCritical(tails)
	return recomputedP{stats.NormalP(z), allowed, "rounding"}, true
}

// roughlyAgree compares two ranges of p-values as z-scores.
func roughlyAgree(a, b stats.Range) bool {
	if a.Overlaps(b) {
		return true
	}
	if a.Low > b.Low {
		a, b = b, a
	}
	const smallestP = 1e-15 // Below this the inverse of the normal distribution has no digits left.
	larger, smaller := stats.NormalCritical(max(a.High, smallestP)), stats.NormalCritical(max(min(b.Low, 1), smallestP))
	return larger-smaller <= zSlack+zShare*smaller
}

// whyIntervalMayDiffer names a stated method under which an interval and its p need not agree.
func (r readings) whyIntervalMayDiffer(v notation.Interval, implied stats.Range) string {
	const smallestPrinted = 0.001
	p := *v.P
	larger := p.Allows().Low > implied.High
	switch {
	case r.local.has(unusualInterval | resampling | exactTest | multiplicity):
		return "exact, bootstrap, profile and adjusted intervals and p-values need not agree"
	case r.local.has(transformed) || r.paper.has(transformed) && v.Scale == notation.Difference && !p.ChangesDecision(implied):
		return "the test may be on transformed values, and the interval on the original ones"
	case r.local.has(shiftedNull) || r.paper.has(shiftedNull) && !larger:
		return "a test of non-inferiority or equivalence has another null value"
	case r.local.has(rankTest) || r.paper.has(rankTest|resampling) && v.Scale == notation.Difference && !p.ChangesDecision(implied):
		return "the paper uses rank or resampling tests, whose p need not agree with an interval"
	case larger && r.paper.has(multiplicity):
		return "the paper corrects for multiple comparisons, which makes a p larger"
	case larger && p.Number.Value <= smallestPrinted:
		return "very small p-values are often printed as a round limit"
	}
	return ""
}
