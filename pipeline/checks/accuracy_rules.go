package checks

import (
	"math"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/stats"
	"paperaudit/pipeline/paper/printed"
)

// identity gives one metric from others, as shares from 0 to 1. Each formula only rises or only falls with each input.
type identity struct {
	gives   printed.Metric
	from    []printed.Metric
	formula func(v []float64) float64
}

const (
	tp, fp, fn, tn           = printed.TruePositives, printed.FalsePositives, printed.FalseNegatives, printed.TrueNegatives
	sensitivity, specificity = printed.Sensitivity, printed.Specificity
)

var metricLabels = []string{
	"true positives", "false positives", "false negatives", "true negatives", "sensitivity (recall)", "specificity",
	"positive predictive value (precision)", "negative predictive value", "accuracy", "F1", "positive likelihood ratio", "negative likelihood ratio",
	"Youden's index",
}

func firstsShare(v []float64) float64 { return v[0] / (v[0] + v[1]) }

// identities are in order of preference: a metric is recomputed by the first whose inputs are printed.
var identities = []identity{
	{sensitivity, []printed.Metric{tp, fn}, firstsShare},
	{specificity, []printed.Metric{tn, fp}, firstsShare},
	{printed.PositiveValue, []printed.Metric{tp, fp}, firstsShare},
	{printed.NegativeValue, []printed.Metric{tn, fn}, firstsShare},
	{printed.Accuracy, []printed.Metric{tp, tn, fp, fn}, func(v []float64) float64 { return (v[0] + v[1]) / (v[0] + v[1] + v[2] + v[3]) }},
	{printed.F1, []printed.Metric{tp, fp, fn}, func(v []float64) float64 { return 2 * v[0] / (2*v[0] + v[1] + v[2]) }},
	{printed.F1, []printed.Metric{printed.PositiveValue, sensitivity}, func(v []float64) float64 { return 2 / (1/v[0] + 1/v[1]) }},
	{printed.PositiveRatio, []printed.Metric{sensitivity, specificity}, func(v []float64) float64 { return v[0] / (1 - v[1]) }},
	{printed.NegativeRatio, []printed.Metric{sensitivity, specificity}, func(v []float64) float64 { return (1 - v[0]) / v[1] }},
	{printed.Youden, []printed.Metric{sensitivity, specificity}, func(v []float64) float64 { return v[0] + v[1] - 1 }},
	// Both pairs give the same odds ratio, whatever the prevalence.
	{printed.NegativeValue, []printed.Metric{sensitivity, specificity, printed.PositiveValue}, func(v []float64) float64 {
		return 1 / (1 + (1/v[0]-1)*(1/v[1]-1)/(1/v[2]-1))
	}},
	// Accuracy has no formula here: it is a weighted mean of the two.
	{printed.Accuracy, []printed.Metric{sensitivity, specificity}, nil},
}

// over is all that the formula gives at the ends of its inputs' rounding. It is false where one of them divides zero by zero.
func (id identity) over(inputs []stats.Range) (all stats.Range, ok bool) {
	if id.formula == nil {
		return inputs[0].Union(inputs[1]), true
	}
	var results []float64
	for corner := range 1 << len(inputs) {
		values := make([]float64, len(inputs))
		for i, r := range inputs {
			values[i] = [2]float64{r.Low, r.High}[corner>>i&1]
		}
		results = append(results, id.formula(values))
	}
	all = stats.Spanning(results...)
	return all, !math.IsNaN(all.Low) && !math.IsInf(all.Low, 0)
}

// perUnit is 100 for a metric that is printed in per cent.
func perUnit(metric printed.Metric, n notation.Number, ratings printed.Ratings) float64 {
	if metric <= tn || metric == printed.PositiveRatio || metric == printed.NegativeRatio {
		return 1
	}
	// Beside a recall of 0.9%, an F1 of 1.7 shows that it is no share.
	if f1, has := ratings[printed.F1]; n.Value > 1 || has && f1.Value > 1 && f1.Value < 2*n.Value+f1.Unit && f1.Value < 3 {
		return 100
	}
	return 1
}

// valuesOf is what a rating may stand for.
func valuesOf(metric printed.Metric, ratings printed.Ratings) stats.Range {
	n := ratings[metric].Number
	if metric <= tn {
		return stats.Exactly(n.Value)
	}
	values := n.LooseRange().Times(1 / perUnit(metric, n, ratings))
	if metric < printed.PositiveRatio {
		values = stats.Range{Low: max(0, values.Low), High: min(1, values.High)}
	}
	return values
}
