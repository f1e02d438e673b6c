package evidence

import (
	"fmt"
	"math"

	"paperaudit/internal/pooling"
	"paperaudit/schemas"
)

// margin, in per cent, leaves room for the labels of the outermost ticks.
const margin = 8

// maxSteps is how many steps between ticks can be labelled on a phone.
const maxSteps = 5

// plotAxis is that of a forest plot. Places on it are in per cent of its width, so that it fits any screen.
// It holds some values and the value of no effect: 1 for ratios, which lie on a log scale, and otherwise 0.
type plotAxis struct {
	ratio bool
	// low, high and the step between ticks are on the additive scale, where no effect is 0.
	low, high, step float64
}

// tick is a labelled place on the axis.
type tick struct {
	Label string
	At    float64
}

// newAxis spans the values. Ratios must be positive.
func newAxis(ratio bool, values ...float64) plotAxis {
	axis := plotAxis{ratio: ratio}
	for _, value := range values {
		axis.low, axis.high = min(axis.low, axis.additive(value)), max(axis.high, axis.additive(value))
	}
	// Both sides of no effect get some room, so that the line is never the plot's edge.
	room := (axis.high - axis.low) / 10
	if room == 0 {
		room = 1
	}
	axis.low, axis.high = min(axis.low, -room), max(axis.high, room)
	// A log scale cannot be read without a tick on each side of 1.
	if axis.step = axis.roundStep(); ratio {
		axis.low, axis.high = min(axis.low, -axis.step), max(axis.high, axis.step)
	}
	return axis
}

func (a plotAxis) roundStep() float64 {
	least := (a.high - a.low) / maxSteps
	step := roundUp(least, 1, 2, 5, 10)
	switch {
	case a.ratio && least > math.Ln10:
		step = math.Ln10 * math.Ceil(least/math.Ln10)
	case a.ratio:
		step = math.Log(roundUp(math.Exp(least), 1.01, 1.02, 1.05, 1.1, 1.25, 1.5, 2, 10))
	}
	return step
}

func (a plotAxis) additive(value float64) float64 {
	if a.ratio {
		return math.Log(value)
	}
	return value
}

// At is where a value lies.
func (a plotAxis) At(value float64) float64 { return a.place(a.additive(value)) }

// NoEffect is where the line of no effect lies.
func (a plotAxis) NoEffect() float64 { return a.place(0) }

func (a plotAxis) place(additive float64) float64 {
	return math.Round(10*(margin+(100-2*margin)*(additive-a.low)/(a.high-a.low))) / 10
}

// Ticks are round values, the one of no effect among them.
func (a plotAxis) Ticks() []tick {
	var ticks []tick
	for i := int(math.Ceil(a.low / a.step)); float64(i)*a.step <= a.high; i++ {
		value := float64(i) * a.step
		if a.ratio {
			value = math.Exp(value)
		}
		ticks = append(ticks, tick{Label: pooling.ThreeDigits(value), At: a.place(float64(i) * a.step)})
	}
	return ticks
}

// roundUp gives the least of the leading figures, times a power of ten, that reaches value. The last figure must be 10.
func roundUp(value float64, leading ...float64) float64 {
	power := math.Pow10(int(math.Floor(math.Log10(value))))
	for _, figure := range leading {
		if figure*power >= value {
			return figure * power
		}
	}
	return 10 * power
}

// row places an estimate, whose weight is in per cent.
func (a plotAxis) row(e schemas.Estimate, weight float64, decimals int) forestRow {
	const leastHalf, fullHalf = 2, 10
	half := max(leastHalf, int(math.Round(fullHalf*math.Sqrt(weight/100))))
	return forestRow{
		NoEffect: a.NoEffect(), Lower: a.At(e.Lower), At: a.At(e.Value), Upper: a.At(e.Upper), Side: 2 * half, Offset: -half,
		Figure: pooling.Figure(e, decimals), Weight: fmt.Sprintf("%.0f%%", weight),
	}
}
