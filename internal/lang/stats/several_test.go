package stats

import (
	"math"
	"testing"
)

// The expected values are from R: chisq.test, fisher.test and anova.
func TestSeveralGroupsAgreeWithR(t *testing.T) {
	exact := func(table Contingency) float64 { p, _ := table.ExactP(); return p }
	two, wide := NewContingency([][]int{{1, 29}, {5, 17}}), NewContingency([][]int{{12, 5, 0, 3}, {4, 9, 0, 7}})
	square := NewContingency([][]int{{3, 1, 0}, {2, 4, 1}, {0, 2, 5}})
	f, between, within := OneWay([]Sample{{Exactly(10), Exactly(2), 12}, {Exactly(11.5), Exactly(2.5), 15}, {Exactly(12.4), Exactly(2.2), 10}})
	for name, c := range map[string][2]float64{
		"2 × 2 χ²": {ChiSquareP(two.Pearson(), two.DF()), 0.030568534}, "Yates": {ChiSquareP(two.Yates(), 1), 0.084823927},
		"2 × 2 exact": {exact(two), 0.071636249}, "2 × 3 χ²": {ChiSquareP(wide.Pearson(), wide.DF()), 0.034340544},
		"2 × 3 exact": {exact(wide), 0.043384759}, "G": {wide.LikelihoodRatio(), 6.9905801},
		"3 × 3 χ²": {square.Pearson(), 11.289795918}, "3 × 3 exact": {exact(square), 0.035503032},
		"F": {f.Low, 3.19595}, "p of F": {FisherP(f.High, between, within), 0.053473},
	} {
		if math.Abs(c[0]/c[1]-1) > 1e-5 {
			t.Errorf("%s is %g, not %g", name, c[0], c[1])
		}
	}
}

func TestAnExactTestGivesUpOnALargeTable(t *testing.T) {
	if p, ok := NewContingency([][]int{{900, 800, 700, 600}, {600, 700, 800, 900}}).ExactP(); ok {
		t.Errorf("it counted every table, to %g", p)
	}
}
