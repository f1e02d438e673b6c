package table

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/pattern"
	"paperaudit/schemas"
)

// readPanels gives each row its headings. A row of words under an empty label, above numbers, opens a panel:
// it replaces the top heading of each column, or stands below a heading that spans several.
func (t *Table) readPanels() {
	headings := make([]string, len(t.Columns))
	for c, column := range t.Columns {
		headings[c] = column.Heading
	}
	for r := range t.Header {
		t.Header[r].Headings = headings
	}
	for r := range t.Rows {
		if r+1 < len(t.Rows) && opensPanel(t.Rows[r], t.Rows[r+1]) {
			headings = slices.Clone(headings)
			for c, cell := range t.spanned(t.Rows[r], len(t.Header)+r) {
				switch top := t.Columns[c].Headings[0].Plain; {
				case cell.Plain == "":
				case r == 0:
					headings[c] = strings.TrimSpace(headings[c] + " " + cell.Plain)
				default:
					headings[c] = strings.TrimSpace(cell.Plain + " " + strings.TrimSpace(strings.TrimPrefix(t.Columns[c].Heading, top)))
				}
			}
		}
		t.Rows[r].Headings = headings
	}
}

func opensPanel(row, next Row) bool {
	named := 0
	for c, cell := range row.Cells {
		if cell.Plain == "" {
			continue
		}
		if c == 0 || leadingNumber.MatchString(cell.Plain) || !leadingNumber.MatchString(next.Cells[c].Plain) {
			return false
		}
		named++
	}
	return named > 1
}

var supplementaryName = pattern.MustCompile(`^(?i)(?:S\d+ Table|(?:supplementa(?:ry|l) |e)?table ?S?\d+[a-z]?)\b`)

// Name is "Table 2" or "Table S2" as the caption has it, or empty.
func (t *Table) Name() string {
	if t.Numeral == "" {
		return supplementaryName.FindString(t.Block.Caption)
	}
	return cue.Split(t.Block.Caption).Printed(cue.Match{To: 2})
}

// Locate says where a cell stands. A label that several rows share comes after that of the row that heads it.
func (t *Table) Locate(row Row, c int) schemas.Location {
	at := t.Block.LocationAt(row.Start + row.Cells[c].Offset)
	at.Table, at.Row, at.Column = t.Name(), row.Label, row.Headings[c]
	isShared := slices.ContainsFunc(t.Rows, func(other Row) bool { return other.Label == row.Label && other.Start != row.Start })
	for _, above := range slices.Backward(t.Rows) {
		if isShared && above.Start < row.Start && above.Cells[0].Plain != "" && !slices.ContainsFunc(above.Cells[1:], isFigure) {
			at.Row = strings.TrimPrefix(above.Label+": "+row.Label, ": ")
			break
		}
	}
	return at
}

// isFigure is false for the p-value that a heading row may carry for the rows below.
func isFigure(c Cell) bool {
	p, isP := c.P()
	return leadingNumber.MatchString(c.Plain) && (!isP || p.Number.IsWhole())
}
