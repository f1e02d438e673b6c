package stats

import (
	"math"
	"slices"
)

// OneWay is the F of a one-way analysis of variance. It is given as a range, from the means drawn together as far as their own ranges allow to drawn apart.
func OneWay(groups []Sample) (f Range, between, within float64) {
	total, grand := 0.0, 0.0
	for _, g := range groups {
		total, grand = total+g.N, grand+g.N*g.Mean.Centre()
	}
	var effect, noise Range
	for _, g := range groups {
		gap := g.Mean.Minus(Exactly(grand / total)).Abs()
		effect = Range{effect.Low + g.N*gap.Low*gap.Low, effect.High + g.N*gap.High*gap.High}
		noise = Range{noise.Low + (g.N-1)*g.SD.Low*g.SD.Low, noise.High + (g.N-1)*g.SD.High*g.SD.High}
	}
	between, within = float64(len(groups)-1), total-float64(len(groups))
	return effect.Over(noise).Times(within / between), between, within
}

// Contingency is a table of counts without empty rows or columns.
type Contingency struct {
	cells         [][]int
	rows, columns []int
	total         int
}

// NewContingency drops the empty columns. No row may be empty.
func NewContingency(cells [][]int) (t Contingency) {
	t.cells, t.rows = make([][]int, len(cells)), make([]int, len(cells))
	for c := range cells[0] {
		if !slices.ContainsFunc(cells, func(row []int) bool { return row[c] > 0 }) {
			continue
		}
		sum := 0
		for r, row := range cells {
			t.cells[r], t.rows[r], sum = append(t.cells[r], row[c]), t.rows[r]+row[c], sum+row[c]
		}
		t.columns, t.total = append(t.columns, sum), t.total+sum
	}
	return t
}

// DF is zero where all fall in one column, which leaves nothing to test.
func (t Contingency) DF() float64 { return float64((len(t.rows) - 1) * (len(t.columns) - 1)) }

// LeastExpected is the smallest count that independence would give a cell.
func (t Contingency) LeastExpected() float64 {
	return float64(slices.Min(t.rows)) * float64(slices.Min(t.columns)) / float64(t.total)
}

func (t Contingency) sum(term func(observed, expected float64) float64) (sum float64) {
	for r, row := range t.cells {
		for c, count := range row {
			sum += term(float64(count), float64(t.rows[r])*float64(t.columns[c])/float64(t.total))
		}
	}
	return max(sum, 0)
}

// Pearson is χ².
func (t Contingency) Pearson() float64 {
	return t.sum(func(o, e float64) float64 { return (o - e) * (o - e) / e })
}

// Yates is χ² with the correction for continuity, which is meant for one degree of freedom.
func (t Contingency) Yates() float64 {
	return t.sum(func(o, e float64) float64 { return math.Pow(max(0, math.Abs(o-e)-0.5), 2) / e })
}

// LikelihoodRatio is G.
func (t Contingency) LikelihoodRatio() float64 {
	return t.sum(func(o, e float64) float64 { return 2 * o * math.Log(max(o, 0.5)/e) })
}

// ExactP is the two-sided p of Fisher's test: the chance of a table no likelier than this one.
// It is false where there are too many tables to count, and χ² is then close to it.
func (t Contingency) ExactP() (p float64, ok bool) {
	const (
		mostSteps = 60000
		tie       = 1e-7 // Equally likely tables differ in their last bits.
	)
	logFactorial := func(n int) float64 { value, _ := math.Lgamma(float64(n + 1)); return value }
	margins := -logFactorial(t.total)
	for _, n := range slices.Concat(t.rows, t.columns) {
		margins += logFactorial(n)
	}
	observed, steps, left := t.sum(func(o, _ float64) float64 { return logFactorial(int(o)) }), 0, slices.Clone(t.columns)
	// fill places what remains of row r from column c on. The last row takes what is left.
	var fill func(r, c, remains int, weight float64)
	fill = func(r, c, remains int, weight float64) {
		switch steps++; {
		case r == len(t.rows)-1:
			for _, n := range left {
				weight += logFactorial(n)
			}
			if weight >= observed-tie {
				p += math.Exp(margins - weight)
			}
		case c == len(left):
			fill(r+1, 0, t.rows[r+1], weight)
		default:
			room := 0
			for _, n := range left[c+1:] {
				room += n
			}
			for n := max(0, remains-room); n <= min(remains, left[c]) && steps < mostSteps; n++ {
				left[c] -= n
				fill(r, c+1, remains-n, weight+logFactorial(n))
				left[c] += n
			}
		}
	}
	fill(0, 0, t.rows[0], 0)
	return min(p, 1), steps < mostSteps
}
