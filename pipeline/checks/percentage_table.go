package checks

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
)

const percentInCell = `(\d+(?:[.,]\d+)?|\.\d+) ?(%?)`

var (
	// countCell is "17 (28.3)", "17/60 (28.3%)" or "17 (28.3, 18.1-40.2)".
	countCell = pattern.MustCompile(`^(` + notation.Count + `)(?: ?/ ?(` + notation.Count + `))? ?[(\[] ?` + percentInCell + ` ?(?:[)\]]$|[,;] \d[^()]*-)`)
	// shareCell is "28.3% (17)" or "28.3 (17/60)".
	shareCell      = pattern.MustCompile(`^` + percentInCell + ` ?[(\[] ?(?:[nN] ?= ?)?(` + notation.Count + `)(?: ?/ ?(` + notation.Count + `))? ?[)\]]$`)
	bareCountCell  = pattern.MustCompile(`^(` + notation.Count + `)(?: ?/ ?(` + notation.Count + `))?$`)
	percentCell    = pattern.MustCompile(`^\(?` + percentInCell + `\)?$`)
	countHeading   = pattern.MustCompile(`(?i)^(?:n|no\.?|number|count|frequency|freq\.?|f|cases)(?: \(n\))?(?: ?[(=].*)?$`)
	percentHeading = pattern.MustCompile(`(?i)^(?:\(?%\)?|percent(?:age)?s?(?: ?\(%\))?)$`)
	shareFirst     = pattern.MustCompile(`% ?[(\[] ?(?:[nN]|[nN]o\.?)(?:/N)? ?[)\]]`)
	continuous     = pattern.MustCompile(`(?i)\b(?:mean|median|average|SD|SEM?|IQR|range|M)\b`)
	countsAndShare = pattern.MustCompile(`(?i)\b(?:n|no\.?|number)(?: of \pL+)?,? ?[(\[,;/] ?%`)
)

// share is a cell that may hold a count and its percentage.
type share struct {
	fraction
	row     int
	columns []int
	// marked is set when a per cent sign in the cell or its own heading shows that it is no mean with its SD.
	marked bool
	// source says where the base comes from. It is empty for a printed base, and for none.
	source string
	// baseColumn is where in the same row the base stands, if it does.
	baseColumn int
}

// shares has a table's cells by row and column; nil where there is no count.
type shares [][]*share

func (t *table) findShares() shares {
	grid := make(shares, len(t.rows))
	for r := range t.rows {
		grid[r] = make([]*share, len(t.columns))
		for c := 1; c < len(t.columns); c++ {
			grid[r][c] = t.share(r, c)
		}
	}
	for _, cell := range slices.Concat(grid...) {
		if cell != nil && !cell.firm {
			t.findBase(grid, cell)
		}
	}
	return grid
}

func (t *table) share(r, c int) *share {
	row := t.rows[r]
	plain, labels := row.cells[c].plain, row.label+" "+t.columns[c].heading
	found := &share{row: r, columns: []int{c}}
	var count, base, percent, sign string
	reversed := shareFirst.MatchString(labels + row.group)
	if match := shareCell.FindStringSubmatch(plain); match != nil && (reversed || match[2] != "" || match[4] != "") {
		percent, sign, count, base = match[1], match[2], match[3], match[4]
	} else if match := countCell.FindStringSubmatch(plain); match != nil {
		count, base, percent, sign = match[1], match[2], match[3], match[4]
	} else if c+1 < len(t.columns) && countHeading.MatchString(t.columns[c].leaf) && percentHeading.MatchString(t.columns[c+1].leaf) {
		first, second := bareCountCell.FindStringSubmatch(plain), percentCell.FindStringSubmatch(row.cells[c+1].plain)
		if first == nil || second == nil {
			return nil
		}
		count, base, percent, sign, found.columns = first[1], first[2], second[1], "%", []int{c, c + 1}
	}
	found.marked = sign != "" || countsAndShare.MatchString(row.label)
	var countOK, percentOK bool
	found.count, countOK = notation.ParseCount(count)
	found.percent, percentOK = notation.ParseNumber(percent, true)
	if !countOK || !percentOK || !found.marked && continuous.MatchString(row.label) {
		return nil
	}
	if base != "" {
		if found.base, _ = notation.ParseCount(base); found.base < max(found.count, 1) {
			return nil
		}
		found.firm = true
	}
	return found
}

func checkTablePercentages(s *subject, t *table) (findings []finding) {
	grid := t.shares
	for c := range t.columns {
		var printedBases []finding
		for r, row := range grid {
			cell := row[c]
			if cell == nil {
				continue
			}
			found := t.finding(t.rows[r], cell.columns...)
			switch {
			case cell.firm && (cell.fits() || cell.marked || strings.Contains(t.columns[c].heading+t.rows[r].label+t.rows[r].group, "%")):
				found.compareFraction(cell.fraction, "")
				if fits(cell.count, cell.base+cell.count, cell.percent) || derivedPercentage.MatchString(t.columns[c].heading+" "+t.notes) {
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
func (t *table) findBase(grid shares, cell *share) {
	c, row := cell.columns[0], t.rows[cell.row]
	try := func(source string, bases ...int) {
		for _, base := range bases {
			if cell.base == 0 && fits(cell.count, base, cell.percent) {
				cell.base, cell.source = base, source
			}
		}
	}
	try("the column's n", row.sizes[c], row.sizes[cell.columns[len(cell.columns)-1]])
	if cell.base > 0 {
		return
	}
	if !cell.marked && !strings.Contains(row.label+row.group+t.columns[c].heading+t.columns[0].heading+t.notes, "%") {
		return
	}
	try("the row's n", sizesIn(row.label+" "+row.group)...)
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
	for other, neighbour := range row.cells {
		if base, ok := neighbour.whole(); ok && other > 0 && other != c && cell.count > 0 && cell.base == 0 && fits(cell.count, base, cell.percent) {
			cell.base, cell.source, cell.baseColumn = base, "the n in the same row", other
		}
	}
	try("the n in the caption or notes", sizesIn(t.notes+" "+t.columns[0].heading)...)
	if top, ok := t.rows[0].cells[c].whole(); ok && cell.marked && len(cell.columns) == 1 {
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
		if fits(cell.count, base, cell.percent) {
			fitting++
		}
	}
	return fitting
}
