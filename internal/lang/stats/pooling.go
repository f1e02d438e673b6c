package stats

import "math"

// Effect is an estimate with its variance, on a scale where it is normal.
type Effect struct{ Value, Variance float64 }

// SE is the standard error.
func (e Effect) SE() float64 { return math.Sqrt(e.Variance) }

// Pool weighs studies by the inverse of their variance plus tau2, that between studies. Zero gives the fixed effect.
func Pool(studies []Effect, tau2 float64) Effect {
	var weights, sum float64
	for _, s := range studies {
		weights, sum = weights+1/(s.Variance+tau2), sum+s.Value/(s.Variance+tau2)
	}
	return Effect{sum / weights, 1 / weights}
}

// CochranQ is the weighted sum of squares about the fixed effect.
func CochranQ(studies []Effect) (q float64) {
	fixed := Pool(studies, 0)
	for _, s := range studies {
		q += (s.Value - fixed.Value) * (s.Value - fixed.Value) / s.Variance
	}
	return q
}

// ISquared is the share of Q beyond its degrees of freedom, in per cent.
func ISquared(q, df float64) float64 {
	if q <= df {
		return 0
	}
	return 100 * (q - df) / q
}

// DerSimonianLaird estimates the variance between studies by moments.
func DerSimonianLaird(studies []Effect) float64 {
	var weights, squares float64
	for _, s := range studies {
		weights, squares = weights+1/s.Variance, squares+1/(s.Variance*s.Variance)
	}
	return max(0, (CochranQ(studies)-float64(len(studies)-1))/(weights-squares/weights))
}

// REML estimates the variance between studies by restricted maximum likelihood.
func REML(studies []Effect) float64 {
	const rounds = 200
	tau2 := DerSimonianLaird(studies)
	for range rounds {
		pooled := Pool(studies, tau2)
		var excess, squares float64
		for _, s := range studies {
			square := math.Pow(s.Variance+tau2, -2)
			excess, squares = excess+square*((s.Value-pooled.Value)*(s.Value-pooled.Value)-s.Variance), squares+square
		}
		tau2 = max(0, excess/squares+pooled.Variance)
	}
	return tau2
}
