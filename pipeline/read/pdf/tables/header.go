package tables

import (
	"slices"
	"sort"
	"strconv"
	"strings"

	"paperaudit/internal/lang/notation"
)

// tallestHeader is in ems.
const tallestHeader = 10

// countHeaderLines returns how many lines stand above the body.
func (g *grid) countHeaderLines(lines []line) int {
	firstData := slices.IndexFunc(lines, isData)
	if firstData == 0 && isCounting(lines[0]) {
		return 1
	}
	if firstData < 0 {
		firstData = len(lines)
	}
	most := sort.Search(len(lines), func(i int) bool { return lines[i].y-lines[0].y > tallestHeader*g.size })
	count := g.linesAboveRule(lines, firstData, most)
	switch {
	case firstData >= most:
		return max(count, 1)
	case count > 0:
		// Subheadings may be printed under the rule.
		for count < firstData && !hasStub(lines[count], g.extent) &&
			len(lines[count].phrases) >= max(2, len(lines[count-1].phrases)) && len(lines[firstData].phrases) > len(lines[0].phrases) {
			count++
		}
		return count
	}
	count = firstData
	for count > 1 && g.leadsRow(lines[count-1]) {
		count--
	}
	return count
}

// leadsRow reports whether a line is a label that heads a group of rows, or the top of a wrapped value.
func (g *grid) leadsRow(l line) bool {
	return len(l.phrases) == 1 && (hasStub(l, g.extent) || isNumeric(l.text()) && notation.OpenBrackets(l.text()) > 0)
}

// linesAboveRule returns how many lines, fewer than most, stand above the rule that closes the header; or 0.
func (g *grid) linesAboveRule(lines []line, firstData, most int) int {
	count := 0
	// Headings may be numbers themselves, such as doses, so a rule just under the first such line still counts.
	for i := 1; i < min(most, firstData+2); i++ {
		if len(g.rules.across(g.extent, lines[i-1].box.MidY(), lines[i].box.MidY())) == 0 {
			continue
		}
		if count > 0 && (i > firstData || !g.deepensHeader(lines[:count], lines[count:i], lines[i:])) {
			break
		}
		if i <= firstData || !g.isRuledAlike(lines) || i > 1 && !hasStub(lines[i-1], g.extent) {
			count = i
		}
	}
	return count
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
