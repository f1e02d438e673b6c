package printed

import (
	"slices"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/pipeline/paper/table"
)

// ErrorCell is a standard error in a table, with the numbers of its row that are tied to it. Those that the row lacks are nil.
type ErrorCell struct {
	Row    table.Row
	Column int
	SE     notation.Number
	// Estimate stands before it, and Statistic, a t or a z, after.
	Estimate, Statistic *notation.Number
	Interval            *table.Interval
	// SD and N are of a mean.
	SD *notation.Number
	N  int
}

var (
	ratioHeading     = pattern.MustCompile(`(?i)^[tz](?:[ -]?(?:value|stat(?:istic)?|ratio|score))?$`)
	deviationHeading = pattern.MustCompile(`(?i)^(?:s\.?d\.?|std\.? ?dev(?:iation|\.)?|standard deviation)$`)
	sizeHeading      = pattern.MustCompile(`^(?:[nN]|Obs)$`)
)

// Errors lists the cells of each column of standard errors.
func (t *Sheet) Errors() (columns [][]ErrorCell) {
	for c, column := range t.Columns {
		if !column.HoldsErrors() || c < 2 {
			continue
		}
		var cells []ErrorCell
		for _, row := range t.Rows {
			if se := t.numberIn(row, c); se != nil && se.Value > 0 {
				cells = append(cells, t.errorCell(ErrorCell{Row: row, Column: c, SE: *se}))
			}
		}
		columns = append(columns, cells)
	}
	return columns
}

func (t *Sheet) errorCell(cell ErrorCell) ErrorCell {
	const reach = 3
	beside := func(heading *pattern.Pattern, step int) *notation.Number {
		for c := cell.Column + step; c > 0 && c < len(t.Columns) && (c-cell.Column)*step <= reach && !t.Columns[c].HoldsErrors(); c += step {
			if heading.MatchString(t.Columns[c].Leaf) {
				return t.numberIn(cell.Row, c)
			}
		}
		return nil
	}
	if sd, n := beside(deviationHeading, -1), beside(sizeHeading, -1); sd != nil && n != nil && n.IsWhole() && n.Value > 1 {
		cell.SD, cell.N = sd, int(n.Value)
	} else if sd == nil {
		cell.Estimate, cell.Statistic = t.numberIn(cell.Row, cell.Column-1), beside(ratioHeading, 1)
	}
	for _, v := range slices.Concat(t.Intervals...) {
		if v.Row.Start == cell.Row.Start && v.Columns[0] == cell.Column-1 {
			cell.Interval = &v
		}
	}
	return cell
}

func (t *Sheet) numberIn(row table.Row, c int) *notation.Number {
	if number, ok := t.Spread(row.Cells[c]); ok {
		return &number
	}
	return nil
}
