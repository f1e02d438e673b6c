package layout

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/read/document"
	"paperaudit/pipeline/read/pdf/glyph"
	"paperaudit/pipeline/read/pdf/lines"
	"paperaudit/schemas"
)

var (
	numberedEquation = pattern.MustCompile(`\([A-Z]?\.?\d{1,3}(?:\.\d+)?[a-z]?\)$`)
	// definition matches an equals sign that no number follows, as one does in a statistic.
	definition = pattern.MustCompile(`= ?(?:$|[^\d .−–-])`)
	plainWord  = pattern.MustCompile(`\b[a-z]{3,}\b`)
)

const (
	tallestEquation = 4 // lines
	// smallestEquation is a share of the body's size. The labels of a chart, such as "P = .02", are smaller.
	smallestEquation = 0.85
	// displayIndent, in ems, is deeper than a paragraph's.
	displayIndent = 2.5
)

// isEquation reports whether a piece is a displayed formula.
func (p *paper) isEquation(current *piece) bool {
	isOperator := func(r rune) bool { return unicode.Is(unicode.Sm, r) && r != '|' }
	if len(current.lines) > tallestEquation || !p.hasFormulaSize(current) || !strings.ContainsFunc(current.text, isOperator) {
		return false
	}
	line := current.first()
	displayed := line.Box.Left-current.stack.column.Left > displayIndent*p.size && !isListItem(current.text)
	if last := current.last(); numberedEquation.MatchString(last.Text) {
		for i := len(last.Glyphs) - 1; i > 0 && i > len(last.Glyphs)-8; i-- {
			if last.Glyphs[i].Rune == '(' && last.GapBefore(i) > 1 {
				return true
			}
		}
	}
	return displayed && (len(plainWord.FindAllString(current.text, -1)) <= 2*len(current.lines) || len(current.lines) == 1 && isCentred(line, current.stack))
}

// hasFormulaSize looks at the largest glyph, since most of a formula's may be indices.
func (p *paper) hasFormulaSize(current *piece) bool {
	return slices.ContainsFunc(current.first().Glyphs, func(g glyph.Glyph) bool { return g.Size >= smallestEquation*p.size })
}

// gatherFormulas makes one piece of a formula that fractions, limits and tall brackets have scattered.
func (p *paper) gatherFormulas(start int) {
	var sheets [][]*piece
	inReferences := false
	for _, current := range p.pieces[start:] {
		if current.role != undecided {
			continue
		}
		if len(current.lines) == 1 && couldBeHeading(current) {
			section := document.HeadingType(current.text)
			inReferences = section == schemas.SectionReferences || inReferences && section != schemas.SectionAppendix && section != schemas.SectionMethods
		}
		if inReferences || !p.isScrap(current) {
			continue
		}
		if len(sheets) == 0 || sheets[len(sheets)-1][0].first().Sheet != current.first().Sheet {
			sheets = append(sheets, nil)
		}
		sheets[len(sheets)-1] = append(sheets[len(sheets)-1], current)
	}
	for _, scraps := range sheets {
		if len(scraps) > mostStacks {
			continue
		}
		for _, group := range p.neighbours(scraps) {
			if len(group) > 1 && p.isFormula(group) {
				p.merge(group)
			}
		}
	}
	p.pieces = slices.DeleteFunc(p.pieces, func(current *piece) bool { return current.role == equation && current.lines == nil })
}

// isScrap reports whether a piece could be part of a displayed formula.
func (p *paper) isScrap(current *piece) bool {
	return p.isEquation(current) || !current.stack.isRunning() && len(plainWord.FindAllString(current.text, -1)) <= 1 && !couldBeHeading(current) &&
		(!prose.EndsSentence(current.text) || current.box.Left-current.stack.column.Left > displayIndent*p.size)
}

// neighbours groups the scraps that are linked by less than two ems across, or half of one down. Each group keeps their order.
func (p *paper) neighbours(scraps []*piece) [][]*piece {
	near := func(a, b *piece) bool {
		return max(a.box.Top-b.box.Bottom, b.box.Top-a.box.Bottom) < p.size/2 &&
			(glyph.Overlap(a.box, b.box) > -2*p.size || a.stack.column != a.stack.box && glyph.Overlap(a.stack.column, b.box) > 0)
	}
	var groups [][]*piece
	for len(scraps) > 0 {
		found := []*piece{scraps[0]}
		for i := 0; i < len(found); i++ {
			for _, other := range scraps {
				if (near(found[i], other) || near(other, found[i])) && !slices.Contains(found, other) {
					found = append(found, other)
				}
			}
		}
		group, rest := lists.Split(scraps, func(scrap *piece) bool { return slices.Contains(found, scrap) })
		groups, scraps = append(groups, group), rest
	}
	return groups
}

func (p *paper) isFormula(group []*piece) bool {
	defines := func(scrap *piece) bool { return definition.MatchString(scrap.text) }
	return slices.ContainsFunc(group, p.isEquation) || slices.ContainsFunc(group, defines) && slices.ContainsFunc(group, p.hasFormulaSize)
}

// merge moves a group's lines to its first piece, in the order of drawing, which is how formulas are written.
func (p *paper) merge(group []*piece) {
	all := linesOf(group)
	slices.SortStableFunc(all, func(a, b *lines.Line) int { return cmp.Compare(a.Drawn, b.Drawn) })
	for _, scrap := range group {
		scrap.lines, scrap.role = nil, equation
	}
	for _, line := range all {
		group[0].add(line)
	}
	group[0].text = p.words.Join(group[0].texts())
}
