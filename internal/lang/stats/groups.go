package stats

import (
	"math"
)

// Sample is a group's summary statistics.
type Sample struct {
	Mean, SD Range
	N        float64
}

// PooledP is the two-sided p-value of Student's t-test.
func PooledP(a, b Sample) Range {
	return differenceP(a, b, func(sdA, sdB float64) (float64, float64) { return PooledError(a.N, sdA, b.N, sdB) })
}

// PooledError is the standard error of the difference between two means, from their pooled SD.
func PooledError(nA, sdA, nB, sdB float64) (se, df float64) {
	df = nA + nB - 2
	return math.Sqrt(((nA-1)*sdA*sdA + (nB-1)*sdB*sdB) / df * (1/nA + 1/nB)), df
}

// WelchP is the two-sided p-value of Welch's t-test.
func WelchP(a, b Sample) Range {
	return differenceP(a, b, func(sdA, sdB float64) (float64, float64) {
		va, vb := sdA*sdA/a.N, sdB*sdB/b.N
		return math.Sqrt(va + vb), (va + vb) * (va + vb) / (va*va/(a.N-1) + vb*vb/(b.N-1))
	})
}

// differenceP takes the largest difference over the smallest error, and the reverse. The SDs must be positive.
func differenceP(a, b Sample, errorAndDF func(sdA, sdB float64) (se, df float64)) Range {
	difference := a.Mean.Minus(b.Mean).Abs()
	smallest, dfAtSmallest := errorAndDF(a.SD.Low, b.SD.Low)
	largest, dfAtLargest := errorAndDF(a.SD.High, b.SD.High)
	return Spanning(StudentP(difference.High/smallest, dfAtSmallest), StudentP(difference.Low/largest, dfAtLargest))
}
