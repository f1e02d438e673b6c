package tables

import (
	"math"
	"slices"

	"paperaudit/pipeline/read/document"
	"paperaudit/pipeline/read/pdf/inline"
	"paperaudit/schemas"
)

// cell is a finished cell, which covers the rows from row to lastRow.
type cell struct {
	pieces       []piece
	first, last  int
	row, lastRow int
}

// cells reads the table out.
func (g *grid) cells(words document.Vocabulary) (rows [][]string, headerRows int, spans []schemas.CellSpan) {
	cells, headerRows := g.headerCells()
	for _, c := range g.bodyCells() {
		c.row, c.lastRow = c.row+headerRows, c.lastRow+headerRows
		cells = append(cells, c)
	}
	slices.SortStableFunc(cells, func(a, b *cell) int { return (a.row-b.row)*len(g.columns) + a.first - b.first })
	for _, c := range cells {
		for len(rows) <= c.lastRow {
			rows = append(rows, make([]string, len(g.columns)))
		}
		if text := &rows[c.row][c.first]; *text == "" {
			*text = c.text(words)
		} else {
			*text += " " + c.text(words)
		}
	}
	for _, c := range cells {
		isOwnSpan := func(s schemas.CellSpan) bool { return s.Row == c.row && s.Column == c.first }
		if covered := c.coveredIn(rows); covered.Rows*covered.Columns > 1 && !slices.ContainsFunc(spans, isOwnSpan) {
			spans = append(spans, covered)
		}
	}
	return rows, headerRows, spans
}

// coveredIn returns the cell's span, stopping short of any other cell's text.
func (c *cell) coveredIn(rows [][]string) schemas.CellSpan {
	s := schemas.CellSpan{Row: c.row, Column: c.first, Rows: 1, Columns: 1}
	for c.first+s.Columns <= c.last && rows[c.row][c.first+s.Columns] == "" {
		s.Columns++
	}
	for c.row+s.Rows <= c.lastRow && !slices.ContainsFunc(rows[c.row+s.Rows][c.first:c.first+s.Columns], func(text string) bool { return text != "" }) {
		s.Rows++
	}
	return s
}

func (c *cell) text(words document.Vocabulary) string {
	var lines []string
	for i := 0; i < len(c.pieces); {
		// A superscript can stand far enough off its baseline to have made a line of its own.
		p := c.pieces[i].phrase
		for i++; i < len(c.pieces) && math.Abs(c.pieces[i].y-p.y) < scriptShift*p.size && c.pieces[i].box.Left > p.box.Right-1; i++ {
			p = joinPhrases(p, c.pieces[i].phrase)
		}
		lines = append(lines, inline.Cell(glyphsOf(p)))
	}
	return words.Join(lines)
}

func (c *cell) lastPiece() piece { return c.pieces[len(c.pieces)-1] }

func (c *cell) span() span {
	extent := c.pieces[0].span()
	for _, p := range c.pieces {
		extent = extent.union(p.span())
	}
	return extent
}
