// Package compared finds where a paper sets groups' own numbers beside a p-value or an effect that should follow from them.
//
// What the paper leaves unsaid, such as a group's size, is taken from the rest of the study, and the comparison says that it was.
package compared

import (
	"slices"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/arms"
	"paperaudit/pipeline/paper/flow"
	"paperaudit/pipeline/paper/printed"
	"paperaudit/pipeline/paper/study"
	"paperaudit/pipeline/paper/table"
	"paperaudit/pipeline/paper/typed"
	"paperaudit/schemas"
)

// Comparison is several groups' numbers, with a p-value, an effect or both.
type Comparison struct {
	// Readings are the groups under each size that they may have, the likeliest first. There is one at least.
	Readings [][]Group
	// Spread is what the paper calls the number beside a mean.
	Spread Spread
	P      *notation.P
	Effect *Effect
	// Doubt says what had to be inferred. It is empty if the paper states everything.
	Doubt string
	// Inputs are other passages that give some of the numbers.
	Inputs []prose.Sentence

	// Passage is set for prose, where Span takes in the groups' numbers and what follows from them.
	Passage     *printed.Passage
	Span, PSpan notation.Span
	// Sheet is set for a table. Columns are those of the groups' numbers in the row.
	Sheet      *printed.Sheet
	Row        table.Row
	Columns    []int
	PColumn    int
	AtBaseline bool
}

// OfCounts tells counts from means.
func (c Comparison) OfCounts() bool { return c.Readings[0][0].Counts != nil }

// Group is either counts or a mean.
type Group struct {
	// Counts are by category. Those with an outcome come before those without.
	Counts       []int
	Mean, Spread notation.Number
	N            int
}

// Spread is a kind of number that is printed with a mean.
type Spread int

// The kinds.
const (
	Unnamed Spread = iota
	Deviation
	StandardError
)

// Effect is an estimate of how two groups differ.
type Effect struct {
	notation.Estimate
	// Measure is an odds or risk ratio, or a difference of risks or means.
	Measure schemas.EffectMeasure
	// Crude and Adjusted are set where its own label says so.
	Crude, Adjusted bool
	Columns         []int
}

// Series is comparisons that were surely made in one way: those of one column, or a single one in prose.
type Series []Comparison

// Study is what the comparisons are read against.
type Study struct {
	*study.Paper
	Printed *printed.Statistics
	Arms    *arms.Set
	Typed   []*typed.Table
	Sizes   []flow.Size
}

type reader struct {
	Study
	// usualSpread is the one that the methods name.
	usualSpread Spread
	// sizes has each arm's, the latest in the flow first.
	sizes map[*arms.Arm][]flow.Size
}

// Read finds the comparisons of a paper's sentences and tables.
func Read(s Study) (all []Series) {
	r := reader{s, UsualSpread(s.Paper), map[*arms.Arm][]flow.Size{}}
	for _, arm := range s.Arms.Arms {
		sizes := lists.Filter(flow.Main(flow.Of(s.Sizes, arm)), func(size flow.Size) bool { return !size.Clusters && size.Stage != schemas.StageScreened })
		slices.Reverse(sizes)
		r.sizes[arm] = slices.CompactFunc(sizes, func(a, b flow.Size) bool { return a.N == b.N })
	}
	for _, passage := range s.Printed.Passages {
		for _, found := range r.inProse(passage) {
			all = append(all, Series{found})
		}
	}
	for _, sheet := range s.Printed.Sheets {
		t := sheetReader{r, sheet, s.Typed[slices.IndexFunc(s.Typed, func(t *typed.Table) bool { return t.Table == sheet.Table })]}
		all = slices.Concat(all, t.acrossColumns(), t.downRows())
	}
	return lists.Filter(all, func(series Series) bool { return len(series) > 0 })
}
