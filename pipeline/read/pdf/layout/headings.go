package layout

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/read/document"
	"paperaudit/pipeline/read/pdf/glyph"
	"paperaudit/pipeline/read/pdf/lines"
	"paperaudit/schemas"
)

const (
	longestHeading = 30 // words
	tallestHeading = 4  // lines
	// longestLabelHeading is the most words of a heading in italics that ends in a stop, unlike a quotation.
	longestLabelHeading = 6
	// longestPlainHeading is the most words of a heading that nothing but space sets apart.
	longestPlainHeading = 10
	// deepestIndent, in ems, is the most that a heading or a paragraph is indented.
	deepestIndent = 4
)

// placeholder matches a manuscript's "[Insert Table 1 about here]".
var placeholder = pattern.MustCompile(`(?i)^\W*(?:(?:please )?(?:insert|place) )?(?:tables?|fig(?:ures?|\.)) \w?\d.{0,20}\bhere\W*$`)

// bookmark returns the outline's entry for a heading.
func (p *paper) bookmark(h *piece) (glyph.Bookmark, bool) {
	_, title := document.SplitNumbering(h.text)
	letters := words.Letters(title)
	for _, mark := range p.bookmarks {
		if mark.Page != 0 && (mark.Page < h.page()-1 || mark.Page > h.page()+1) {
			continue
		}
		if _, title := document.SplitNumbering(mark.Title); letters != "" && words.Letters(title) == letters {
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
		(!words.StartsLower(title) || strings.ContainsFunc(word, unicode.IsUpper) || title[0] > unicode.MaxASCII) &&
		!bullet.MatchString(title) && !strings.ContainsAny(title, "=@") && !strings.HasSuffix(title, ",") &&
		!strings.Contains(title, "://") && title[0] != '(' && !placeholder.MatchString(title)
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

// isHeading takes the surest evidence first: a standard wording, then the PDF's outline, then type and place.
func (p *paper) isHeading(i int, state reading) bool {
	h := p.pieces[i]
	if !couldBeHeading(h) || p.hasRunIn(h) {
		return false
	}
	text := p.textUnder(i)
	if document.IsBody(state.section) && p.isFirstPageNote(i, text) {
		return false
	}
	distinct := p.standsOut(h, text)
	if section := document.StandardHeading(h.text); section != schemas.SectionUnknown && (distinct || !prose.EndsSentence(h.text)) {
		return text != nil || distinct && h.size() >= smallPrint*p.size || section == schemas.SectionReferences
	}
	if _, marked := p.bookmark(h); marked && (distinct || text != nil) {
		return true
	}
	switch {
	case (state.section == schemas.SectionReferences || state.annexed) && document.HeadsAnnex(h.text) && (distinct || h == h.stack.pieces[0]):
		return true
	case text == nil:
		return false
	case state.section == schemas.SectionReferences:
		return distinct && state.size > 0 && h.size() > largePrint*state.size && !prose.EndsSentence(h.text)
	case !p.headsFlow(i, text, state):
		return false
	case distinct:
		return !isEmphasis(h)
	}
	return p.isPlainHeading(h, text, state)
}

// hasRunIn reports whether a piece is a run-in heading with the start of its text.
func (p *paper) hasRunIn(h *piece) bool {
	found := leadOf(h.first())
	return found.stop != 0 && found.face != p.face && h.last().Share(p.face) > 1-mostly
}

// isFirstPageNote reports whether the piece at i heads a note in small print, after which the body goes on.
func (p *paper) isFirstPageNote(i int, text *piece) bool {
	h := p.pieces[i]
	if h.page() > imprintPages {
		return false
	}
	return document.IsImprint(h.text) || h.size() < 0.9*p.size && (text == nil || !sameSize(text.size(), p.size)) && p.bodyFollows(i)
}

// headsFlow reports whether the piece at i stands over the running text, and not in a figure or a panel.
func (p *paper) headsFlow(i int, text *piece, state reading) bool {
	h, familiar := p.pieces[i], p.matchesEarlierHeading(i)
	inFlow := sameSize(text.size(), p.size) || sameSize(text.size(), state.size) || state.size == 0 || !document.IsBody(state.section)
	if !inFlow && !familiar || h.size() < smallestText*text.size() {
		return false
	}
	number, _ := document.SplitNumbering(h.text)
	return isDotted(number) || !resumesSentence(text) && (familiar || p.isAligned(h, text))
}

// isEmphasis reports whether a piece in distinct type is a quotation or a stressed sentence.
func isEmphasis(h *piece) bool {
	if strings.IndexAny(h.text, `“"‘`) == 0 && h.face().Italic {
		return true
	}
	number, _ := document.SplitNumbering(h.text)
	sentence := strings.HasSuffix(h.text, ".") || strings.HasSuffix(h.text, ":")
	return sentence && !isDotted(number) && (h.face().Italic || len(h.lines) > 2) && len(strings.Fields(h.text)) > longestLabelHeading
}

// resumesSentence reports whether a piece opens with an ordinary word in lower case, which no section does.
func resumesSentence(text *piece) bool {
	word, _, _ := strings.Cut(text.text, " ")
	marksName := func(r rune) bool { return r > unicode.MaxASCII || unicode.IsUpper(r) || unicode.IsDigit(r) || r == '-' }
	return words.StartsLower(word) && !strings.ContainsFunc(word, marksName)
}

// isAligned reports whether a heading stands where headings do: at its column's edge, out in the margin, or centred.
func (p *paper) isAligned(h, text *piece) bool {
	column := text.stack.column
	if text.page() != h.page() || text.box.Top < h.box.Top {
		column = h.stack.column
	}
	return h.box.Left < column.Left+deepestIndent*p.size || math.Abs(h.box.MidX()-column.MidX()) < p.size
}

// isPlainHeading recognises a heading in the body's own type by its number, or by the space around it.
func (p *paper) isPlainHeading(h, text *piece, state reading) bool {
	if strings.ContainsAny(h.text[len(h.text)-1:], ".:;") || len(h.lines) > 2 {
		return false
	}
	if number, _ := document.SplitNumbering(h.text); isDotted(number) {
		return !words.StartsLower(text.text)
	}
	before := state.previous
	if before != nil && before.role != heading && !prose.EndsSentence(before.text) || isListItem(text.text) || len(h.lines) > 1 {
		return false
	}
	spaced := before == nil || before.role == heading || before.stack != h.stack || h.first().Baseline-before.last().Baseline > 1.4*p.leading
	opensParagraph := !words.StartsLower(text.text) && len(text.lines) > 1
	return spaced && len(strings.Fields(h.text)) <= longestPlainHeading && endsEarly(h, text.first()) &&
		opensParagraph && !prose.EndsSentence(strings.TrimSuffix(h.text, "?"))
}

// standsOut reports whether a piece's type differs from the body's and from the text under it.
func (p *paper) standsOut(h, text *piece) bool {
	face, size := p.face, p.size
	if text != nil && !sameSize(text.size(), p.size) && !p.inBodyType(h) {
		face, size = text.face(), text.size()
	}
	if h.size() > largePrint*size || inCapitals(h) {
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
			isBeside := glyph.Overlap(next.stack.column, above.box) <= 0 && glyph.Overlap(next.box, above.stack.column) <= 0
			if isBeside || gap > 2.5*max(p.leading, above.size()) && next.size() < smallPrint*p.size {
				return p.bodyAfter(i)
			}
		} else if passed == 0 && !p.isBody(next.stack) && next.size() < above.size() {
			return nil
		}
		isText := next.stack.isRunning() && (len(next.lines) > 2 || next.face() == p.face || next.size() < above.size() && prose.EndsSentence(next.text))
		if isText || !couldBeHeading(next) && next.stack.isRunning() || prose.EndsSentence(next.text) && next.face() != above.face() {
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

// inCapitals reports whether a piece is set in capitals, and is neither an acronym nor a sequence of DNA.
func inCapitals(h *piece) bool {
	const longestAcronym, longestWord = 5, 24
	isSequence := slices.ContainsFunc(strings.Fields(h.text), func(word string) bool { return len(word) > longestWord })
	return words.IsCapitals(h.text) && len(words.Letters(h.text)) > longestAcronym && !isSequence
}
