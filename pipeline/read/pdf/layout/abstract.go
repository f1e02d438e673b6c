package layout

import (
	"cmp"
	"slices"
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/read/document"
	"paperaudit/pipeline/read/pdf/glyph"
	"paperaudit/schemas"
)

var (
	// abstractWord matches the word that opens an abstract on its first line.
	abstractWord = pattern.MustCompile(`^(?:Abstract|ABSTRACT|Summary|SUMMARY|Resumo|RESUMO|Resumen|RESUMEN|Résumé|RÉSUMÉ|Zusammenfassung)(?: ?[:.—–|-] ?| )`)
	// partLabel matches the folded labels of a structured abstract, which are made of few words.
	partLabel = pattern.MustCompile(`^(?:(?:background|introduction|context|importance|rationale|purposes?|aims?|objectives?|design|settings?|participants|patients|subjects|` +
		`materials?|methods?|methodology|interventions?|exposures?|outcomes?|measures?|measurements|results?|findings|discussion|conclusions?|interpretation|significance|relevance|` +
		`implications|limitations|funding|registration|trial|clinical|study|main|primary|secondary|principal|key|and|of|the|analysis|ethics|dissemination|number|numbers|data|sources|` +
		`research|case|presentation|level|evidence|systematic|review|originality|value|approach|introducao|objetivos?|metodos?|resultados|conclusao|conclusoes|conclusiones|` +
		`objectifs?|methodes?|resultats|hintergrund|ziel|methoden|ergebnisse|schlussfolgerungen?) ?)+$`)
)

const (
	shortestAbstract = 35 // words
	longestLabel     = 6  // words
)

// abstractSoFar is the part of an abstract that has been read.
type abstractSoFar struct {
	// announced is set if the word "Abstract" came before it.
	announced   bool
	first, last *piece
	// labels are those of its parts, folded, and path is the section of the current part.
	labels, path []string
	// underLabel is set when a label on a line of its own awaits its text.
	underLabel bool
}

// markAbstract marks the abstract that follows the title, and returns its range of pieces.
func (p *paper) markAbstract(titleEnd int, title string) (from, to int) {
	from, announced := p.findAbstract(titleEnd, title)
	if from < 0 {
		return titleEnd, titleEnd
	}
	a := abstractSoFar{announced: announced, path: []string{document.AbstractTitle}}
	to = from
	for i := from; i < len(p.pieces); i++ {
		if p.pieces[i].role != undecided {
			continue
		}
		label, text := p.cutLabel(p.splitAtLabel(i))
		switch p.placeInAbstract(&a, i, label, text) {
		case beyond:
			return from, to
		case beside:
			continue
		case within:
		}
		if label != "" {
			a.path, a.labels = []string{document.AbstractTitle, label}, append(a.labels, words.Fold(label))
		}
		if to, a.underLabel = i+1, text == nil; a.underLabel {
			p.pieces[i].role = frontMatter
			continue
		}
		text.role, text.path = abstractText, a.path
		p.pieces[i], a.first, a.last = text, cmp.Or(a.first, text), text
	}
	return from, to
}

// placement is where a piece stands in relation to the abstract.
type placement int

const (
	within placement = iota
	beside
	beyond
)

// placeInAbstract places the piece at i, which has been cut into a label and text.
func (p *paper) placeInAbstract(a *abstractSoFar, i int, label string, text *piece) placement {
	const headingRatio = 1.25 // to the abstract's size: a label that is larger heads a section
	current := p.pieces[i]
	switch {
	case a.first == nil && label == "" && !current.stack.isRunning():
		return beside
	case a.first == nil:
		return within
	case current.page() > a.last.page()+1, slices.Contains(a.labels, words.Fold(label)):
		return beyond
	case document.StandardHeading(label) == schemas.SectionIntroduction && (text == nil || len(a.labels) != 1):
		return beyond
	case text == nil && (p.opensBody(i) || a.labels == nil && current.size() > headingRatio*a.first.size()):
		return beyond
	case text == nil:
		return within
	}
	return p.placeText(a, text, label != "" || a.underLabel)
}

