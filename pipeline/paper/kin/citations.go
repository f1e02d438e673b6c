package kin

import (
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lang/words"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/cited"
	"paperaudit/pipeline/read/document"
	"paperaudit/schemas"
)

// Citation is a sentence that cites one work alone, and gives numbers that seem to be that work's.
type Citation struct {
	In        prose.Sentence
	Reference string
	// Size is how many the work is said to have studied, or zero. SizeText is that as printed.
	Size      int
	SizeText  string
	Estimates []notation.Estimate
	// Decimals are its other numbers of three digits or more, as printed.
	Decimals []string
}

const people = `patients|participants|subjects|adults|children|women|men|people|persons|individuals|volunteers|infants|adolescents|students|outpatients`

var (
	ofItsOwn = cue.Of(`we|our|ours|here, present|current|this study|trial|work|analysis|sample|cohort|paper`)
	// beforeSize leaves no room for "about" or "more than".
	beforeSize = cue.Of(`trial|study|rct|cohort|survey|experiment|sample of|in|with|on|among|involving|including|enrolling # ~3 ` + people + `,
		randomised|randomized|enrolled|recruited|included|studied|assigned ?a ?total ?of # ~3 ` + people)
	notACount = cue.Of(`# %|year|years|week|weeks|month|months|day|days|to|and|or|of|sites|centres|centers|schools|hospitals|trials|studies`)
	decimal   = pattern.MustCompile(`\b(?:[1-9]\d+\.\d+|[1-9]\.\d{2,}|0\.[1-9]\d{2,})\b`)
)

// Citations lists them in the order of the references.
func Citations(paper *schemas.Paper) (found []Citation) {
	references, works := cited.References(paper), map[prose.Sentence]int{}
	for _, reference := range references {
		for _, sentence := range reference.CitedIn {
			works[sentence]++
		}
	}
	for _, reference := range references {
		for _, sentence := range reference.CitedIn {
			if section := sentence.Block.SectionType; works[sentence] > 1 || section == schemas.SectionResults || section == schemas.SectionAbstract {
				continue
			}
			if c, givesNumbers := readCitation(sentence); givesNumbers {
				c.Reference = reference.Text
				found = append(found, c)
			}
		}
	}
	return found
}

func readCitation(in prose.Sentence) (c Citation, givesNumbers bool) {
	text := cue.Split(in.Text)
	if c.In = in; ofItsOwn.In(text) {
		return c, false
	}
	if match, found := beforeSize.Find(text); found {
		at := match.From + slices.IndexFunc(text.Words[match.From:], cue.Word.IsNumber)
		if size, end := notation.CountAt(text, at); size > 0 && !notACount.IsAt(text, at) {
			c.Size, c.SizeText = size, text.Printed(cue.Match{From: at, To: end})
		}
	}
	if strings.Contains(in.Text, "CI") || strings.Contains(in.Text, "interval") {
		c.Estimates = notation.Normalise(in.Text).Estimates()
	}
	if len(c.Estimates) == 0 {
		c.Decimals = decimal.FindAllString(in.Text, -1)
	}
	return c, c.Size > 0 || len(c.Estimates)+len(c.Decimals) > 0
}

// partEnd stands around the title in every style of reference.
var partEnd = pattern.MustCompile(`[.?!] |[“”"]|\d{4}[a-z]?\)[.,]? `)

// titleParts are the folded stretches of a reference or a title that are long enough to tell a paper by.
func titleParts(text string) (parts []string) {
	const fewestWords = 4
	for _, part := range partEnd.Split(text, -1) {
		if folded := words.Fold(part); len(strings.Fields(folded)) >= fewestWords {
			parts = append(parts, strings.ReplaceAll(folded, " ", "")) // A hyphen at a line's end may have been kept.
		}
	}
	return parts
}

func namesOf(paper schemas.Metadata) []string {
	main, _, _ := strings.Cut(paper.Title, ":")
	return slices.Concat(lists.First(titleParts(paper.Title), 1), lists.First(titleParts(main), 1), doisIn(paper.DOI))
}

func namesIn(reference string) []string {
	_, afterAuthors, _ := strings.Cut(reference, ": ")
	return slices.Concat(titleParts(reference), lists.First(titleParts(afterAuthors), 1), doisIn(reference))
}

func doisIn(text string) []string { return lists.Map(document.FindDOIs(text), document.NormaliseDOI) }

// Refers reports whether a reference is to the paper: by its DOI or, where one of them has none, by its title, first author and year.
// A preprint and a protocol have other numbers, and so must not pass for it.
func Refers(reference string, paper schemas.Metadata) bool {
	if given, own := doisIn(reference), doisIn(paper.DOI); len(given) > 0 && len(own) > 0 {
		return slices.Contains(given, own[0])
	}
	names, byline := namesIn(reference), strings.Fields(words.Fold(cited.FirstAuthor(reference)))
	isAuthor := func(word string) bool { return len(word) > 1 && slices.Contains(byline, word) }
	isYear := func(printed string) bool {
		year, _ := strconv.Atoi(printed[:len("2020")])
		return max(year-int(paper.Year), int(paper.Year)-year) <= 1
	}
	return slices.ContainsFunc(namesOf(paper), func(name string) bool { return slices.Contains(names, name) }) &&
		(len(paper.Authors) == 0 || slices.ContainsFunc(strings.Fields(words.Fold(paper.Authors[0])), isAuthor)) &&
		(paper.Year == 0 || slices.ContainsFunc(cited.Year.FindAllString(reference, -1), isYear))
}
