package tables

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"paperaudit/internal/lang/notation"
)

// findColumns returns the extents of a table's columns, left to right.
//
// Phrases are laid down from the narrowest: one that meets no column starts
// one, one that meets a single column widens it, and one that meets several
// spans them. The body goes first, since headings span most.
func findColumns(header, body []line, rules rules) []span {
	var columns []span
	for _, p := range narrowestFirst(body) {
		columns = layDown(columns, p.span())
	}
	columns = mergeColumns(columns, header, body, rules)
	for _, l := range slices.Backward(header) {
		for _, p := range l.phrases {
			if first, last := touched(columns, p.span()); first > last && !headsNeighbour(columns, first, p, header) {
				columns = slices.Insert(columns, first, p.span())
			}
		}
	}
	return columns
}

// narrowestFirst leaves out lines of one phrase, which are headings or wrapped text.
func narrowestFirst(lines []line) []*phrase {
	var phrases []*phrase
	for _, l := range lines {
		if len(l.phrases) > 1 {
			phrases = append(phrases, l.phrases...)
		}
	}
	// A label that stands level with no other cell may still have a column to itself.
	left := boxOf(lines).Right
	for _, p := range phrases {
		left = min(left, p.box.Left)
	}
	for _, l := range lines {
		if p := l.phrases[0]; len(l.phrases) == 1 && p.box.Right < left {
			phrases = append(phrases, p)
		}
	}
	slices.SortStableFunc(phrases, func(a, b *phrase) int { return cmp.Compare(a.box.Width(), b.box.Width()) })
	return phrases
}

func layDown(columns []span, extent span) []span {
	switch first, last := touched(columns, extent); {
	case first > last:
		return slices.Insert(columns, first, extent)
	case first == last:
		columns[first] = columns[first].union(extent)
	}
	return columns
}

// touched returns the first and last columns that an extent overlaps.
// If there are none, first is the column after it and last the one before.
func touched(columns []span, extent span) (first, last int) {
	for first < len(columns) && columns[first].right <= extent.left {
		first++
	}
	last = first - 1
	for last+1 < len(columns) && columns[last+1].left < extent.right {
		last++
	}
	return first, last
}

// headsNeighbour reports whether a heading that stands in the gutter before
// a column belongs to a column on either side, and so has none of its own.
func headsNeighbour(columns []span, next int, p *phrase, header []line) bool {
	hasHeading := func(column int) bool {
		for _, l := range header {
			for _, other := range l.phrases {
				isNear := other.y < p.y+2*p.size && other.y > p.y-2*p.size
				if first, last := touched(columns, other.span()); first == column && last == column && other.box.Touches(p.box.Grow(l.box.Width())) &&
					isNear && (other.y <= p.y+p.size/2 || l.y > header[len(header)-1].y+1) {
					return true
				}
			}
		}
		return false
	}
	return next > 0 && !hasHeading(next-1) && (next > 1 || len(columns) == 1) || next < len(columns) && !hasHeading(next)
}

// mergeColumns joins neighbours that are one column after all.
func mergeColumns(columns []span, header, body []line, rules rules) []span {
	for i := 0; i+1 < len(columns); {
		if weigh(columns, i, header, body, rules).isOneColumn() {
			columns[i] = columns[i].union(columns[i+1])
			columns = slices.Delete(columns, i+1, i+2)
			i = max(0, i-1)
		} else {
			i++
		}
	}
	return columns
}

// gutter is the evidence on whether two neighbouring columns are separate.
type gutter struct {
	// parted counts the body's lines with text on both sides, and crossed those with text right across.
	parted, crossed int
	// attached counts the parted lines whose right side completes the left, as a bracket does.
	attached int
	// dashed counts those with a dash on one side, as in a range that is set in three columns.
	dashed int
	ruled  bool
	// headed is set when each side has a heading to itself.
	headed bool
}

