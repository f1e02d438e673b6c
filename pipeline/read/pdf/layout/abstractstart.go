package layout

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lang/words"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/read/document"
	"paperaudit/pipeline/read/rights"
	"paperaudit/schemas"
)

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
		late := (unlabelled >= 0 || best >= 0) && current.page() > titlePage && !strings.HasPrefix(words.Fold(current.text), "abstract")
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
	return document.StandardHeading(current.text) == schemas.SectionAbstract || word != "" && !words.StartsLower(current.text[len(word):])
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
		var parts []string
		for _, current := range p.pieces[at:] {
			if parts = append(parts, strings.Fields(words.Fold(current.text))...); len(parts) >= shortestAbstract {
				break
			}
		}
		return lists.Count(strings.Fields(words.Fold(title)), func(word string) bool { return slices.Contains(parts, word) })
	}
	return shared(i) > 2*shared(other)
}

// runsIntoBody reports whether the piece at i is merely the first of the body's paragraphs.
func (p *paper) runsIntoBody(i int) bool {
	if !p.inBodyType(p.pieces[i]) || p.opensStructuredAbstract(i) {
		return false
	}
	for n := i + 1; n < len(p.pieces) && p.pieces[n].page() <= p.pieces[i].page()+1; n++ {
		if p.pieces[n].role == undecided && (p.opensBody(n) || document.FollowsAbstract(p.pieces[n].text)) {
			return false
		}
	}
	return true
}

// standfirst returns the index of a sentence displayed under the title in place of an abstract, or -1.
func (p *paper) standfirst(titleEnd int) int {
	const shortest = 10 // words
	if next := p.pieces[titleEnd]; next.role == undecided && next.size() > 1.05*p.size &&
		prose.EndsSentence(next.text) && len(strings.Fields(next.text)) >= shortest {
		if names, others := document.SplitNames(next.text); len(names) < others {
			return titleEnd
		}
	}
	return -1
}

// opensStructuredAbstract reports whether the piece at i is the first of several labelled parts on its page.
func (p *paper) opensStructuredAbstract(i int) bool {
	const fewestParts = 3
	unlabelled := func(current *piece) bool {
		label, _ := p.cutLabel(current)
		return label == ""
	}
	return !unlabelled(p.pieces[i]) && 1+len(slices.DeleteFunc(p.following(i), unlabelled)) >= fewestParts
}

func (p *paper) readsLikeAbstract(current, title *piece) bool {
	parts := strings.Fields(current.text)
	lower := lists.Count(parts, words.StartsLower)
	isWordy := len(parts) >= shortestAbstract && lower*5 > len(parts)*3
	return isWordy && current.size() > smallestText*p.size && !document.IsImprint(current.text) && !isMarginal(current, title) &&
		!rights.NamesLicence(current.text) && document.FrontMatter(schemas.Block{Text: current.text}).SectionType == schemas.SectionFrontMatter
}
