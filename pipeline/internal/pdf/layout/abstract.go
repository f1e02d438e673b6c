package layout

import (
	"regexp"
	"slices"
	"strings"

	"paperaudit/pipeline/internal/document"
	"paperaudit/pipeline/internal/glyph"
	"paperaudit/schemas"
)

var (
	// abstractWord matches the word that opens an abstract on its first line.
	abstractWord = regexp.MustCompile(`^(?:Abstract|ABSTRACT|Summary|SUMMARY|Resumo|RESUMO|Resumen|RESUMEN|Résumé|RÉSUMÉ|Zusammenfassung)(?: ?[:.—–|-] ?| )`)
	// partLabel matches the folded labels of a structured abstract, which are made of few words.
	partLabel = regexp.MustCompile(`^(?:(?:background|introduction|context|importance|rationale|purposes?|aims?|objectives?|design|settings?|participants|patients|subjects|` +
		`materials?|methods?|methodology|interventions?|exposures?|outcomes?|measures?|measurements|results?|findings|discussion|conclusions?|interpretation|significance|relevance|` +
		`implications|limitations|funding|registration|trial|clinical|study|main|primary|secondary|principal|key|and|of|the|analysis|ethics|dissemination|number|numbers|data|sources|` +
		`research|case|presentation|level|evidence|systematic|review|originality|value|approach|introducao|objetivos?|metodos?|resultados|conclusao|conclusoes|conclusiones|` +
		`objectifs?|methodes?|resultats|hintergrund|ziel|methoden|ergebnisse|schlussfolgerungen?) ?)+$`)
	// afterAbstract matches the folded opening of what follows an abstract.
	afterAbstract = regexp.MustCompile(`^(?:key ?words?|k e y w o r d s|index terms|palavras chave|palabras clave|mots cles|schlusselworter|jel|subjects?|ccs concepts|citation|abbreviations|` +
		`(?:plain language|plain english|lay|author|editors?(?: s)?) (?:summary|abstract)|key (?:points|messages)|highlights|graphical abstract|(?:public )?(?:significance|impact) statement)\b`)
)

const (
	shortestAbstract = 35 // words
	longestLabel     = 6  // words
)

