package checks

import (
	"slices"
	"strings"
	"sync"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/stance"
	"paperaudit/internal/lang/words"
	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/pipeline/paper/analysis"
	"paperaudit/pipeline/paper/numbered"
	"paperaudit/pipeline/paper/phrase"
	"paperaudit/pipeline/paper/said"
	"paperaudit/pipeline/paper/study"
	"paperaudit/pipeline/paper/table"
	"paperaudit/schemas"
)

var statedResultCheck = check{
	id:    "stated_result",
	title: "What is said of a result against its test elsewhere",
	doc: "Asks about a result that the text calls significant while its table row or the sentence with the same numbers gives it as null, or the reverse; " +
		"about a difference that the abstract or the conclusion states as a fact while its only test is not significant; " +
		"and about a conclusion that lists a group or an outcome among the significant ones while the results say that it was not. " +
		"These are always queries, since the tie between the two passages is read from their words.",
	run: func(s *subject) []finding {
		if !s.study.English || !s.study.Design.Kind.HasResults() {
			return nil
		}
		statements := s.statements()
		findings := slices.Concat(s.listedThoughNull(statements), newRepeats(s).againstOtherTests(statements), s.factsBesideNullTests(statements))
		return lists.Map(lists.Groups(findings, func(f finding) string { return f.Quote }), func(same []finding) finding { return same[0] })
	},
	meaning: Meaning{Question: "Does the test bear out what is said of this result?", SizesEffect: true},
}

// statement is a clause of the paper's own findings.
type statement struct {
	said.Clause
	in      *study.Sentence
	normal  notation.Text
	stems   []string
	isFinal bool
	// siblings are all the clauses of the sentence.
	siblings []said.Clause
}

func (s *subject) statements() (all []statement) {
	var summing *schemas.Block
	for _, in := range s.study.Sentences {
		if in.Part == study.Discussion && stance.SumsUp(in.Text) {
			summing = in.Block
		}
		isFinal := in.InAbstract || in.Part == study.Conclusion || in.Block == summing
		if in.Part&(study.Results|study.Discussion|study.Conclusion) == 0 && (!in.InAbstract || in.Part != study.Unlabelled) || study.IsTablePart(in.Block) ||
			!said.Speaks(in.Text) && !said.HasDirection(in.Text) && len(in.Statistics.PValues) == 0 || in.Part != study.Results && stance.Cites(in.Text) ||
			in.Part == study.Discussion && !isFinal {
			continue
		}
		normal := notation.Normalise(in.Raw)
		clauses := said.Read(normal)
		for _, c := range clauses {
			all = append(all, statement{c, in, normal, s.stemsOf(c.Raw[c.Span.Start:c.Span.End]), isFinal, clauses})
		}
	}
	return all
}

func (c statement) finding(span notation.Span) finding {
	return inSentence(c.in.Passage().Sentence, c.normal.Printed(span))
}

var (
	betweenGroups = cue.Of(`than|compared|between|versus|vs|associated|association|correlated|correlation|
		predictor|predictors|predicted|differ|differed|placebo|control`)
	otherContrast = cue.Of(`baseline|within|both|each|over|subgroup|subgroups|interaction|trend|
		adjust*|multivaria*|univaria*|hoc|pairwise|other|remaining|any|pre|before`)
)

