package tables

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"paperaudit/pipeline/internal/document"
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
	return citedYear.MatchString(p.text()) || closes(p.text()) && brackets(label.lastPiece().text()) > 0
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

// surelyStartsRow reports whether a line has a fresh label and fresh values, whatever the spacing.
func (g *grid) surelyStartsRow(index int) bool {
	s := g.body[index]
	fresh, numbers := 0, 0
	for _, p := range s.pieces {
		above := g.body[index-1].at(p)
		if readsOn(p.text()) && (p.first > 0 || len(s.pieces) < 3) || above != nil && isOpen(above.text()) {
			continue
		}
		fresh++
		if isValue(p.text()) {
			numbers++
		}
	}
	return fresh >= 2 && fresh == len(s.pieces) && s.pieces[0].first == 0 || numbers >= 3 && numbers >= len(s.pieces)-1
}

// readsOn reports whether text begins as a cell's later lines do.
func readsOn(text string) bool {
	word, _, _ := strings.Cut(text, " ")
	return strings.IndexAny(text, "([±") == 0 || document.StartsLower(text) && !strings.ContainsFunc(word, unicode.IsUpper)
}

func (g *grid) startsRow(r *row, index int, spacing spacing) bool {
	s := g.body[index]
	distance := s.y - r.bottom
	clash := g.clashes(r, s)
	switch {
	case g.isRuledOff(r, s), opensValue(r, s):
		return true
	case clash == 0 && closesBracket(r, s) && distance < 2*widestLeading*g.size:
		return false
	case distance < 0.85*g.size:
		// Cells of different heights, centred on one row, interleave their lines.
		return clash > 0 || g.isCentredOnNext(r, index, spacing)
	case spacing.ruled && !g.isRuledBetween(r.bottom, s.y):
		return clash >= 2 && s.pieces[0].first == 0 && !spacing.isTight(distance) && !readsOn(s.pieces[0].text())
	case spacing.telling && spacing.isTight(distance) && distance > widestLeading*g.size:
		return clash > 0 || !g.wraps(r, s)
	case spacing.telling && spacing.isTight(distance) && distance > 0.85*spacing.pitch && g.startsLabel(r, s):
		return true
	case spacing.telling && spacing.isTight(distance):
		return clash >= 2 && distance > 0.8*spacing.pitch && (s.pieces[0].first == 0 && g.surelyStartsRow(index) || !isValue(s.pieces[0].text()) && clash == len(s.pieces))
	case spacing.telling:
		return !g.isUnfinished(r, s)
	}
	return clash > 0 || distance > 1.15*max(spacing.pitch, 1.3*g.size) || !g.wraps(r, s)
}

// opensValue reports whether a line begins a wrapped value under a finished one.
// Such a line comes before its row's label where cells are centred or set at the foot.
func opensValue(r *row, s strip) bool {
	return slices.ContainsFunc(s.pieces, func(p piece) bool {
		c := r.at(p)
		return p.first > 0 && c != nil && c.isWholeValue() && isNumeric(p.text()) && !readsOn(p.text()) && brackets(p.text()) > 0 && strings.ContainsAny(c.lastPiece().text(), ")]")
	})
}

// closesBracket reports whether a line closes a bracket that the row has left open.
func closesBracket(r *row, s strip) bool {
	return slices.ContainsFunc(s.pieces, func(p piece) bool {
		c := r.at(p)
		return c != nil && brackets(p.text()) < 0 && brackets(c.lastPiece().text()) > 0
	})
}

func (c *cell) isWholeValue() bool {
	return isValue(c.pieces[0].text()) && !isOpen(c.lastPiece().text()) && isValue(c.lastPiece().text())
}

// startsLabel reports whether a line's label cannot be the rest of the row's, which left room for its first word.
func (g *grid) startsLabel(r *row, s strip) bool {
	p := s.pieces[0]
	c := r.at(p)
	return p.first == 0 && len(s.pieces) > 1 && c != nil && !readsOn(p.text()) && !isOpen(c.lastPiece().text()) && !g.isFull(c, p)
}

