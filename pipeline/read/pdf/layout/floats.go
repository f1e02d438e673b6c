package layout

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/read/document"
	"paperaudit/pipeline/read/pdf/glyph"
	"paperaudit/pipeline/read/pdf/lines"
	"paperaudit/schemas"
)

// mostStacks is more than a page of text has. A page with more is a plot whose marks are glyphs.
const mostStacks = 300

// setFloatsAside takes captions and the text inside figures out of a sheet's stacks.
func (m measures) setFloatsAside(stacks []*stack, sideways bool) (text []*stack, floats []*piece) {
	var captions []*piece
	for _, s := range stacks {
		captions = append(captions, m.takeCaptions(s)...)
	}
	stacks = slices.DeleteFunc(stacks, func(s *stack) bool { return len(s.pieces) == 0 })
	for _, c := range captions {
		stacks = m.extendCaption(c, stacks)
	}
	var figures []glyph.Box
	for _, c := range captions {
		if _, isTable, _ := document.CaptionLabel(c.first().Text); !isTable {
			figures = append(figures, cmp.Or(m.figureAbove(c, stacks), m.figureBeside(c, stacks)))
		}
	}
	for _, s := range stacks {
		scattered := len(stacks) > mostStacks && !s.isRunning() && document.StandardHeading(s.lines[0].Text) == schemas.SectionUnknown
		if !sideways && !scattered && !m.inFigure(s, figures) {
			text = append(text, s)
			continue
		}
		label := &piece{stack: s, role: figureText}
		for _, part := range s.pieces {
			label.lines, label.box = append(label.lines, part.lines...), label.box.Union(part.box)
		}
		floats = append(floats, label)
	}
	return text, append(floats, captions...)
}

// takeCaptions removes a stack's captions from it. One in small print runs to the stack's end.
func (m measures) takeCaptions(s *stack) []*piece {
	var captions, kept []*piece
	for _, part := range s.pieces {
		switch {
		case m.isCaption(part):
			part.role = caption
			captions = append(captions, part)
		case len(captions) > 0 && (!sameSize(s.size(), m.size) ||
			kept == nil && (isBareLabel(captions[len(captions)-1]) || runsOnInto(captions[len(captions)-1], part))):
			for _, line := range part.lines {
				captions[len(captions)-1].add(line)
			}
		default:
			kept = append(kept, part)
		}
	}
	s.pieces = kept
	return captions
}

// runsOnInto reports whether only a change of face parted a caption's sentence from the next line.
func runsOnInto(c, next *piece) bool {
	last := c.last()
	isNextLine := next.first().Baseline-last.Baseline < 1.3*last.Size
	return !prose.EndsSentence(last.Text) && !endsEarly(c, next.first()) && next.first().Share(last.Face) > 0 && isNextLine
}

func isBareLabel(c *piece) bool {
	rest, _, _ := document.CaptionLabel(c.first().Text)
	return len(c.lines) == 1 && words.Letters(rest) == ""
}

func (m measures) isCaption(p *piece) bool {
	line := p.first()
	rest, _, labelled := document.CaptionLabel(line.Text)
	if !labelled {
		return false
	}
	if !sameSize(line.Size, m.size) || line.Share(m.face) == 0 {
		return document.IsCaption(line.Text) || p == p.stack.pieces[0] && lines.FaceOf(line.Glyphs[0]).Bold
	}
	if !document.IsCaption(line.Text) {
		return false
	}
	// In the body's own type, only its standing alone tells a caption from a sentence that ends "in Figure 2."
	punctuated := strings.IndexAny(strings.TrimSpace(rest), ".:|–—-") == 0
	alone := p == p.stack.pieces[0] && (len(p.stack.pieces) == 1 || hasPictureAbove(p))
	isSetOff := lines.FaceOf(line.Glyphs[0]) != m.face && (punctuated || alone)
	return isSetOff || alone && punctuated && (hasPictureAbove(p) || len(p.lines) <= 3) || alone && rest == ""
}

func hasPictureAbove(p *piece) bool {
	above := glyph.Box{Left: p.stack.column.Left, Top: p.box.Top - 5*p.size(), Right: p.stack.column.Right, Bottom: p.box.Top}
	return slices.ContainsFunc(p.first().Sheet.Pictures, above.Touches)
}

