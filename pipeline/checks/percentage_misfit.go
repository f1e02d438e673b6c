package checks

import (
	"math"
	"slices"
	"strconv"

	"paperaudit/schemas"
)

// judgeMisfit decides on a cell that fits no base of the table. It returns false if the table gives no base to hold it to.
func (t *table) judgeMisfit(found *finding, s *subject, grid shares, cell *share) bool {
	row, v := t.rows[cell.row], cell.fraction
	if sizeLabel.MatchString(row.label) {
		return false
	}
	if v.base = t.baseOfCategories(grid, cell); v.base > 0 {
		found.compareFraction(v, "that of the other categories, which it must complete")
		return true
	}
	mates, fittingMates := grid.rowMates(cell)
	var source string
	if v.base, source = t.usualBase(grid, cell, fittingMates); v.base == 0 || !cell.marked && fittingMates == 0 && !countsAndShare.MatchString(t.columns[cell.columns[0]].heading) {
		return false
	}
	if found.compareFraction(v, source); found.Status != schemas.Inconsistent {
		return true
	}
	if derivedPercentage.MatchString(row.label + " " + row.group) {
		found.excuse("a weighted, adjusted or estimated percentage need not be the plain share")
	}
	if mates > 0 && fittingMates == 0 {
		found.excuse("no cell of its row fits, so the row seems to have a base of its own")
	}
	for _, base := range t.otherBases(grid, cell) {
		if fits(cell.count, base, cell.percent) {
			found.excuse("it fits " + strconv.Itoa(base) + ", which the table also gives, and may be a share of that")
		}
	}
	// Data are seldom missing from just one group in bulk, unless the paper speaks of it.
	mayBeMissing := fittingMates < max(mates, 1) || fittingMates < 2 && (statementsIn(t.notes).has(missingData) || s.stated.has(missingData) && innerMarks.MatchString(row.Text[:min(row.cells[1].offset, len(row.Text))]))
	if smaller := v.smallerBase(); smaller > 0 && (mayBeMissing || v.couldBeMissingData(smaller, fittingMates)) {
		found.excuse(missingDataExcuse(smaller))
	}
	return true
}

// usualBase is the base that most of the column's other cells have, as it applies to this one; zero if there is none.
func (t *table) usualBase(grid shares, cell *share, fittingMates int) (base int, source string) {
	c := cell.columns[0]
	type rule struct{ base, column int }
	votes, voters, best := map[rule]int{}, 0, rule{}
	for r, row := range grid {
		other := row[c]
		if other == nil || other == cell || other.firm || t.rows[r].sizes[c] != t.rows[cell.row].sizes[c] || other.base == 0 && !other.marked {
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
		base, _ = t.rows[cell.row].cells[best.column].whole()
		return base, "the n in the same row, as for the column's other cells"
	}
	return best.base, "the one that most of the column's cells fit"
}

// otherBases are the other groups' sizes, their sum, and the counts just above the cell, of which it may be a part.
func (t *table) otherBases(grid shares, cell *share) (bases []int) {
	total := 0
	for _, size := range t.rows[cell.row].sizes {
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
func (t *table) baseOfCategories(grid shares, cell *share) int {
	size := t.rows[cell.row].sizes[cell.columns[0]]
	usual, _ := t.usualBase(grid, cell, 0)
	for _, categories := range grid.runsAround(cell) {
		others := slices.DeleteFunc(slices.Clone(categories), func(other *share) bool { return other == cell })
		for _, base := range slices.Compact([]int{size, usual, sumOfCounts(categories), impliedBase(others, cell)}) {
			if base != size && sumOfCounts(categories) == size {
				continue // The counts add up to the column's n, so no other base is theirs.
			}
			// Either the count or the percentage completes the set; the other is the slip.
			rest := base - sumOfCounts(others)
			completes := rest == cell.count || fits(rest, base, cell.percent)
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
func (t *table) areCategories(grid shares, categories []*share, isColumnSize bool) bool {
	otherColumns := 0
	for c := range t.columns {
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
