package webcheck

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/paper/cited"
	"paperaudit/schemas"
)

// agreement is how one field of an entry compares with what is printed.
type agreement int

const (
	// unknown means that either side lacks the field.
	unknown agreement = iota
	differs
	// near is a title with a slip or without its subtitle, or a year that is one off.
	near
	same
)

// comparison holds a catalogue's entry against a reference.
type comparison struct {
	work                     schemas.Work
	title, firstAuthor, year agreement
	// strangers is set when most of the printed names are not among the work's authors.
	strangers bool
}

func compare(r reference, work schemas.Work) comparison {
	c := comparison{work: work, year: compareYears(r.years, work.Years)}
	var byline string
	if r.title != "" {
		c.title, byline = compareOwnTitle(r.title, work), r.text[:strings.LastIndex(r.text, r.title)]
	} else if c.title, byline = findTitle(r.text, work); c.title == differs && r.likelyTitle() == "" {
		c.title = unknown // Some styles print no titles.
	}
	c.firstAuthor = compareFirstAuthor(byline, work)
	c.strangers = c.title >= near && namesStrangers(byline, work)
	return c
}

// firm is what a search result needs, since it has no DOI to vouch for it.
func (c comparison) firm() bool { return c.title == same && c.firstAuthor == same && c.year >= near }

// identifies reports whether the entry under a printed DOI is the work meant, and not one that a misread DOI leads to.
func (c comparison) identifies() bool {
	return c.title == same || c.title == near && c.firstAuthor != differs || c.title == unknown && c.firstAuthor == same && c.year >= near
}

// differences lists the entry's side of each field that does not agree.
func (c comparison) differences() (found []string) {
	if c.title == differs || c.title == near && !c.identifies() {
		found = append(found, fmt.Sprintf("the title “%s”", c.work.Title))
	}
	if c.firstAuthor == differs {
		found = append(found, "the first author "+c.work.Authors[0])
	} else if c.strangers {
		found = append(found, "other co-authors")
	}
	if c.year == differs {
		found = append(found, fmt.Sprintf("the year %d", c.work.Years[0]))
	}
	return found
}

// agreements names the fields that agree.
func (c comparison) agreements() (found []string) {
	for i, name := range []string{"title", "first author", "year"} {
		switch []agreement{c.title, c.firstAuthor, c.year}[i] {
		case same:
			found = append(found, name)
		case near:
			found = append(found, name+" (nearly)")
		default:
		}
	}
	return found
}

// compareYears allows a year either way, since a work is often online the year before its issue.
func compareYears(printed, listed []int) (best agreement) {
	for _, a := range printed {
		for _, b := range listed {
			switch max(a-b, b-a) {
			case 0:
				return same
			case 1:
				best = near
			default:
				best = max(best, differs)
			}
		}
	}
	return best
}

// titlesOf gives the whole title, and then the title without its subtitle if that differs.
func titlesOf(work schemas.Work) []string {
	title := standingMark.ReplaceAllString(work.Title, "")
	main, _, _ := strings.Cut(title, ":")
	return slices.Compact([]string{words.Compact(title + work.Subtitle), words.Compact(main)})
}

// lettersPerSlip allows one wrong letter in so many, for spelling and misread glyphs.
const lettersPerSlip = 10

func compareText(printed, listed string) agreement {
	slips := len(listed) / lettersPerSlip
	switch {
	case printed == listed:
		return same
	case max(len(printed)-len(listed), len(listed)-len(printed)) <= slips && levenshtein.ComputeDistance(printed, listed) <= slips:
		return near
	}
	return differs
}

func compareOwnTitle(title string, work schemas.Work) agreement {
	listed, printed := titlesOf(work), titlesOf(schemas.Work{Title: title})
	if listed[0] == "" {
		return unknown
	}
	// A comment on a work, or a notice on it, puts a few words before its title and may print its DOI first.
	if printed[0] != listed[0] && strings.HasSuffix(printed[0], listed[0]) {
		return differs
	}
	return max(compareText(printed[0], listed[0]),
		min(near, compareText(printed[0], listed[len(listed)-1])), min(near, compareText(printed[len(printed)-1], listed[0])))
}

