package jats

import (
	"cmp"
	"slices"
	"strconv"

	"paperaudit/pipeline/read/document"
	"paperaudit/schemas"
)

// grids returns the tables, with each group of a CALS table as one, since it has columns and headings of its own.
func grids(tables []*node) (all []*node) {
	for _, table := range tables {
		if table.Child("tgroup") == nil {
			all = append(all, table)
		} else {
			all = append(all, table.All("tgroup")...)
		}
	}
	return all
}

// namedColumns has the first and the last column that each of a CALS table's names stands for.
func namedColumns(group *node) map[string][2]int {
	named, column := map[string][2]int{}, -1
	for _, spec := range group.Elements() {
		switch spec.Name {
		case "colspec":
			number, _ := strconv.Atoi(spec.Attr("colnum")) // One without a number follows the one before.
			column = min(max(column+1, number-1), document.MaxColumns-1)
			named[spec.Attr("colname")] = [2]int{column, column}
		case "spanspec":
			named[spec.Attr("spanname")] = [2]int{named[spec.Attr("namest")][0], named[spec.Attr("nameend")][1]}
		}
	}
	delete(named, "")
	return named
}

// tableBlock lays an XHTML or CALS table out on a grid.
func tableBlock(table *node) schemas.Block {
	head := table.First("thead").All("tr", "row")
	// Markup may put the foot before the body.
	foot := table.First("tfoot").All("tr", "row")
	rows := slices.DeleteFunc(table.All("tr", "row"), func(row *node) bool { return slices.Contains(foot, row) })
	rows = append(rows, foot...)
	named := namedColumns(table)

	var (
		grid      [][]string
		spans     []schemas.CellSpan
		takenTill [document.MaxColumns]int // the first row in which each column is free
	)
	for r, row := range rows {
		var cells []string
		for _, cell := range row.All("td", "th", "entry") {
			span := cellSpan(cell, named)
			for len(cells) < document.MaxColumns && (takenTill[len(cells)] > r || len(cells) < span.Column) {
				cells = append(cells, "")
			}
			if len(cells) == document.MaxColumns {
				break
			}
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

// cellSpan returns how many rows and columns a cell covers, and the column that it names: a CALS row may leave cells out.
func cellSpan(cell *node, named map[string][2]int) schemas.CellSpan {
	number := func(name string) int {
		n, _ := strconv.Atoi(cell.Attr(name)) // A missing or broken count spans nothing.
		return n
	}
	span := schemas.CellSpan{Rows: max(1, number("rowspan"), number("morerows")+1), Columns: max(1, number("colspan"))}
	if columns, found := named[cmp.Or(cell.Attr("spanname"), cell.Attr("namest"), cell.Attr("colname"))]; found {
		span.Column, span.Columns = columns[0], max(1, max(columns[1], named[cell.Attr("nameend")][1])-columns[0]+1)
	}
	return span
}
