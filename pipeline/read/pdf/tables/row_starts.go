package tables

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/words"
)

// surelyStartsRow reports whether a line has a fresh label and fresh values, whatever the spacing.
func (g *grid) surelyStartsRow(index int) bool {
	s := g.body[index]
	fresh, numbers := 0, 0
	for _, p := range s.pieces {
		above := g.body[index-1].at(p)
		if readsOn(p.text()) && (p.first > 0 || len(s.pieces) < 3) || above != nil && isOpen(above.text()) {
			continue
		}
		fresh++
		if isValue(p.text()) {
			numbers++
		}
	}
	return fresh >= 2 && fresh == len(s.pieces) && s.pieces[0].first == 0 || numbers >= 3 && numbers >= len(s.pieces)-1
}

// readsOn reports whether text begins as a cell's later lines do.
func readsOn(text string) bool {
	word, _, _ := strings.Cut(text, " ")
	return strings.IndexAny(text, "([±") == 0 || words.StartsLower(text) && !strings.ContainsFunc(word, unicode.IsUpper)
}

func (g *grid) startsRow(r *row, index int, spacing spacing) bool {
	s := g.body[index]
	distance := s.y - r.bottom
	clash := g.clashes(r, s)
	switch {
	case g.isRuledOff(r, s), opensValue(r, s):
		return true
	case clash == 0 && closesBracket(r, s) && distance < 2*widestLeading*g.size:
		return false
	case distance < 0.85*g.size:
		// Cells of different heights, centred on one row, interleave their lines.
		return clash > 0 || g.isCentredOnNext(r, index, spacing)
	case spacing.ruled && !g.isRuledBetween(r.bottom, s.y):
		return clash >= 2 && s.pieces[0].first == 0 && !spacing.isTight(distance) && !readsOn(s.pieces[0].text())
	case spacing.telling && spacing.isTight(distance) && distance > widestLeading*g.size:
		return clash > 0 || !g.wraps(r, s)
	case spacing.telling && spacing.isTight(distance) && distance > 0.85*spacing.pitch && g.startsLabel(r, s):
		return true
	case spacing.telling && spacing.isTight(distance):
		return clash >= 2 && distance > 0.8*spacing.pitch &&
			(s.pieces[0].first == 0 && g.surelyStartsRow(index) || !isValue(s.pieces[0].text()) && clash == len(s.pieces))
	case spacing.telling:
		return !g.isUnfinished(r, s)
	}
	return clash > 0 || distance > 1.15*max(spacing.pitch, 1.3*g.size) || !g.wraps(r, s)
}

// opensValue reports whether a line begins a wrapped value under a finished one.
// Such a line comes before its row's label where cells are centred or set at the foot.
func opensValue(r *row, s strip) bool {
	return slices.ContainsFunc(s.pieces, func(p piece) bool {
		c := r.at(p)
		return p.first > 0 && c != nil && c.isWholeValue() && isNumeric(p.text()) && !readsOn(p.text()) &&
			notation.OpenBrackets(p.text()) > 0 && strings.ContainsAny(c.lastPiece().text(), ")]")
	})
}

// closesBracket reports whether a line closes a bracket that the row has left open.
func closesBracket(r *row, s strip) bool {
	return slices.ContainsFunc(s.pieces, func(p piece) bool {
		c := r.at(p)
		return c != nil && notation.OpenBrackets(p.text()) < 0 && notation.OpenBrackets(c.lastPiece().text()) > 0
	})
}

func (c *cell) isWholeValue() bool {
	return isValue(c.pieces[0].text()) && !isOpen(c.lastPiece().text()) && isValue(c.lastPiece().text())
}

// startsLabel reports whether a line's label cannot be the rest of the row's, which left room for its first word.
func (g *grid) startsLabel(r *row, s strip) bool {
	p := s.pieces[0]
	c := r.at(p)
	return p.first == 0 && len(s.pieces) > 1 && c != nil && !readsOn(p.text()) && !isOpen(c.lastPiece().text()) && !g.isFull(c, p)
}