// isRuledOff reports whether a rule passes between any piece of a line and the row's cell above it.
func (g *grid) isRuledOff(r *row, s strip) bool {
	for _, p := range s.pieces {
		top := r.bottom
		if c := r.at(p); c != nil {
			top = c.lastPiece().y
		}
		for _, h := range between(g.rules.horizontal, top+0.1*g.size, p.y-0.5*g.size) {
			// An underline is no longer than its text.
			if h.holds(p.box.MidX()) && h.width() > g.columns[p.first].width()+g.size/2 {
				return true
			}
		}
	}
	return false
}

// clashes counts the columns in which both the row and the line have a whole value.
func (g *grid) clashes(r *row, s strip) int {
	count := 0
	for _, p := range s.pieces {
		c := r.at(p)
		if c == nil || p.first == 0 && len(s.pieces) == 1 {
			continue
		}
		text := p.text()
		if !c.isWholeValue() || closes(text) || strings.IndexAny(text, "([±") == 0 {
			continue
		}
		if isValue(text) || p.first > 0 && !readsOn(text) && len(p.words) > 1 {
			count++
		}
	}
	return count
}

// isCentredOnNext reports whether a line, though close to the row, is a full row in itself.
// That happens after a cell that is centred between two rows.
func (g *grid) isCentredOnNext(r *row, index int, spacing spacing) bool {
	s := g.body[index]
	if len(s.pieces) < 2 {
		return false
	}
	for _, p := range s.pieces {
		c := r.at(p)
		if c == nil || readsOn(p.text()) || spacing.isTight(p.y-c.lastPiece().y) {
			return false
		}
	}
	return spacing.telling
}

// isUnfinished reports whether every piece of a line completes an open cell.
func (g *grid) isUnfinished(r *row, s strip) bool {
	return s.y-r.bottom < widestLeading*g.size && !slices.ContainsFunc(s.pieces, func(p piece) bool {
		c := r.at(p)
		return c == nil || !isOpen(c.lastPiece().text()) && !closes(p.text()) && (!readsOn(p.text()) || !g.isFull(c, p))
	})
}

// wraps decides from the text alone whether a line carries on the row.
func (g *grid) wraps(r *row, s strip) bool {
	votes := 0
	for _, p := range s.pieces {
		c := r.at(p)
		switch {
		case c == nil:
			// Values may stand level with the last line of their label.
			if r.hasValues() {
				votes--
			}
		case isOpen(c.lastPiece().text()), closes(p.text()):
			votes += 2
		case strings.IndexAny(p.text(), "([±") == 0 && c.pieces[0].text()[0] != p.text()[0]:
			votes += 2
		case !g.isFull(c, p), p.font().Bold != c.lastPiece().font().Bold:
			votes -= 2
		case readsOn(p.text()) && !readsOn(c.pieces[0].text()):
			votes += 2
		case p.first == 0 && (len(s.pieces) > 1 || !g.hangs(c, p)):
			votes--
		case s.pieces[0].first > 0 || len(s.pieces) == 1:
			votes++
		}
	}
	return votes > 0
}

// hangs reports whether a line is indented under a label that already has its values.
func (g *grid) hangs(c *cell, p piece) bool {
	return p.box.Left > c.pieces[0].box.Left+0.3*g.size && math.Abs(p.box.MidX()-c.span().middle()) > 1
}

// isFull reports whether the first word of a piece would not have fitted on the cell's last line.
func (g *grid) isFull(c *cell, p piece) bool {
	room := span{g.columns[c.first].left, g.columns[c.last].right}
	last := c.lastPiece()
	used := last.box.Width()
	if c.first == 0 {
		used = last.box.Right - room.left
	}
	return used+p.words[0].box.Width()+0.3*g.size > room.width()
}
