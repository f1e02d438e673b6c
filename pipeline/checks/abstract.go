package checks

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/prose"
	"paperaudit/pipeline/paper/printed"
	"paperaudit/schemas"
)

var abstractCheck = check{
	id:    "abstract",
	title: "A result in the abstract against the same result in the body",
	doc: "Looks for each of the abstract's results in the body and its tables, by the numbers that stand with it or by a sentence that repeats it " +
		"almost word for word. It is inconsistent if one number differs by more than rounding, and a query if the two may be different analyses. " +
		"Also asks about a sample size that the body nowhere gives, and a percentage that the body's count does not make. " +
		"Passages that name different times or adjustments are not compared. Agreement recomputes nothing, and is a sanity test.",
	run: checkAbstract,
	meaning: Meaning{
		One: "The abstract and the body give different numbers", Several: "numbers differ between the abstract and the body",
		Question: "Which of two numbers is right?", SizesEffect: true,
	},
}

// bundle is a few numbers that a paper prints together.
type bundle struct {
	kind    string
	numbers []notation.Number
	in      prose.Sentence
	// finding starts a finding on the result.
	finding func() finding
}

func checkAbstract(s *subject) (findings []finding) {
	var abstract, body []bundle
	for _, found := range s.results() {
		if found.in.Block.SectionType == schemas.SectionAbstract {
			abstract = append(abstract, found)
		} else {
			body = append(body, found)
		}
	}
	bodyNumbers := sync.OnceValue(s.numbersInBody)
	flagged := map[prose.Sentence]bool{}
	for _, stated := range abstract {
		found, ok := compareWithBody(stated, abstract, body, bodyNumbers)
		if ok && (stated.kind != wholeSentence || !flagged[stated.in]) {
			findings, flagged[stated.in] = append(findings, found), flagged[stated.in] || found.Status == schemas.Inconsistent
		}
	}
	r := newRepeats(s)
	for _, more := range [][]finding{r.differences(true), r.sharesOfSample(), r.sampleSize()} {
		more = slices.DeleteFunc(more, func(f finding) bool { return flagged[f.in] })
		for _, found := range more {
			findings, flagged[found.in] = append(findings, found), true
		}
	}
	return findings
}

const wholeSentence, fractionKind = "sentence", "fraction"

// intervalKind keeps intervals of different levels apart.
func intervalKind(v notation.Interval) string { return fmt.Sprint("interval ", cmp.Or(v.Level, 95)) }

// results lists the paper's intervals, fractions and tests, and then each sentence with all of its numbers.
func (s *subject) results() (all []bundle) {
	for _, in := range s.Passages {
		add := func(kind string, span notation.Span, numbers ...notation.Number) {
			all = append(all, bundle{kind, numbers, in.Sentence, func() finding { return inPassage(in, span) }})
		}
		for _, v := range in.Intervals {
			if v.Doubt == "" {
				add(intervalKind(v), v.Span, v.Estimate, v.Bounds[0][0], v.Bounds[0][1])
			}
		}
		for _, v := range in.Fractions {
			add(fractionKind, v.Span, notation.Whole(v.Count), notation.Whole(v.Base), v.Percent)
		}
		for _, report := range in.Reports {
			if test, p := report.Test, report.P; test != nil && p != nil && test.DF != nil && p.Relation == notation.Equal {
				add(test.Symbol, report.TestSpan.Union(report.PSpan), append(slices.Clone(test.DF), test.Value, p.Number)...)
			}
		}
		if in.Sheet == nil {
			add(wholeSentence, notation.Span{End: len(in.Normal.Plain)}, numbersIn(in.Normal)...)
		}
	}
	for _, t := range s.Sheets {
		for _, v := range slices.Concat(t.Intervals...) {
			numbers := []notation.Number{v.Estimate, v.Bounds[0][0], v.Bounds[0][1]}
			all = append(all, bundle{intervalKind(v.Interval), numbers, v.Row.Sentence, func() finding { return inCells(t, v.Row, v.Columns...) }})
		}
	}
	return all
}

func numbersIn(text notation.Text) []notation.Number {
	numbers, _ := printed.Numbers(text)
	return numbers
}

