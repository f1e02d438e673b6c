package tables

import (
	"math"
	"slices"
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lang/words"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/read/document"
)

var continuation = pattern.MustCompile(`(?i)^\W*(?:continued|continuation|cont\b|contd|cont’d|continua|suite|fortsetzung)|[(\[](?:continued|cont\.?|cont’d|continua\pL*)[)\]]\.?$|[.,] continued\.?$`)

// isContinuation reports whether a caption says that its table carries on from another page.
func isContinuation(caption string) bool {
	rest, _, _ := document.CaptionLabel(caption)
	return continuation.MatchString(rest)
}

// label reports whether a phrase opens a caption, and whether that is a table's.
func (p *phrase) label() (table, found bool) {
	// Most phrases are ruled out without being spelt.
	if !strings.ContainsRune("TFSEAQCGBPe", p.page.Glyphs[p.words[0].start].Rune) {
		return false, false
	}
	text := p.slice(0, min(len(p.words), 7)).text()
	rest, table, found := document.CaptionLabel(text)
	if !found {
		return false, false
	}
	_, bracketed := strings.CutPrefix(rest, " (")
	return table, document.IsCaption(text) || isContinuation(text) || bracketed && p.font().Bold
}

func (l line) opensCaption() bool {
	_, found := l.phrases[0].label()
	return found
}

// inParagraph reports whether a phrase carries on the prose of the line above, as "Table 2." may at a sentence's end.
func (s *sheet) inParagraph(p *phrase) bool {
	above := s.free(p.span(), p.y-2.6*p.size, p.box.Top)
	if len(above) == 0 {
		return false
	}
	last := above[len(above)-1]
	before := last.phrases[0]
	first := p.page.Glyphs[p.words[0].start].Font
	return len(before.words) >= proseWords && math.Abs(last.size-p.size) < 0.2 && first != nil && *first == before.font() &&
		p.y-last.y < 1.5*p.size && !prose.EndsSentence(last.text()) && len(s.rules.across(p.span(), last.y, p.y)) == 0
}

// captionLines returns the caption that a label opens.
func (s *sheet) captionLines(label *phrase) []line {
	first := s.restOfLine(label)
	lines := []line{first}
	extent := spanOf(first.box)
	for _, l := range s.free(extent, first.box.Bottom, s.page.Height) {
		l = s.restOfLine(l.phrases[0])
		if last := lines[len(lines)-1]; !s.carriesOnCaption(lines, l) || s.isRuledOff(last, l) || s.hasNeighbour(l, extent) {
			break
		}
		lines, extent = append(lines, l), extent.union(spanOf(l.box))
	}
	return lines
}

// untilRule extends a caption over all the text down to a table's top rule,
// however that text is spaced. It returns nil if no rule soon follows.
func (s *sheet) untilRule(caption []line) []line {
	const mostLines = 12
	caption = slices.Clone(caption)
	extent := spanOf(boxOf(caption))
	for _, l := range s.free(extent, boxOf(caption).Bottom, s.page.Height) {
		l = s.restOfLine(l.phrases[0])
		last := caption[len(caption)-1]
		if slices.ContainsFunc(between(s.rules.horizontal, last.y+0.2*last.size, l.box.MidY()), func(r rule) bool { return r.overlap(extent) > extent.width()/3 }) {
			return caption
		}
		if len(caption) == mostLines || l.opensCaption() || l.y-last.y > 3.3*last.size || math.Abs(l.size-last.size) > 0.1*last.size ||
			math.Abs(l.box.Left-extent.left) > last.size || s.hasNeighbour(l, extent) {
			break
		}
		caption, extent = append(caption, l), extent.union(spanOf(l.box))
	}
	return nil
}

