package checks

import (
	"slices"
	"strings"
	"unicode"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/words"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/numbered"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

var printedTwiceCheck = check{
	id:    "printed_twice",
	title: "One result, printed twice in the body",
	doc: "Finds two sentences, or a sentence and a table row, that share a subject and several telling numbers in order, and differ in one. " +
		"It is an error where many digits agree around the difference and nothing tells the two analyses apart, and otherwise a query. " +
		"Also asks about a number of the discussion that the results nowhere give, but that is one slip of the pen from theirs, " +
		"about a count with its percentage that is one or two off the row that it names, and about two tables that repeat a column except in a few rows.",
	run: func(s *subject) []finding {
		r := newRepeats(s)
		return slices.Concat(r.differences(false), r.betweenTables(), s.countsAgainstRows())
	},
	meaning: Meaning{
		One: "One result is printed with two different numbers", Several: "results are printed with two different numbers",
		Question: "Which of two numbers is right?", SizesEffect: true,
	},
}

// repeats is a paper's own lines of numbers.
type repeats struct {
	*subject
	lines   []*numbered.Line
	byBlock map[*schemas.Block][]*numbered.Line
	stems   map[*numbered.Line][]string
}

var (
	ownSections = []schemas.SectionType{
		schemas.SectionAbstract, schemas.SectionMethods, schemas.SectionResults, schemas.SectionDiscussion, schemas.SectionConclusion, schemas.SectionUnknown,
	}
	hasLink = pattern.MustCompile(`(?i)\bdoi\b|https?:`)
)

func newRepeats(s *subject) *repeats {
	r := &repeats{subject: s, byBlock: map[*schemas.Block][]*numbered.Line{}, stems: map[*numbered.Line][]string{}}
	for _, line := range numbered.Read(s.Statistics) {
		isProse := line.Block.ContentKind == schemas.KindParagraph || line.Block.ContentKind == schemas.KindCaption || study.IsTablePart(line.Block)
		if line.Sheet != nil || isProse && slices.Contains(ownSections, line.Block.SectionType) && !hasLink.MatchString(line.Text) {
			r.lines, r.byBlock[line.Block] = append(r.lines, line), append(r.byBlock[line.Block], line)
		}
	}
	return r
}

func inAbstract(line *numbered.Line) bool { return line.Block.SectionType == schemas.SectionAbstract }

func isOthers(line *numbered.Line) bool {
	return line.Block.SectionType == schemas.SectionDiscussion && line.Sheet == nil && (otherWork.MatchString(line.Text) || cites.MatchString(line.Text))
}

// stemsOf is what a text is about, with its abbreviations spelt out as well.
func (s *subject) stemsOf(text string) (stems []string) {
	for _, word := range words.Split(text) {
		for _, part := range words.Split(strings.ToLower(word + " " + s.study.Abbreviations[word])) {
			if len(part) > 1 && !study.IsFunctionWord(part) && !unicode.IsDigit(rune(part[0])) && !reportingWords()[part] {
				stems = append(stems, words.Root(part))
			}
		}
	}
	return lists.SortedSet(stems)
}

func (r *repeats) stemsOfLine(line *numbered.Line) []string {
	if _, known := r.stems[line]; !known {
		r.stems[line] = r.stemsOf(line.Subject())
	}
	return r.stems[line]
}

// overlap is the share of the shorter subject that the other line has too.
func (r *repeats) overlap(a, b *numbered.Line) float64 {
	ours, theirs := r.stemsOfLine(a), r.stemsOfLine(b)
	return float64(len(study.Shared(ours, theirs))) / float64(max(1, min(len(ours), len(theirs))))
}
