package layout

import (
	"math"
	"slices"
	"strings"

	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/read/document"
	"paperaudit/pipeline/read/pdf/glyph"
	"paperaudit/schemas"
)

const (
	// imprintPages is how many pages, with a cover sheet, may carry the publisher's notes.
	imprintPages = 2
	// footLine is the share of a page's height below which its imprint stands.
	footLine = 0.88
	// marginShare is the most width that a margin has, as a share of the text's beside it.
	marginShare = 0.6
	// narrowestColumn is the least width of a column of text, as a share of the page's.
	narrowestColumn = 0.3
	// lowestPanel and widestPadding, in ems, tell a panel's frame from other rules.
	lowestPanel, widestPadding = 5, 3
)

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
	if current.size() > smallPrint*p.size {
		return false
	}
	column := current.stack.column
	return slices.ContainsFunc(p.onSheet[current.first().Sheet], func(s *stack) bool {
		isLevel := s.box.Top < current.box.Bottom && s.box.Bottom > current.box.Top
		return p.isBody(s) && glyph.Overlap(s.box, column) < 0 && column.Width() < marginShare*s.box.Width() && isLevel
	}) && !slices.ContainsFunc(p.onSheet[current.first().Sheet], func(s *stack) bool {
		return s.isRunning() && len(s.lines) > 2 && glyph.Overlap(s.box, column) > 0 && s.box.Width() > narrowestColumn*current.first().Sheet.Width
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
		case rule.Top > current.box.Top || rule.Bottom < current.box.Bottom || rule.Height() < lowestPanel*p.size:
		case rule.Right <= current.box.Left+1 && rule.Right > min(column.Left, current.box.Left)-widestPadding*p.size:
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
	return current.page() <= imprintPages && len(current.stack.lines) <= 3 && !p.isBody(current.stack) && current.first().Baseline > footLine*sheet.Height &&
		(current.box.Top > p.floor || current.face() != p.face && current.size() <= p.size && !current.face().Bold && !current.face().Italic)
}

// atFoot reports whether a piece is low on its page, with no body text below it.
func (p *paper) atFoot(i int) bool {
	current := p.pieces[i]
	return current.box.Bottom > current.first().Sheet.Height/2 && !slices.ContainsFunc(p.following(i), func(other *piece) bool {
		return other.stack != current.stack && other.box.Top > current.box.Top && glyph.Overlap(other.box, current.box) > 0 && p.isBody(other.stack)
	})
}

// isSetOff reports whether a piece in another size is a quotation or a list within the running text.
func (p *paper) isSetOff(i int, state reading) bool {
	current, before := p.pieces[i], state.previous
	if before == nil || current.size() < smallestText*p.size || current.size() > largestText*p.size || !current.stack.isRunning() {
		return false
	}
	if before.stack == current.stack || before.role == paragraph && sameSize(before.size(), current.size()) && words.StartsLower(current.text) {
		return true
	}
	isJustBelow := current.box.Top > before.box.Top && current.box.Top-before.box.Bottom < 2*p.leading
	near := before.page() == current.page() && glyph.Overlap(before.stack.column, current.box) > 0 && isJustBelow
	inset := current.box.Left > before.stack.column.Left+leastIndent*p.size
	return near && (!p.atFoot(i) && (inset || current.face() == p.face) || strings.HasSuffix(before.text, ":"))
}

// isStray reports whether a piece is a few glyphs away from any column's edge, such as a label on an axis.
func (p *paper) isStray(current *piece, state reading) bool {
	if words.Fold(current.text) == "" && len(current.stack.lines) == 1 {
		return true
	}
	if current.stack.isRunning() || isListItem(current.text) || prose.EndsSentence(current.text) && current.face() == p.face {
		return false
	}
	atEdge := current.box.Left-current.stack.column.Left < deepestIndent*p.size && current.stack.column != current.stack.box
	return !atEdge && state.size != 0 || words.Letters(current.text) == "" && !prose.EndsSentence(current.text)
}
