// Package pooling combines the papers' answers to a question, as R's metafor does with rma(method = "REML", test = "knha").
//
// A paper has one row, in which arms of one kind are already combined, so a shared comparator is never counted twice.
package pooling

import (
	"cmp"
	"math"
	"slices"

	"paperaudit/internal/lang/stats"
	"paperaudit/internal/lists"
	"paperaudit/schemas"
)

// Label goes with every pooled estimate.
const Label = "Automatic and exploratory: nobody has checked that these studies are fit to be combined."

const alpha = 0.05

// Study is one paper's answer.
type Study struct {
	*schemas.AnswerRow
	schemas.Trial
}

// Pool combines the studies in a measure or, given none, in the one that takes in the most of them.
func Pool(studies []Study, measure schemas.EffectMeasure) schemas.Pooling {
	var b ballot
	if measure == "" {
		b = bestBallot(studies)
	} else {
		b = ballotOf(studies, measure)
	}
	pooled := schemas.Pooling{Label: Label, Measure: b.measure, Units: schemas.OptionalString(b.units), LeftOut: b.leftOut}
	slices.SortStableFunc(pooled.LeftOut, func(a, b schemas.LeftOut) int { return cmp.Compare(a.Paper, b.Paper) })
	effects, tau2 := lists.Map(b.votes, func(v vote) stats.Effect { return v.Effect }), 0.0
	if len(effects) > 1 {
		tau2 = stats.REML(effects)
		b.summarise(&pooled, effects, tau2)
	}
	random := stats.Pool(effects, tau2)
	for _, v := range b.votes {
		pooled.Studies = append(pooled.Studies, schemas.StudyEffect{
			Paper: v.Paper, Estimate: Interval(b.measure, v.Effect), Yi: stats.SixDigits(v.Value), Vi: stats.SixDigits(v.Variance),
			Weight: stats.SixDigits(100 * random.Variance / (v.Variance + tau2)), AsPrinted: v.asPrinted, Notes: v.notes,
		})
	}
	return pooled
}

// bestBallot passes over the risk difference, since one trial without events is no reason to leave the ratio.
func bestBallot(studies []Study) (best ballot) {
	for _, m := range measures {
		if b := ballotOf(studies, m.measure); len(b.votes) > len(best.votes) && (m.measure != schemas.MeasureRiskDifference || best.votes == nil) {
			best = b
		}
	}
	if best.votes == nil {
		best.leftOut = lists.Map(studies, func(s Study) schemas.LeftOut {
			return schemas.LeftOut{Paper: s.Paper, Detail: "the numbers that were found give no effect"}
		})
	}
	return best
}

func (b *ballot) summarise(pooled *schemas.Pooling, effects []stats.Effect, tau2 float64) {
	df, random, q := float64(len(effects)-1), stats.Pool(effects, tau2), stats.CochranQ(effects)
	var scatter, weights, squares float64
	for _, e := range effects {
		scatter += (e.Value - random.Value) * (e.Value - random.Value) / (e.Variance + tau2)
		weights, squares = weights+1/e.Variance, squares+1/(e.Variance*e.Variance)
	}
	// Hartung and Knapp scale the variance by how the studies scatter.
	variance, t := random.Variance*scatter/df, stats.StudentCritical(alpha, df)
	pooled.Random = new(around(b.measure, random.Value, t*math.Sqrt(variance)))
	pooled.Fixed = new(Interval(b.measure, stats.Pool(effects, 0)))
	if len(effects) > 2 {
		pooled.Prediction = new(around(b.measure, random.Value, t*math.Sqrt(variance+tau2)))
	}
	typical := df * weights / (weights*weights - squares)
	pooled.Heterogeneity = &schemas.Heterogeneity{TauSquared: stats.SixDigits(tau2), Q: stats.SixDigits(q), P: stats.SixDigits(stats.ChiSquareP(q, df))}
	if tau2 > 0 {
		pooled.Heterogeneity.ISquared = stats.SixDigits(100 * tau2 / (tau2 + typical))
	}
	if !b.measure.IsRatio() || slices.ContainsFunc(b.votes, func(v vote) bool { return v.asPrinted }) {
		return
	}
	ratio, risk := stats.MantelHaenszel(lists.Map(b.votes, vote.table))
	if b.measure == schemas.MeasureRiskRatio {
		ratio = risk
	}
	// There is none if one side has no event in any study.
	if ratio.Variance > 0 && !math.IsInf(ratio.Value, 0) {
		pooled.MantelHaenszel = new(Interval(b.measure, ratio))
	}
}

// Interval gives an effect its normal interval, and turns the logarithm of a ratio back.
func Interval(measure schemas.EffectMeasure, effect stats.Effect) schemas.Estimate {
	return around(measure, effect.Value, stats.NormalCritical(alpha)*effect.SE())
}

func around(measure schemas.EffectMeasure, value, margin float64) schemas.Estimate {
	back := stats.SixDigits
	if measure.IsRatio() {
		const widest = 200 // Beyond it, the bound of a ratio would be 0 or infinite.
		back = func(log float64) float64 { return stats.SixDigits(math.Exp(max(-widest, min(widest, log)))) }
	}
	return schemas.Estimate{Value: back(value), Lower: back(value - margin), Upper: back(value + margin)}
}
