package docx

import (
	"slices"
	"strings"
	"unicode"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/read/document"
	"paperaudit/schemas"
)

// span is a stretch of text in one format. A line break is a span of its own.
type span struct {
	text string
	look look
	// cites is set within a reference manager's citation.
	raised, cites, math bool
	newSheet            bool
}

// text gathers a paragraph.
type text struct {
	layout
	spans []span
	// aside are its footnotes and the text boxes beside it. Boxes are those that hold a part of the paper, and follow it.
	aside, boxes                      []paragraph
	ended, inBibliography, inContents bool
}

func (t *text) add(s span) { t.spans = append(t.spans, s) }

func (t *text) plain() string { return line(t.spans).plain() }

// line is a paragraph, or a part of one between line breaks.
type line []span

// lines cuts the text at the line breaks that stand for a paragraph's end, or at all of them. There is at least one line.
func (t *text) lines(all bool) (lines []line) {
	var cut []line
	start := 0
	for i, s := range t.spans {
		if s.text == "\n" {
			cut, start = append(cut, t.spans[start:i+1]), i+1
		}
	}
	cut = append(cut, t.spans[start:])
	for i, next := range cut {
		if i == 0 || all || t.level == 0 && t.style != "title" && cut[i-1].endsBefore(next) {
			lines = append(lines, nil)
		}
		lines[len(lines)-1] = append(lines[len(lines)-1], next...)
	}
	return lines
}

// endsBefore tells a break after a heading, a sentence or a row of output from one that only wraps a line.
func (l line) endsBefore(next line) bool {
	before, after := strings.TrimSpace(l.plain()), strings.TrimSpace(next.plain())
	isRow := func(text string) bool { return strings.Contains(text, "\t") || strings.Contains(text, "  ") }
	return before == "" || after == "" || isRow(before) || isRow(after) || next[0].raised ||
		!words.StartsLower(after) && (l.look() != next.look() && words.Letters(after) != "" || prose.EndsSentence(before) || isStandard(before) || strings.Contains(after, ": "))
}

func (l line) plain() string {
	var all strings.Builder
	for _, s := range l {
		all.WriteString(s.text)
	}
	return all.String()
}

func (l line) look() (common look) {
	seen := false
	for _, s := range l {
		switch {
		case s.raised || s.math || !strings.ContainsFunc(s.text, unicode.IsLetter):
		case seen:
			common = common.and(s.look)
		default:
			common, seen = s.look, true
		}
	}
	return common
}

// kind tells a formula that stands alone, perhaps with its number, from a paragraph.
func (l line) kind() schemas.ContentKind {
	if slices.ContainsFunc(l, func(s span) bool { return s.math }) &&
		!slices.ContainsFunc(l, func(s span) bool { return !s.math && strings.Trim(s.text, " \t\n().,0123456789") != "" }) {
		return schemas.KindEquation
	}
	return schemas.KindParagraph
}

// written is the line as the other readers write it. Word cuts runs anywhere, so raised neighbours are taken together.
func (l line) written(inCell bool) string {
	var all strings.Builder
	for i := 0; i < len(l); {
		end := i + 1
		if !l[i].raised {
			all.WriteString(l[i].text)
			i = end
			continue
		}
		cites := l[i].cites
		for ; end < len(l) && l[end].raised; end++ {
			cites = cites || l[end].cites
		}
		up := l[i:end].plain()
		if mark := words.Clean(up); mark != "" {
			up = strings.Replace(up, strings.TrimSpace(up), raised(all.String(), mark, cites, inCell), 1)
		}
		all.WriteString(up)
		i = end
	}
	return strings.ReplaceAll(all.String(), "\n", " ")
}

var (
	citedNumbers = pattern.MustCompile(`^[\[(]?[1-9]\d{0,2}(?: ?[,–−-] ?\d{1,3})*[\])]?$`)
	// beforeCitation matches the end of a word or a clause, where no symbol or unit takes an exponent.
	beforeCitation = pattern.MustCompile(`(?:\p{Ll}{4}|[.,;:%”’"]) ?$`)
)

// raised writes raised text that follows other text: a citation in brackets, and an exponent or a note's mark as such.
func raised(before, mark string, cites, inCell bool) string {
	const reach = 12 // bytes
	isList := strings.ContainsAny(mark, ",–−-[(")
	switch {
	case citedNumbers.MatchString(mark) && (cites || isList || !inCell && beforeCitation.MatchString(before[max(0, len(before)-reach):])):
		return document.Citation(mark)
	case inCell && strings.ContainsAny(mark, "0123456789"):
		return "^" + mark
	}
	return words.Superscript(mark)
}
