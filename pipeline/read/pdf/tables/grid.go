package tables

import (
	"math"
	"slices"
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
			if isValue(p.text()) || p.isMostlyNumbers() {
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
