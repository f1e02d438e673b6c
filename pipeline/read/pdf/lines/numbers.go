package lines

import (
	"cmp"
	"slices"
	"strconv"

	"paperaudit/pipeline/read/pdf/glyph"
)

const (
	// fewestLineNumbers is how many make a column of line numbers.
	fewestLineNumbers = 5
	// numberedShare is how many pages must have such a column: a list of references has one too.
	numberedShare = 0.4
)

// stripLineNumbers removes columns of evenly rising numbers that stand outside the text.
func stripLineNumbers(all [][]fragment, pages int) {
	columns := make([][]int, len(all))
	numbered := 0
	for i, found := range all {
		columns[i] = append(marginNumbers(found, -1), marginNumbers(found, 1)...)
		if len(columns[i]) >= fewestLineNumbers {
			numbered++
		}
	}
	if float64(numbered) < numberedShare*float64(pages) {
		return
	}
	for i, column := range columns {
		all[i] = slices.DeleteFunc(all[i], func(f fragment) bool { return slices.Contains(column, f.first) })
	}
}

// marginNumbers returns the rising numbers to the left (side -1) or right (side 1) of a sheet's text.
func marginNumbers(found []fragment, side float64) []int {
	outerEdge := func(f fragment) float64 { return max(side*f.box.Left, side*f.box.Right) }
	var edges []float64
	var numbers []fragment
	for _, f := range found {
		if _, err := strconv.Atoi(f.runes()); err == nil {
			numbers = append(numbers, f)
		} else if len(f.glyphs) > 3 {
			edges = append(edges, outerEdge(f))
		}
	}
	if slices.Sort(edges); len(edges) > 0 {
		// A header or a wide table may reach further out than the text.
		edge := edges[len(edges)*7/10]
		numbers = slices.DeleteFunc(numbers, func(f fragment) bool { return side*f.box.MidX() < edge })
	}
	slices.SortFunc(numbers, func(a, b fragment) int { return cmp.Compare(a.baseline, b.baseline) })
	var column []int
	for i, f := range numbers {
		counts := func(other fragment) bool {
			a, _ := strconv.Atoi(f.runes()) // Both parsed above.
			b, _ := strconv.Atoi(other.runes())
			if other.baseline < f.baseline {
				a, b = b, a
			}
			return glyph.Overlap(f.box, other.box) > 0 && (b-a == 1 || b-a == 5 && a%5 == 0)
		}
		if len(numbers) == 1 || slices.ContainsFunc(numbers[max(0, i-3):min(len(numbers), i+4)], counts) {
			column = append(column, f.first)
		}
	}
	return column
}
