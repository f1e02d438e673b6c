package layout

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"paperaudit/pipeline/internal/document"
	"paperaudit/pipeline/internal/glyph"
	"paperaudit/schemas"
)

// reading is what has been read when a piece is met.
type reading struct {
	// section is the type of the last standard heading.
	section schemas.SectionType
	// size is that of the section's text, which may be smaller than the body's; 0 straight after a heading.
	size float64
	// previous is the last piece of the running text.
	previous *piece
}

// assignRoles decides what each piece is, from the one at start onwards.
func (p *paper) assignRoles(start int) {
	state := reading{section: schemas.SectionUnknown, size: p.size}
	for i := start; i < len(p.pieces); i++ {
		current := p.pieces[i]
		if current.role != undecided {
			continue
		}
		if state.section != schemas.SectionReferences && p.startsUntitledReferences(i) {
			current = &piece{role: heading, text: document.ReferencesTitle, lines: current.lines[:1], stack: current.stack}
			p.pieces = slices.Insert(p.pieces, i, current)
		} else if current.role = p.roleOf(i, state); current.role == prose || current.role == reference {
			current = p.splitRunIn(i, state)
		}
		switch current.role {
		case heading:
			if section := document.StandardHeading(current.text); section != schemas.SectionUnknown || state.section == schemas.SectionReferences {
				state.section = section
			}
			state.size, state.previous = 0, current
		case prose, reference:
			if state.size == 0 {
				state.size = current.size()
			}
			state.previous = current
		default:
		}
	}
}

func (p *paper) roleOf(i int, state reading) role {
	current := p.pieces[i]
	size := current.size()
	switch {
	case p.isBelowText(current):
		return footnote
	case strings.HasPrefix(current.text, "©") || strings.HasPrefix(current.text, "Copyright ©"):
		return footnote
	case document.IsBody(state.section) && state.size != 0 && p.isBoxed(i):
		return sidebar
	case p.isInMargin(current):
		return sidebar
	case p.isHeading(i, state):
		return heading
	case state.section == schemas.SectionReferences:
		if state.size == 0 || sameSize(size, state.size) || size > 0.85*state.size && size < 1.15*state.size && current.stack.isRunning() && !p.atFoot(i) {
			return reference
		}
	case p.isEquation(current):
		return equation
	case p.isStray(current, state):
		return figureText
	case sameSize(size, p.size) && (current.page() > 2 || !isImprint(current.text) || !p.atFoot(i)):
		return prose
	case state.size == 0 && size > smallestProse*p.size && current.box.Top > state.previous.box.Top && overlap(current.box, state.previous.stack.column) > 0:
		return prose
	case sameSize(size, state.size) && !sameSize(size, p.size), p.isSetOff(i, state):
		return prose
	}
	if size < p.size && p.atFoot(i) {
		return footnote
	}
	return sidebar
}

// smallestProse is the least size of a section in small print, as a share of the body's.
const smallestProse = 0.65

// imprint matches what a publisher prints on a first page.
var imprint = regexp.MustCompile(`^(?i:[*†‡✉ ]*(?:correspond\w+|e-?mail|received|accepted|published|copyright|citation|cite this|to cite|how to cite|key ?words|index terms|contact|doi|https?://)\b|©)`)

func isImprint(text string) bool { return imprint.MatchString(text) }

// following returns the pieces after the one at i on its page, except floats.
func (p *paper) following(i int) []*piece {
	var found []*piece
	for _, other := range p.pieces[i+1:] {
		if other.page() > p.pieces[i].page() {
			break
		}
		if other.role == undecided {
			found = append(found, other)
		}
	}
	return found
}

// isInMargin reports whether a piece is small print in a narrow column beside the body's.
func (p *paper) isInMargin(current *piece) bool {
	if current.size() > 0.93*p.size {
		return false
	}
	column := current.stack.column
	return slices.ContainsFunc(p.onSheet[current.first().Sheet], func(s *stack) bool {
		return p.isBody(s) && overlap(s.box, column) < 0 && column.Width() < 0.6*s.box.Width() && s.box.Top < current.box.Bottom && s.box.Bottom > current.box.Top
	}) && !slices.ContainsFunc(p.onSheet[current.first().Sheet], func(s *stack) bool {
		return s.isRunning() && len(s.lines) > 2 && overlap(s.box, column) > 0 && s.box.Width() > 0.3*current.first().Sheet.Width
	})
}

