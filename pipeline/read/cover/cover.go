// Package cover finds the pages of a file that are no part of the paper: the form of a
// submission system, a letter to the editor that came with it, and the sheet that a
// repository or a publisher's site puts in front of a download.
//
// Authors' own title pages have labels and stamps too, so a cover needs wording that only its maker prints.
package cover

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/words"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/read/document"
	"paperaudit/schemas"
)

// Kind is what a page is.
type Kind int

// The kinds of page.
const (
	None Kind = iota
	Repository
	// Submission is a submission system's form, or a cover letter.
	Submission
)

// Page is the lines of a page.
type Page []string

// Find returns the kind of each page. Some page is always left for the paper.
func Find(pages []Page) []Kind {
	kinds := make([]Kind, len(pages))
	pages = withoutRunningLines(pages)
	leading := true
	for i := 0; i < len(pages); i++ {
		length := max(formLength(pages[i:]), letterLength(pages[i:]))
		switch {
		case length > 0:
			copy(kinds[i:], slices.Repeat([]Kind{Submission}, length))
			i += length - 1
		case leading && i+1 < len(pages) && isRepositorySheet(pages[i], pages[i+1]):
			kinds[i] = Repository
		case len(pages[i]) > 0:
			leading = false
		}
	}
	if !slices.Contains(kinds, None) {
		clear(kinds)
	}
	return kinds
}

// Leading returns how many lines of a text without pages are a cover, and its kind.
// The paper begins at a main heading, after a rule, or where its title comes again.
func Leading(lines []string) (int, Kind) {
	const longestCover = 200
	length, kind := 0, None
	for i, line := range lines[:min(len(lines), longestCover)] {
		above := Page(lines[length:i])
		if !strings.HasPrefix(line, "# ") && !rule.MatchString(line) && (i == 0 || strings.TrimSpace(lines[i-1]) != "" || !above.repeats(line)) {
			continue
		}
		if found := Find([]Page{above, lines[i:min(len(lines), i+openingLines)], nil})[0]; found != None || kind != None && above.count(formLabel) > 0 {
			length, kind = i, max(kind, found)
		}
		if above.opensBody() {
			break
		}
	}
	return length, kind
}

// withoutRunningLines drops the wording of a cover that is printed on the paper's pages too, such as a system's footer.
func withoutRunningLines(pages []Page) []Page {
	const fewestPages = 2
	running := map[string]bool{}
	if len(pages) > fewestPages {
		for _, line := range pages[len(pages)-1] {
			isCue := formLabel.MatchString(line) || repositoryName.MatchString(line) || repositoryWording.MatchString(words.Fold(line))
			running[line] = isCue && slices.Contains(pages[len(pages)-2], line) && slices.Contains(pages[0], line)
		}
	}
	kept := make([]Page, len(pages))
	for i, page := range pages {
		kept[i] = slices.DeleteFunc(slices.Clone(page), func(line string) bool { return running[line] || strings.TrimSpace(line) == "" })
	}
	return kept
}

// formLength counts the pages of a submission system's form that starts on the first of them.
func formLength(pages []Page) int {
	first := pages[0]
	own := first.count(formLabel)
	isKnown := own > 0 && own+first.count(titlePageLabel) >= 2
	isTracked := len(pages) > 1 && first.count(trackingLabel) > 0 && first.count(workflowLabel) > 0 && first.isRepeatedOn(pages[1])
	if !isKnown && !isTracked || first.opensBody() {
		return 0
	}
	goesOn := func(i int) bool { return i < len(pages) && pages[i].count(formLabel) > 0 && !pages[i].opensBody() }
	length := 1
	// A long abstract or answer may fill a page without a label.
	for goesOn(length) || goesOn(length+1) && !pages[length].opensBody() && !first.isRepeatedOn(pages[length]) {
		length++
	}
	return length
}

// letterLength counts the pages of a cover letter. A published letter to the editor offers no manuscript.
func letterLength(pages []Page) int {
	const longestLetter, longestLetterhead = 3, 25
	first := pages[0]
	if first[:min(len(first), longestLetterhead)].count(salutation) == 0 || !offer.MatchString(first.folded()) || first.opensBody() {
		return 0
	}
	for i, page := range pages[:min(len(pages), longestLetter)] {
		if page.opensBody() {
			break
		}
		if page.count(signOff) > 0 {
			return i + 1
		}
	}
	return 1
}

// isRepositorySheet needs less wording where the title comes again, since a title page with a repository's stamp must stay.
func isRepositorySheet(page, next Page) bool {
	const mostWords = 650
	if len(strings.Fields(strings.Join(page, " "))) > mostWords || page.opensBody() {
		return false
	}
	own := page.count(repositoryName) + len(lists.SortedSet(repositoryWording.FindAllString(page.folded(), -1)))
	common := len(lists.SortedSet(depositWording.FindAllString(page.folded(), -1)))
	isNamed := page.count(repositoryName) > 0
	switch {
	case own == 0:
		return false
	case page.has(schemas.SectionAbstract):
		return own >= 2 && page.isRepeatedOn(next) && next.has(schemas.SectionAbstract)
	case page.isRepeatedOn(next):
		return own >= 2 || (isNamed || common > 0) && next.hasByline() || isNamed && common > 0
	}
	return own+common >= 2 && (own >= 3 || isNamed) && !next.opensWithSection()
}

func (p Page) folded() string { return words.Fold(strings.Join(p, " ")) }

// count returns how many different labels open the page's lines.
func (p Page) count(label *pattern.Pattern) int {
	found := map[string]bool{}
	for _, line := range p {
		if text := label.FindString(strings.Trim(line, " \t#*_|>")); text != "" {
			found[words.Letters(text)] = true
		}
	}
	return len(found)
}

func headingOf(line string) schemas.SectionType {
	return document.StandardHeading(strings.Trim(line, " \t#*_"))
}

func (p Page) has(section schemas.SectionType) bool {
	return slices.ContainsFunc(p, func(line string) bool { return headingOf(line) == section })
}

// opensBody reports whether the paper's own text begins on the page. "Background" may also label a part of an abstract.
func (p Page) opensBody() bool {
	return slices.ContainsFunc(p, func(line string) bool { return words.Letters(line) == "introduction" })
}

// opensWithSection reports whether the page goes on from a title page.
func (p Page) opensWithSection() bool { return len(p) > 0 && headingOf(p[0]) != schemas.SectionUnknown }

// openingLines is how far down a page its title may be.
const openingLines = 15

func (p Page) hasByline() bool {
	return slices.ContainsFunc(p[:min(len(p), openingLines)], document.IsByline)
}

// isRepeatedOn reports whether the next page opens with a title that this one gives.
func (p Page) isRepeatedOn(next Page) bool {
	return !next.opensWithSection() && slices.ContainsFunc(next[:min(len(next), openingLines)], p.repeats)
}

func (p Page) repeats(line string) bool {
	const shortestTitle = 16
	letters := words.Letters(line)
	return len(letters) >= shortestTitle && strings.Contains(words.Letters(strings.Join(p, "")), letters)
}
