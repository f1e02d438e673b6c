package jats

import (
	"slices"
	"strconv"

	"paperaudit/pipeline/read/document"
	"paperaudit/schemas"
)

// tableBlock lays an XHTML or CALS table out on a grid.
func tableBlock(table *node) schemas.Block {
	head := table.First("thead").All("tr", "row")
	// Markup may put the foot before the body.
	foot := table.First("tfoot").All("tr", "row")
	rows := slices.DeleteFunc(table.All("tr", "row"), func(row *node) bool { return slices.Contains(foot, row) })
	rows = append(rows, foot...)

	var (
		grid      [][]string
		spans     []schemas.CellSpan
		takenTill [document.MaxColumns]int // the first row in which each column is free
	)
	for r, row := range rows {
		var cells []string
		for _, cell := range row.All("td", "th", "entry") {
			for len(cells) < document.MaxColumns && takenTill[len(cells)] > r {
				cells = append(cells, "")
			}
			if len(cells) == document.MaxColumns {
				break
			}
			span := cellSpan(table, cell)
			span.Row, span.Column = r, len(cells)
			span.Rows, span.Columns = min(span.Rows, len(rows)-r), min(span.Columns, document.MaxColumns-span.Column)
			for c := range span.Columns {
				takenTill[span.Column+c] = r + span.Rows
			}
			cells = append(append(cells, cellText(cell)), make([]string, span.Columns-1)...)
			if span.Rows > 1 || span.Columns > 1 {
				spans = append(spans, span)
			}
		}
		grid = append(grid, cells)
	}
	headerRows := len(head)
	for len(head) == 0 && headerRows < len(rows)-1 && rows[headerRows].Child("td") == nil && rows[headerRows].Child("th") != nil {
		headerRows++
	}
	block := document.TableBlock(grid, headerRows)
	block.Spans = spans
	return block
}

// cellSpan returns how many rows and columns a cell covers.
func cellSpan(table, cell *node) schemas.CellSpan {
	number := func(name string) int {
		n, _ := strconv.Atoi(cell.Attr(name)) // A missing or broken count spans nothing.
		return n
	}
	span := schemas.CellSpan{Rows: max(1, number("rowspan"), number("morerows")+1), Columns: max(1, number("colspan"))}
	if cell.Attr("nameend") != "" {
		columns := table.Child("tgroup").Elements()
		position := func(attr string) int {
			return slices.IndexFunc(columns, func(column *node) bool { return column.Attr("colname") == cell.Attr(attr) })
		}
		span.Columns = max(1, position("nameend")-position("namest")+1)
	}
	return span
}
