package checks

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/notation"
)

// share is a cell that may hold a count and its percentage.
type share struct {
	fraction
	row     int
	columns []int
	marked  bool
	// source says where the base comes from. It is empty for a printed base, and for none.
	source string
	// baseColumn is where in the same row the base stands, if it does.
	baseColumn int
}

// shares has a table's cells by row and column; nil where there is no count.
type shares [][]*share

func (t *sheet) findShares() shares {
	grid := make(shares, len(t.Rows))
	for r := range t.Rows {
		grid[r] = make([]*share, len(t.Columns))
		for c := 1; c < len(t.Columns); c++ {
			if read, ok := t.Count(t.Rows[r], c); ok {
				printed := fraction{count: read.Count, base: read.Base, percent: read.Percent, firm: read.Base > 0}
				grid[r][c] = &share{fraction: printed, row: r, columns: read.Columns, marked: read.Marked}
			}
		}
	}
	for _, cell := range slices.Concat(grid...) {
		if cell != nil && !cell.firm {
			t.findBase(grid, cell)
		}
	}
	return grid
}

func checkTablePercentages(s *subject, t *sheet) (findings []finding) {
	grid := t.shares
	for c := range t.Columns {
		var printedBases []finding
		for r, row := range grid {
			cell := row[c]
			if cell == nil {
				continue
			}
			found := t.finding(t.Rows[r], cell.columns...)
			switch {
			case cell.firm && (cell.fits() || cell.marked || strings.Contains(t.Columns[c].Heading+t.Rows[r].Label+t.Rows[r].Group, "%")):
				found.compareFraction(cell.fraction, "")
				if cell.percent.IsShareOf(cell.count, cell.base+cell.count) || derivedPercentage.MatchString(t.Columns[c].Heading+" "+t.Notes) {
					found.excuse("the percentage may be weighted, or a share of both numbers together")
				}
				printedBases = append(printedBases, found)
			case cell.firm:
			case cell.base > 0:
				found.compareFraction(cell.fraction, cell.source)
				findings = append(findings, found)
			case t.judgeMisfit(&found, s, grid, cell):
				findings = append(findings, found)
			}
		}
		findings = append(findings, trustIfMostAgree(printedBases, 0)...)
	}
	return findings
}

// findBase gives the cell the first base that the table offers and that fits.
func (t *sheet) findBase(grid shares, cell *share) {
	c, row := cell.columns[0], t.Rows[cell.row]
	try := func(source string, bases ...int) {
		for _, base := range bases {
			if cell.base == 0 && cell.percent.IsShareOf(cell.count, base) {
				cell.base, cell.source = base, source
			}
		}
	}
	try("the column's n", row.Sizes[c], row.Sizes[cell.columns[len(cell.columns)-1]])
	if cell.base > 0 {
		return
	}
	if !cell.marked && !strings.Contains(row.Label+row.Group+t.Columns[c].Heading+t.Columns[0].Heading+t.Notes, "%") {
		return
	}
	try("the row's n", notation.SizesIn(row.Label+" "+row.Group)...)
	for _, categories := range grid.runsAround(cell) {
		if base := sumOfCounts(categories); allFit(categories, base) {
			try("the sum of the categories", base)
		}
	}
	for _, others := range runs(grid[cell.row], c, true) {
		if base := sumOfCounts(others); allFit(others, base) {
			try("the sum across the row", base)
		}
	}
	for other, neighbour := range row.Cells {
		if base, ok := neighbour.Whole(); ok && other > 0 && other != c && cell.count > 0 && cell.base == 0 && cell.percent.IsShareOf(cell.count, base) {
			cell.base, cell.source, cell.baseColumn = base, "the n in the same row", other
		}
	}
	try("the n in the caption or notes", notation.SizesIn(t.Notes+" "+t.Columns[0].Heading)...)
	if top, ok := t.Rows[0].Cells[c].Whole(); ok && cell.marked && len(cell.columns) == 1 {
		try("the number at the top of the column", top)
	}
}

// longestRun bounds how many categories are added up, so that a long table costs no more per cell than a short one.
const longestRun = 14

// runsAround lists each stretch of two or more consecutive counts in the cell's column that includes it.
func (grid shares) runsAround(cell *share) [][]*share {
	first := max(0, cell.row-longestRun)
	var column []*share
	for _, row := range grid[first:min(len(grid), cell.row+longestRun)] {
		column = append(column, row[cell.columns[0]])
	}
	return runs(column, cell.row-first, false)
}

// runs lists the stretches of two or more cells that include the one at index. Across a row, gaps are stepped over.
func runs(cells []*share, index int, skipGaps bool) (all [][]*share) {
	if skipGaps {
		target := cells[index]
		cells = slices.DeleteFunc(slices.Clone(cells), func(cell *share) bool { return cell == nil })
		index = slices.Index(cells, target)
	}
	for first := index; first >= 0 && cells[first] != nil; first-- {
		for last := index; last < len(cells) && cells[last] != nil && last-first < longestRun; last++ {
			if last > first {
				all = append(all, cells[first:last+1])
			}
		}
	}
	return all
}

func sumOfCounts(cells []*share) (sum int) {
	for _, cell := range cells {
		sum += cell.count
	}
	return sum
}

func allFit(cells []*share, base int) bool { return countFitting(cells, base) == len(cells) }

func countFitting(cells []*share, base int) (fitting int) {
	for _, cell := range cells {
		if cell.percent.IsShareOf(cell.count, base) {
			fitting++
		}
	}
	return fitting
}
