package printed

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/table"
)

// Share is a cell that may hold a count and its percentage.
type Share struct {
	Fraction
	Row     int
	Columns []int
	// Marked is set when a per cent sign shows that it is no mean with its SD.
	Marked bool
	// Source says where the base comes from. It is empty for a printed base, and for none.
	Source string
}

// Shares has a table's cells by row and column; nil where there is no count.
type Shares [][]*Share

func (t *Sheet) findShares() Shares {
	grid := make(Shares, len(t.Rows))
	for r := range t.Rows {
		grid[r] = make([]*Share, len(t.Columns))
		for c := 1; c < len(t.Columns); c++ {
			if read, ok := t.Count(t.Rows[r], c); ok {
				printed := Fraction{Count: read.Count, Base: read.Base, Percent: read.Percent, Firm: read.Base > 0}
				grid[r][c] = &Share{Fraction: printed, Row: r, Columns: read.Columns, Marked: read.Marked}
			} else {
				grid[r][c] = t.shareInTwoColumns(r, c)
			}
		}
	}
	for _, cell := range slices.Concat(grid...) {
		if cell != nil && !cell.Firm {
			t.findBase(grid, cell)
		}
	}
	return grid
}

// shareInTwoColumns reads "Hatched" and "Hatched (%)". Only the table's other rows can show that they are a count and its percentage.
func (t *Sheet) shareInTwoColumns(r, c int) *Share {
	const shortestName = 3
	if c+1 == len(t.Columns) || !strings.Contains(t.Columns[c+1].Leaf, "%") || strings.Contains(t.Columns[c].Leaf, "%") ||
		!strings.Contains(strings.ToLower(t.Columns[c+1].Leaf), strings.ToLower(t.Columns[c].Leaf)) {
		return nil
	}
	count, isCount := t.Rows[r].Cells[c].Whole()
	percent, isNumber := t.Number(t.Rows[r].Cells[c+1])
	if !isCount || !isNumber || len(t.Columns[c].Leaf) < shortestName {
		return nil
	}
	return &Share{Fraction: Fraction{Count: count, Percent: percent}, Row: r, Columns: []int{c, c + 1}, Marked: true}
}

// findBase gives the cell the first base that the table offers and that fits.
func (t *Sheet) findBase(grid Shares, cell *Share) {
	c, row := cell.Columns[0], t.Rows[cell.Row]
	try := func(source string, bases ...int) {
		for _, base := range bases {
			if cell.Base == 0 && cell.Percent.IsShareOf(cell.Count, base) {
				cell.Base, cell.Source = base, source
			}
		}
	}
	try("the column's n", row.Sizes[c], row.Sizes[cell.Columns[len(cell.Columns)-1]])
	if cell.Base > 0 {
		return
	}
	if !cell.Marked && !strings.Contains(row.Label+row.Group+t.Columns[c].Heading+t.Columns[0].Heading+t.Notes, "%") {
		return
	}
	try("the row's n", notation.SizesIn(row.Label+" "+row.Group)...)
	for _, categories := range grid.RunsAround(cell) {
		if base := SumOfCounts(categories); AllFit(categories, base) {
			try("the sum of the categories", base)
		}
	}
	for _, others := range runs(grid[cell.Row], c, true) {
		if base := SumOfCounts(others); AllFit(others, base) {
			try("the sum across the row", base)
		}
	}
	for other := range row.Cells {
		if base := t.CountIn(row, other); other > 0 && other != c && cell.Count > 0 && cell.Base == 0 && cell.Percent.IsShareOf(cell.Count, base) &&
			t.givesBases(grid, other, c) {
			cell.Base, cell.Source = base, "the n in the same row"
		}
	}
	try("the n in the caption or notes", notation.SizesIn(t.Notes+" "+t.Columns[0].Heading)...)
	if top, ok := t.Rows[0].Cells[c].Whole(); ok && cell.Marked && len(cell.Columns) == 1 {
		try("the number at the top of the column", top)
	}
}

// LongestRun bounds how many categories are added up, so that a long table costs no more per cell than a short one.
const LongestRun = 14

// RunsAround lists each stretch of two or more consecutive counts in the cell's column that includes it.
func (grid Shares) RunsAround(cell *Share) [][]*Share {
	first := max(0, cell.Row-LongestRun)
	var column []*Share
	for _, row := range grid[first:min(len(grid), cell.Row+LongestRun)] {
		column = append(column, row[cell.Columns[0]])
	}
	return runs(column, cell.Row-first, false)
}

// runs lists the stretches of two or more cells that include the one at index. Across a row, gaps are stepped over.
func runs(cells []*Share, index int, skipGaps bool) (all [][]*Share) {
	if skipGaps {
		target := cells[index]
		cells = slices.DeleteFunc(slices.Clone(cells), func(cell *Share) bool { return cell == nil })
		index = slices.Index(cells, target)
	}
	for first := index; first >= 0 && cells[first] != nil; first-- {
		for last := index; last < len(cells) && cells[last] != nil && last-first < LongestRun; last++ {
			if last > first {
				all = append(all, cells[first:last+1])
			}
		}
	}
	return all
}

// SumOfCounts adds up the cells' counts.
func SumOfCounts(cells []*Share) int {
	return lists.Total(cells, func(cell *Share) int { return cell.Count })
}

// AllFit reports whether every cell is a share of the base.
func AllFit(cells []*Share, base int) bool {
	return !slices.ContainsFunc(cells, func(cell *Share) bool { return !cell.Percent.IsShareOf(cell.Count, base) })
}

// CountIn is the count that a cell holds, alone or with its percentage, or zero.
func (t *Sheet) CountIn(row table.Row, c int) int {
	if count, ok := row.Cells[c].Whole(); ok {
		return count
	}
	if found, ok := t.Count(row, c); ok {
		return found.Count
	}
	return 0
}

// givesBases reports whether most of column c's cells are shares of the count in another column, since any one may be by chance.
func (t *Sheet) givesBases(grid Shares, other, c int) bool {
	cells, fitting, plain := 0, 0, 0
	for r, row := range t.Rows {
		if cell := grid[r][c]; cell != nil && cell.Count > 0 && t.CountIn(row, other) > 0 {
			cells, fitting = cells+1, fitting+lists.OneIf(cell.Percent.IsShareOf(cell.Count, t.CountIn(row, other)))
			plain += lists.OneIf(grid[r][other] == nil)
		}
	}
	return 2*fitting > cells && (fitting > 1 || plain == cells)
}
