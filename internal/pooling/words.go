package pooling

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"paperaudit/schemas"
)

// Figure writes an estimate with its interval.
func Figure(e schemas.Estimate, decimals int) string {
	return fmt.Sprintf("%s (%s)", fixed(e.Value, decimals), Bounds(e, decimals))
}

// Bounds writes an interval alone.
func Bounds(e schemas.Estimate, decimals int) string {
	return fixed(e.Lower, decimals) + " to " + fixed(e.Upper, decimals)
}

func fixed(value float64, decimals int) string {
	return strings.Replace(strconv.FormatFloat(value, 'f', decimals, 64), "-", "−", 1)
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
	return fixed(rounded, -1)
}
