package tables

import (
	"math"
	"slices"
	"sort"
	"strconv"
	"strings"
)

// countHeaderLines returns how many lines stand above the body.
func (g *grid) countHeaderLines(lines []line) int {
	firstData := slices.IndexFunc(lines, isData)
	if firstData == 0 && isCounting(lines[0]) {
		return 1
	}
	if firstData < 0 {
		firstData = len(lines)
	}
	// Headings may be numbers themselves, such as doses, so a rule just under the first such line still counts.
	const tallest = 10
	mostLines := sort.Search(len(lines), func(i int) bool { return lines[i].y-lines[0].y > tallest*g.size })
	ruled := 0
	for i := 1; i < min(len(lines), mostLines, firstData+2); i++ {
		if len(g.rules.across(g.extent, lines[i-1].box.MidY(), lines[i].box.MidY())) == 0 {
			continue
		}
		if ruled > 0 && (i > firstData || !g.deepensHeader(lines[:ruled], lines[ruled:i], lines[i:])) {
			break
		}
		if i <= firstData || i == 1 && !g.isRuledAlike(lines) || i > 1 && !hasStub(lines[i-1], g.extent) || i > 1 && !g.isRuledAlike(lines) {
			ruled = i
		}
	}
	switch {
	case ruled > 0:
		// Subheadings may be printed under the rule.
		for firstData < min(len(lines), mostLines) && ruled < firstData && !hasStub(lines[ruled], g.extent) &&
			len(lines[ruled].phrases) >= max(2, len(lines[ruled-1].phrases)) && len(lines[firstData].phrases) > len(lines[0].phrases) {
			ruled++
		}
		return ruled
	case firstData == len(lines) || firstData >= mostLines:
		return 1
	}
	// A label alone heads a group of rows, and a value alone is the top of a tall one.
	for firstData > 1 && len(lines[firstData-1].phrases) == 1 && (hasStub(lines[firstData-1], g.extent) || isNumeric(lines[firstData-1].text()) && brackets(lines[firstData-1].text()) > 0) {
		firstData--
	}
	return firstData
}

// isRuledAlike reports whether the first line looks like any other of a table that is ruled throughout.
func (g *grid) isRuledAlike(lines []line) bool {
	return 2*len(g.rules.across(g.extent, lines[0].y, lines[len(lines)-1].y)) > len(lines) &&
		lines[0].phrases[0].font() == lines[len(lines)-1].phrases[0].font()
}

// deepensHeader reports whether the band of lines under a rule holds further headings.
func (g *grid) deepensHeader(above, band, below []line) bool {
	widest := func(lines []line) int {
		most := 0
		for _, l := range lines {
			most = max(most, len(l.phrases))
		}
		return most
	}
	if !slices.ContainsFunc(below, isData) {
		return widest(above) == 1
	}
	return widest(band) > 1 && (widest(band) > widest(above) || !slices.ContainsFunc(band, func(l line) bool { return hasStub(l, g.extent) }))
}

// isCounting reports whether a line numbers its columns, as over a correlation matrix.
func isCounting(l line) bool {
	for i, p := range l.phrases[1:] {
		if number := strings.Trim(p.text(), "()."); number != strconv.Itoa(i+1) && number != strconv.Itoa(i+2) {
			return false
		}
	}
	return len(l.phrases) > 2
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

func hasStub(l line, extent span) bool { return l.box.Left < extent.left+3*l.size }

// isData reports whether a line holds values and not headings.
func isData(l line) bool {
	numbers := 0
	for _, p := range l.phrases[1:] {
		if text := p.text(); isValue(text) && text[0] != '(' && !closes(text) {
			numbers++
		}
	}
	return numbers > 0 && 2*numbers >= len(l.phrases)-1 || numbers > 3
}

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

// reach returns the columns that a piece of a header line stands over.
func (g *grid) reach(lineIndex int, p piece, above []*cell) (first, last int) {
	lowest, highest := g.room(p, above)
	if first, last, ok := g.walled(p); ok && first >= min(lowest, p.first) && last <= highest {
		return first, last
	}
	if first, last, ok := g.underlined(lineIndex, p); ok {
		return first, last
	}
	if parent := lastOver(above, p.first, p.last); parent != nil && parent.first == lowest && parent.last == highest && isInLine(parent.lastPiece().phrase, p.phrase) &&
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
		under := 0
		for _, other := range s.pieces {
			if s.y < r.at && r.holds(other.box.MidX()) {
				under++
			}
		}
		if under > 1 {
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
		below := 0
		for _, other := range s.pieces {
			if other.first >= lowest && other.last <= highest {
				below++
			}
		}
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
