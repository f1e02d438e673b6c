package layout

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/read/document"
	"paperaudit/schemas"
)

// A would-be title scores its size, times these weights.
const (
	declaredWeight   = 2    // the file's metadata names it
	overBylineWeight = 1.25 // names follow it
	boldWeight       = 1.05
	fourWordsWeight  = 0.75
	bylineWeight     = 0.6 // it is names itself
	mastheadWeight   = 0.5 // it is the journal's name
	twoWordsWeight   = 0.35
	// footPenalty is the share that is lost between the top of the page and its foot.
	footPenalty = 0.15
)

const longestTitle = 60 // words

// aroundTitle matches a title's label, the marks of its footnotes, and a note of its version.
var aroundTitle = pattern.MustCompile(`^(?i:(?:full )?title): |[ *∗†‡☆⋆,\x{FFFD}]+$| \[v(?:ersion )?\d.*\]$`)

// findTitle returns the range of the pieces that hold the title; an empty one if there is no text.
func (p *paper) findTitle(embedded schemas.Metadata, furniture []string) (from, to int) {
	best, declared := 0.0, words.Letters(embedded.Title)
	firstPage := 0
	for i, current := range p.pieces {
		if current.role != undecided {
			continue
		}
		if firstPage == 0 {
			firstPage = current.page()
		}
		if current.page() > firstPage+2 {
			break
		}
		end := p.titleEnd(i)
		letters := p.lettersOf(i, end)
		standsOut := current.size() > largePrint*p.size || current.face().Bold
		// After a cover sheet the title comes again. A manuscript repeats it too, but after its abstract.
		repeated := current.page() > firstPage && to > 0 && !slices.ContainsFunc(p.pieces[to:max(to, i)], announcesAbstract) &&
			p.pieces[from].page() == firstPage && letters == p.lettersOf(from, to) && standsOut
		if !repeated && current.page() != firstPage && to > 0 {
			continue
		}
		score := p.titleScore(i, end, embedded.Journal, furniture)
		if len(declared) > 20 && (letters == declared || len(letters) > 20 && strings.HasPrefix(declared, letters)) && current.size() >= p.size {
			score *= declaredWeight
		}
		if repeated || score > best {
			best, from, to = score, i, end
		}
	}
	if to > 0 {
		to = p.subtitleEnd(from, to, declared)
	}
	return from, to
}

func (p *paper) lettersOf(from, to int) string {
	var letters strings.Builder
	for _, current := range p.pieces[from:to] {
		letters.WriteString(words.Letters(current.text))
	}
	return letters.String()
}

// titleEnd returns the index after the pieces that continue the one at i in the same type.
func (p *paper) titleEnd(i int) int {
	first, end := p.pieces[i], i+1
	for ; end < len(p.pieces); end++ {
		above, next := p.pieces[end-1], p.pieces[end]
		if first.role != undecided || next.role != undecided || next.page() != first.page() || !inSameType(first, next) ||
			next.box.Top < above.box.Top || next.box.Top-above.box.Bottom > max(first.size(), 1.2*(p.leading-p.size)*first.size()/p.size) {
			break
		}
		if names, others := document.SplitNames(next.first().Unmarked(", ")); first.size() < 1.25*p.size && len(names) > others {
			break
		}
	}
	return end
}

// inSameType reports whether two pieces could be lines of one title. OCR only estimates sizes, and knows no weights.
func inSameType(a, b *piece) bool {
	const ocrError = 1.25
	if a.first().Sheet.OCR {
		return max(a.size(), b.size()) < ocrError*min(a.size(), b.size())
	}
	return sameSize(a.size(), b.size()) && a.face().Bold == b.face().Bold
}

// subtitleEnd extends a title by the line under it, if the title asks for one or the file declares it.
func (p *paper) subtitleEnd(from, to int, declared string) int {
	if to == len(p.pieces) || p.pieces[to].role != undecided {
		return to
	}
	end := p.titleEnd(to)
	if p.lettersOf(from, end) == declared || strings.HasSuffix(p.pieces[to-1].text, ":") {
		return end
	}
	return to
}

// titleScore is the size of a would-be title, discounted where it looks like something else.
func (p *paper) titleScore(from, to int, journal string, furniture []string) float64 {
	first := p.pieces[from]
	letters, length := p.lettersOf(from, to), 0
	size := 0.0 // OCR may measure a title's first line smaller than its second.
	for _, current := range p.pieces[from:to] {
		length, size = length+len(strings.Fields(current.text)), max(size, current.size())
	}
	score := size * (1 - footPenalty*first.box.Top/first.first().Sheet.Height)
	if first.face().Bold {
		score *= boldWeight
	}
	isMasthead := letters == words.Letters(journal) || strings.Contains(strings.ToLower(first.text), "journal") && length <= 10 ||
		length <= 12 && slices.ContainsFunc(furniture, func(head string) bool {
			return citedYear.MatchString(head) && strings.Contains(words.Letters(head), letters)
		})
	if isByline(first) {
		score *= bylineWeight
	} else if slices.ContainsFunc(p.pieces[to:min(len(p.pieces), to+2)], isByline) {
		score *= overBylineWeight
	}
	switch {
	case len(letters) < 4, length > longestTitle, document.StandardHeading(first.text) != schemas.SectionUnknown,
		document.IsImprint(first.text), to == from+1 && document.IsArticleType(first.text):
		return 0
	case length <= 2:
		return score * twoWordsWeight
	case isMasthead:
		return score * mastheadWeight
	case length <= 4:
		return score * fourWordsWeight
	}
	return score
}
