package notation

// Estimate is a value that plainly lies within its confidence interval.
type Estimate struct {
	// Span is in the text as it was given, and empty for a table's cell.
	Span             Span
	Value, Low, High Number
	// Level is in per cent, and zero when it is not stated.
	Level float64
	Scale Scale
}

// Settled takes the first reading of the bounds that holds the estimate. It is false if there is none, or the estimate is in doubt.
func (v Interval) Settled() (Estimate, bool) {
	for _, bounds := range v.Bounds {
		if low, high := bounds[0], bounds[1]; v.Doubt == "" && low.Value <= v.Estimate.Value && v.Estimate.Value <= high.Value {
			return Estimate{Value: v.Estimate, Low: low, High: high, Level: v.Level, Scale: v.Scale}, true
		}
	}
	return Estimate{}, false
}

// Estimates lists the text's settled intervals.
func (t Text) Estimates() (estimates []Estimate) {
	for _, v := range t.Intervals(nil) {
		if estimate, ok := v.Settled(); ok {
			estimate.Span = t.Original(v.Span)
			estimates = append(estimates, estimate)
		}
	}
	return estimates
}

// ScaleIn is the scale of the last measure that a label names.
func ScaleIn(label string) Scale {
	_, scale := lastMeasure(label)
	return scale
}
