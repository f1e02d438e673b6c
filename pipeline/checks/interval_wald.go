package checks

import (
	"math"
	"strings"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/stats"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/analysis"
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

func (w wald) tails() float64 { return 1 - w.level.Percent/100 }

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
	if f.step("scale", "%s", map[notation.Scale]string{notation.Ratio: "logarithm of the ratio",
		notation.Difference: "difference"}[w.scale]); w.scale == notation.Ratio {
		of, f.Assumption = "ln %s", "The interval is symmetric on the log scale, and the p is of a two-tailed test of a ratio of 1."
	}
	f.step("level", "%g%%, for which z is %s", w.level.Percent, show(w.critical()))
	f.step("standard error", "("+of+" − "+of+") / (2 × %s) = %s", w.high, strings.Replace(w.low.String(), "−", "(−", 1)+strings.Repeat(")",
		lists.OneIf(w.low.Value < 0)),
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
	return lists.Filter(all, wald.isPossible)
}
