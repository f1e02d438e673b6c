package repair

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"paperaudit/pipeline/read/pdf/glyph"
	"paperaudit/schemas"
)

// joinComposites makes one character of an operator and the mark that changes
// it: TeX strikes = through to make ≠, and writers underline <, > and + to make ≤, ≥ and ±.
func joinComposites(page *glyph.Page) {
	var underlines []glyph.Box
	for _, rule := range page.Rules {
		if rule.Width() > rule.Height() && rule.Width() < largestMark && len(underlines) < mostMarks {
			underlines = append(underlines, rule)
		}
	}
	for i := range page.Glyphs {
		g := &page.Glyphs[i]
		if g.Rune == '=' {
			for _, other := range []int{i - 1, i + 1} {
				if other >= 0 && other < len(page.Glyphs) && strikesThrough(&page.Glyphs[other], g) {
					g.Rune, g.SpaceBefore = '≠', g.SpaceBefore || other < i && page.Glyphs[other].SpaceBefore
					page.Glyphs[other].Rune, page.Glyphs[other].Box = blank, glyph.Box{}
				}
			}
		}
		if i+1 < len(page.Glyphs) {
			encircle(g, &page.Glyphs[i+1])
			encircle(&page.Glyphs[i+1], g)
		}
		underlinesGlyph := func(rule glyph.Box) bool { return isUnderline(rule, g) }
		if at := strings.IndexRune("<>+", g.Rune); at >= 0 && g.Turns == 0 && slices.ContainsFunc(underlines, underlinesGlyph) {
			g.Rune = []rune("≤≥±")[at]
		}
	}
	page.Glyphs = dropBlanks(page.Glyphs)
}

// encircle joins a ring and the letter inside it. The ring was judged with the letter showing.
func encircle(ring, letter *glyph.Glyph) {
	at := strings.IndexRune("cR", letter.Rune)
	if at >= 0 && strings.ContainsRune("©®@○◯\uFFFD", ring.Rune) && ring.Ink.Union(letter.Ink) == ring.Ink && letter.Ink.Width() > 0 {
		ring.Rune, letter.Rune, letter.Box = []rune("©®")[at], blank, glyph.Box{}
	}
}

func strikesThrough(slash, sign *glyph.Glyph) bool {
	return sign.Ink.Holds(slash.Ink) && frameOf(slash).height() > 1.5*frameOf(sign).height()
}

func isUnderline(rule glyph.Box, g *glyph.Glyph) bool {
	depth := (rule.MidY() - g.Y) / g.Size
	return depth > -0.05 && depth < 0.25 && math.Abs(rule.Left-g.Box.Left) < 0.4*g.Size && math.Abs(rule.Right-g.Box.Right) < 0.4*g.Size
}

const (
	// largestMark is the size, in points, of the largest drawing that could be a character of running text.
	largestMark = 16.0
	// mostMarks bounds the small drawings tried on a page. With more, they are a plot's.
	mostMarks = 400
)

// recoverDrawn adds the operators that stand before a number as lines, outlines or little images.
func (r *repairer) recoverDrawn(page *glyph.Page) error {
	marks := slices.DeleteFunc(slices.Concat(page.Rules, page.Pictures), func(box glyph.Box) bool {
		return max(box.Width(), box.Height()) > largestMark
	})
	if len(marks) == 0 || len(marks) > mostMarks {
		return nil
	}
	for i := 0; i < len(page.Glyphs) && r.looks < mostLooks; i++ {
		sign, inText := drawnBefore(page.Glyphs, i, marks)
		if sign.Ink.Width() == 0 {
			continue
		}
		seen, err := r.look(page.Number, &sign)
		if err != nil {
			return err
		}
		if sign.Rune = r.drawnOperator(seen, inText); sign.Rune == 0 {
			continue
		}
		if dash := meaning(sign.Rune) == '−'; dash && !inText && page.Glyphs[i].Box.Left-sign.Ink.Right > 0.2*sign.Size {
			continue // An axis's tick, or a line in a key.
		}
		page.Glyphs[i].SpaceBefore = page.Glyphs[i].Box.Left-sign.Ink.Right > 0.2*sign.Size
		page.Glyphs = slices.Insert(page.Glyphs, i, sign)
		i++
		within := func(box glyph.Box) bool { return sign.Ink.Union(box) == sign.Ink }
		page.Rules, page.Pictures = slices.DeleteFunc(page.Rules, within), slices.DeleteFunc(page.Pictures, within)
	}
	return nil
}

// drawnBefore returns, as a glyph, whatever is drawn in the gap before a number; it has no ink if nothing is.
// InText is set when other text closely precedes it.
func drawnBefore(glyphs []glyph.Glyph, index int, marks []glyph.Box) (sign glyph.Glyph, inText bool) {
	g := &glyphs[index]
	startsNumber := unicode.IsDigit(g.Rune) || g.Rune == '.' && index+1 < len(glyphs) && unicode.IsDigit(glyphs[index+1].Rune)
	if g.Turns != 0 || !startsNumber {
		return sign, false
	}
	const widestGap = 1.6
	gap := glyph.Box{Left: g.Box.Left - widestGap*g.Size, Top: g.Y - g.Size, Right: g.Box.Left + 0.1*g.Size, Bottom: g.Y + 0.3*g.Size}
	if index > 0 {
		if before := &glyphs[index-1]; before.Box.Touches(gap) && math.Abs(before.Y-g.Y) < g.Size/2 {
			gap.Left, inText = before.Box.Right-0.1*g.Size, true
		}
	}
	if gap.Width() < 0.5*g.Size {
		return sign, false
	}
	var ink glyph.Box
	for _, mark := range marks {
		if gap.Union(mark) == gap {
			ink = ink.Union(mark)
		}
	}
	if ink.Width() < 0.25*g.Size || ink.Top > g.Y-0.1*g.Size || ink.Bottom < g.Y-0.5*g.Size || g.Box.Left-ink.Right > 0.6*g.Size {
		return sign, false
	}
	sign = *g
	// A stroked line's box leaves out its thickness.
	sign.Ink = ink.Grow(0.04 * g.Size)
	sign.X, sign.Box.Left, sign.Box.Right = ink.Left, ink.Left, min(ink.Right, g.Box.Left)
	sign.SpaceBefore = !inText || ink.Left-gap.Left > 0.3*g.Size
	return sign, inText
}

// drawnOperator names a drawing, or returns 0 for one that is no part of the text, such as a key's marker.
func (r *repairer) drawnOperator(seen *shape, inText bool) rune {
	if seen == nil {
		return 0
	}
	best, sure := identify(r.specimens.rank(seen))
	switch {
	case sure && meaning(best.character) == '−':
		return '−'
	case sure && isOperator(best.character):
		return best.character
	case inText:
		return schemas.Unreadable
	}
	return 0
}