func weigh(columns []span, left int, header, body []line, rules rules) gutter {
	var g gutter
	gap := span{columns[left].right - 1, columns[left+1].left + 1}
	ruledLines := 0
	for _, l := range body {
		a, b, across := sides(columns, left, l)
		switch {
		case across != nil && len(l.phrases) > 1 && cutAt(across, gap.grow(-1)) == 0:
			g.crossed++
		case a != nil && b != nil:
			g.parted++
			if isAttached(a.text(), b.text()) {
				g.attached++
			}
			if left > 0 && isDash(a.text()) != isDash(b.text()) {
				g.dashed++
			}
		}
		if rules.divide(gap, l.box.MidY()) {
			ruledLines++
		}
	}
	g.ruled = 2*ruledLines > len(body)
	var headedLeft, headedRight bool
	for _, l := range header {
		a, b, _ := sides(columns, left, l)
		headedLeft, headedRight = headedLeft || a != nil, headedRight || b != nil
	}
	g.headed = headedLeft && headedRight
	return g
}

// sides returns a line's phrases that lie in one column alone, in the next alone, and across both.
func sides(columns []span, left int, l line) (a, b, across *phrase) {
	for _, p := range l.phrases {
		switch first, last := touched(columns, p.span()); {
		case first == left && last == left:
			a = p
		case first == left+1 && last == left+1 && b == nil:
			b = p
		case first <= left && last > left:
			across = p
		}
	}
	return a, b, across
}

func (g gutter) isOneColumn() bool {
	switch {
	case g.ruled && g.parted > g.crossed, g.headed && g.parted > 0:
		return false
	case g.parted == 0:
		return !g.headed
	}
	return g.crossed > g.parted || 3*g.attached > 2*g.parted || g.dashed == g.parted
}

// isAttached reports whether the second text completes the first, as in "12 (40%)", "1.2 ± 0.3" or a bullet and its item.
func isAttached(first, second string) bool {
	return strings.IndexAny(second, "([±") == 0 || strings.HasSuffix(first, "±") || strings.HasSuffix(first, ",") ||
		second == "to" || strings.HasSuffix(first, " to") || listMarker.MatchString(first) && !isNumeric(second) || strings.Trim(second, "*∗†‡") == ""
}

// plainGap, in ems, is wider than any space in unjustified text.
const plainGap = 0.42

// cutAt returns how many of a phrase's words stand before a gutter, if the
// phrase is really two cells set close; and otherwise 0.
func cutAt(p *phrase, gap span) int {
	for i := 1; i < len(p.words); i++ {
		space := p.spaceBefore(i)
		if space.overlap(gap.grow(0.2*p.size)) <= 0 {
			continue
		}
		before, after := p.slice(0, i).text(), p.slice(i, len(p.words)).text()
		if isAttached(before, after) || notation.OpenBrackets(before) > 0 || isNumeric(before) && isOpen(before) {
			continue
		}
		isWide := space.width() > plainGap*p.size && (isNumeric(after) || len(p.words) < 2*proseWords)
		if isWide || isNumeric(before) && isNumeric(after) && isPlainNumber(p.slice(i, i+1).text()) {
			return i
		}
	}
	return 0
}

func (p *phrase) spaceBefore(word int) span {
	return span{p.words[word-1].box.Right, p.words[word].box.Left}
}

// splitNumbers parts whole values that stand side by side, since those are cells however narrow the gutter.
func (p *phrase) splitNumbers() []*phrase {
	var parts []*phrase
	start := 0
	for i := 1; i < len(p.words); i++ {
		if !unicode.IsDigit(p.page.Glyphs[p.words[i].end-1].Rune) && !unicode.IsDigit(p.page.Glyphs[p.words[i].start].Rune) {
			continue // Most words are ruled out without being spelt.
		}
		// A narrower space may part the thousands of one number.
		const spaceGap = 0.3
		if gap := p.spaceBefore(i).width() / p.size; gap < spaceGap || gap < plainGap && !strings.Contains(p.slice(i-1, i).text(), ".") {
			continue
		}
		if before := p.slice(start, i); isPlainNumber(p.slice(i, i+1).text()) && isNumeric(p.slice(i-1, i).text()) &&
			!listMarker.MatchString(before.text()) && !isOpen(before.text()) {
			parts, start = append(parts, before), i
		}
	}
	if start == 0 {
		return []*phrase{p}
	}
	return append(parts, p.slice(start, len(p.words)))
}
