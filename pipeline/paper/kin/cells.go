package kin

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/table"
)

// Cell is a telling one: a value with its spread or its interval, in more digits than two studies often share.
// A count is none, since its percentage follows from it.
type Cell struct {
	Row, Column int
	// numbers are the same whichever way the cell is punctuated.
	numbers string
	digits  int
}

// pair is two telling cells that follow each other in a row or in a column.
type pair [2]Cell

func (p pair) key() string {
	return min(p[0].numbers, p[1].numbers) + "|" + max(p[0].numbers, p[1].numbers)
}

var spreadLeaf = pattern.MustCompile(`(?i)^\W*(?:s\.?d|s\.?e\.?m?|std|standard (?:deviation|error))\W*$`)

func tellingCell(t *table.Table, r, c int) (cell Cell, isTelling bool) {
	const fewestDigits, mostNumbers = 5, 3
	text := t.Rows[r].Cells[c].Plain
	first, isFigure := t.Leading(t.Rows[r].Cells[c])
	if c+1 < len(t.Columns) && spreadLeaf.MatchString(t.Columns[c+1].Leaf) {
		text += " ± " + t.Rows[r].Cells[c+1].Plain
	}
	if !isFigure || first.IsWhole() && !strings.Contains(text, "±") {
		return cell, false
	}
	numbers := lists.First(notation.NumbersIn(text), mostNumbers)
	sizes := lists.Map(numbers, func(n notation.Number) string { return strings.TrimPrefix(n.String(), "−") })
	cell = Cell{Row: r, Column: c, numbers: strings.Join(sizes, " "), digits: lists.Total(numbers, notation.Number.Digits)}
	return cell, len(numbers) > 1 && cell.digits >= fewestDigits
}

func pairsIn(t *table.Table) (pairs []pair) {
	above := make([]Cell, len(t.Columns))
	for r := range t.Rows {
		var left Cell
		for c := 1; c < len(t.Columns); c++ {
			cell, isTelling := tellingCell(t, r, c)
			if !isTelling {
				continue
			}
			for _, neighbour := range []Cell{left, above[c]} {
				if neighbour.numbers != "" && neighbour.numbers != cell.numbers {
					pairs = append(pairs, pair{neighbour, cell})
				}
			}
			left, above[c] = cell, cell
		}
	}
	return pairs
}

// Overlap is the cells that a table has in common with one of another paper, in the first table's order.
type Overlap struct {
	Own, Other    *table.Table
	Cells, Theirs []Cell
}

// Overlaps lists the pairs of tables that share more than chance would give once among ten thousand papers:
// four different cells, each beside another that is shared too.
func Overlaps(own, others []*table.Table) (found []Overlap) {
	const fewestCells, fewestDigits = 4, 22
	for _, other := range others {
		theirs := map[string]pair{}
		for _, p := range slices.Backward(pairsIn(other)) {
			theirs[p.key()] = p
		}
		for _, t := range own[:len(own)*lists.OneIf(len(theirs) > 0)] {
			overlap, digits := Overlap{Own: t, Other: other}, 0
			for _, p := range pairsIn(t) {
				same, isShared := theirs[p.key()]
				for _, cell := range p {
					if isShared && !slices.ContainsFunc(overlap.Cells, func(known Cell) bool { return known.numbers == cell.numbers }) {
						overlap.Cells, digits = append(overlap.Cells, cell), digits+cell.digits
						overlap.Theirs = append(overlap.Theirs, same[lists.OneIf(same[1].numbers == cell.numbers)])
					}
				}
			}
			if len(overlap.Cells) >= fewestCells && digits >= fewestDigits {
				found = append(found, overlap)
			}
		}
	}
	return found
}
