package tables

import (
	"slices"

	"paperaudit/internal/lang/notation"
)

// row is a row of the body while its lines are being gathered.
type row struct {
	cells []*cell
	// top and bottom are its first and last baselines.
	top, bottom float64
}

func (r *row) at(p piece) *cell { return lastOver(r.cells, p.first, p.last) }

func (r *row) add(s strip) {
	for _, p := range s.pieces {
		if c := r.at(p); c != nil && (c.first == p.first || !isNumeric(p.text())) {
			c.pieces, c.last = append(c.pieces, p), max(c.last, p.last)
		} else {
			r.cells = append(r.cells, &cell{pieces: []piece{p}, first: p.first, last: p.last})
		}
	}
	r.bottom = s.y
}

// hasValues reports whether anything stands outside the first column.
func (r *row) hasValues() bool {
	return slices.ContainsFunc(r.cells, func(c *cell) bool { return c.first > 0 })
}

// widestLeading, in ems, is the most that typesetters put between the baselines of one cell.
const widestLeading = 1.5

// spacing is how a table sets its rows apart.
type spacing struct {
	// pitch is the least distance between the baselines of two rows, or 0 if unknown.
	pitch float64
	// telling is set when the lines within a cell are closer than that.
	telling bool
	// ruled is set when rules part all the rows.
	ruled bool
}

func (g *grid) bodyCells() []*cell {
	spacing := g.spacing()
	var rows []*row
	for i, s := range g.body {
		if i == 0 || g.startsRow(rows[len(rows)-1], i, spacing) {
			rows = append(rows, &row{top: s.y})
		}
		rows[len(rows)-1].add(s)
	}
	var cells []*cell
	for i, r := range rows {
		for _, c := range r.cells {
			c.row, c.lastRow = i, i
			if i > 0 && g.finishesLabel(rows[i-1], c) {
				label := rows[i-1].at(c.pieces[0])
				label.pieces, label.lastRow = append(label.pieces, c.pieces...), i
				continue
			}
			if spacing.ruled {
				g.stretch(c, rows)
			}
			cells = append(cells, c)
		}
	}
	return cells
}

// finishesLabel reports whether a cell is the end of a label that stands beside two rows.
func (g *grid) finishesLabel(above *row, c *cell) bool {
	p := c.pieces[0]
	label := above.at(p)
	if c.first > 0 || label == nil || label.lastRow+1 != c.row || p.y-label.lastPiece().y > widestLeading*g.size {
		return false
	}
	return citedYear.MatchString(p.text()) || closes(p.text()) && notation.OpenBrackets(label.lastPiece().text()) > 0
}

// stretch extends a cell over the empty rows that no rule parts from it.
func (g *grid) stretch(c *cell, rows []*row) {
	p := c.pieces[0]
	open := func(upper int) bool {
		return g.isRuledBetween(rows[upper].bottom, rows[upper+1].top) &&
			!g.rules.cover(p.box.MidX(), rows[upper].bottom, rows[upper+1].top)
	}
	for c.row > 0 && rows[c.row-1].at(p) == nil && open(c.row-1) {
		c.row--
	}
	for c.lastRow+1 < len(rows) && rows[c.lastRow+1].at(p) == nil && open(c.lastRow) {
		c.lastRow++
	}
}

// isRuledBetween reports whether a rule that is more than an underline passes between two baselines.
func (g *grid) isRuledBetween(upper, lower float64) bool {
	covered := 0.0
	for _, r := range between(g.rules.horizontal, upper+0.1*g.size, lower-0.5*g.size) {
		covered += max(0, r.overlap(g.extent))
	}
	return covered > 0.3*g.extent.width()
}

func (g *grid) spacing() spacing {
	var sure []float64
	ruled := 0
	for i := 1; i < len(g.body); i++ {
		before, s := g.body[i-1], g.body[i]
		if i > 1 && s.y-before.y < 0.85*g.size && !sharesColumn(before, s) {
			before = g.body[i-2] // A cell centred between two rows.
		}
		if s.y-before.y > 0.85*g.size && g.surelyStartsRow(i) {
			sure = append(sure, s.y-before.y)
			if g.isRuledBetween(before.y, s.y) {
				ruled++
			}
		}
	}
	if len(sure) == 0 {
		return spacing{}
	}
	slices.Sort(sure)
	result := spacing{pitch: sure[len(sure)/5], ruled: 5*ruled >= 4*len(sure)}
	result.telling = result.pitch > 1.55*g.size
	for _, lines := range [][]strip{g.header, g.body} {
		for i := 1; i < len(lines); i++ {
			if distance := lines[i].y - lines[i-1].y; distance > 0.95*g.size && result.isTight(distance) && sharesColumn(lines[i-1], lines[i]) {
				result.telling = true
			}
		}
	}
	return result
}

func (s spacing) isTight(distance float64) bool { return distance < 0.93*s.pitch }

func sharesColumn(a, b strip) bool {
	return slices.ContainsFunc(a.pieces, func(p piece) bool { return b.at(p) != nil })
}

func (s strip) at(p piece) *piece {
	for i := range s.pieces {
		if other := &s.pieces[i]; other.first <= p.last && p.first <= other.last {
			return other
		}
	}
	return nil
}
