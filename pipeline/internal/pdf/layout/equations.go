package layout

import (
	"regexp"
	"strings"
	"unicode"

	"paperaudit/pipeline/internal/document"
)

var (
	numberedEquation = regexp.MustCompile(`\([A-Z]?\.?\d{1,3}(?:\.\d+)?[a-z]?\)$`)
	plainWord        = regexp.MustCompile(`\b[a-z]{3,}\b`)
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
	if len(current.lines) > tallestEquation || current.size() < smallestEquation*p.size || !strings.ContainsFunc(current.text, func(r rune) bool { return unicode.Is(unicode.Sm, r) && r != '|' }) {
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

// gatherEquations gives each formula the scraps around it: limits, denominators and the rows of a matrix.
func (p *paper) gatherEquations() {
	isScrap := func(other, formula *piece) bool {
		return (other.role == prose || other.role == figureText || other.role == sidebar || other.role == footnote) && other.page() == formula.page() &&
			len(plainWord.FindAllString(other.text, -1)) <= 1 && !other.stack.isRunning() && (other.role != prose || !document.EndsSentence(other.text)) &&
			max(other.box.Top-formula.box.Bottom, formula.box.Top-other.box.Bottom) < p.size
	}
	for i := 1; i < len(p.pieces); i++ {
		if p.pieces[i-1].role == equation && isScrap(p.pieces[i], p.pieces[i-1]) {
			p.pieces[i].role = equation
		}
	}
	for i := len(p.pieces) - 1; i > 0; i-- {
		if p.pieces[i].role == equation && isScrap(p.pieces[i-1], p.pieces[i]) {
			p.pieces[i-1].role = equation
		}
	}
}