// secondColumn returns the rest of a caption that is set in two columns over a wide table.
func (s *sheet) secondColumn(caption []line, table *region) []line {
	box := boxOf(caption)
	if len(caption) < 2 || box.Bottom > table.box.Top+caption[0].size || box.Right > table.extent.right-box.Width()/2 {
		return nil
	}
	rest := s.free(span{box.Right + 1, table.extent.right}, box.Top, min(box.Bottom, table.box.Top))
	if len(rest) == 0 || math.Abs(rest[0].y-caption[0].y) > 1 || math.Abs(rest[0].size-caption[0].size) > 0.2 ||
		rest[0].opensCaption() || len(rest[0].phrases[0].words) < proseWords {
		return nil
	}
	return rest
}

func (s *sheet) carriesOnCaption(caption []line, next line) bool {
	last := caption[len(caption)-1]
	pitch := next.y - last.y
	if next.opensCaption() || pitch < last.size/2 {
		return false
	}
	if rest, _, _ := document.CaptionLabel(last.text()); len(caption) == 1 && len(words.Letters(rest)) == 0 {
		return pitch < 3*last.size // The title stands under its label.
	}
	if next.box.Left > last.box.Left+8*last.size && math.Abs(next.box.MidX()-last.box.MidX()) > last.size {
		return false // Neither flush, hanging nor centred.
	}
	if next.size > 1.08*last.size || next.size < 0.8*last.size {
		return false
	}
	if len(caption) > 2 {
		return pitch < 1.25*(last.y-caption[len(caption)-2].y)
	}
	// A manuscript's captions are double-spaced, but then their lines are full.
	return pitch < 1.55*last.size || pitch < 2.6*last.size && last.box.Width() > 0.6*s.page.Width && next.box.Left < last.box.Left+last.size
}

func (s *sheet) isRuledOff(upper, lower line) bool {
	return slices.ContainsFunc(between(s.rules.horizontal, upper.y+0.2*upper.size, lower.box.MidY()), func(r rule) bool {
		return r.overlap(spanOf(lower.box)) > lower.box.Width()/2 && r.width() > 0.9*upper.box.Width()
	})
}

// hasNeighbour reports whether a line is one of a header's cells: other text
// shares its baseline within the caption's extent, or several short pieces do beyond it.
func (s *sheet) hasNeighbour(l line, extent span) bool {
	beyond := 0
	for _, other := range s.free(span{extent.left, s.page.Width}, l.box.Top, l.box.Bottom) {
		for _, p := range other.phrases {
			switch {
			case slices.Contains(l.phrases, p):
			case p.span().overlap(extent) > 0:
				return true
			case s.isProse(p):
				return false
			case math.Abs(p.y-l.y) < 0.1 && p.usualSize() == l.size:
				beyond++
			}
		}
	}
	return beyond >= 2 && !s.isProse(l.phrases[0]) && !prose.EndsSentence(l.text())
}

// restOfLine extends a phrase over the gaps of a label or of loose justification, but not into the next column.
func (s *sheet) restOfLine(start *phrase) line {
	phrases := []*phrase{start}
	for _, l := range s.free(span{start.box.Right, s.page.Width}, start.box.Top, start.box.Bottom) {
		for _, p := range l.phrases {
			last := phrases[len(phrases)-1]
			reach := 1.15 * last.size
			if rest, _, found := document.CaptionLabel(last.text()); found && len(words.Letters(rest)) == 0 {
				reach = 5 * last.size
			}
			if gap := p.box.Left - last.box.Right; p != start && gap > -1 && gap < reach && onOneLine(last.y, last.size, p.y, p.size) && !s.isGutter(last, p) {
				phrases = append(phrases, p)
			}
		}
	}
	l := line{phrases: phrases, y: start.y, size: phrases[len(phrases)-1].usualSize()}
	for _, p := range phrases {
		l.box = l.box.Union(p.box)
	}
	return l
}

// isGutter reports whether the right phrase starts at the edge of a column that the left one is not in.
func (s *sheet) isGutter(left, right *phrase) bool {
	const fewestLines = 6
	aligned := lists.Count(s.phrases, func(p *phrase) bool { return math.Abs(p.box.Left-right.box.Left) < 0.5 && len(p.words) >= proseWords })
	return aligned >= fewestLines && left.box.Width() > 8*left.size
}
