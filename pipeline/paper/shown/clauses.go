package shown

import (
	"slices"
	"strings"
	"sync"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/stance"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/study"
)

var (
	turns     = cue.Of(`but|whereas|while|whilst|although|though|however|yet|except|despite, with no, without ~2 difference*`)
	concedes  = cue.Of(`^although|though|while|whilst|despite|whereas`)
	tested    = cue.Of(`significant|significantly|superior|superiority|noninferior*, endpoint|point|outcome was met`)
	notOfTest = cue.Of(`clinically|clinical ~1 significan*`)
)

// Clauses parts a sentence where it turns: at a semicolon, at "but" and its like, and where an opening concession ends.
func Clauses(text cue.Text) (clauses []cue.Text) {
	from, conceding := 0, concedes.In(text)
	for i := 1; i <= len(text.Words); i++ {
		if i < len(text.Words) {
			word := text.Words[i]
			gap := text.Gap(i)
			isOpen := notation.OpenBrackets(text.Raw[:word.Start]) > 0
			if isOpen || !turns.IsAt(text, i) && !strings.Contains(gap, ";") && (!conceding || !strings.Contains(gap, ",")) {
				continue
			}
		}
		clauses, from, conceding = append(clauses, stretch(text, from, i)), i, false
	}
	return clauses
}

// stretch is some words as a text of their own, with the punctuation that follows them.
func stretch(text cue.Text, from, to int) cue.Text {
	start, end := text.Words[from].Start, len(text.Raw)
	if to < len(text.Words) {
		end = text.Words[to].Start
	}
	return cue.Split(strings.TrimRight(text.Raw[start:end], " ,;([."))
}

// byTest parts a clause whose tests disagree, after the bracket of each.
func byTest(clause cue.Text) (parts []cue.Text) {
	if answerOf(clause) != Mixed {
		return []cue.Text{clause}
	}
	from := 0
	for i := 1; i <= len(clause.Words); i++ {
		closes := i == len(clause.Words) || clause.Words[i-1].Aside && !clause.Words[i].Aside
		if closes && (i == len(clause.Words) || stance.ReadStatistics(stretch(clause, from, i)).Inferential()) {
			parts, from = append(parts, stretch(clause, from, i)), i
		}
	}
	return parts
}

func answerOfFigures(ps []notation.P, estimates []notation.Estimate) (answer Answer) {
	for _, p := range ps {
		if p.Significant() {
			answer = answer.and(Differs)
		} else if p.NotSignificant() {
			answer = answer.and(Null)
		}
	}
	for _, e := range estimates {
		null := e.Scale.Null()
		if e.Scale == notation.UnknownScale || len(ps) >= len(estimates) {
			continue
		}
		if e.Low.Value > null || e.High.Value < null {
			answer = answer.and(Differs)
		} else if e.Low.Value < null && e.High.Value > null {
			answer = answer.and(Null)
		}
	}
	return answer
}

func figuresOf(clause cue.Text) Answer {
	statistics := stance.ReadStatistics(clause)
	return answerOfFigures(lists.Map(statistics.PValues, func(p stance.PValue) notation.P { return p.P }), append(statistics.Estimates, astray(clause, statistics)...))
}

// astray gives the intervals that do not hold their estimates. Their bounds still say what the paper takes to be significant.
func astray(clause cue.Text, statistics stance.Statistics) (estimates []notation.Estimate) {
	if len(statistics.Intervals) <= len(statistics.Estimates) {
		return nil
	}
	for _, v := range notation.Normalise(clause.Raw).Intervals(nil) {
		if _, settled := v.Settled(); !settled && v.Doubt == "" && v.Bounds[0][0].Value < v.Bounds[0][1].Value {
			estimates = append(estimates, notation.Estimate{Low: v.Bounds[0][0], High: v.Bounds[0][1], Scale: v.Scale})
		}
	}
	return estimates
}

