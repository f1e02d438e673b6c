package tables

import (
	"math"
	"slices"
	"strings"

	"paperaudit/internal/lists"
)

// reach returns the columns that a piece of a header line stands over.
func (g *grid) reach(lineIndex int, p piece, above []*cell) (first, last int) {
	lowest, highest := g.room(p, above)
	if first, last, ok := g.walled(p); ok && first >= min(lowest, p.first) && last <= highest {
		return first, last
	}
	if first, last, ok := g.underlined(lineIndex, p); ok {
		return first, last
	}
	if parent := lastOver(above, p.first, p.last); parent != nil && parent.first == lowest &&
		parent.last == highest && isInLine(parent.lastPiece().phrase, p.phrase) &&
		strings.HasPrefix(p.text(), "(") {
		return lowest, highest // The size of a group, under its name.
	}
	if p.first == 0 || !g.hasSubheadings(lineIndex, p, lowest, highest) {
		return p.first, p.last
	}
	return g.aligned(lineIndex, p, lowest, highest)
}

// room returns the columns that a heading could reach: not those of its
// neighbours, which may be half a line off, nor any outside the heading above it.
func (g *grid) room(p piece, above []*cell) (lowest, highest int) {
	lowest, highest = min(p.first, 1), len(g.columns)-1
	exclude := func(first, last int) {
		if last < p.first {
			lowest = max(lowest, last+1)
		} else if first > p.last {
			highest = min(highest, first-1)
		}
	}
	for _, s := range g.header {
		for _, other := range s.pieces {
			if math.Abs(other.y-p.y) < 0.9*p.size {
				exclude(other.first, other.last)
			}
		}
	}
	for _, c := range above {
		if c.first <= p.first && p.last <= c.last {
			lowest, highest = max(lowest, c.first), min(highest, c.last)
		} else {
			exclude(c.first, c.last)
		}
	}
	return lowest, highest
}

// underlined returns the columns that a rule under a heading, and under no other, gathers.
func (g *grid) underlined(lineIndex int, p piece) (first, last int, ok bool) {
	bottom := g.header[len(g.header)-1].box.MidY()
	for _, candidates := range [][]rule{g.rules.horizontal, g.rules.pieces} {
		for _, r := range between(candidates, p.y, bottom) {
			if !r.holds(p.box.MidX()) {
				continue
			}
			if r.overlap(p.span()) < 0.7*p.box.Width() || g.isShared(r, lineIndex, p) {
				break
			}
			first = slices.IndexFunc(g.columns, func(c span) bool { return r.holds(c.middle()) })
			for last = first; first >= 0 && last+1 < len(g.columns) && r.holds(g.columns[last+1].middle()); {
				last++
			}
			if last > first && (first > 0 || p.first == 0) {
				return first, last, true
			}
			break
		}
	}
	return 0, 0, false
}

// isShared reports whether another heading stands beside p over the same rule.
func (g *grid) isShared(r rule, lineIndex int, p piece) bool {
	for _, s := range g.header[lineIndex:] {
		if s.y < r.at && lists.Count(s.pieces, func(other piece) bool { return r.holds(other.box.MidX()) }) > 1 {
			return true
		}
	}
	return r.width() > g.extent.width()-g.size && p.first == 0
}

// hasSubheadings reports whether a lower line has more headings in a range of columns than p's own column explains.
func (g *grid) hasSubheadings(lineIndex int, p piece, lowest, highest int) bool {
	if lineIndex+1 == len(g.header) {
		// Columns without any heading, as of a count and its percentage, share their neighbour's.
		return p.last < highest && !g.isHeaded(p.last+1) || p.first > lowest && !g.isHeaded(p.first-1)
	}
	for _, s := range g.header[lineIndex+1:] {
		below := lists.Count(s.pieces, func(other piece) bool { return other.first >= lowest && other.last <= highest })
		if under := s.at(p); below > 1 && s.y-p.y > 0.9*p.size {
			// Groups have different names, whereas the first lines of like columns have the same.
			wrapped := under != nil && (strings.HasPrefix(under.text(), "(") || period(g.header[lineIndex], p.first) > 0)
			return p.last > p.first || !g.isOver(s, p) || !wrapped && (period(s, p.first) > 1 || g.leavesOrphan(lineIndex, s, p, highest))
		}
	}
	return false
}