// markAbstract marks the abstract that follows the title, and returns its range of pieces.
func (p *paper) markAbstract(titleEnd int, title string) (from, to int) {
	from, labelled := p.findAbstract(titleEnd, title)
	if from < 0 {
		return titleEnd, titleEnd
	}
	path := []string{document.AbstractTitle}
	var first, last *piece
	var seen []string
	to = from
	for i := from; i < len(p.pieces); i++ {
		current := p.pieces[i]
		if current.role != undecided {
			continue
		}
		if last != nil && current.page() > last.page()+1 {
			break
		}
		current = p.splitAtLabel(i)
		label, text := p.cutLabel(current)
		folded := document.Fold(label)
		if last != nil && (slices.Contains(seen, folded) || document.StandardHeading(label) == schemas.SectionIntroduction && len(seen) != 1 || text == nil && p.opensBody(i)) && label != "" {
			break
		}
		verdict := within
		if text != nil && first != nil {
			verdict = p.placeInAbstract(text, label != "" || to > 0 && p.pieces[to-1].role == frontMatter, first, last, labelled)
		} else if text == nil && first != nil && current.size() > 1.25*first.size() && len(seen) == 0 {
			verdict = beyond
		}
		if verdict == beyond {
			break
		}
		if verdict == beside || first == nil && label == "" && !current.stack.isRunning() {
			continue
		}
		if label != "" {
			path, seen = []string{document.AbstractTitle, label}, append(seen, folded)
		}
		if to = i + 1; text == nil {
			current.role = frontMatter
			continue
		}
		text.role, text.path = abstractText, path
		if p.pieces[i], last = text, text; first == nil {
			first = text
		}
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

func (p *paper) placeInAbstract(current *piece, hasLabel bool, first, last *piece, labelled bool) placement {
	unfinished := !document.EndsSentence(last.text) && !endsEarly(last, current.first())
	sameType := sameSize(current.size(), first.size()) && (current.face() == first.face() || len(current.lines) <= 2 && (hasLabel || current.last().Share(first.face()) > 0))
	switch {
	case afterAbstract.MatchString(document.Fold(current.text)) && !hasLabel && current.size() > 0.75*first.size() && overlap(current.box, last.box) > 0 && !unfinished:
		return beyond
	case !sameType && (current.size() < 0.97*first.size() && !p.isBody(current.stack) || unfinished && !p.isBody(current.stack)):
		return beside
	case !sameType:
		return beyond
	case isListItem(current.text) && current.stack != last.stack:
		return beside
	case hasLabel, unfinished && (document.StartsLower(current.text) || current.stack != last.stack):
		return within
	case isImprint(current.text):
		return beside
	case couldBeHeading(current) && !document.EndsSentence(current.text) && len(current.lines) == 1, abstractWord.MatchString(current.text):
		return beyond
	case current.stack == last.stack:
		return within
	}
	near := current.page() == last.page() && current.box.Top > last.box.Top && current.box.Top-last.box.Bottom < p.leading+0.3*current.size()
	likeBody := sameSize(first.size(), p.size) && first.face() == p.face
	asWide := current.stack.column.Width() > 0.8*last.stack.column.Width()
	if asWide && (near && (labelled || !likeBody) || (len(last.path) > 1 || !likeBody) && current.box.Top < last.box.Top) {
		return within
	}
	return beyond
}

var innerLabel = regexp.MustCompile(`(?:^|[.)] )(\p{Lu}[\pL /]{2,40}:)`)

// splitAtLabel ends the piece at i before the next label that stands within a line, and returns it.
func (p *paper) splitAtLabel(i int) *piece {
	whole := p.pieces[i]
	for n, line := range whole.lines {
		for _, match := range innerLabel.FindAllStringSubmatchIndex(line.Text, -1) {
			label := line.Text[match[2]:match[3]]
			if n == 0 && match[2] == 0 || !partLabel.MatchString(document.Fold(label)) {
				continue
			}
			if at := line.Index(label); at > 0 || at == 0 && n > 0 && document.EndsSentence(whole.lines[n-1].Text) {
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
	if len(current.lines) == 1 && partLabel.MatchString(document.Fold(current.text)) && !document.StartsLower(current.text) {
		return strings.TrimRight(current.text, ":. "), nil
	}
	line := current.first()
	end := leadOf(line).end
	if colon := slices.IndexFunc(line.Glyphs, func(g glyph.Glyph) bool { return g.Rune == ':' }); colon > 0 && (end == 0 || colon < end) {
		end = colon + 1
	}
	if end == 0 || end == len(line.Glyphs) || document.StartsLower(line.Text) {
		return "", current
	}
	head, tail := p.splitAt(current, 0, end)
	words := strings.Fields(document.Fold(head.text))
	known := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return !partLabel.MatchString(word) })
	if len(known) == 0 || len(known) < len(words) && (2*len(known) < len(words) || len(words) > longestLabel || !strings.HasSuffix(head.text, ":")) {
		return "", current
	}
	return strings.TrimRight(head.text, ":.—– "), tail
}

// findAbstract returns the index of the abstract's first piece, or -1, and whether a heading announced it.
func (p *paper) findAbstract(titleEnd int, title string) (start int, labelled bool) {
	titlePage := p.pieces[titleEnd-1].page()
	unlabelled, best := -1, -1
	for i := titleEnd; i < len(p.pieces) && p.pieces[i].page() < titlePage+frontPages; i++ {
		current := p.pieces[i]
		if current.role != undecided {
			continue
		}
		// A "Summary" on a later page is a box of key points.
		late := (unlabelled >= 0 || best >= 0) && current.page() > titlePage && !strings.HasPrefix(document.Fold(current.text), "abstract")
		if !late && announcesAbstract(current) && (best < 0 || p.isInTitlesLanguage(i, best, title)) {
			best = i
		}
		if p.opensBody(i) && (unlabelled >= 0 || best >= 0 || !p.opensStructuredAbstract(i)) {
			break
		}
		if unlabelled < 0 && (p.opensStructuredAbstract(i) || p.readsLikeAbstract(current, p.pieces[titleEnd-1])) {
			unlabelled = i
		}
	}
	if best >= 0 {
		return p.dropAnnouncement(best), true
	}
	if unlabelled >= 0 && p.runsIntoBody(unlabelled) {
		return p.standfirst(titleEnd), false
	}
	return unlabelled, false
}

func announcesAbstract(current *piece) bool {
	if current.role != undecided {
		return false
	}
	word := abstractWord.FindString(current.first().Text)
	return document.StandardHeading(current.text) == schemas.SectionAbstract || word != "" && !document.StartsLower(current.text[len(word):])
}

// dropAnnouncement takes the word "Abstract" from the piece at i, and returns where the text starts.
func (p *paper) dropAnnouncement(i int) int {
	current := p.pieces[i]
	end := len([]rune(strings.ReplaceAll(abstractWord.FindString(current.first().Text), " ", "")))
	if end > 0 && end < len(current.first().Glyphs) && document.StandardHeading(current.text) != schemas.SectionAbstract {
		_, p.pieces[i] = p.splitAt(current, 0, end)
		return i
	}
	current.role = frontMatter
	return i + 1
}

// isInTitlesLanguage reports whether the abstract announced at i is a translation
// of that at other, and the one that shares the title's words.
func (p *paper) isInTitlesLanguage(i, other int, title string) bool {
	shared := func(at int) int {
		text := ""
		for _, current := range p.pieces[at:] {
			if text += " " + document.Fold(current.text); len(strings.Fields(text)) >= shortestAbstract {
				break
			}
		}
		return len(slices.DeleteFunc(strings.Fields(document.Fold(title)), func(word string) bool { return !strings.Contains(text, " "+word+" ") }))
	}
	return shared(i) > 2*shared(other)
}

// runsIntoBody reports whether the piece at i is merely the first of the body's paragraphs.
func (p *paper) runsIntoBody(i int) bool {
	if first := p.pieces[i]; !sameSize(first.size(), p.size) || first.face() != p.face || p.opensStructuredAbstract(i) {
		return false
	}
	for n := i + 1; n < len(p.pieces) && p.pieces[n].page() <= p.pieces[i].page()+1; n++ {
		if p.pieces[n].role == undecided && (p.opensBody(n) || afterAbstract.MatchString(document.Fold(p.pieces[n].text))) {
			return false
		}
	}
	return true
}

// standfirst returns the index of a sentence displayed under the title in place of an abstract, or -1.
func (p *paper) standfirst(titleEnd int) int {
	const shortest = 10 // words
	if next := p.pieces[titleEnd]; next.role == undecided && next.size() > 1.05*p.size && document.EndsSentence(next.text) && len(strings.Fields(next.text)) >= shortest {
		if names, others := document.SplitNames(next.text); len(names) < others {
			return titleEnd
		}
	}
	return -1
}

// opensStructuredAbstract reports whether the piece at i is the first of several labelled parts on its page.
func (p *paper) opensStructuredAbstract(i int) bool {
	labels := 0
	for _, current := range append([]*piece{p.pieces[i]}, p.following(i)...) {
		if label, _ := p.cutLabel(current); label != "" && !strings.HasPrefix(current.text, "1") {
			labels++
		} else if labels == 0 {
			return false
		}
	}
	return labels >= 3
}

func (p *paper) readsLikeAbstract(current, title *piece) bool {
	words := strings.Fields(current.text)
	lower := 0
	for _, word := range words {
		if document.StartsLower(word) {
			lower++
		}
	}
	return len(words) >= shortestAbstract && lower*5 > len(words)*3 && current.size() > 0.75*p.size && !isImprint(current.text) && !isMarginal(current, title) &&
		document.FindLicence(current.text) == "" && document.FrontMatter(schemas.Block{Text: current.text}).SectionType == schemas.SectionFrontMatter
}

// opensBody reports whether the piece at i is a heading with which papers begin.
func (p *paper) opensBody(i int) bool {
	current := p.pieces[i]
	if !couldBeHeading(current) || current.size() < 0.8*p.size {
		return false
	}
	number, _ := document.SplitNumbering(current.text)
	return document.StandardHeading(current.text) == schemas.SectionIntroduction ||
		(number == "1" || number == "I") && current.size() >= 0.95*p.size && len(current.lines) <= 2 && !strings.Contains(current.text, ",") && p.standsOut(current, nil) && !current.face().Italic
}

// findBody returns the index of the body's first piece: its opening heading, or else its first prose.
func (p *paper) findBody(abstractEnd int) int {
	firstProse, page := -1, 0
	for i := abstractEnd; i < len(p.pieces); i++ {
		current := p.pieces[i]
		if current.role != undecided {
			continue
		}
		if page == 0 {
			page = current.page()
		}
		if p.opensBody(i) {
			return i
		}
		if firstProse >= 0 && (current.page() > page+2 || isMainSection(current)) {
			break
		}
		if firstProse < 0 && p.isBody(current.stack) && current.face() == p.face && len(current.lines) > 1 && !isImprint(current.text) && !afterAbstract.MatchString(document.Fold(current.text)) {
			firstProse = i
		}
	}
	if firstProse < 0 {
		return abstractEnd
	}
	for firstProse > abstractEnd && p.heads(p.pieces[firstProse-1], p.pieces[firstProse]) {
		firstProse--
	}
	return firstProse
}

// heads reports whether a piece looks like a heading, and stands just above the text.
func (p *paper) heads(h, text *piece) bool {
	return h.role == undecided && h.size() >= 0.9*p.size && couldBeHeading(h) && !isImprint(h.text) && p.standsOut(h, nil) &&
		h.page() == text.page() && text.box.Top-h.box.Bottom < 2*p.leading && !document.EndsSentence(h.text)
}