// placeText places text by its type and by where it stands.
func (p *paper) placeText(a *abstractSoFar, text *piece, labelled bool) placement {
	first, last := a.first, a.last
	unfinished := !prose.EndsSentence(last.text) && !endsEarly(last, text.first())
	sameType := sameSize(text.size(), first.size()) && (text.face() == first.face() || len(text.lines) <= 2 && (labelled || text.last().Share(first.face()) > 0))
	switch {
	case document.FollowsAbstract(text.text) && !labelled && !unfinished && text.size() > smallestText*first.size() && glyph.Overlap(text.box, last.box) > 0:
		return beyond
	case !sameType && !p.isBody(text.stack) && (unfinished || text.size() < first.size() && !sameSize(text.size(), first.size())):
		return beside
	case !sameType:
		return beyond
	case isListItem(text.text) && text.stack != last.stack:
		return beside
	case labelled, unfinished && (words.StartsLower(text.text) || text.stack != last.stack):
		return within
	case document.IsImprint(text.text):
		return beside
	case couldBeHeading(text) && !prose.EndsSentence(text.text) && len(text.lines) == 1, abstractWord.MatchString(text.text):
		return beyond
	case text.stack == last.stack, p.isNextParagraph(a, text):
		return within
	}
	return beyond
}

// isNextParagraph reports whether text in the abstract's type is close under it, or at the top of its next column.
func (p *paper) isNextParagraph(a *abstractSoFar, text *piece) bool {
	const leastWidth = 0.8 // of the abstract's column: what is narrower is a panel
	last, distinct := a.last, !p.inBodyType(a.first)
	if text.stack.column.Width() < leastWidth*last.stack.column.Width() {
		return false
	}
	if text.box.Top < last.box.Top {
		return distinct || a.labels != nil || a.announced && p.leadsToKeywords(text)
	}
	return (distinct || a.announced) && text.page() == last.page() && text.box.Top-last.box.Bottom < p.leading+paragraphSpace*text.size()
}

// leadsToKeywords reports whether nothing but paragraphs stands between a piece and the keywords.
func (p *paper) leadsToKeywords(text *piece) bool {
	rest := text.stack.pieces[slices.Index(text.stack.pieces, text)+1:]
	end := slices.IndexFunc(rest, func(next *piece) bool { return len(next.lines) == 1 || document.IsKeywords(next.text) })
	return end >= 0 && document.IsKeywords(rest[end].text)
}

var innerLabel = pattern.MustCompile(`(?:^|[.)] )(\p{Lu}[\pL /]{2,40}:)`)

// splitAtLabel ends the piece at i before the next label that stands within a line, and returns it.
func (p *paper) splitAtLabel(i int) *piece {
	whole := p.pieces[i]
	for n, line := range whole.lines {
		for _, match := range innerLabel.FindAllStringSubmatchIndex(line.Text, -1) {
			label := line.Text[match[2]:match[3]]
			if n == 0 && match[2] == 0 || !partLabel.MatchString(words.Fold(label)) {
				continue
			}
			if at := line.Index(label); at > 0 || at == 0 && n > 0 && prose.EndsSentence(whole.lines[n-1].Text) {
				head, tail := p.splitAt(whole, n, at)
				p.pieces = slices.Replace(p.pieces, i, i+1, head, tail)
				return head
			}
		}
	}
	return whole
}

// cutLabel parts a piece into the label of a structured abstract, and its text. Either may be missing.
func (p *paper) cutLabel(current *piece) (label string, text *piece) {
	if len(current.lines) == 1 && partLabel.MatchString(words.Fold(current.text)) && !words.StartsLower(current.text) {
		return strings.TrimRight(current.text, ":. "), nil
	}
	line := current.first()
	end := leadOf(line).end
	if colon := slices.IndexFunc(line.Glyphs, func(g glyph.Glyph) bool { return g.Rune == ':' }); colon > 0 && (end == 0 || colon < end) {
		end = colon + 1
	}
	row := 0
	if end == len(line.Glyphs) && len(current.lines) > 1 && strings.HasSuffix(line.Text, ":") {
		row, end = 1, 0 // The label ends its line.
	} else if end == 0 || end == len(line.Glyphs) {
		return "", current
	}
	if words.StartsLower(line.Text) {
		return "", current
	}
	head, tail := p.splitAt(current, row, end)
	words := strings.Fields(words.Fold(head.text))
	known := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return !partLabel.MatchString(word) })
	if len(known) == 0 || len(known) < len(words) && (2*len(known) < len(words) || len(words) > longestLabel || !strings.HasSuffix(head.text, ":")) {
		return "", current
	}
	return strings.TrimRight(head.text, ":.—– "), tail
}