// leavesOrphan reports whether the next column's heading starts on a lower line, although others start on p's.
func (g *grid) leavesOrphan(lineIndex int, lower strip, p piece, highest int) bool {
	topAligned := slices.ContainsFunc(g.header[lineIndex].pieces, func(other piece) bool { return lower.at(other) == nil })
	return topAligned && p.last < highest && lower.at(piece{first: p.last + 1, last: p.last + 1}) != nil
}

func (g *grid) isHeaded(column int) bool {
	return slices.ContainsFunc(g.header, func(s strip) bool {
		return slices.ContainsFunc(s.pieces, func(p piece) bool { return p.first <= column && column <= p.last })
	})
}

// period is the length of the run of headings, such as "n, %", that a line repeats from a column on; or 0.
func period(s strip, column int) int {
	at := slices.IndexFunc(s.pieces, func(p piece) bool { return p.first == column })
	if at < 0 {
		return 0
	}
	for distance := 1; distance < len(s.pieces); distance++ {
		for _, other := range []int{at + distance, at - distance} {
			if other >= 0 && other < len(s.pieces) && s.pieces[other].text() == s.pieces[at].text() {
				return distance
			}
		}
	}
	return 0
}

// isOver reports whether p is aligned with a heading of the line as its previous line would be.
func (g *grid) isOver(s strip, p piece) bool {
	return slices.ContainsFunc(s.pieces, func(other piece) bool { return isInLine(other.phrase, p.phrase) })
}

// isInLine reports whether two phrases start, end or are centred at one place.
func isInLine(a, b *phrase) bool {
	return min(math.Abs(a.box.Left-b.box.Left), math.Abs(a.box.MidX()-b.box.MidX()), math.Abs(a.box.Right-b.box.Right)) < 0.4*a.size
}

// aligned returns the columns, within limits, that a heading is centred over or starts at.
func (g *grid) aligned(lineIndex int, p piece, lowest, highest int) (first, last int) {
	leaves := g.header[len(g.header)-1]
	extent := func(column int) span {
		whole := g.columns[column]
		for _, leaf := range leaves.pieces {
			if leaf.first == column && leaf.last == column && leaf.phrase != p.phrase {
				whole = whole.union(leaf.span())
			}
		}
		return whole
	}
	run := 0
	if lineIndex+1 < len(g.header) {
		run = period(leaves, p.first)
	}
	if run > 1 && period(leaves, lowest) == run && p.last < lowest+run && lowest+run-1 <= highest {
		return lowest, lowest + run - 1
	}
	if math.Abs(p.box.Left-extent(p.first).left) < 0.3*p.size && (p.last == p.first || p.box.Right < extent(p.last).right-p.size/2 || run > 1) {
		for last = p.last; last < highest && (run < 2 || last-p.first+1 < run) && (run > 1 || lineIndex+1 < len(g.header) || !g.isHeaded(last+1)); {
			last++
		}
		return p.first, last
	}
	return centred(p, lowest, highest, run, extent)
}

// centred returns the columns, within limits, whose middle is nearest to a heading's.
// Several are preferred to one, and most of all a run of the length that repeats.
func centred(p piece, lowest, highest, run int, extent func(column int) span) (first, last int) {
	first, last = p.first, p.last
	best := math.Inf(1)
	for a := lowest; a <= p.first; a++ {
		for b := p.last; b <= highest; b++ {
			off := math.Abs(span{extent(a).left, extent(b).right}.middle() - p.box.MidX())
			if run > 1 && b-a+1 == run {
				off -= 2 * p.size
			}
			if a == b {
				off += p.size
			}
			if off < best {
				first, last, best = a, b, off
			}
		}
	}
	return first, last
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