// extendCaption adds the stacks in which a caption runs on, below it or in the next column, and returns the others.
func (m measures) extendCaption(c *piece, stacks []*stack) []*stack {
	alone := len(stacks) == 1
	return slices.DeleteFunc(stacks, func(s *stack) bool {
		em := c.size()
		below := s.box.Top > c.last().Baseline && s.box.Top-c.box.Bottom < em && math.Abs(s.box.Left-c.box.Left) < em
		beside := math.Abs(s.box.Top-c.first().Box.Top) < 0.5*em && s.box.Left > c.box.Right && s.box.Left-c.box.Right < 4*em &&
			sameSize(s.size(), c.last().Size) && s.box.Bottom < c.box.Bottom+2*em && s.isRunning()
		small := s.size() < m.size && !sameSize(s.size(), m.size)
		// A manuscript sets a legend as a paragraph under its label, often on a page of its own.
		legend := isBareLabel(c) && s.box.Top > c.last().Baseline && s.box.Top-c.box.Bottom < 2*em && math.Abs(s.box.Left-c.box.Left) < em &&
			(len(s.lines) <= 2 && (below || s.lines[0].Face != m.face) || alone)
		if continues := (below || beside) && small || legend; !continues {
			return false
		}
		for _, part := range s.pieces {
			for _, line := range part.lines {
				c.add(line)
			}
		}
		return true
	})
}

// figureAbove returns the space of a caption's figure: all that is drawn between the caption and the prose above it.
func (m measures) figureAbove(c *piece, stacks []*stack) glyph.Box {
	space := glyph.Box{Left: c.stack.column.Left, Right: c.stack.column.Right, Bottom: c.box.Top}
	for _, s := range stacks {
		if m.isBody(s) && len(s.lines) > 1 && s.box.Bottom < c.box.Top+1 && glyph.Overlap(s.box, space) > 0 {
			space.Top = max(space.Top, s.box.Bottom)
		}
	}
	figure := artWithin(space, c)
	if figure != (glyph.Box{}) {
		figure.Bottom = c.box.Top + 0.5*c.size()
	}
	return figure
}

// figureBeside returns the space of a figure whose caption stands at its side, or over it.
func (m measures) figureBeside(c *piece, stacks []*stack) glyph.Box {
	sheet := c.first().Sheet
	space := glyph.Box{Left: c.box.Left, Top: c.box.Top - 2*c.size(), Right: sheet.Width, Bottom: sheet.Height}
	for _, s := range stacks {
		switch {
		case !m.isBody(s) || len(s.lines) == 1 || s.box.Bottom < c.box.Top:
		case s.box.Top > c.box.Bottom:
			space.Bottom = min(space.Bottom, s.box.Top)
		case s.box.Left > c.box.Right:
			space.Right = min(space.Right, s.box.Left)
		}
	}
	return artWithin(space, c)
}

// artWithin returns the box around what is drawn in a space near a caption, with room for its labels.
func artWithin(space glyph.Box, c *piece) glyph.Box {
	var art glyph.Box
	sheet := c.first().Sheet
	for _, drawn := range slices.Concat(sheet.Pictures, sheet.Rules) {
		startsInside := drawn.Top >= space.Top && drawn.Top < space.Bottom
		if startsInside && drawn.Bottom < space.Bottom+c.box.Height()+2*c.size() && glyph.Overlap(drawn, space) >= 0 && drawn.Height() > 1 {
			art = art.Union(drawn)
		}
	}
	if art == (glyph.Box{}) {
		return art
	}
	return art.Grow(0.5 * c.size())
}

func (m measures) inFigure(s *stack, figures []glyph.Box) bool {
	if m.isBody(s) && s.box.Width() > 15*m.size && len(s.lines) > 1 {
		return false
	}
	if slices.ContainsFunc(figures, func(figure glyph.Box) bool { return figure.Holds(s.box) }) {
		return s.lines[0].Sheet.Number > 1 || !s.isRunning()
	}
	sheet := s.lines[0].Sheet
	if s.isRunning() || sheet.Number == 1 || sheet.OCR || s.lines[0].Face == m.face || document.StandardHeading(s.lines[0].Text) != schemas.SectionUnknown {
		return false
	}
	// A picture no taller than a few lines is a banner behind a heading, and one as large as the page is its background.
	return slices.ContainsFunc(sheet.Pictures, func(picture glyph.Box) bool {
		return picture.Holds(s.box) && picture.Height() > 4*s.size() && picture.Height() < 0.9*sheet.Height
	})
}
