package tables

import (
	"math"
	"slices"

	"paperaudit/pipeline/internal/document"
	"paperaudit/pipeline/internal/pdf/inline"
	"paperaudit/schemas"
)

// grid is a table's lines, placed in columns.
type grid struct {
	rules   rules
	extent  span
	size    float64
	columns []span
	// header and body are still printed lines, of which a row may have several.
	header, body []strip
}

// strip is a line, placed in columns.
type strip struct {
	line
	pieces []piece
}

// piece is one line of one cell.
type piece struct {
	*phrase
	// first and last are the columns that it covers.
	first, last int
}

// cell is a finished cell, which covers the rows from row to lastRow.
type cell struct {
	pieces       []piece
	first, last  int
	row, lastRow int
}

func newGrid(lines []line, rules rules, extent span, size float64) *grid {
	g := &grid{rules: rules, extent: extent, size: size}
	lines = slices.Clone(lines)
	for i, l := range lines {
		lines[i].phrases = nil
		for _, p := range l.phrases {
			lines[i].phrases = append(lines[i].phrases, p.splitNumbers()...)
		}
	}
	headerLines := g.countHeaderLines(lines)
	g.columns = findColumns(lines[:headerLines], lines[headerLines:], rules)
	if len(g.columns) < 2 {
		return g
	}
	for i, l := range lines {
		if i < headerLines {
			g.header = append(g.header, g.partCollided(g.place(l)))
		} else {
			g.body = append(g.body, g.place(l))
		}
	}
	return g
}

// place cuts a line's phrases where they run two cells together, and joins those that share a column.
func (g *grid) place(l line) strip {
	s := strip{line: l}
	for _, whole := range l.phrases {
		for _, p := range g.cut(whole) {
			first, last := g.columnsOf(p)
			if n := len(s.pieces); n > 0 && s.pieces[n-1].last >= first {
				before := &s.pieces[n-1]
				if before.first < first && !isAttached(before.text(), p.text()) && p.box.Left-before.box.Right > p.size {
					before.last = first - 1
				} else {
					before.phrase, before.last = joinPhrases(before.phrase, p), max(before.last, last)
					continue
				}
			}
			s.pieces = append(s.pieces, piece{p, first, last})
		}
	}
	return s
}

func joinPhrases(a, b *phrase) *phrase {
	joined := a.slice(0, len(a.words))
	for _, w := range b.words {
		joined.add(w)
	}
	return joined
}

func (g *grid) cut(p *phrase) []*phrase {
	first, last := touched(g.columns, p.span())
	if parts := g.wordPerColumn(p, first, last); parts != nil {
		return parts
	}
	for c := first; c < last; c++ {
		if at := cutAt(p, span{g.columns[c].right, g.columns[c+1].left}); at > 0 {
			return append([]*phrase{p.slice(0, at)}, g.cut(p.slice(at, len(p.words)))...)
		}
	}
	return []*phrase{p}
}

// wordPerColumn returns a phrase's words if each stands squarely in its own column, as in a tight header; or nil.
func (g *grid) wordPerColumn(p *phrase, first, last int) []*phrase {
	// Two words may do so by chance.
	if len(p.words) < 3 || len(p.words) != last-first+1 {
		return nil
	}
	parts := make([]*phrase, len(p.words))
	for i, w := range p.words {
		if math.Abs(w.box.MidX()-g.columns[first+i].middle()) > p.size/2 {
			return nil
		}
		parts[i] = p.slice(i, i+1)
	}
	return parts
}

// columnsOf returns the columns that a phrase overlaps, or else the nearest.
func (g *grid) columnsOf(p *phrase) (first, last int) {
	first, last = touched(g.columns, p.span())
	// A long word may graze the next column.
	grazes := func(column int) bool {
		return g.columns[column].overlap(p.span()) < min(0.6*p.size, g.columns[column].width()/2)
	}
	if last > first && grazes(last) && !grazes(first) {
		last--
	} else if last > first && grazes(first) && !grazes(last) {
		first++
	}
	if first <= last {
		return first, last
	}
	if last < 0 || first == len(g.columns) {
		return max(last, 0), max(last, 0)
	}
	before, after := span{g.columns[last].right, p.box.Left + 1}, span{p.box.Right - 1, g.columns[first].left}
	ruledBefore, ruledAfter := g.rules.divide(before, p.box.MidY()), g.rules.divide(after, p.box.MidY())
	if ruledBefore && !ruledAfter || ruledBefore == ruledAfter && after.width() < before.width() {
		return first, first
	}
	return last, last
}

// isRegular reports whether the lines are a table on the evidence of their alignment alone.
func (g *grid) isRegular() bool {
	const fewestRows = 3
	full, straddling, long, all := 0, 0, 0, 0
	for _, s := range slices.Concat(g.header, g.body) {
		if len(s.pieces) >= 2 {
			full++
		}
		for _, p := range s.pieces {
			all++
			if p.last > p.first {
				straddling++
			}
			if len(p.words) > proseWords {
				long++
			}
		}
	}
	return full >= fewestRows && 5*straddling < all && 2*long < all && 4*all > len(g.body)*len(g.columns)
}

// isDenseWithNumbers tells a table's body from the scattered labels of a chart, and from a list.
func (g *grid) isDenseWithNumbers() bool {
	numbers, all := 0, 0
	for _, s := range g.body {
		for _, p := range s.pieces {
			all++
			if isValue(p.text()) || isMostlyNumbers(p.text()) {
				numbers++
			}
		}
	}
	return 3*numbers > all && all-numbers >= 2 && 5*all > 2*len(g.body)*len(g.columns)
}

// fits reports whether the columns are those of an earlier part, moved by shift. Some may be empty here.
func (g *grid) fits(earlier []span, shift float64) bool {
	matched, previous := 0, -1
	for _, column := range g.columns {
		first, last := touched(earlier, span{column.left - shift, column.right - shift})
		if first == last && first > previous {
			matched, previous = matched+1, first
		}
	}
	return matched >= 2 && 4*matched >= 3*len(g.columns) && 2*matched >= len(earlier)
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
		if covered := c.coveredIn(rows); covered.Rows*covered.Columns > 1 && !slices.ContainsFunc(spans, func(s schemas.CellSpan) bool { return s.Row == c.row && s.Column == c.first }) {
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

// walled returns the columns between the vertical rules on either side of a phrase, if the table has such walls.
func (g *grid) walled(p piece) (first, last int, ok bool) {
	wall := func(column int, y float64) bool {
		return g.rules.divide(span{g.columns[column].right - 1, g.columns[column+1].left + 1}, y)
	}
	// Only a wall that stands elsewhere in the table is telling by its absence.
	absent := func(column int) bool {
		walls := between(g.rules.vertical, g.columns[column].right-1, g.columns[column+1].left+1)
		usual := slices.ContainsFunc(g.body, func(s strip) bool { return wall(column, s.box.MidY()) })
		ok = ok || len(walls) > 0 && usual
		return usual && !wall(column, p.box.MidY())
	}
	first, last = p.first, p.last
	for first > 0 && absent(first-1) {
		first--
	}
	for last+1 < len(g.columns) && absent(last) {
		last++
	}
	// Stripes have no walls in every other row, and in the header.
	inner := g.extent.grow(-g.size)
	return first, last, ok && g.rules.divide(inner, p.box.MidY())
}
