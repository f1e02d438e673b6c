package layout

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"paperaudit/pipeline/internal/document"
	"paperaudit/pipeline/internal/glyph"
	"paperaudit/pipeline/internal/pdf/lines"
	"paperaudit/schemas"
)

const (
	longestHeading = 30 // words
	tallestHeading = 4  // lines
	longestRunIn   = 18 // words
)

// bookmark returns the outline's entry for a heading.
func (p *paper) bookmark(h *piece) (glyph.Bookmark, bool) {
	_, title := document.SplitNumbering(h.text)
	letters := document.Letters(title)
	for _, mark := range p.bookmarks {
		if mark.Page != 0 && (mark.Page < h.page()-1 || mark.Page > h.page()+1) {
			continue
		}
		if _, title := document.SplitNumbering(mark.Title); letters != "" && document.Letters(title) == letters {
			return mark, true
		}
	}
	return glyph.Bookmark{}, false
}

// couldBeHeading looks at the wording alone.
func couldBeHeading(h *piece) bool {
	_, title := document.SplitNumbering(h.text)
	word, _, _ := strings.Cut(title, " ")
	return len(h.lines) <= tallestHeading && len(strings.Fields(title)) <= longestHeading && isWorded(title) &&
		(!document.StartsLower(title) || strings.ContainsFunc(word, unicode.IsUpper) || title[0] > unicode.MaxASCII) &&
		!bullet.MatchString(title) && !strings.ContainsAny(title, "=@") && !strings.HasSuffix(title, ",") && !strings.Contains(title, "://") && title[0] != '('
}

// isWorded tells words from the scraps of a formula or a diagram.
func isWorded(text string) bool {
	letters, longest, run := 0, 0, 0
	for _, r := range text {
		if run++; !unicode.IsLetter(r) {
			run = 0
		} else {
			letters++
		}
		longest = max(longest, run)
	}
	return (longest >= 4 || longest >= 2 && letters == len(text)) && 2*letters > utf8.RuneCountInString(text) &&
		strings.Count(text, "(") == strings.Count(text, ")") && (letters > 20 || !numberedEquation.MatchString(text)) && !strings.ContainsAny(text, "∈∑∫")
}

func (p *paper) isHeading(i int, state reading) bool {
	h := p.pieces[i]
	if !couldBeHeading(h) || isImprint(h.text) && h.page() <= 2 || leadOf(h.first()).stop != 0 && h.last().Share(p.face) > 0.3 && leadOf(h.first()).face != p.face {
		return false
	}
	text := p.textUnder(i)
	section := document.StandardHeading(h.text)
	distinct := p.standsOut(h, text)
	if h.page() <= 2 && h.size() < 0.9*p.size && (text == nil || !sameSize(text.size(), p.size)) && document.IsBody(state.section) && p.bodyFollows(i) {
		return false // It belongs to the notes on the first page.
	}
	if section != schemas.SectionUnknown && (distinct || !document.EndsSentence(h.text)) {
		return text != nil || distinct && h.size() >= 0.95*p.size || section == schemas.SectionReferences
	}
	if _, marked := p.bookmark(h); marked && (distinct || text != nil) {
		return true
	}
	if text == nil {
		return false
	}
	if state.section == schemas.SectionReferences {
		return h.size() > 1.1*state.size && state.size > 0 && distinct && !document.EndsSentence(h.text)
	}
	inFlow := sameSize(text.size(), p.size) || sameSize(text.size(), state.size) || state.size == 0 || !document.IsBody(state.section) || p.matchesEarlierHeading(i)
	if !inFlow || h.size() < 0.8*text.size() {
		return false
	}
	number, _ := document.SplitNumbering(h.text)
	if !strings.Contains(number, ".") && (resumesSentence(text) || !p.isAligned(h, text) && !p.matchesEarlierHeading(i)) {
		return false
	}
	if distinct {
		quoted := strings.IndexAny(h.text, `“"‘`) == 0 && h.face().Italic
		sentence := strings.HasSuffix(h.text, ".") || strings.HasSuffix(h.text, ":")
		return !quoted && (!sentence || strings.Contains(number, ".") || !h.face().Italic && len(h.lines) <= 2 || len(strings.Fields(h.text)) <= 6)
	}
	return p.isPlainHeading(h, number, text, state)
}

// resumesSentence reports whether a piece opens with an ordinary word in lower case, which no section does.
func resumesSentence(text *piece) bool {
	word, _, _ := strings.Cut(text.text, " ")
	return document.StartsLower(word) && !strings.ContainsFunc(word, func(r rune) bool { return r > unicode.MaxASCII || unicode.IsUpper(r) || unicode.IsDigit(r) || r == '-' })
}

// isAligned reports whether a heading stands where headings do: at its column's edge, out in the margin, or centred.
func (p *paper) isAligned(h, text *piece) bool {
	column := text.stack.column
	if text.page() != h.page() || text.box.Top < h.box.Top {
		column = h.stack.column
	}
	return h.box.Left < column.Left+4*p.size || math.Abs(h.box.MidX()-column.MidX()) < p.size
}

