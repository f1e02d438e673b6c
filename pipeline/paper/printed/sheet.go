package printed

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/prose"
	"paperaudit/pipeline/paper/analysis"
	"paperaudit/pipeline/paper/table"
)

// Sheet is a table with the statistics that its cells hold.
type Sheet struct {
	*table.Table
	Shares Shares
	// Intervals are listed by the column in which their bounds start.
	Intervals [][]table.Interval

	// remarks are what the caption and the notes say of the analysis, and headings what each column's do.
	remarks  analysis.Statements
	headings []analysis.Statements
}

func newSheet(read *table.Table) *Sheet {
	t := &Sheet{Table: read, remarks: analysis.Beside(read.Remarks()...), headings: make([]analysis.Statements, len(read.Columns))}
	t.Shares = t.findShares()
	for c := range t.Columns {
		t.Intervals = append(t.Intervals, read.Intervals(c))
		for r, row := range t.Header {
			heading := prose.Sentence{Block: t.Block, Start: row.Start, Text: t.Columns[c].Headings[r].Text}
			t.headings[c] = append(t.headings[c], analysis.Beside(heading)...)
		}
	}
	return t
}

// Absent stands in [Sheet.Counts] for a cell without a whole number.
const Absent = -1

// Counts has the table's whole numbers by row and column.
func (t *Sheet) Counts() [][]int {
	grid := make([][]int, len(t.Rows))
	for r, row := range t.Rows {
		grid[r] = slices.Repeat([]int{Absent}, len(t.Columns))
		for c := 1; c < len(t.Columns); c++ {
			if share := t.Shares[r][c]; share != nil {
				grid[r][c] = share.Count
			} else if count, ok := row.Cells[c].Whole(); ok && !row.IsContinuous() && !strings.Contains(t.Columns[c].Leaf, "%") {
				grid[r][c] = count
			}
		}
	}
	return grid
}

var totalLabel = pattern.MustCompile(`(?i)^(?:total|all|overall|whole|entire|combined|both|full sample|sum)\b`)

// NamesTotal reports whether a heading or a label is that of a total.
func NamesTotal(label string) bool { return totalLabel.MatchString(label) }

var notAMean = pattern.MustCompile(`(?i)\b(?:median|IQR|SEM?|range|geometric|change)\b|standard error`)

// HoldsMeans reports whether the labels or the notes say that a cell is a plain mean with its SD.
func (t *Sheet) HoldsMeans(row table.Row, c int) bool {
	labels := row.Label + " " + t.Columns[c].Heading
	labelled, _ := notation.SpreadsIn(labels + " " + row.Group)
	notedSD, notedSE := notation.SpreadsIn(t.Notes)
	return (labelled || notedSD && !notedSE) && !notAMean.MatchString(labels) && !table.NamesCounts(row.Label)
}

var namesSpread = pattern.MustCompile(`(?i)\b(?:means?|medians?|average|SD|SEM?|IQR|range)\b`)

// HoldsOnlyCounts reports whether a column's heading has a per cent sign, or the caption or the notes say "n (%)",
// and that text names nothing else that is printed with a bracket.
func (t *Sheet) HoldsOnlyCounts(c int) bool {
	heading := t.Columns[c].Heading
	return table.NamesCounts(heading) || table.NamesCounts(t.Columns[0].Heading) && !namesSpread.MatchString(t.Columns[0].Heading+t.Notes) ||
		strings.Contains(heading, "(%)") && !namesSpread.MatchString(heading+t.Notes) ||
		table.NamesCounts(t.Notes) && !namesSpread.MatchString(t.Notes)
}

var namesMean = pattern.MustCompile(`(?i)\bmeans?\b`)

// NamesMeans reports whether the caption, the notes or a heading speak of means.
func (t *Sheet) NamesMeans() bool {
	return namesMean.MatchString(t.Notes) || slices.ContainsFunc(t.Columns, func(c table.Column) bool { return namesMean.MatchString(c.Heading) })
}
