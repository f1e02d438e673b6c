package design

import (
	"slices"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/pipeline/paper/phrase"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

var (
	powerBefore = cue.Of(`power ?level ?1 ?β|beta ?of|was|at|set ?at|to ?least #`)
	powerAfter  = cue.Of(`# % ?statistical power`)
	alphaBefore = cue.Of(`alpha|α ?level|error|risk|value ?of|was|at|set ?at|to #, significance ?level ?of|was|at|set ?at|to #,
		type i|1 error ?rate|probability ?of|was|at #, level of significance ?of|was|at #`)
	alphaAfter = cue.Of(`# % ?two ?sided|tailed significance|alpha, # % level of significance, # significance level`)
	needing    = cue.Of(`needed|required|necessary|need|require|would|sufficient|calculated|estimated|size|minimum|aimed|planned|target`)
	perArm     = cue.Of(`per ?treatment|study group|arm|condition, in|for each ~1 group|arm|condition`)
	sizeOf     = cue.Of(`sample size ?needed|required of|was|is ?n $, sample size ?was calculated|estimated as|at $`)
	notNeeded  = cue.Of(`population|pilot ~2 of|with|in $`)
	afterwards = cue.Of(`post hoc, achieved|observed power, retrospective*, future|definitive|subsequent ~2 trial|trials|study|studies|rct`)
)

// power reads the first sentence that gives the power, and those after it in its paragraph until one gives the size. It returns nil if there is none.
func power(methods []*study.Sentence) *schemas.PowerCalculation {
	const reach = 3
	at := slices.IndexFunc(methods, func(s *study.Sentence) bool { return powerIn(s.Text) > 0 && !afterwards.In(s.Text) })
	if at < 0 {
		return nil
	}
	first := methods[at]
	found := &schemas.PowerCalculation{Power: powerIn(first.Text), Source: first.Passage().Stated()}
	for _, s := range methods[at:min(at+1+reach, len(methods))] {
		if s.Block != first.Block || found.N > 0 {
			break
		}
		known := *found
		if alpha := shareBy(s.Text, alphaBefore, alphaAfter); found.Alpha == 0 && alpha <= 0.2 {
			found.Alpha = alpha
		}
		if found.N, found.PerArm = neededIn(s.Text); *found != known {
			found.Source.Quote = s.Block.Text[first.Start : s.Start+len(s.Raw)]
		}
	}
	return found
}

func powerIn(text cue.Text) float64 {
	if share := shareBy(text, powerBefore, powerAfter); share >= 0.5 && share < 1 {
		return share
	}
	return 0
}

// shareBy reads, from 0 to 1, the number that starts a phrase of one list or ends one of the other.
func shareBy(text cue.Text, before, after *cue.List) float64 {
	var at int
	if match, found := after.Find(text); found {
		at = match.From
	} else if match, found := before.Find(text); found {
		at = match.To - 1
	} else {
		return 0
	}
	number, _, _ := notation.NumberAt(text, at)
	if text.At(at+1) == "%" || number.Value > 1 {
		return number.Value / 100
	}
	return number.Value
}

// neededIn returns the first count of subjects in a sentence that says how many were needed.
func neededIn(text cue.Text) (n int, ofArm bool) {
	if !needing.In(text) && powerIn(text) == 0 {
		return 0, false
	}
	for at := range text.Words {
		n, end := notation.CountAt(text, at)
		if n < 3 || notNeeded.In(text.Slice(at-4, at)) || phrase.IsUnit(text.At(end)) {
			continue
		}
		noun := slices.IndexFunc(text.Slice(end, end+2).Words, func(w cue.Word) bool { return phrase.IsSubjects(w.Text) })
		if sizeOf.In(text.Slice(at-5, at)) && noun < 0 && !perArm.IsAt(text, end) {
			return n, perArm.In(text)
		}
		// In "42 patients (21 in each group)" only the second is of an arm.
		after := text.Slice(end, end+noun+8)
		each, says := perArm.Find(after)
		isOwn := says && !slices.ContainsFunc(after.Words[:each.From], cue.Word.IsNumber)
		if ofArm = perArm.IsAt(text, end+noun+1) || noun >= 0 && isOwn && text.At(at-2) != "total"; ofArm || noun >= 0 {
			return n, ofArm
		}
	}
	return 0, false
}

// mayCalculate lets in a calculation that takes its inputs from the work of others.
func mayCalculate(s *study.Sentence) bool {
	return isOwn(s) || powerIn(s.Text) > 0 && needing.In(s.Text)
}