// boundary is where a title may start or end.
var boundary = pattern.MustCompile(`[.,;:?!()\[\]“”"‘’'«»。]|\b(?:1[6-9]|20)\d\d[a-z]?\b|\s[–—-]\s|$`)

// findTitle looks for the work's title between two boundaries, and returns what stands before it, or else the whole text.
func findTitle(text string, work schemas.Work) (best agreement, byline string) {
	titles := titlesOf(work)
	if titles[0] == "" {
		return unknown, text
	}
	// cuts are offsets in the text, and offsets those of the same places in its compact form.
	cuts, offsets, letters := []int{0}, []int{0}, ""
	for _, match := range boundary.FindAllStringIndex(text, -1) {
		letters += words.Compact(text[cuts[len(cuts)-1]:match[1]])
		cuts, offsets = append(cuts, match[1]), append(offsets, len(letters))
	}
	best, byline = differs, text
	for start := range cuts {
		for end := start + 1; end < len(cuts) && offsets[end]-offsets[start] <= 2*len(titles[0]); end++ {
			printed := letters[offsets[start]:offsets[end]]
			found := compareText(printed, titles[0])
			// After a colon the printed title goes on, and may be another work's.
			if strings.HasSuffix(text[:cuts[end]], ":") {
				found = min(found, near)
			}
			if found == differs && printed != "" && printed == titles[len(titles)-1] {
				found = near
			}
			// What follows "Retraction:" is the title of the work that a notice is on.
			if found > best && !endsAsNotice.MatchString(text[:cuts[start]]) {
				best, byline = found, text[:cuts[start]]
			}
		}
	}
	return best, byline
}

func compareFirstAuthor(byline string, work schemas.Work) agreement {
	printed := strings.Fields(words.Fold(cited.FirstAuthor(byline)))
	if len(work.Authors) == 0 || len(printed) == 0 {
		return unknown
	}
	listed := strings.Fields(words.Fold(work.Authors[0]))
	// The family name is the last word, however much of the name the catalogue gives; a reference may print only half of a double one.
	for i, word := range listed {
		isFamily := i == len(listed)-1 || len(work.GivenNames) > 0 && len(word) > len("van")
		if isFamily && slices.Contains(printed, word) {
			return same
		}
	}
	if len(listed) > 0 && slices.Contains(printed, strings.Join(listed, "")) {
		return same
	}
	return differs
}

// namesStrangers needs two unknown names at least, since one is usually a matter of spelling.
// It also needs the listed second author to be missing, since catalogues leave out groups and cut lists short.
func namesStrangers(byline string, work schemas.Work) bool {
	const shortestName, fewestStrangers = 4, 2
	if len(work.Authors) < 2 {
		return false
	}
	if second := strings.Fields(words.Fold(work.Authors[1])); len(second) == 0 || strings.Contains(words.Compact(byline), second[len(second)-1]) {
		return false
	}
	known, names, strangers := words.Compact(strings.Join(slices.Concat(work.Authors, work.GivenNames), " ")), 0, 0
	for _, word := range words.Split(byline) {
		if first, _ := utf8.DecodeRuneInString(word); unicode.IsUpper(first) && utf8.RuneCountInString(word) >= shortestName {
			if names++; !strings.Contains(known, words.Compact(word)) {
				strangers++
			}
		}
	}
	return strangers >= fewestStrangers && 2*strangers > names
}

// bestOf returns the firm matches that fit best. More than one means that the reference cannot be told among them.
func bestOf(r reference, works []schemas.Work) (best []comparison) {
	rank := func(c comparison) int {
		if c.work.Preprint {
			return 2 * int(c.year)
		}
		return 2*int(c.year) + 1
	}
	for _, work := range works {
		switch c := compare(r, work); {
		case !c.firm() || isNotice(work) && !startsAsNotice.MatchString(work.Title):
		case len(best) == 0 || rank(c) > rank(best[0]):
			best = []comparison{c}
		case rank(c) == rank(best[0]) && work.DOI != best[0].work.DOI:
			best = append(best, c)
		}
	}
	return best
}
