package observed

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/pipeline/paper/table"
)

func (g *grid) leaf(c int) string {
	if c >= g.width && c < len(g.above) {
		for _, text := range slices.Backward(g.above[c]) {
			if text != "" {
				return text
			}
		}
	}
	return ""
}

// holdsValues is false for a column that compares groups, or that completes the one beside it.
func (g *grid) holdsValues(c int) bool {
	leaf := g.leaf(c)
	compares := g.Columns[c].NamesP() || slices.ContainsFunc(g.above[c], func(text string) bool {
		return comparesGroups.MatchString(text) && len(notation.SizesIn(text)) == 0 && !g.isArm(text)
	}) || comparesGroups.MatchString(leaf) && len(notation.SizesIn(leaf)) == 0
	return !compares && !spreadLeaf.MatchString(leaf) && !intervalLeaf.MatchString(leaf) && !otherLeaf.MatchString(leaf) &&
		(!percentLeaf.MatchString(leaf) || !g.countsAt(c-1)) && !g.holdsSizes(c)
}

func (g *grid) countsAt(c int) bool {
	return percentLeaf.MatchString(g.leaf(c+1)) && countsPeople.In(cue.Split(g.leaf(c)))
}

// holdsSizes tells a column of sizes from an "n" that counts those with the outcome.
func (g *grid) holdsSizes(c int) bool {
	isOwn := func(other int) bool {
		return formIn(g.leaf(other)) != None || countsPeople.In(cue.Split(g.leaf(other))) && g.leaf(other) != g.leaf(c)
	}
	isWhole := !slices.ContainsFunc(g.Rows, func(row table.Row) bool {
		return strings.ContainsAny(row.Cells[c].Plain, "±%/") && isFigure(row.Cells[c])
	})
	return sizeLeaf.MatchString(g.leaf(c)) && !g.countsAt(c) && (isOwn(c+1) || isOwn(c-1) || g.leaf(c) != g.leaf(c+1) && g.leaf(c) != g.leaf(c-1)) && isWhole
}

// holdsProportions tells a column of means of yes and no: most are fractions of one, and none has a spread.
func (g *grid) holdsProportions(c int) bool {
	const fewest, mostOthers = 4, 0.5
	fractions, others := 0, 0
	for _, row := range g.Rows {
		if number, ok := g.Number(row.Cells[c]); ok && number.Value >= 0 && number.Value <= 1 && !number.IsWhole() {
			fractions++
		} else if isFigure(row.Cells[c]) {
			others++
		}
	}
	return fractions >= fewest && float64(others) <= mostOthers*float64(fractions+others)
}

// readSize takes the nearest size: in the cell, beside it, in a label that names a group, or above.
func (g *grid) readSize(cell *Cell) {
	row, c := g.Rows[cell.Row], cell.Column
	cell.N, cell.SizeIn = g.sizes[c], g.sizesIn[c]
	if slices.ContainsFunc(cell.Left, g.isArm) && !slices.ContainsFunc(cell.Above, g.isArm) {
		cell.N = 0 // The column's is of all its groups.
	}
	for _, label := range cell.Left {
		if sizes := notation.SizesIn(label); len(sizes) == 1 && g.isArm(label) {
			cell.N, cell.SizeIn = sizes[0], g.rowWith(label, cell.Row)
		} else if len(sizes) == 2 && sizes[0] != sizes[1] {
			cell.N = 0
		}
	}
	if beside := g.sizeColumn(c); beside > 0 {
		if n, isWhole := row.Cells[beside].Whole(); isWhole {
			cell.N, cell.SizeIn, cell.OwnN = n, g.place(row, beside), true
		}
	}
	if sizes := notation.SizesIn(row.Cells[c].Plain); len(sizes) == 1 {
		cell.N, cell.SizeIn, cell.OwnN = sizes[0], cell.In, true
	}
}

func (g *grid) rowWith(label string, from int) Place {
	for _, row := range slices.Backward(g.Rows[:from+1]) {
		if c := slices.IndexFunc(row.Cells, func(cell table.Cell) bool { return cell.Plain == label }); c >= 0 {
			return g.place(row, c)
		}
	}
	return g.place(g.Rows[from], 0)
}

// sizeColumn looks on the side where the first group has its size, and never under another group's heading.
func (g *grid) sizeColumn(c int) int {
	step := -1
	for first := g.width; first < len(g.Columns) && !g.holdsSizes(first); first++ {
		if g.holdsValues(first) && (sizeLeaf.MatchString(g.leaf(first+1)) || spreadLeaf.MatchString(g.leaf(first+1))) {
			step = 1
		}
	}
	for other := c + step; other >= g.width && other < len(g.Columns); other += step {
		if slices.ContainsFunc(g.above[other], func(text string) bool { return g.isArm(text) && !slices.Contains(g.above[c], text) }) {
			break
		} else if g.holdsSizes(other) {
			return other
		}
	}
	return 0
}
