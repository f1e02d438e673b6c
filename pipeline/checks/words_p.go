package checks

import (
	"slices"
	"strings"
	"sync"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/analysis"
	"paperaudit/pipeline/paper/printed"
	"paperaudit/pipeline/paper/said"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

var significanceWordsCheck = check{
	id:    "significance_words",
	title: "“Significant” against the p-value beside it",
	doc: "Reads each clause that calls a result significant or not significant, and compares that with the p-value in the same clause. " +
		"Any threshold that the paper states is allowed, and so is a correction for multiple tests. " +
		"“Clinically significant”, “marginally significant” and the like are passed over. " +
		"It is a query where the p is one of a list, may be the threshold itself, or stands beside looser words such as “no difference”.",
	run: checkSignificanceWords,
	meaning: Meaning{
		One: "The words and the p-value disagree on significance", Several: "results are worded against their p-values",
		Question: "Is this result significant or not?", SizesEffect: true,
	},
}

// worded is a clause with a verdict, in its sentence.
type worded struct {
	said.Clause
	in *printed.Passage
}

func (s *subject) verdicts() (all []worded) {
	for _, in := range s.Passages {
		hasTest := len(in.Intervals) > 0 || slices.ContainsFunc(in.Reports, func(r printed.Report) bool { return r.P != nil })
		if in.Sheet != nil || !hasTest || !s.study.English || in.Block.SectionType == schemas.SectionMethods || !said.Speaks(cue.Split(in.Text)) ||
			hasOwnStandard(in.Text) {
			continue
		}
		clauses := said.Read(in.Normal)
		for i, c := range clauses {
			// A closing test may be that of an earlier verdict, which has none: "A rose significantly, with no change in B (p = 0.01)".
			isLent := slices.ContainsFunc(clauses[:i], func(earlier said.Clause) bool {
				return earlier.Verdict != said.Silent && earlier.Verdict.Denies() != c.Verdict.Denies() && len(earlier.Tests)+len(earlier.Intervals) == 0
			})
			if (c.Verdict == said.Significant || c.Verdict.Denies()) && !isLent && notation.OpenBrackets(c.Raw[:c.Span.End]) <= 0 {
				all = append(all, worded{c, in})
			}
		}
	}
	return all
}

var (
	otherStandard = cue.Of(`nominal|nominally|formally|boundary|boundaries|hierarch*|gatekeeping|stricter|stringent|lenient|liberal|screen,
		study|experiment|genome|exome|array wide|wise, carried forward, safety|noninferiority|inferiority|equivalence limit|margin|bound`)
	namesLevel = cue.Of(`alpha|α ~3 #, threshold|cutoff|criterion|bar ~2 #, at ?the one|ten percent|per, at ?the # percent|per|level, at ?the # % level`)
	usualLevel = pattern.MustCompile(`\.05\b|\b(?:5 ?%|5 per|five per)`)
)

// hasOwnStandard reports whether a sentence judges significance by something else than p < 0.05 against no effect.
func hasOwnStandard(sentence string) bool {
	text := cue.Split(sentence)
	return otherStandard.In(text) || namesLevel.In(text) && !usualLevel.MatchString(sentence)
}

const notFlat = "the words may be meant in another sense, or by another standard, than that of this test"

var (
	unasserted = cue.Of(`might|would|could|hardly|scarcely|barely|ceased|too, far from`)
	byStandard = cue.Of(`uncorrected|interim|required|judged|others, significant with|at ~1 # % confidence, significantly ~1 than|below|above|under ?the # !%`)
)

// isFlat reports whether a verdict is stated outright and in the ordinary sense, as an error needs. "Not agronomically significant" is not.
func (w worded) isFlat() bool {
	isSense := func(word cue.Word) bool {
		return strings.HasSuffix(word.Text, "ally") && !strings.HasPrefix(word.Text, "statistic")
	}
	return !slices.ContainsFunc(cue.Split(w.words()).Words, isSense) && !unasserted.In(cue.Split(w.Raw[:w.Cue.End])) && !byStandard.In(cue.Split(w.Raw))
}

func (w worded) isAgainst(p notation.P) bool {
	return w.Verdict == said.Significant && p.NotSignificant() || w.Verdict.Denies() && p.Significant()
}

func (w worded) words() string { return w.Raw[w.Cue.Start:w.Cue.End] }

var (
	// afterwards sets a verdict apart from the numbers beside it, which may be from before.
	afterwards = cue.Of(`after|once|when|following|upon ~3 adjust*|correct*|controll*|account*|exclu*|bonferroni, no longer, survive*, multiple compar*|test*`)
	legend     = cue.Of(`letter|letters|superscript*|asterisk*|bold|symbol|symbols`)
)

func checkSignificanceWords(s *subject) (findings []finding) {
	const farWords, strictLevel, lenientLevel = 28, 0.01, 0.1
	levels := sync.OnceValue(func() []float64 { return said.Levels(s.Statistics) })
	for _, w := range s.verdicts() {
		against := lists.Filter(w.Tests, func(t said.Test) bool { return w.isAgainst(t.P) })
		if len(against) == 0 || w.TestsAssumption() || legend.In(w.Text) || w.turnsBefore(against[0]) ||
			len(against) < len(w.Tests) && (w.Loose || w.Verdict == said.Alike) {
			continue
		}
		test, context := against[0], s.Context(w.in)
		isThreshold := test.Relation == notation.Below && test.Number.Value >= 0.01
		isLegend := w.in.Block.ContentKind != schemas.KindParagraph || study.IsTablePart(w.in.Block)
		if isThreshold && (isLegend || w.Verdict == said.Alike) || len(against) < len(w.Tests) && !w.listsAlone(test) || w.allows(test.P, levels(), context) {
			continue
		}
		found := inPassage(w.in, w.Cue.Union(test.Span))
		found.input("words", w.words())
		found.input("p", test.Number.Text)
		found.decide(false, "The text says “%s” beside %s, which is %s 0.05.", w.words(), test.P, map[bool]string{true: "below", false: "above"}[test.Significant()])
		found.gross, found.OppositeSides = true, true
		switch {
		case isThreshold:
			found.cause = "threshold"
			found.question("the number may be the threshold and not the result, or its sign may be the wrong way round")
		case len(against) < len(w.Tests) || w.Loose:
			found.question("the words may be meant of another of the sentence's results")
		case w.Verdict == said.Alike:
			found.question("the words may mean that the difference is too small to matter")
		case test.Relation == notation.Equal && test.Number.Value > strictLevel && test.Number.Value <= lenientLevel:
			found.question("the paper may judge by another level than 0.05")
		case test.Label != "" || len(cue.Split(found.Reported).WithoutAsides().Words) > farWords || w.in.Qualifier(test.Span) != "":
			found.question("the p may be of another test than the words are")
		case w.Verdict.Denies() && context.Has(analysis.Multiplicity):
			found.question("the verdict may allow for multiple comparisons, and the p not")
		case !w.isFlat():
			found.question(notFlat)
		}
		findings = append(findings, found)
	}
	return findings
}

var (
	turns = cue.Of(`similar*|comparable|same|marginal*|borderline|trend*|tend*|unchanged|not|no|except|independent*|irrespective|regardless,
		disappear*|attenuat*|abolish*|lost|vanish*|eliminated|resolved|recovered|returned`)
	inEachGroup = cue.Of(`both|each|all ~2 group|groups|arm|arms|conditions, between|within|inter|intra group|groups|arm p, intergroup`)
)

// turnsBefore reports whether the words between a "significant" and a null test give the test to something else.
func (w worded) turnsBefore(test said.Test) bool {
	between := cue.Split(w.Raw[min(w.Cue.End, test.Span.Start):test.Span.End])
	return w.Verdict == said.Significant && (turns.In(between) || inEachGroup.In(cue.Split(w.Raw[w.Span.Start:test.Span.End])))
}

// listsAlone reports whether a p has a bracket to itself, as an item of a list has. Two in one bracket are often two tests of one thing.
func (w worded) listsAlone(test said.Test) bool {
	return !slices.ContainsFunc(w.Tests, func(other said.Test) bool {
		both := test.Span.Union(other.Span)
		between := w.Raw[both.Start:both.End]
		return other != test && !strings.Contains(between, " and ") && !strings.ContainsAny(between, ")]") ||
			other.Span.Start < test.Span.Start && notation.OpenBrackets(between) == 0 && strings.IndexAny(between, "([") < strings.IndexAny(between, ")]")
	})
}

// allows reports whether a threshold or a method that the paper states makes the words right.
func (w worded) allows(test notation.P, levels []float64, context analysis.Context) bool {
	p := test.Number.Value
	if w.Verdict == said.Significant {
		return test.Relation == notation.Equal && (slices.ContainsFunc(levels, func(level float64) bool { return p <= level }) ||
			p <= 2*notation.Alpha && context.Own.Has(analysis.OneTailed))
	}
	const correctable = 0.01
	return slices.ContainsFunc(levels, func(level float64) bool {
		return level < notation.Alpha && p >= level && test.Relation == notation.Equal
	}) ||
		afterwards.In(cue.Split(w.Raw)) && (w.Loose || context.Own.Has(analysis.Multiplicity)) ||
		context.Own.Has(analysis.Multiplicity|analysis.ShiftedNull) || context.Has(analysis.Multiplicity) && test.Relation == notation.Equal && p > correctable
}
