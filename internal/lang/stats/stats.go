// Package stats is the arithmetic behind the checks. A printed number stands
// for every value that rounds to it, so most of it works on ranges.
package stats

import (
	"math"
	"strconv"

	"gonum.org/v1/gonum/mathext"
)

// Range is the values from Low to High, both included.
type Range struct{ Low, High float64 }

// Exactly is the range of one value.
func Exactly(value float64) Range { return Range{value, value} }

// Spanning is the smallest range that holds all the values.
func Spanning(values ...float64) Range {
	r := Range{math.Inf(1), math.Inf(-1)}
	for _, value := range values {
		r = Range{min(r.Low, value), max(r.High, value)}
	}
	return r
}

// Contains reports whether the value is in the range.
func (r Range) Contains(value float64) bool { return r.Low <= value && value <= r.High }

// Overlaps reports whether the ranges share a value.
func (r Range) Overlaps(other Range) bool { return r.Low <= other.High && other.Low <= r.High }

// Union is the smallest range that holds both.
func (r Range) Union(other Range) Range { return Spanning(r.Low, r.High, other.Low, other.High) }

// Centre is the value halfway between the ends.
func (r Range) Centre() float64 { return (r.Low + r.High) / 2 }

// Middle is the central fifth of the range.
func (r Range) Middle() Range {
	centre, tenth := r.Centre(), (r.High-r.Low)/10
	return Range{centre - tenth, centre + tenth}
}

// Abs is the range of absolute values.
func (r Range) Abs() Range {
	abs := Spanning(math.Abs(r.Low), math.Abs(r.High))
	if r.Contains(0) {
		abs.Low = 0
	}
	return abs
}

// Map applies a function that only rises, or only falls, over the range.
func (r Range) Map(f func(float64) float64) Range { return Spanning(f(r.Low), f(r.High)) }

// Times multiplies by a constant.
func (r Range) Times(factor float64) Range { return Spanning(r.Low*factor, r.High*factor) }

// Minus is every difference of a value in r and one in other.
func (r Range) Minus(other Range) Range { return Range{r.Low - other.High, r.High - other.Low} }

// Over is every quotient of a value in r and a positive one in other. Neither may lie wholly below zero.
func (r Range) Over(other Range) Range {
	if other.Low <= 0 {
		return Range{r.Low / other.High, math.Inf(1)}
	}
	return Range{r.Low / other.High, r.High / other.Low}
}

// SixDigits rounds to six significant digits, so that the last bits of a machine's arithmetic never reach a file.
func SixDigits(value float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', 6, 64), 64)
	return rounded
}

// NormalP is the two-sided p-value of z.
func NormalP(z float64) float64 { return math.Erfc(math.Abs(z) / math.Sqrt2) }

// NormalCritical is the z that leaves alpha in the two tails together.
func NormalCritical(alpha float64) float64 { return math.Sqrt2 * math.Erfcinv(alpha) }

// StudentP is the two-sided p-value of t. Infinite degrees of freedom give [NormalP].
func StudentP(t, df float64) float64 {
	if math.IsInf(df, 1) {
		return NormalP(t)
	}
	return FisherP(t*t, 1, df)
}

// StudentCritical is the t that leaves alpha in the two tails together.
func StudentCritical(alpha, df float64) float64 {
	if math.IsInf(df, 1) {
		return NormalCritical(alpha)
	}
	return math.Sqrt(df * (1/mathext.InvRegIncBeta(df/2, 0.5, alpha) - 1))
}

// FisherP is the upper tail of F. It is computed directly, since one minus the lower tail loses small p-values.
func FisherP(f, df1, df2 float64) float64 {
	return mathext.RegIncBeta(df2/2, df1/2, df2/(df2+df1*max(f, 0)))
}

// ChiSquareP is the upper tail of χ².
func ChiSquareP(x, df float64) float64 {
	if math.IsInf(x, 1) {
		return 0
	}
	return mathext.GammaIncRegComp(df/2, max(x, 0)/2)
}

// CorrelationP is the two-sided p-value of Pearson's r.
func CorrelationP(r, df float64) float64 {
	if math.Abs(r) >= 1 {
		return 0
	}
	return StudentP(r*math.Sqrt(df/(1-r*r)), df)
}
