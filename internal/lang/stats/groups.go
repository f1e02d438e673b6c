package stats

import (
	"math"

	"gonum.org/v1/gonum/stat/combin"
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

// TwoByTwo is Pearson's χ², without and with Yates's correction. No row or column may be empty.
func TwoByTwo(cells [2][2]int) (pearson, yates float64) {
	a, b, c, d := float64(cells[0][0]), float64(cells[0][1]), float64(cells[1][0]), float64(cells[1][1])
	n, gap := a+b+c+d, math.Abs(a*d-b*c)
	chi := func(gap float64) float64 { return n * gap * gap / ((a + b) * (c + d) * (a + c) * (b + d)) }
	return chi(gap), chi(max(0, gap-n/2))
}

// largestExact is the sample size from which Fisher's test is slow, and Yates's correction as good.
const largestExact = 20000

// FisherExactP is the two-sided p-value of Fisher's exact test: the chance of a table no likelier than this one.
func FisherExactP(cells [2][2]int) float64 {
	first, second, events := cells[0][0]+cells[0][1], cells[1][0]+cells[1][1], cells[0][0]+cells[1][0]
	if first+second > largestExact {
		_, yates := TwoByTwo(cells)
		return ChiSquareP(yates, 1)
	}
	choose := func(n, k int) float64 { return combin.LogGeneralizedBinomial(float64(n), float64(k)) }
	chance := func(k int) float64 {
		return math.Exp(choose(first, k) + choose(second, events-k) - choose(first+second, events))
	}
	const tie = 1 + 1e-7 // Equally likely tables differ in their last bits.
	observed, p := chance(cells[0][0]), 0.0
	for k := max(0, events-second); k <= min(first, events); k++ {
		if next := chance(k); next <= observed*tie {
			p += next
		}
	}
	return min(p, 1)
}