// numbersInBody lists the numbers of each sentence and table row outside the abstract.
func (s *subject) numbersInBody() (lines [][]notation.Number) {
	for _, in := range s.Passages {
		if in.Sheet == nil && in.Block.SectionType != schemas.SectionAbstract {
			lines = append(lines, numbersIn(in.Normal))
		}
	}
	for _, t := range s.Sheets {
		for _, row := range slices.Concat(t.Header, t.Rows) {
			lines = append(lines, numbersIn(notation.Normalise(strings.ReplaceAll(row.Text, "\t", " | "))))
		}
	}
	return lines
}

// alike reports whether two numbers could be the same size, rounded differently. Signs are another check's business.
func alike(a, b notation.Number) bool {
	if a.Unit < b.Unit {
		a, b = b, a
	}
	a.Value = math.Abs(a.Value)
	return a.Near(math.Abs(b.Value)) && (a.Unit != b.Unit || a.Value == math.Abs(b.Value))
}

// differences lists the positions at which two results of one kind differ, and is nil if they cannot be compared.
func differences(a, b bundle) (at []int) {
	if a.kind != b.kind || len(a.numbers) != len(b.numbers) {
		return nil
	}
	at = []int{}
	for i := range a.numbers {
		if !alike(a.numbers[i], b.numbers[i]) {
			at = append(at, i)
		}
	}
	return at
}

func isSame(a, b bundle) bool { at := differences(a, b); return at != nil && len(at) == 0 }

func compareWithBody(stated bundle, abstract, body []bundle, bodyNumbers func() [][]notation.Number) (finding, bool) {
	describe := func(other bundle) (finding, string, string) {
		inBody := other.finding()
		found, printed, place := stated.finding(), inBody.Reported, "“"+other.in.Block.SectionTitle+"”"
		if page := other.in.Location().Page; page > 0 {
			place += ", page " + notation.Format(float64(page), 0)
		}
		found.input("in the body", printed)
		found.Places, found.Sanity = []schemas.Place{inBody.place(schemas.PlaceRepeat)}, true
		found.Assumption = "Both passages report the same result."
		return found, printed, place
	}
	if same := slices.IndexFunc(body, func(other bundle) bool { return isSame(stated, other) }); same >= 0 {
		found, printed, place := describe(body[same])
		found.decide(true, "The body (%s) gives the same numbers: %s.", place, printed)
		return found, stated.kind != wholeSentence
	}
	for _, other := range body {
		at := differences(stated, other)
		if len(at) > 1 && stated.kind != wholeSentence && isRetold(stated, other) {
			at = at[:1] // Another count has another percentage, and another estimate other bounds.
		}
		if len(at) != 1 || !isAboutTheSame(stated, other, at[0]) || slices.ContainsFunc(abstract, func(also bundle) bool { return isSame(also, other) }) {
			continue
		}
		wanted := stated.numbers
		if stated.kind == wholeSentence {
			wanted = wanted[at[0] : at[0]+1]
		}
		if slices.ContainsFunc(bodyNumbers(), func(line []notation.Number) bool { return holdsAll(line, wanted) }) {
			return finding{}, false // The body has it too, in a form that we do not parse.
		}
		found, printed, place := describe(other)
		found.decide(false, "The abstract has %s where the body (%s) has %s: %s", stated.numbers[at[0]], place, other.numbers[at[0]],
			strings.TrimSuffix(printed, ".")+".")
		if words := wordsApart(stated, other); words.qualify || stated.kind == wholeSentence && words.abstract && words.body {
			return finding{}, false // Each passage names something that the other does not, such as a subgroup or an adjustment.
		} else if stated.kind == wholeSentence && !words.isNothing() ||
			stated.kind != wholeSentence && stated.kind != fractionKind &&
				hasSwap(cue.Split(stated.in.Text).WithoutAsides(), cue.Split(other.in.Text).WithoutAsides()) {
			found.gross = true
			found.question("the two passages differ in a word too, and may report different analyses")
		}
		return found, true
	}
	return finding{}, false
}

func holdsAll(line, wanted []notation.Number) bool {
	return !slices.ContainsFunc(wanted, func(number notation.Number) bool {
		return !slices.ContainsFunc(line, func(other notation.Number) bool { return other.Unit <= number.Unit && alike(number, other) })
	})
}
