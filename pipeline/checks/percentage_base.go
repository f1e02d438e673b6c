package checks

import (
	"math"
	"slices"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/printed"
	"paperaudit/pipeline/paper/table"
)

// baseRule is one way in which a table may give the bases of a column.
type baseRule struct {
	source string
	of     func(row table.Row) int
}

// printedRules is how many of the first rules take a number that is printed as an n.
const printedRules = 2

func baseRules(t *printed.Sheet, cell *printed.Share) []baseRule {
	c := cell.Columns[0]
	rules := []baseRule{
		{"the column's n", func(row table.Row) int { return max(row.Sizes[c], row.Sizes[cell.Columns[len(cell.Columns)-1]]) }},
		{"the row's n", func(row table.Row) int { return slices.Max(append(notation.SizesIn(row.Label), 0)) }},
	}
	for other := 1; other < len(t.Columns); other++ {
		if other != c {
			rules = append(rules, baseRule{"the n in the same row", func(row table.Row) int { n, _ := row.Cells[other].Whole(); return n }})
		}
	}
	seen := map[int]bool{0: true}
	for _, row := range t.Shares {
		if other := row[c]; other != nil && !other.Firm && !seen[other.Base] {
			rules, seen[other.Base] = append(rules, baseRule{"the one that most of the column's cells fit", func(table.Row) int { return other.Base }}), true
		}
	}
	return rules
}

// usualBase is the base that the cell has by the rule that most of its column's other cells follow; zero if there is none.
func usualBase(t *printed.Sheet, cell *printed.Share, fittingMates int) (base int, source string) {
	c, own, most := cell.Columns[0], t.Rows[cell.Row], 0
	onlyCounts := t.HoldsOnlyCounts(c)
	for i, rule := range baseRules(t, cell) {
		fitting, voters := 0, 0
		for r, row := range t.Rows {
			other := t.Shares[r][c]
			if other == nil || other == cell || other.Firm || other.Count == 0 || row.Sizes[c] != own.Sizes[c] || other.Base == 0 && !other.Marked &&
				!onlyCounts {
				continue
			}
			voters, fitting = voters+1, fitting+lists.OneIf(other.Percent.IsShareOf(other.Count, rule.of(row)))
		}
		// An n that is printed over the column needs less support than one that we infer.
		isSupported := fitting*2 >= voters && fitting+fittingMates >= 2 && (i < printedRules || fitting > 0 && rule.of(own) >= cell.Count) ||
			i == 0 && fitting*3 >= voters && fitting+fittingMates >= 1 && cell.Marked
		if isSupported && rule.of(own) > 0 && (fitting > most || base == 0) {
			base, source, most = rule.of(own), rule.source, fitting
		}
	}
	return base, source
}

// baseOfCategories returns the base of a complete set of categories in which only this cell is amiss, or zero.
func baseOfCategories(t *printed.Sheet, cell *printed.Share) int {
	size := t.Rows[cell.Row].Sizes[cell.Columns[0]]
	usual, _ := usualBase(t, cell, 0)
	for _, categories := range t.Shares.RunsAround(cell) {
		others := slices.DeleteFunc(slices.Clone(categories), func(other *printed.Share) bool { return other == cell })
		for _, base := range slices.Compact([]int{size, usual, printed.SumOfCounts(categories), impliedBase(others, cell)}) {
			if sum := printed.SumOfCounts(categories); base != sum && (sum == size || sum == usual) {
				continue // The counts add up to the table's own n, so no other base is theirs.
			}
			// Either the count or the percentage completes the set; the other is the slip.
			rest := base - printed.SumOfCounts(others)
			completes := rest == cell.Count || cell.Percent.IsShareOf(rest, base)
			if rest >= 0 && completes && printed.AllFit(others, base) && areCategories(t, categories, base == size || base == usual) &&
				!shareOneBase(categories, base) {
				return base
			}
		}
	}
	return 0
}

// impliedBase is the base at which the other counts leave the cell its printed percentage.
func impliedBase(others []*printed.Share, cell *printed.Share) int {
	if cell.Percent.Value >= 100 {
		return 0
	}
	return int(math.Round(float64(printed.SumOfCounts(others)) / (1 - cell.Percent.Value/100)))
}

// areCategories reports whether the rows are a complete set in some other column, since any run of rows may add up by chance.
// With no other column to ask, it takes the column's own n, four rows, or three with decimals as proof enough.
func areCategories(t *printed.Sheet, categories []*printed.Share, isColumnSize bool) bool {
	otherColumns := 0
	for c := range t.Columns {
		var same []*printed.Share
		for _, cell := range categories {
			if other := t.Shares[cell.Row][c]; other != nil && other != cell {
				same = append(same, other)
			}
		}
		if len(same) < len(categories) {
			continue
		}
		if otherColumns++; printed.AllFit(same, printed.SumOfCounts(same)) {
			return true
		}
	}
	return otherColumns == 0 && (isColumnSize || len(categories) > 3 || len(categories) > 2 && !categories[0].Percent.IsWhole())
}

// shareOneBase reports whether some base a little above this one fits every cell, as when a category is not shown.
func shareOneBase(categories []*printed.Share, base int) bool {
	largest := slices.MaxFunc(categories, func(a, b *printed.Share) int { return a.Count - b.Count })
	if largest.Percent.Value <= largest.Percent.Unit {
		return false
	}
	lowest := int(100 * float64(largest.Count) / (largest.Percent.Value + largest.Percent.Unit))
	const tries = 200
	for candidate := max(lowest, base+1); candidate < max(lowest, base)+tries; candidate++ {
		if printed.AllFit(categories, candidate) {
			return true
		}
	}
	return false
}
