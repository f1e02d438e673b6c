package checks

import "paperaudit/internal/lang/notation"

// Estimate is a value with its confidence interval, as a sentence prints it.
type Estimate struct {
	// Span is in the text as it was given. It starts at the measure's name, if that stands just before the value.
	Span             notation.Span
	Value, Low, High notation.Number
	// Level is in per cent, and zero when it is not stated.
	Level float64
	// Ratio and Difference say what the words before the value call it. Both may be false.
	Ratio, Difference bool
}

// Intervals lists the estimates of one sentence that plainly lie within their interval.
func Intervals(text string) (estimates []Estimate) {
	s := &sentence{own: text, normal: notation.Normalise(text)}
	for _, v := range s.findIntervals() {
		for _, bounds := range v.bounds {
			if low, high := bounds[0], bounds[1]; v.doubt == "" && low.Value <= v.estimate.Value && v.estimate.Value <= high.Value {
				estimates = append(estimates, Estimate{s.normal.Original(v.span), v.estimate, low, high, v.level, v.scale == ratioScale, v.scale == differenceScale})
				break
			}
		}
	}
	return estimates
}
