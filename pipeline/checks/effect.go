package checks

import (
	"cmp"
	"math"

	"paperaudit/internal/lang/stats"
	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/pipeline/paper/analysis"
	"paperaudit/pipeline/paper/compared"
	"paperaudit/schemas"
)

var effectCheck = check{
	id:    "effect_estimate",
	title: "A ratio or a difference against the groups' numbers",
	doc: "Recomputes a risk ratio, an odds ratio or a difference of risks from counts, and a difference of means from the means, with its Wald interval. " +
		"Either group may be the reference. An estimate that is called adjusted is left alone unless it matches. " +
		"One that is more than half a standard error off is an error where it is called crude, or where the table's other rows agree and the paper names " +
		"no model. Otherwise it is a query if it is a whole standard error off, or is the odds ratio under the name of a risk ratio. " +
		"An interval of under half the width that the numbers give is a query.",
	run: checkEffects,
	meaning: Meaning{
		One: "An effect does not match the groups’ figures", Several: "effects do not match the groups’ figures",
		Question: "How was this effect obtained?", SizesEffect: true, TestsInference: true,
	},
}

func checkEffects(s *subject) (findings []finding) {
	for _, series := range s.study.Comparisons() {
		series = lists.Filter(series, func(c compared.Comparison) bool { return c.Effect != nil && varies(c.Readings[0]) })
		if len(series) > 0 {
			findings = append(findings, weighTogether(series, lists.Map(series, func(c compared.Comparison) finding { return checkEffect(s, c) }))...)
		}
	}
	return findings
}

func checkEffect(s *subject, c compared.Comparison) finding {
	found, context := startComparison(s, c, c.Effect.Columns...)
	found.tryReadings(c, func(f *finding, groups []compared.Group) { f.compareEffect(c, groups, context) })
	const models = analysis.Modelled | analysis.EstimatedShares | analysis.Transformed | analysis.SurvivalShares
	switch {
	case c.Effect.Adjusted || context.Own.Has(models) && !c.Effect.Crude:
		found.explain("the estimate is adjusted")
		found.guess = cmp.Or(found.guess, "the estimate is adjusted")
	case context.Has(models) && !c.Effect.Crude:
		found.guess = cmp.Or(found.guess, "the estimate may come from one of the paper's models")
	case c.Sheet == nil && !c.Effect.Crude:
		found.question("the estimate may be adjusted, or of other subjects")
	}
	if c.Sheet != nil {
		found.questionRow(c, c.Effect.Columns...)
	}
	return found
}

// effect is one way of comparing two groups, on the scale of its interval.
type effect struct {
	// size allows for the rounding of the inputs.
	size    stats.Range
	se, df  float64
	isRatio bool
}

func (e effect) natural(value float64) float64 {
	if e.isRatio {
		return math.Exp(value)
	}
	return value
}

// effectsOf gives the measure in each direction, and for the rest of each group as well as for those counted.
func effectsOf(measure schemas.EffectMeasure, groups []compared.Group, spread compared.Spread) (all []effect) {
	add := func(size stats.Range, se, df float64, isRatio bool) {
		all = append(all, effect{size, se, df, isRatio}, effect{size.Times(-1), se, df, isRatio})
	}
	if measure == schemas.MeasureMeanDifference {
		pair := samples(groups, spread)
		se, df := stats.PooledError(pair[0].N, pair[0].SD.Centre(), pair[1].N, pair[1].SD.Centre())
		add(pair[0].Mean.Minus(pair[1].Mean), se, df, false)
		return all
	}
	cells := stats.Fourfold{A: float64(groups[0].Counts[0]), B: float64(groups[0].Counts[1]), C: float64(groups[1].Counts[0]), D: float64(groups[1].Counts[1])}
	addNormal := func(e stats.Effect, unit float64) {
		add(stats.Exactly(unit*e.Value), unit*e.SE(), math.Inf(1), measure.IsRatio())
	}
	switch t := cells.Corrected(); measure {
	case schemas.MeasureRiskDifference:
		addNormal(cells.RiskDifference(), 100)
		addNormal(cells.RiskDifference(), 1)
	case schemas.MeasureOddsRatio:
		addNormal(t.OddsRatio(), 1)
	default:
		addNormal(t.RiskRatio(), 1)
		addNormal(stats.Fourfold{A: t.B, B: t.A, C: t.D, D: t.C}.RiskRatio(), 1)
	}
	return all
}

// nearest picks the effect that is fewest standard errors from the printed one, and says how many.
func nearest(effects []effect, printed *compared.Effect) (best effect, errors float64) {
	errors = math.Inf(1)
	for _, e := range effects {
		allowed := printed.Value.LooseRange()
		if e.isRatio {
			allowed = allowed.Map(func(ratio float64) float64 { return math.Log(max(ratio, math.SmallestNonzeroFloat64)) })
		}
		if off := allowed.Minus(e.size).Abs().Low / e.se; off < errors || best.se == 0 {
			best, errors = e, off
		}
	}
	return best, errors
}

func (f *finding) compareEffect(c compared.Comparison, groups []compared.Group, context analysis.Context) {
	const slight, wide = 0.5, 1
	printed, name := c.Effect, wording.Spaced(c.Effect.Measure)
	e, errors := nearest(effectsOf(printed.Measure, groups, c.Spread), printed)
	level := cmp.Or(printed.Level, 95)
	size, arm := e.size.Centre(), stats.StudentCritical(1-level/100, e.df)*e.se
	f.input(name, printed.Value.String())
	f.recomputed(e.natural(size))
	f.Assumption = "The estimate is of these numbers alone, with no adjustment and no data missing."
	if f.step("scale", "difference"); e.isRatio {
		f.Working[len(f.Working)-1].Value = "logarithm of the ratio"
	}
	f.step("standard error", "%s", show(e.se))
	f.step("beyond rounding", "%s standard errors, where %g are allowed for another method", show(errors), slight)
	f.decide(errors == 0, "The groups' numbers give the %s %s (%g%% CI %s to %s). The paper prints %s (%s to %s).",
		name, show(e.natural(size)), level, show(e.natural(size-arm)), show(e.natural(size+arm)), printed.Value, printed.Low, printed.High)
	f.gross = errors > wide
	if printed.Measure == schemas.MeasureRiskRatio && errors > slight/2 {
		if _, off := nearest(effectsOf(schemas.MeasureOddsRatio, groups, c.Spread), printed); off == 0 {
			f.Result, f.gross = f.Result+" That is their odds ratio.", true
			f.question("the odds ratio may have been given the name of a risk ratio")
			return
		}
	}
	width := printed.High.Range().High - printed.Low.Range().Low
	if e.isRatio {
		width = math.Log(printed.High.Range().High / max(printed.Low.Range().Low, math.SmallestNonzeroFloat64))
	}
	isSized := c.Doubt == "" && (c.OfCounts() || c.Spread != compared.Unnamed)
	switch {
	case errors > 0 && errors <= slight:
		f.explain("a related method, or a few missing values, would explain so small a gap")
	case errors == 0 && width < arm && isSized && !context.Has(analysis.Modelled):
		f.Status, f.gross = schemas.Inconsistent, true
		f.question("the interval, under half as wide as the numbers give, may come from pairs, from a model or from more data")
	}
}
