package stats

import "math"

// SizeForMeans is the n in each of two groups at which a t test finds a standardised difference, by Guenther's approximation. Alpha is two-sided.
func SizeForMeans(d, alpha, power float64) float64 {
	z := NormalCritical(alpha)
	return 2*math.Pow((z+NormalCritical(2*(1-power)))/d, 2) + z*z/4
}

// SizeForProportions is the n in each of two groups at which a χ² test tells two proportions apart, without a correction for continuity.
func SizeForProportions(a, b, alpha, power float64) float64 {
	null, own := math.Sqrt((a+b)*(1-(a+b)/2)), math.Sqrt(a*(1-a)+b*(1-b))
	return math.Pow((NormalCritical(alpha)*null+NormalCritical(2*(1-power))*own)/(a-b), 2)
}