// isPlainHeading recognises a heading in the body's own type by its number, or by the space around it.
func (p *paper) isPlainHeading(h *piece, number string, text *piece, state reading) bool {
	if strings.ContainsAny(h.text[len(h.text)-1:], ".:;") || len(h.lines) > 2 {
		return false
	}
	if strings.Contains(number, ".") {
		return !document.StartsLower(text.text)
	}
	before := state.previous
	if before != nil && before.role != heading && !document.EndsSentence(before.text) || isListItem(text.text) || len(h.lines) > 1 {
		return false
	}
	spaced := before == nil || before.role == heading || before.stack != h.stack || h.first().Baseline-before.last().Baseline > 1.4*p.leading
	return spaced && len(strings.Fields(h.text)) <= 10 && endsEarly(h, text.first()) && !document.StartsLower(text.text) && len(text.lines) > 1 && !document.EndsSentence(strings.TrimSuffix(h.text, "?"))
}

// standsOut reports whether a piece's type differs from the body's and from the text under it.
func (p *paper) standsOut(h, text *piece) bool {
	face, size := p.face, p.size
	inBodyType := h.face() == p.face && sameSize(h.size(), p.size)
	if text != nil && !sameSize(text.size(), p.size) && !inBodyType {
		face, size = text.face(), text.size()
	}
	if h.size() > 1.08*size || document.IsCapitals(h.text) && len(document.Letters(h.text)) > 5 {
		return true
	}
	return !slices.ContainsFunc(h.lines, func(line *lines.Line) bool { return line.Share(face) > 0.4 })
}

// textUnder returns the running text that a heading at i would head, passing over subheadings.
func (p *paper) textUnder(i int) *piece {
	const mostStacked = 3
	above, passed := p.pieces[i], 0
	for _, next := range p.pieces[i+1:] {
		if next.role != undecided {
			continue
		}
		gap := next.box.Top - above.box.Bottom
		if next.page() == above.page() && gap > -above.size() {
			if overlap(next.stack.column, above.box) <= 0 && overlap(next.box, above.stack.column) <= 0 || gap > 2.5*max(p.leading, above.size()) && next.size() < 0.95*p.size {
				return p.bodyAfter(i)
			}
		} else if passed == 0 && !p.isBody(next.stack) && next.size() < above.size() {
			return nil
		}
		isText := next.stack.isRunning() && (len(next.lines) > 2 || next.face() == p.face || next.size() < above.size() && document.EndsSentence(next.text))
		if isText || !couldBeHeading(next) && next.stack.isRunning() || document.EndsSentence(next.text) && next.face() != above.face() {
			return next
		}
		if above, passed = next, passed+1; passed > mostStacked {
			break
		}
	}
	return nil
}

// bodyAfter serves a heading that is left at the foot of a page, above the notes.
func (p *paper) bodyAfter(i int) *piece {
	if !p.matchesEarlierHeading(i) {
		return nil
	}
	for _, next := range p.pieces[i+1:] {
		if next.role == undecided && p.isBody(next.stack) {
			return next
		}
	}
	return nil
}

// bodyFollows reports whether the body's text goes on after the page of the piece at i.
func (p *paper) bodyFollows(i int) bool {
	return slices.ContainsFunc(p.pieces[i:], func(other *piece) bool { return other.page() > p.pieces[i].page() && p.isBody(other.stack) })
}

func (p *paper) matchesEarlierHeading(i int) bool {
	style := styleOf(p.pieces[i])
	return slices.ContainsFunc(p.pieces[:i], func(other *piece) bool { return other.role == heading && styleOf(other) == style })
}

// splitRunIn makes a heading of the words that open the piece at i, if they are one.
// It returns the piece that then stands at i.
func (p *paper) splitRunIn(i int, state reading) *piece {
	whole := p.pieces[i]
	if before := state.previous; before != nil && before.role == prose && !document.EndsSentence(before.text) && !endsEarly(before, whole.first()) {
		return whole
	}
	line, found := 0, leadOf(whole.first())
	if found.end == 0 && len(whole.lines) > 1 && whole.first().Face != p.face && leadOf(whole.lines[1]).face == whole.first().Face {
		line, found = 1, leadOf(whole.lines[1])
	}
	if found.end == 0 || found.face == p.face && sameSize(whole.size(), p.size) {
		return whole
	}
	head, tail := p.splitAt(whole, line, found.end)
	if !couldBeHeading(head) || tail.text == "" || !p.isRunIn(head, tail, found, state) {
		return whole
	}
	head.role, head.runIn = heading, true
	p.pieces = slices.Replace(p.pieces, i, i+1, head, tail)
	return head
}

func (p *paper) isRunIn(head, tail *piece, found lead, state reading) bool {
	section := document.StandardHeading(head.text)
	first, _ := utf8.DecodeRuneInString(tail.text)
	if section != schemas.SectionUnknown && !document.IsBody(section) && (found.stop != 0 || unicode.IsUpper(first)) {
		return section != schemas.SectionSupplementary || !document.IsBody(state.section) || state.section == schemas.SectionConclusion
	}
	if state.section == schemas.SectionReferences || document.StartsLower(tail.text) || len(strings.Fields(head.text)) > longestRunIn || document.IsCaption(head.text) {
		return false
	}
	if _, marked := p.bookmark(head); marked {
		return true
	}
	number, title := document.SplitNumbering(head.text)
	if strings.Contains(number, ".") {
		return found.stop != 0
	}
	// "S. aureus" ends in a full stop too.
	words := strings.Fields(title)
	return number == "" && found.stop != 0 && found.stop != ':' && len(words[len(words)-1]) > 3 && (found.stop != ' ' || unicode.IsUpper(first))
}
