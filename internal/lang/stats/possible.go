package stats

import "math"

// LargestSD is the largest sample SD of n values that lie within the limits and have a mean in the given range (Bhatia and Davis).
func LargestSD(mean, limits Range, n float64) float64 {
	m := min(max(limits.Centre(), mean.Low), mean.High)
	return math.Sqrt(max(0, (m-limits.Low)*(limits.High-m)) * n / (n - 1))
}

// WholeNumbersGive reports whether n whole numbers may have such a mean (GRIM) and SD (GRIMMER). The SD may divide by n or by n − 1.
func WholeNumbersGive(mean, sd Range, n int) bool {
	const slack, mostSums = 1e-9, 1000
	size := float64(n)
	first := math.Ceil(mean.Low*size - slack)
	for step := 0.0; step < mostSums && first+step <= mean.High*size+slack; step++ {
		sum := first + step
		// The squares are least when the values are the two whole numbers around the mean, and they grow in steps of two.
		below := math.Floor(sum / size)
		least := size*below*below + (sum-size*below)*(2*below+1) - sum*sum/size
		for _, divisor := range []float64{size - 1, size} {
			low, high := divisor*math.Pow(max(0, sd.Low), 2), divisor*sd.High*sd.High
			if least+2*max(0, math.Ceil((low-least)/2-slack)) <= high+slack {
				return true
			}
		}
	}
	return false
}

// Stouffer is the chance of p-values as small as these, if each is uniform. None counts as beyond 1 in 1,000, so that one misprint cannot decide it.
func Stouffer(ps []float64) float64 {
	const extreme = 0.001
	sum := 0.0
	for _, p := range ps {
		sum += NormalCritical(2 * min(max(p, extreme), 1-extreme))
	}
	return math.Erfc(sum/math.Sqrt(2*float64(len(ps)))) / 2
}
