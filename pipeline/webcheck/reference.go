package webcheck

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/words"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/cited"
	"paperaudit/pipeline/read/document"
	"paperaudit/schemas"
)

// reference is what is printed about a work.
type reference struct {
	// text is without the number under which it is listed.
	text string
	// dois are the readings of its DOI, likeliest first: the end of a line may have broken it.
	dois  []string
	years []int
	// title and journal are set where they are known apart from the rest, as they are for the paper itself.
	title, journal string
}

var (
	address = pattern.MustCompile(`(?i)(?:https?://|www\.|\bdoi\b:? ?|\b10\.\d{4,9}/)\S*`)
	// nextLabel may follow a DOI with no space between.
	nextLabel = pattern.MustCompile(`(?i)\bPMC?ID:`)
	// doiTail may be the rest of a DOI: no word, no label, and no year in brackets.
	doiTail = pattern.MustCompile(`^[^\s:\[]*\d[^\s:]*$`)
)

func parseReference(printed string) reference {
	_, text := cited.SplitNumber(printed)
	r := reference{text: text}
	r.dois = doiReadings(r.text)
	for _, match := range cited.Year.FindAllStringSubmatch(address.ReplaceAllString(r.text, " "), -1) {
		year, _ := strconv.Atoi(match[1])
		r.years = append(r.years, year)
	}
	return r
}

// ownReference describes the paper itself.
func ownReference(paper schemas.Metadata) reference {
	r := reference{text: strings.TrimPrefix(strings.Join(paper.Authors, ", ")+". "+paper.Title, ". "), title: paper.Title, dois: document.FindDOIs(paper.DOI)}
	if r.journal = paper.Journal; paper.Year != 0 {
		r.text, r.years = r.text+". "+strconv.Itoa(int(paper.Year)), []int{int(paper.Year)}
	}
	return r
}

func doiReadings(text string) []string {
	text = strings.NewReplacer("%2F", "/", "%2f", "/", "%28", "(", "%29", ")", "–", "-", "−", "-").Replace(nextLabel.ReplaceAllString(text, " $0"))
	words := strings.Fields(document.MendDOIs(text))
	for i, word := range words {
		readings := document.FindDOIs(word)
		if len(readings) == 0 {
			continue
		}
		if i+1 < len(words) && doiTail.MatchString(words[i+1]) && !isYearAlone(words[i+1]) && !strings.ContainsAny(word[len(word)-1:], ",;]") {
			readings = append(readings, document.FindDOIs(word+words[i+1])...)
		}
		return slices.Compact(readings)
	}
	return nil
}

func isYearAlone(word string) bool {
	return strings.HasPrefix(word, "(") && cited.Year.FindString(word) == strings.Trim(word, "().,")
}

var (
	quotedTitle = pattern.MustCompile(`[“"]([^“”"]{6,})[”"]`)
	// partEnd ends the authors or the title: a stop, a year, or the colon after the last initials.
	partEnd = pattern.MustCompile(`[.?!]\s|\((?:1[6-9]|20)\d\d[a-z]?\)|\s\p{Lu}{1,3}:\s|et al\b`)
	// initials mark a list of authors.
	initials = pattern.MustCompile(`(?:^|\s)\p{Lu}(?:-?\p{Lu}){0,2}(?:[,;]|\s*$)`)
)

// shortestTitle is in words. Fewer are more often a name or a journal.
const shortestTitle = 3

// likelyTitle is a guess, used only to search with; "" if nothing looks like a title.
func (r reference) likelyTitle() (title string) {
	if r.title != "" {
		return r.title
	}
	if match := quotedTitle.FindStringSubmatch(r.text); match != nil {
		return match[1]
	}
	for i, part := range partEnd.Split(address.ReplaceAllString(r.text, " "), -1) {
		if words := strings.FieldsFunc(part, func(r rune) bool { return !unicode.IsLetter(r) }); len(words) < shortestTitle || listsNames(part, words) {
			continue
		}
		// The first part is usually the authors, even if it does not look it.
		if title = strings.Trim(part, " .,:;"); i > 0 {
			break
		}
	}
	return title
}

// listsNames holds where a quarter of the words are initials, or are capitalised and set off by commas.
func listsNames(part string, parts []string) bool {
	capitalised := lists.Count(parts, words.StartsLower)*3 <= len(parts) && !words.IsCapitals(part)
	return len(initials.FindAllString(part, -1))*4 >= len(parts) || capitalised && strings.Count(part, ",")*4 > len(parts)
}