// isBoxed reports whether a piece stands in a frame or on a tint that holds no body text: a panel of key points.
func (p *paper) isBoxed(i int) bool {
	current := p.pieces[i]
	if p.isBody(current.stack) || document.StandardHeading(current.text) != schemas.SectionUnknown {
		return false
	}
	column, sheet := current.stack.column, current.first().Sheet
	var left, right glyph.Box
	for _, rule := range sheet.Rules {
		switch {
		case rule.Top > current.box.Top || rule.Bottom < current.box.Bottom || rule.Height() < 5*p.size:
		case rule.Right <= current.box.Left+1 && rule.Right > min(column.Left, current.box.Left)-3*p.size:
			left = rule
		case rule.Left >= current.box.Right-1 && (right == glyph.Box{} || rule.Left < right.Left):
			right = rule
		}
	}
	if left == (glyph.Box{}) || math.Abs(left.Top-right.Top) > 2 || math.Abs(left.Bottom-right.Bottom) > 2 {
		return false
	}
	frame := left.Union(right)
	return !slices.ContainsFunc(p.following(i), func(other *piece) bool { return frame.Holds(other.box) && p.isBody(other.stack) })
}

// isBelowText reports whether a piece is in the bottom margin, as a first page's imprint is.
func (p *paper) isBelowText(current *piece) bool {
	sheet := current.first().Sheet
	return current.page() <= 2 && len(current.stack.lines) <= 3 && !p.isBody(current.stack) && current.first().Baseline > 0.88*sheet.Height &&
		(current.box.Top > p.floor || current.face() != p.face && current.size() <= p.size && !current.face().Bold && !current.face().Italic)
}

// atFoot reports whether a piece is low on its page, with no body text below it.
func (p *paper) atFoot(i int) bool {
	current := p.pieces[i]
	return current.box.Bottom > current.first().Sheet.Height/2 && !slices.ContainsFunc(p.following(i), func(other *piece) bool {
		return other.stack != current.stack && other.box.Top > current.box.Top && overlap(other.box, current.box) > 0 && p.isBody(other.stack)
	})
}

// isSetOff reports whether a piece in another size is a quotation or a list within the running text.
func (p *paper) isSetOff(i int, state reading) bool {
	current, before := p.pieces[i], state.previous
	if before == nil || current.size() < 0.78*p.size || current.size() > 1.15*p.size || !current.stack.isRunning() {
		return false
	}
	if before.stack == current.stack || before.role == prose && sameSize(before.size(), current.size()) && document.StartsLower(current.text) {
		return true
	}
	near := before.page() == current.page() && overlap(before.stack.column, current.box) > 0 && current.box.Top > before.box.Top && current.box.Top-before.box.Bottom < 2*p.leading
	inset := current.box.Left > before.stack.column.Left+0.5*p.size
	return near && (!p.atFoot(i) && (inset || current.face() == p.face) || strings.HasSuffix(before.text, ":"))
}

// isStray reports whether a piece is a few glyphs away from any column's edge, such as a label on an axis.
func (p *paper) isStray(current *piece, state reading) bool {
	if document.Fold(current.text) == "" && len(current.stack.lines) == 1 {
		return true
	}
	if current.stack.isRunning() || isListItem(current.text) || document.EndsSentence(current.text) && current.face() == p.face {
		return false
	}
	atEdge := current.box.Left-current.stack.column.Left < 3*p.size && current.stack.column != current.stack.box
	return !atEdge && state.size != 0 || document.Letters(current.text) == "" && !document.EndsSentence(current.text)
}

var (
	numberedEquation = regexp.MustCompile(`\([A-Z]?\.?\d{1,3}(?:\.\d+)?[a-z]?\)$`)
	plainWord        = regexp.MustCompile(`\b[a-z]{3,}\b`)
)

// isEquation reports whether a piece is a displayed formula.
func (p *paper) isEquation(current *piece) bool {
	if len(current.lines) > 4 || current.size() < 0.85*p.size || !strings.ContainsFunc(current.text, func(r rune) bool { return unicode.Is(unicode.Sm, r) && r != '|' }) {
		return false
	}
	line := current.first()
	displayed := line.Box.Left-current.stack.column.Left > 2.5*p.size && !isListItem(current.text)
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
			len(plainWord.FindAllString(other.text, -1)) <= 1 && !other.stack.isRunning() && !(other.role == prose && document.EndsSentence(other.text)) &&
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