// isRuledOff reports whether a rule passes between any piece of a line and the row's cell above it.
func (g *grid) isRuledOff(r *row, s strip) bool {
	for _, p := range s.pieces {
		top := r.bottom
		if c := r.at(p); c != nil {
			top = c.lastPiece().y
		}
		for _, h := range between(g.rules.horizontal, top+0.1*g.size, p.y-0.5*g.size) {
			// An underline is no longer than its text.
			if h.holds(p.box.MidX()) && h.width() > g.columns[p.first].width()+g.size/2 {
				return true
			}
		}
	}
	return false
}

// clashes counts the columns in which both the row and the line have a whole value.
func (g *grid) clashes(r *row, s strip) int {
	count := 0
	for _, p := range s.pieces {
		c := r.at(p)
		if c == nil || p.first == 0 && len(s.pieces) == 1 {
			continue
		}
		text := p.text()
		if !c.isWholeValue() || closes(text) || strings.IndexAny(text, "([±") == 0 {
			continue
		}
		if isValue(text) || p.first > 0 && !readsOn(text) && len(p.words) > 1 {
			count++
		}
	}
	return count
}

// isCentredOnNext reports whether a line, though close to the row, is a full row in itself.
// That happens after a cell that is centred between two rows.
func (g *grid) isCentredOnNext(r *row, index int, spacing spacing) bool {
	s := g.body[index]
	if len(s.pieces) < 2 {
		return false
	}
	for _, p := range s.pieces {
		c := r.at(p)
		if c == nil || readsOn(p.text()) || spacing.isTight(p.y-c.lastPiece().y) {
			return false
		}
	}
	return spacing.telling
}

// isUnfinished reports whether every piece of a line completes an open cell.
func (g *grid) isUnfinished(r *row, s strip) bool {
	return s.y-r.bottom < widestLeading*g.size && !slices.ContainsFunc(s.pieces, func(p piece) bool {
		c := r.at(p)
		return c == nil || !isOpen(c.lastPiece().text()) && !closes(p.text()) && (!readsOn(p.text()) || !g.isFull(c, p))
	})
}

// wraps decides from the text alone whether a line carries on the row.
func (g *grid) wraps(r *row, s strip) bool {
	votes := 0
	for _, p := range s.pieces {
		c := r.at(p)
		switch {
		case c == nil:
			// Values may stand level with the last line of their label.
			if r.hasValues() {
				votes--
			}
		case isOpen(c.lastPiece().text()), closes(p.text()):
			votes += 2
		case strings.IndexAny(p.text(), "([±") == 0 && c.pieces[0].text()[0] != p.text()[0]:
			votes += 2
		case !g.isFull(c, p), p.font().Bold != c.lastPiece().font().Bold:
			votes -= 2
		case readsOn(p.text()) && !readsOn(c.pieces[0].text()):
			votes += 2
		case p.first == 0 && (len(s.pieces) > 1 || !g.hangs(c, p)):
			votes--
		case s.pieces[0].first > 0 || len(s.pieces) == 1:
			votes++
		}
	}
	return votes > 0
}

// hangs reports whether a line is indented under a label that already has its values.
func (g *grid) hangs(c *cell, p piece) bool {
	return p.box.Left > c.pieces[0].box.Left+0.3*g.size && math.Abs(p.box.MidX()-c.span().middle()) > 1
}

// isFull reports whether the first word of a piece would not have fitted on the cell's last line.
func (g *grid) isFull(c *cell, p piece) bool {
	room := span{g.columns[c.first].left, g.columns[c.last].right}
	last := c.lastPiece()
	used := last.box.Width()
	if c.first == 0 {
		used = last.box.Right - room.left
	}
	return used+p.words[0].box.Width()+0.3*g.size > room.width()
}
