package checks

import (
	"math"
	"slices"

	"paperaudit/pipeline/paper/printed"
)

// usualBase is the base that most of the column's other cells have, as it applies to this one; zero if there is none.
func usualBase(t *printed.Sheet, grid printed.Shares, cell *printed.Share, fittingMates int) (base int, source string) {
	c := cell.Columns[0]
	type rule struct{ base, column int }
	votes, voters, best := map[rule]int{}, 0, rule{}
	for r, row := range grid {
		other := row[c]
		if other == nil || other == cell || other.Firm || t.Rows[r].Sizes[c] != t.Rows[cell.Row].Sizes[c] || other.Base == 0 && !other.Marked {
			continue
		}
		vote := rule{base: other.Base}
		if other.BaseColumn > 0 {
			vote = rule{column: other.BaseColumn}
		}
		voters++
		if votes[vote]++; other.Base > 0 && (best == rule{} || votes[vote] > votes[best]) {
			best = vote
		}
	}
	if best == (rule{}) || votes[best]*2 < voters || votes[best]+fittingMates < 2 {
		return 0, ""
	}
	if best.column > 0 {
		base, _ = t.Rows[cell.Row].Cells[best.column].Whole()
		return base, "the n in the same row, as for the column's other cells"
	}
	return best.base, "the one that most of the column's cells fit"
}

// baseOfCategories returns the base of a complete set of categories in which only this cell is amiss, or zero.
func baseOfCategories(t *printed.Sheet, grid printed.Shares, cell *printed.Share) int {
	size := t.Rows[cell.Row].Sizes[cell.Columns[0]]
	usual, _ := usualBase(t, grid, cell, 0)
	for _, categories := range grid.RunsAround(cell) {
		others := slices.DeleteFunc(slices.Clone(categories), func(other *printed.Share) bool { return other == cell })
		for _, base := range slices.Compact([]int{size, usual, printed.SumOfCounts(categories), impliedBase(others, cell)}) {
			if base != size && printed.SumOfCounts(categories) == size {
				continue // The counts add up to the column's n, so no other base is theirs.
			}
			// Either the count or the percentage completes the set; the other is the slip.
			rest := base - printed.SumOfCounts(others)
			completes := rest == cell.Count || cell.Percent.IsShareOf(rest, base)
			if rest >= 0 && completes && printed.AllFit(others, base) && areCategories(t, grid, categories, base == size || base == usual) && !shareOneBase(categories, base) {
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
func areCategories(t *printed.Sheet, grid printed.Shares, categories []*printed.Share, isColumnSize bool) bool {
	otherColumns := 0
	for c := range t.Columns {
		var same []*printed.Share
		for _, cell := range categories {
			if other := grid[cell.Row][c]; other != nil && other != cell {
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