// againstOtherTests ties a verdict without a test of its own to the lines that have its numbers or, failing those, to the rows that it names.
func (r *repeats) againstOtherTests(statements []statement) (findings []finding) {
	levels := said.Levels(r.Statistics)
	tested := lists.Filter(r.lines, func(l *numbered.Line) bool { return len(psOf(l)) > 0 })
	for _, c := range statements {
		if c.Verdict != said.Significant && c.Verdict != said.NotSignificant || c.in.Statistics.Inferential() || len(c.Tests) > 0 {
			continue
		}
		figures := lists.Filter(numbered.FiguresIn(c.normal), func(f numbered.Figure) bool { return f.Span.Overlaps(c.Span) })
		lines := lists.Filter(tested, func(l *numbered.Line) bool {
			return numbered.Shared(figures, l.Figures) >= max(4, numbered.Shared(figures, figures)/2) && len(study.Shared(c.stems, r.stemsOfLine(l))) > 0
		})
		groups := [][]*numbered.Line{lines}
		if len(lines) == 0 && betweenGroups.In(c.Text) && !otherContrast.In(c.in.Text) {
			groups = r.rowsNamed(c, tested)
		}
		for _, lines := range groups {
			w := worded{Clause: c.Clause}
			fits := func(l *numbered.Line) bool {
				context := analysis.Context{Wider: r.Analysis.Covering(l.Block)}
				return slices.ContainsFunc(psOf(l), func(p notation.P) bool { return !w.isAgainst(p) || w.allows(p, levels, context) })
			}
			if len(lines) == 0 || slices.ContainsFunc(lines, fits) {
				continue
			}
			found, line := c.finding(c.Cue), lines[0]
			found.ask("the two may be different tests of the same outcome", "The text says “%s”, but %s gives %s%s.",
				w.words(), strings.Replace(placeName(line), "the text", "another sentence", 1), psOf(line)[0], forRow(line))
			found.cite(schemas.PlaceConflict, line.Sentence)
			findings = append(findings, found)
		}
	}
	return findings
}

func forRow(line *numbered.Line) string {
	if line.Row.Label == "" {
		return ""
	}
	return " for “" + wording.Shorten(line.Row.Label, 40) + "”"
}

func psOf(line *numbered.Line) (ps []notation.P) {
	if line.Sheet != nil {
		return lists.Map(rowPs(line.Sheet, line.Row), func(p cellP) notation.P { return p.P })
	}
	for _, report := range line.Passage.Reports {
		if report.P != nil {
			ps = append(ps, *report.P)
		}
	}
	return ps
}

// rowsNamed gives, for each row whose whole label the clause has, that row and every other tested line on its subject.
func (r *repeats) rowsNamed(c statement, tested []*numbered.Line) (groups [][]*numbered.Line) {
	cited := table.CitedIn(c.in.Text)
	named := lists.Filter(tested, func(l *numbered.Line) bool { return l.Sheet != nil && phrase.Within(r.stemsOf(rowName(l)), c.stems) })
	for _, row := range named {
		name := r.stemsOf(rowName(row))
		isPartOfAnother := slices.ContainsFunc(named, func(l *numbered.Line) bool {
			other := r.stemsOf(rowName(l))
			return len(other) > len(name) && phrase.Within(name, other)
		})
		isCited := slices.Contains(cited, row.Sheet.Numeral)
		if isPartOfAnother || !isCited && (len(cited) > 0 || study.IsBaseline(row.Sheet.Table) || c.Verdict.Denies()) || !c.isAbout(name, r.subject) {
			continue
		}
		groups = append(groups, append([]*numbered.Line{row}, lists.Filter(tested, func(l *numbered.Line) bool {
			return phrase.Within(name, r.stemsOfLine(l)) && (!isCited || l.Sheet == row.Sheet)
		})...))
	}
	return groups
}

// isAbout reports whether a name is a whole noun phrase of the clause, so that "pain" is not taken for "pain at rest" or "knee pain".
func (c statement) isAbout(name []string, s *subject) bool {
	text := phrase.Read(c.Raw[c.Span.Start:c.Span.End])
	for at := 0; at < len(text.Words); at++ {
		run := text.Run(at)
		if run.To <= at {
			continue
		}
		for _, noun := range []cue.Match{run, text.Noun(at)} {
			stems := slices.DeleteFunc(s.stemsOf(text.Print(noun)), func(stem string) bool { return measureWords()[stem] && !slices.Contains(name, stem) })
			if slices.Equal(stems, name) {
				return true
			}
		}
		at = run.To - 1
	}
	return false
}

var measureWords = sync.OnceValue(func() map[string]bool {
	roots := map[string]bool{}
	for word := range strings.FieldsSeq(`score level rate serum plasma concentration incidence average median
		higher lower greater longer shorter more less fewer`) {
		roots[words.Root(word)] = true
	}
	return roots
})
