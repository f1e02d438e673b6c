package pooling

import (
	"fmt"
	"math"
	"strconv"

	"paperaudit/internal/lang/notation"
	"paperaudit/schemas"
)

// Figure writes an estimate with its interval.
func Figure(e schemas.Estimate, decimals int) string {
	return fmt.Sprintf("%s (%s)", notation.Format(e.Value, decimals), Bounds(e, decimals))
}

// Bounds writes an interval alone.
func Bounds(e schemas.Estimate, decimals int) string {
	return notation.Format(e.Lower, decimals) + " to " + notation.Format(e.Upper, decimals)
}

// Decimals is how many give two digits of an interval's width.
func Decimals(e schemas.Estimate) int {
	const most = 6
	return int(min(most, max(0, 1-math.Floor(math.Log10(e.Upper-e.Lower)))))
}

// DecimalsOf is how many the figures of a pooling share. It must have a study.
func DecimalsOf(p schemas.Pooling) int {
	narrowest := p.Studies[0].Estimate
	if p.Fixed != nil {
		narrowest = *p.Fixed
	}
	if p.Measure.IsRatio() {
		return max(2, Decimals(narrowest))
	}
	return Decimals(narrowest)
}

// Spread puts heterogeneity into words.
func Spread(h schemas.Heterogeneity) string {
	p := fmt.Sprintf("= %.2g", h.P)
	if h.P < 0.001 {
		p = "< 0.001"
	}
	return fmt.Sprintf("I² = %.0f%%, τ² = %s, Q = %.2f, p %s", h.ISquared, ThreeDigits(h.TauSquared), h.Q, p)
}

// ThreeDigits gives three significant digits, and a true minus sign.
func ThreeDigits(value float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', 3, 64), 64)
	return notation.Format(rounded, -1)
}