// hasEffect reports whether a clause gives an interval that is not that of each group's own value.
func hasEffect(clause cue.Text) bool {
	statistics := stance.ReadStatistics(clause)
	return len(statistics.Intervals) == 1 || slices.ContainsFunc(statistics.Estimates, func(e notation.Estimate) bool { return e.Scale != notation.UnknownScale })
}

// answerOf goes by the figures, and by the words where there are none. Words of a null beside a significant test are of two results.
func answerOf(clause cue.Text) Answer {
	figures := figuresOf(clause)
	switch {
	case stance.ReportsNull(clause):
		return figures.and(Null)
	case figures == Untested && tested.In(clause) && !notOfTest.In(clause):
		return Differs
	}
	return figures
}

var (
	namesPrimary = cue.Of(`primary ?efficacy|composite|study outcome*|endpoint*|end|analysis`)
	// refersBack opens a sentence that gives the test of the one before it.
	refersBack = cue.Of(`^this|these|the|that ?observed difference*|effect|change*|reduction|increase|improvement was|were|did,
		^however this|these|the difference*`)
	pointsBack = cue.Of(`^this|these difference* was|were`)
)

func givesResult(paper *study.Paper, sentence *study.Sentence) bool {
	isTested := sentence.Statistics.Inferential()
	isResult := sentence.Part == study.Results || sentence.Part == study.Unlabelled && (sentence.InAbstract || isTested) ||
		sentence.Part == study.Discussion && isTested && len(paper.Body(study.Results)) == 0
	return isResult && (isTested || !stance.SpeaksOfOthers(sentence.Text))
}

func (s *Shown) readProse(paper *study.Paper) {
	// A clause with fewer stems only gives the test of what went before it.
	const fewestStems = 2
	var before Finding
	for _, sentence := range paper.Sentences {
		if !givesResult(paper, sentence) {
			continue
		}
		scope := map[bool]Scope{true: Subgroup, false: Overall}[ofSubgroups.In(sentence.Heading)]
		for i, clause := range Clauses(sentence.Text) {
			// What follows a subgroup in its sentence is of subgroups too.
			if scope != Subgroup {
				scope = s.scopeOf(clause, sentence.Text)
			}
			for _, part := range byTest(clause) {
				f := Finding{
					In: sentence.Passage().Sentence, Words: part.Raw, Stems: s.subjectOf(part), Answer: answerOf(part), InAbstract: sentence.InAbstract,
					Scope: scope, Direction: stance.ReadDirection(part),
					HasFigures: figuresOf(part) != Untested, HasInterval: hasEffect(part), NamesPrimary: namesPrimary.In(part),
					NamesArms: s.comparesArms(clause),
				}
				if len(f.Stems) < fewestStems && (i > 0 || refersBack.In(part)) || pointsBack.In(part) {
					f.Stems, f.NamesPrimary = study.Union(f.Stems, before.Stems), f.NamesPrimary || before.NamesPrimary
				}
				if before = f; f.Answer != Untested && !isOfBaseline(clause) {
					s.Findings = append(s.Findings, f)
				}
			}
		}
	}
}

// stock are the words of any comparison, which name no outcome.
var stock = sync.OnceValue(func() []string {
	return new(study.Lexicon).Terms(cue.Split(`group groups arm arms difference differences differ differed different change changes changed baseline
		patients participants subjects score scores rate rates level levels time week weeks month months day days year years hours two three four six
		twelve measure measured measures assessed outcome outcomes endpoint primary proportion percentage percent number total reach reached effect effects
		higher lower greater increase increased decrease decreased reduction reduced improvement improved treatment intervention control placebo
		benefit benefits effective efficacy better additional clinical clinically trend towards toward tended`)).Stems
})

// subjectOf is the stems that say what some words are about.
func (s *Shown) subjectOf(text cue.Text) []string {
	return slices.DeleteFunc(s.lexicon.Terms(text).Stems, func(stem string) bool { _, found := slices.BinarySearch(stock(), stem); return found })
}
