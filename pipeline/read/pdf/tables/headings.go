package tables

import (
	"math"
	"slices"
)

// headerCells stacks the header's lines into cells, and puts a heading over several columns in a row above theirs.
func (g *grid) headerCells() (cells []*cell, rows int) {
	for i := range g.header {
		for _, p := range g.header[i].pieces {
			first, last := g.reach(i, p, cells)
			at := lastOver(cells, first, last)
			if at != nil && g.stacks(at, p, first, last) {
				at.pieces, at.first, at.last = append(at.pieces, p), min(at.first, first), max(at.last, last)
				continue
			}
			c := &cell{pieces: []piece{p}, first: first, last: last}
			for _, above := range cells {
				if above.first <= last && first <= above.last && above.lastPiece().y < p.y-p.size/2 {
					c.row = max(c.row, above.row+1)
				}
			}
			cells, rows = append(cells, c), max(rows, c.row+1)
		}
	}
	for i, c := range cells {
		c.lastRow = c.row
		if lastOver(cells[i+1:], c.first, c.last) == nil {
			c.lastRow = rows - 1
		}
	}
	g.lowerLeaves(cells, rows)
	return cells, rows
}

// lowerLeaves moves a heading with nothing above it to the last row, if it is printed level with that row.
func (g *grid) lowerLeaves(cells []*cell, rows int) {
	top := math.Inf(1)
	for _, c := range cells {
		if c.row == rows-1 {
			top = min(top, c.pieces[0].box.Top)
		}
	}
	for _, c := range cells {
		if c.lastRow == rows-1 && c.pieces[0].box.MidY() > top {
			c.row = c.lastRow
		}
	}
}

// lastOver returns the last of the cells that covers any of a range of columns, or nil.
func lastOver(cells []*cell, first, last int) *cell {
	for _, c := range slices.Backward(cells) {
		if c.first <= last && first <= c.last {
			return c
		}
	}
	return nil
}

// stacks reports whether a piece is the next line of the heading above it.
func (g *grid) stacks(above *cell, p piece, first, last int) bool {
	before := above.lastPiece()
	if p.y-before.y < p.size/2 || g.rules.cover(p.box.MidX(), before.y+0.2*before.size, p.box.MidY()) {
		return false
	}
	if above.first == first && above.last == last {
		return true
	}
	if !isInLine(before.phrase, p.phrase) {
		return false
	}
	// A shorter or longer line of the same heading has the cell's width to itself.
	for _, s := range g.header {
		for _, other := range s.pieces {
			level := math.Abs(other.y-p.y) < p.size/2 || math.Abs(other.y-before.y) < p.size/2
			if level && other.phrase != p.phrase && other.phrase != before.phrase && other.first <= max(last, above.last) && min(first, above.first) <= other.last {
				return false
			}
		}
	}
	return true
}

// partCollided cuts a header line where the wrapped headings of neighbouring columns have run together.
func (g *grid) partCollided(s strip) strip {
	if len(g.header) == 0 {
		return s
	}
	above := g.header[len(g.header)-1]
	for i := 0; i < len(s.pieces); i++ {
		p := s.pieces[i]
		left, right := above.at(piece{first: p.first, last: p.first}), above.at(piece{first: p.last, last: p.last})
		if p.last != p.first+1 || left == nil || right == nil || left == right {
			continue
		}
		for at := 1; at < len(p.words); at++ {
			if a, b := p.slice(0, at), p.slice(at, len(p.words)); isInLine(a, left.phrase) && isInLine(b, right.phrase) {
				s.pieces = slices.Replace(s.pieces, i, i+1, piece{a, p.first, p.first}, piece{b, p.last, p.last})
				break
			}
		}
	}
	return s
}
