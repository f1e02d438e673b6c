package stats

import (
	"math"
	"testing"
)

// The expected values are from R: metafor's rma and rma.mh, power.t.test and power.prop.test.
func TestPoolingAndPowerAgreeWithR(t *testing.T) {
	studies := []Effect{{-0.5, 0.11}, {-0.9, 0.14}, {0.05, 0.06}, {-1.1, 0.22}}
	odds, risk := MantelHaenszel([][4]float64{{12, 100, 20, 100}, {8, 60, 21, 62}, {30, 220, 28, 215}, {5, 45, 15, 44}})
	for name, c := range map[string]struct{ got, want, within float64 }{
		"fixed":          {Pool(studies, 0).Value, -0.4043353, 1e-6},
		"fixed SE":       {Pool(studies, 0).SE(), 0.1634173, 1e-6},
		"Q":              {CochranQ(studies), 7.478192, 1e-6},
		"I²":             {ISquared(7.478192, 3), 59.88335, 1e-4},
		"DL":             {DerSimonianLaird(studies), 0.17286, 1e-5},
		"REML":           {REML(studies), 0.1646086, 1e-6},
		"by REML":        {Pool(studies, REML(studies)).Value, -0.5303709, 1e-6},
		"MH odds":        {odds.Value, -0.5116918, 1e-6},
		"MH odds SE":     {odds.SE(), 0.1885425, 1e-6},
		"MH risk":        {risk.Value, -0.4301402, 1e-6},
		"MH risk SE":     {risk.SE(), 0.1597844, 1e-6},
		"means":          {SizeForMeans(5.0/12, 0.05, 0.8), 91.38944, 0.05},
		"few means":      {SizeForMeans(1.2, 0.01, 0.9), 22.38781, 0.1},
		"one-sided":      {SizeForMeans(0.5, 0.1, 0.8), 50.1508, 0.05},
		"proportions":    {SizeForProportions(0.6, 0.35, 0.05, 0.8), 61.44178, 1e-3},
		"rare":           {SizeForProportions(0.1, 0.05, 0.05, 0.9), 581.0821, 1e-3},
		"Stouffer":       {Stouffer([]float64{0.01, 0.2, 0.03, 0.5}), 0.005795106, 1e-8},
		"SD of 0 0 0 10": {LargestSD(Exactly(2.5), Range{0, 10}, 4), 5, 1e-9},
	} {
		if !(math.Abs(c.got-c.want) <= c.within) {
			t.Errorf("%s: got %g, want %g", name, c.got, c.want)
		}
	}
}

func TestAnyWholeNumbersPassGRIMMER(t *testing.T) {
	const n, levels = 5, 6
	for code := range int(math.Pow(levels, n)) {
		var sum, squares float64
		for rest, i := code, 0; i < n; rest, i = rest/levels, i+1 {
			value := float64(rest%levels - 1)
			sum, squares = sum+value, squares+value*value
		}
		sd := math.Sqrt(max(0, squares-sum*sum/n) / (n - 1))
		if !WholeNumbersGive(Range{sum/n - 0.005, sum/n + 0.005}, Range{sd - 0.005, sd + 0.005}, n) {
			t.Fatalf("mean %g and SD %g are possible", sum/n, sd)
		}
	}
	if WholeNumbersGive(Exactly(2), Range{0.49, 0.51}, n) {
		t.Error("the squares about a whole mean add up to an even number")
	}
}
