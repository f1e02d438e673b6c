package cited

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lang/words"
	"paperaudit/schemas"
)

const (
	// widestRange is the most works that "[3–9]" is taken to cite.
	widestRange = 30
	// namesBeforeYear is how many words may stand between the first author and the year: "Ash, Birch, Cole and Dale (2020)".
	namesBeforeYear = 8

	numberList = `(\d{1,4}(?:\s*[,;–−-]\s*\d{1,4})*)`
)

var (
	inSquareBrackets = pattern.MustCompile(`\[` + numberList + `\]`)
	inRoundBrackets  = pattern.MustCompile(` \(` + numberList + `\)`)
	// notCitation matches what stands before an interval, a count or an equation's number, so that those can be left out.
	notCitation   = pattern.MustCompile(`(?:\bCIs?|\bIQR|[Ii]nterval|[Rr]ange|[Ee]quations?|[Ee]qs?\.|[=∈%:]|\d\.\d+)[ ,]*$`)
	numberOrRange = pattern.MustCompile(`(\d+)(?:\s*[–−-]\s*(\d+))?`)
)

// addCitations gives each reference the sentences that cite it. A mark that fits two references cites neither.
func addCitations(paper *schemas.Paper, references []Reference) {
	style, highest := citationStyle(paper)
	// A Markdown list keeps no numbers. Places in it stand in, but only if the text cites up to the last and no further.
	byPlace := highest == len(references) && !slices.ContainsFunc(references, func(r Reference) bool { return r.Number > 0 })
	byMark := map[string][]int{}
	for i, r := range references {
		if byPlace {
			r.Number = i + 1
		}
		for _, mark := range r.marks() {
			byMark[mark] = append(byMark[mark], i)
		}
	}
	for i := range paper.Blocks {
		if block := &paper.Blocks[i]; block.ContentKind != schemas.KindParagraph || block.SectionType == schemas.SectionReferences {
			continue
		}
		for _, sentence := range prose.Sentences(&paper.Blocks[i]) {
			for _, cited := range citedIn(sentence.Text, style, byMark) {
				if r := &references[cited]; !slices.Contains(r.CitedIn, sentence) {
					r.CitedIn = append(r.CitedIn, sentence)
				}
			}
		}
	}
}

// marks are the ways in which the text may cite the reference: "12", or "smith 2020a".
func (r Reference) marks() (marks []string) {
	if r.Number > 0 {
		marks = append(marks, strconv.Itoa(r.Number))
	}
	names := slices.DeleteFunc(words.Split(FirstAuthor(r.Text)), func(word string) bool {
		return len(word) <= len("ABC") && strings.ToUpper(word) == word
	})
	if year := Year.FindString(r.Text); year != "" && len(names) > 0 {
		marks = append(marks, words.Fold(names[len(names)-1])+" "+year)
	}
	return marks
}

// citationStyle prefers square brackets, since round ones also number the items of a list. It also gives the highest number cited.
func citationStyle(paper *schemas.Paper) (style *pattern.Pattern, highest int) {
	square, round := []int{0}, []int{0}
	for _, block := range paper.Blocks {
		if block.ContentKind == schemas.KindParagraph {
			square = append(square, numbersCited(block.Text, inSquareBrackets)...)
			round = append(round, numbersCited(block.Text, inRoundBrackets)...)
		}
	}
	const clearLead = 10
	if len(round) > clearLead*len(square) {
		return inRoundBrackets, slices.Max(round)
	}
	return inSquareBrackets, slices.Max(square)
}

func citedIn(sentence string, style *pattern.Pattern, byMark map[string][]int) (cited []int) {
	marks := namesCited(sentence, byMark)
	for _, number := range numbersCited(sentence, style) {
		marks = append(marks, strconv.Itoa(number))
	}
	for _, mark := range marks {
		if fits := byMark[mark]; len(fits) == 1 {
			cited = append(cited, fits[0])
		}
	}
	return cited
}

func numbersCited(sentence string, style *pattern.Pattern) (numbers []int) {
	const reach = len(" Equations, ") // Holding the whole sentence against notCitation would take longer than all the rest of the study.
	for _, at := range style.FindAllStringSubmatchIndex(sentence, -1) {
		if notCitation.MatchString(sentence[max(0, at[0]-reach):at[0]]) {
			continue
		}
		for _, item := range numberOrRange.FindAllStringSubmatch(sentence[at[2]:at[3]], -1) {
			first, _ := strconv.Atoi(item[1])
			last, _ := strconv.Atoi(item[2])
			for number := first; number <= max(first, last) && last-first < widestRange; number++ {
				numbers = append(numbers, number)
			}
		}
	}
	return numbers
}

// namesCited takes, for each year, the first name of the list before it that has a reference of that year.
func namesCited(sentence string, byMark map[string][]int) (marks []string) {
	from := 0
	for _, year := range Year.FindAllStringIndex(sentence, -1) {
		before := sentence[from:year[0]]
		parts := words.Split(before[strings.LastIndexByte(before, ';')+1:])
		mark := ""
		for _, word := range slices.Backward(parts[max(0, len(parts)-namesBeforeYear):]) {
			if candidate := words.Fold(word) + " " + sentence[year[0]:year[1]]; !strings.ContainsFunc(word, unicode.IsUpper) {
				if !slices.Contains(strings.Fields("et al and e y und s van de der von colleagues"), word) {
					break
				}
			} else if byMark[candidate] != nil {
				mark = candidate
			}
		}
		marks, from = append(marks, mark), year[1]
	}
	return marks
}
