package checks

import (
	"math"
	"slices"
	"strconv"

	"paperaudit/pipeline/paper/table"

	"paperaudit/schemas"
)

// judgeMisfit decides on a cell that fits no base of the table. It returns false if the table gives no base to hold it to.
func (t *sheet) judgeMisfit(found *finding, s *subject, grid shares, cell *share) bool {
	row, v := t.Rows[cell.row], cell.fraction
	if row.GivesSizes() {
		return false
	}
	if v.base = t.baseOfCategories(grid, cell); v.base > 0 {
		found.compareFraction(v, "that of the other categories, which it must complete")
		return true
	}
	mates, fittingMates := grid.rowMates(cell)
	var source string
	isCount := cell.marked || fittingMates > 0 || table.NamesCounts(t.Columns[cell.columns[0]].Heading)
	if v.base, source = t.usualBase(grid, cell, fittingMates); v.base == 0 || !isCount {
		return false
	}
	if found.compareFraction(v, source); found.Status != schemas.Inconsistent {
		return true
	}
	if derivedPercentage.MatchString(row.Label + " " + row.Group) {
		found.excuse("a weighted, adjusted or estimated percentage need not be the plain share")
	}
	if mates > 0 && fittingMates == 0 {
		found.excuse("no cell of its row fits, so the row seems to have a base of its own")
	}
	for _, base := range t.otherBases(grid, cell) {
		if cell.percent.IsShareOf(cell.count, base) {
			found.excuse("it fits " + strconv.Itoa(base) + ", which the table also gives, and may be a share of that")
		}
	}
	// Data are seldom missing from just one group in bulk, unless the paper speaks of it.
	speaksOfMissing := statementsIn(t.Notes).has(missingData) || s.stated.has(missingData) && row.Cells[0].HasFootnote()
	mayBeMissing := fittingMates < max(mates, 1) || fittingMates < 2 && speaksOfMissing
	if smaller := v.smallerBase(); smaller > 0 && (mayBeMissing || v.couldBeMissingData(smaller, fittingMates)) {
		found.excuse(missingDataExcuse(smaller))
	}
	return true
}

// usualBase is the base that most of the column's other cells have, as it applies to this one; zero if there is none.
func (t *sheet) usualBase(grid shares, cell *share, fittingMates int) (base int, source string) {
	c := cell.columns[0]
	type rule struct{ base, column int }
	votes, voters, best := map[rule]int{}, 0, rule{}
	for r, row := range grid {
		other := row[c]
		if other == nil || other == cell || other.firm || t.Rows[r].Sizes[c] != t.Rows[cell.row].Sizes[c] || other.base == 0 && !other.marked {
			continue
		}
		vote := rule{base: other.base}
		if other.baseColumn > 0 {
			vote = rule{column: other.baseColumn}
		}
		voters++
		if votes[vote]++; other.base > 0 && (best == rule{} || votes[vote] > votes[best]) {
			best = vote
		}
	}
	if best == (rule{}) || votes[best]*2 < voters || votes[best]+fittingMates < 2 {
		return 0, ""
	}
	if best.column > 0 {
		base, _ = t.Rows[cell.row].Cells[best.column].Whole()
		return base, "the n in the same row, as for the column's other cells"
	}
	return best.base, "the one that most of the column's cells fit"
}

// otherBases are the other groups' sizes, their sum, and the counts just above the cell, of which it may be a part.
func (t *sheet) otherBases(grid shares, cell *share) (bases []int) {
	total := 0
	for _, size := range t.Rows[cell.row].Sizes {
		bases, total = append(bases, size), total+size
	}
	for _, row := range grid[max(0, cell.row-longestRun):cell.row] {
		if other := row[cell.columns[0]]; other != nil {
			bases = append(bases, other.count)
		}
	}
	return append(bases, total)
}

// rowMates counts the row's other counts, and those of them that have a base.
func (grid shares) rowMates(cell *share) (mates, fitting int) {
	for _, other := range grid[cell.row] {
		if other != nil && other != cell {
			if mates++; other.fits() {
				fitting++
			}
		}
	}
	return mates, fitting
}

// baseOfCategories returns the base of a complete set of categories in which only this cell is amiss, or zero.
func (t *sheet) baseOfCategories(grid shares, cell *share) int {
	size := t.Rows[cell.row].Sizes[cell.columns[0]]
	usual, _ := t.usualBase(grid, cell, 0)
	for _, categories := range grid.runsAround(cell) {
		others := slices.DeleteFunc(slices.Clone(categories), func(other *share) bool { return other == cell })
		for _, base := range slices.Compact([]int{size, usual, sumOfCounts(categories), impliedBase(others, cell)}) {
			if base != size && sumOfCounts(categories) == size {
				continue // The counts add up to the column's n, so no other base is theirs.
			}
			// Either the count or the percentage completes the set; the other is the slip.
			rest := base - sumOfCounts(others)
			completes := rest == cell.count || cell.percent.IsShareOf(rest, base)
			if rest >= 0 && completes && allFit(others, base) && t.areCategories(grid, categories, base == size || base == usual) && !shareOneBase(categories, base) {
				return base
			}
		}
	}
	return 0
}

// impliedBase is the base at which the other counts leave the cell its printed percentage.
func impliedBase(others []*share, cell *share) int {
	if cell.percent.Value >= 100 {
		return 0
	}
	return int(math.Round(float64(sumOfCounts(others)) / (1 - cell.percent.Value/100)))
}

// areCategories reports whether the rows are a complete set in some other column, since any run of rows may add up by chance.
// With no other column to ask, it takes the column's own n, four rows, or three with decimals as proof enough.
func (t *sheet) areCategories(grid shares, categories []*share, isColumnSize bool) bool {
	otherColumns := 0
	for c := range t.Columns {
		var same []*share
		for _, cell := range categories {
			if other := grid[cell.row][c]; other != nil && other != cell {
				same = append(same, other)
			}
		}
		if len(same) < len(categories) {
			continue
		}
		if otherColumns++; allFit(same, sumOfCounts(same)) {
			return true
		}
	}
	return otherColumns == 0 && (isColumnSize || len(categories) > 3 || len(categories) > 2 && !categories[0].percent.IsWhole())
}

// shareOneBase reports whether some base a little above this one fits every cell, as when a category is not shown.
func shareOneBase(categories []*share, base int) bool {
	largest := slices.MaxFunc(categories, func(a, b *share) int { return a.count - b.count })
	if largest.percent.Value <= largest.percent.Unit {
		return false
	}
	lowest := int(100 * float64(largest.count) / (largest.percent.Value + largest.percent.Unit))
	const tries = 200
	for candidate := max(lowest, base+1); candidate < max(lowest, base)+tries; candidate++ {
		if allFit(categories, candidate) {
			return true
		}
	}
	return false
}
