package checks

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"paperaudit/pipeline/internal/checks/notation"
	"paperaudit/schemas"
)

const percentInCell = `(\d+(?:[.,]\d+)?|\.\d+) ?(%?)`

var (
	// countCell is "17 (28.3)", "17/60 (28.3%)" or "17 (28.3, 18.1-40.2)".
	countCell = regexp.MustCompile(`^(` + notation.Count + `)(?: ?/ ?(` + notation.Count + `))? ?[(\[] ?` + percentInCell + ` ?(?:[)\]]$|[,;] \d[^()]*-)`)
	// shareCell is "28.3% (17)" or "28.3 (17/60)".
	shareCell      = regexp.MustCompile(`^` + percentInCell + ` ?[(\[] ?(?:[nN] ?= ?)?(` + notation.Count + `)(?: ?/ ?(` + notation.Count + `))? ?[)\]]$`)
	bareCountCell  = regexp.MustCompile(`^(` + notation.Count + `)(?: ?/ ?(` + notation.Count + `))?$`)
	percentCell    = regexp.MustCompile(`^\(?` + percentInCell + `\)?$`)
	countHeading   = regexp.MustCompile(`(?i)^(?:n|no\.?|number|count|frequency|freq\.?|f|cases)(?: \(n\))?(?: ?[(=].*)?$`)
	percentHeading = regexp.MustCompile(`(?i)^(?:\(?%\)?|percent(?:age)?s?(?: ?\(%\))?)$`)
	shareFirst     = regexp.MustCompile(`% ?[(\[] ?(?:[nN]|[nN]o\.?)(?:/N)? ?[)\]]`)
	continuous     = regexp.MustCompile(`(?i)\b(?:mean|median|average|SD|SEM?|IQR|range|M)\b`)
	countsAndShare = regexp.MustCompile(`(?i)\b(?:n|no\.?|number)(?: of \pL+)?,? ?[(\[,/] ?%`)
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
}

// shares has a table's cells by row and column; nil where there is no count.
type shares [][]*share

func (t *table) shares() shares {
	grid := make(shares, len(t.rows))
	for r := range t.rows {
		grid[r] = make([]*share, len(t.columns))
		for c := 1; c < len(t.columns); c++ {
			grid[r][c] = t.share(r, c)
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
	grid := t.shares()
	for _, row := range grid {
		for _, cell := range row {
			if cell != nil && !cell.firm {
				t.findBase(grid, cell)
			}
		}
	}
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
		if base, ok := neighbour.whole(); ok && other > 0 && other != c && cell.count > 0 {
			try("the n in the same row", base)
		}
	}
	try("the n in the caption or notes", sizesIn(t.notes+" "+t.columns[0].heading)...)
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

// judgeMisfit decides on a cell that fits no base of the table. It returns false if the table gives no base to hold it to.
func (t *table) judgeMisfit(found *finding, s *subject, grid shares, cell *share) bool {
	c, row := cell.columns[0], t.rows[cell.row]
	v := cell.fraction
	if v.base = grid.baseOfCategories(cell); v.base > 0 {
		found.compareFraction(v, "that of the other categories, which it must complete")
		return true
	}
	var column []*share
	for r, other := range grid {
		if other[c] != nil && t.rows[r].sizes[c] == row.sizes[c] {
			column = append(column, other[c])
		}
	}
	mates, fittingMates := grid.rowMates(t, cell)
	v.base = row.sizes[c]
	if fitting := countFitting(column, v.base); fitting < 2 || fitting*2 < len(column) || !cell.marked && fittingMates == 0 {
		return false
	}
	found.compareFraction(v, "the column's n, which most of its cells fit")
	if found.Status != schemas.Inconsistent {
		return false
	}
	if derivedPercentage.MatchString(row.label + " " + row.group) {
		found.excuse("a weighted, adjusted or estimated percentage need not be the plain share")
	}
	for _, other := range column {
		if other.row < cell.row && fits(cell.count, other.count, cell.percent) {
			found.excuse("it fits a count higher up in the column, and may be a share of that")
		}
	}
	smaller := v.smallerBase()
	mayBeMissing := statementsIn(t.notes).has(missingData) || t.hasMarks(row) || s.stated.has(missingData) && fittingMates < mates
	if smaller > 0 && (v.couldBeMissingData(smaller) || mayBeMissing || fittingMates == 0) {
		found.excuse(missingDataExcuse(smaller))
	}
	if mates > 0 && fittingMates == 0 {
		found.excuse("no cell of its row fits its column's n, so the row seems to have a base of its own")
	}
	return true
}

// hasMarks reports whether the row refers to a footnote, which may give it a base of its own.
func (t *table) hasMarks(r row) bool { return innerMarks.MatchString(r.Text) }

// rowMates counts the row's other counts, and those of them that fit their column's n.
func (grid shares) rowMates(t *table, cell *share) (mates, fitting int) {
	for c, other := range grid[cell.row] {
		if other != nil && other != cell {
			if mates++; fits(other.count, t.rows[cell.row].sizes[c], other.percent) {
				fitting++
			}
		}
	}
	return mates, fitting
}

// baseOfCategories returns the base of a complete set of categories in which
// only this cell is amiss, or zero. Either its count or its percentage completes the set.
func (grid shares) baseOfCategories(cell *share) int {
	for _, categories := range grid.runsAround(cell) {
		others := slices.DeleteFunc(slices.Clone(categories), func(other *share) bool { return other == cell })
		base := others[0].base
		// One other cell can fit a base by chance, unless that is its column's n.
		if base == 0 || !allFit(others, base) || len(others) < 2 && others[0].source != "the column's n" {
			continue
		}
		missing := base - sumOfCounts(others)
		if missing == cell.count || missing >= 0 && fits(missing, base, cell.percent) && !cell.percent.IsWhole() {
			return base
		}
	}
	for _, categories := range grid.runsAround(cell) {
		base, total := sumOfCounts(categories), 0.0
		for _, other := range categories {
			total += other.percent.Value
		}
		if len(categories) > 2 && countFitting(categories, base) == len(categories)-1 && !cell.percent.IsWhole() && math.Abs(total-100) > cell.percent.Unit {
			return base
		}
	}
	return 0
}
