package layout

import (
	"math"
	"slices"
	"strings"

	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/read/document"
	"paperaudit/schemas"
)

// front is what the title page says.
type front struct {
	title   string
	authors []string
	// page is the title's page, after any cover sheet.
	page int
	// bodyStart is the index of the body's first piece.
	bodyStart int
}

// frontPages is how far into a manuscript its title and abstract may be.
const frontPages = 4

// readFront finds the title, the byline and the abstract, and marks all that precedes the body.
func (p *paper) readFront(embedded schemas.Metadata, furniture []string) front {
	from, to := p.findTitle(embedded, furniture)
	if to == 0 {
		return front{}
	}
	var title []string
	for _, line := range linesOf(p.pieces[from:to]) {
		if title != nil || !document.IsArticleType(line.Text) {
			title = append(title, line.Unmarked(" "))
		}
	}
	found := front{title: aroundTitle.ReplaceAllString(p.words.Join(title), ""), page: p.pieces[from].page()}
	p.markContents(to, found.page)
	abstractStart, abstractEnd := p.markAbstract(to, found.title)
	for i := abstractEnd; i < len(p.pieces) && p.pieces[i].page() < found.page+frontPages; i++ {
		if end := p.titleEnd(i); p.pieces[i].role == undecided && p.lettersOf(i, end) == p.lettersOf(from, to) {
			for _, again := range p.pieces[i:end] {
				again.role = frontMatter
			}
		}
	}
	found.bodyStart = p.findBody(abstractEnd)
	if abstractStart == abstractEnd {
		abstractStart = found.bodyStart
	}
	found.authors = p.byline(p.pieces[from], p.overAbstract(to, max(to, abstractStart)))
	if found.authors == nil {
		found.authors = p.byline(p.pieces[from], slices.DeleteFunc(slices.Clone(p.pieces), func(other *piece) bool {
			return other.page() != found.page || other.box.Bottom < p.pieces[from].box.Top || slices.Contains(p.pieces[from:to], other)
		}))
	}
	for i, current := range p.pieces[:found.bodyStart] {
		switch {
		case current.role != undecided:
		case i >= abstractStart && (p.readsLikeAbstract(current, p.pieces[from]) ||
			p.pieces[i-1].role == summary && p.pieces[i-1].stack == current.stack && !document.FollowsAbstract(current.text)):
			current.role = summary
		default:
			current.role = frontMatter
		}
	}
	return found
}

// overAbstract returns the pieces between the title and the abstract. An author at the far right may be read after it.
func (p *paper) overAbstract(titleEnd, abstractStart int) []*piece {
	between := slices.Clone(p.pieces[titleEnd:abstractStart])
	for _, later := range p.pieces[abstractStart:] {
		if len(between) > 0 && later.page() == between[0].page() && later.page() != 0 && math.Abs(later.first().Baseline-between[0].first().Baseline) < 1 {
			between = append(between, later)
		}
	}
	return between
}

// markContents keeps a table of contents, whose entries look like headings, out of the body.
func (p *paper) markContents(titleEnd, titlePage int) {
	for i := titleEnd; i < len(p.pieces) && p.pieces[i].page() < titlePage+frontPages; i++ {
		if label := p.pieces[i]; label.role != undecided || !slices.Contains([]string{"contents", "tableofcontents"}, words.Letters(label.text)) {
			continue
		}
		entries := p.following(i)
		if end := slices.IndexFunc(entries, func(next *piece) bool { return len(next.lines) > 1 && prose.EndsSentence(next.text) }); end >= 0 {
			if end > 0 && p.heads(entries[end-1], entries[end]) {
				end--
			}
			entries = entries[:end]
		}
		for _, entry := range append(entries, p.pieces[i]) {
			entry.role = frontMatter
		}
	}
}

// opensBody reports whether the piece at i is a heading with which papers begin.
func (p *paper) opensBody(i int) bool {
	current := p.pieces[i]
	if !couldBeHeading(current) || current.size() < smallestText*p.size {
		return false
	}
	number, _ := document.SplitNumbering(current.text)
	return document.StandardHeading(current.text) == schemas.SectionIntroduction ||
		(number == "1" || number == "I") && current.size() >= smallPrint*p.size && len(current.lines) <= 2 &&
			!strings.Contains(current.text, ",") && p.standsOut(current, nil) && !current.face().Italic
}

func isIntroduction(h *piece) bool {
	_, title := document.SplitNumbering(h.text)
	return document.HeadingType(title) == schemas.SectionIntroduction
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
		// An introduction without a heading may come before section 1, and so may a list of key points.
		if p.opensBody(i) && (firstProse < 0 || isIntroduction(current) || isListItem(p.pieces[firstProse].text)) {
			return i
		}
		if firstProse >= 0 && (current.page() > page+2 || p.opensBody(i) || isMainSection(current)) {
			break
		}
		isBodyText := p.isBody(current.stack) && current.face() == p.face && len(current.lines) > 1
		if firstProse < 0 && isBodyText && !document.IsImprint(current.text) && !document.FollowsAbstract(current.text) {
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
	return h.role == undecided && h.size() >= 0.9*p.size && couldBeHeading(h) && !document.IsImprint(h.text) && p.standsOut(h, nil) &&
		h.page() == text.page() && text.box.Top-h.box.Bottom < 2*p.leading && !prose.EndsSentence(h.text)
}
