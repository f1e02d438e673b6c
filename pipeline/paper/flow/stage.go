package flow

import (
	"slices"

	"paperaudit/internal/lang/cue"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

// event is words that say what became of those counted.
type event struct {
	cue.Match
	// stage is empty for what happens to only some of a group: a loss, or an outcome.
	stage schemas.FlowStage
}

// eventWords are tried in order.
var eventWords = []struct {
	stage schemas.FlowStage
	words *cue.List
}{
	{"", cue.Of(`withdrew|withdrawn|withdrawal*|dropped|dropout*|lost|excluded|exclusion*|discontinu*|died|deaths|declined|refused|failed|missing|
		crossed|left|terminated|removed, drop out|outs, not|never ~1 complete*|receive*|attend*|return*|meet|included|analy*|randomi*|eligible|available,
		developed|experienced|reported|occurred|achieved|showed|required|needed|responded|suffered|complained|improved|observed|detected|reached|preferred|
		guessed|positive|exhibited|confirmed|requested, had !been|complete|completed|data`)},
	{schemas.StageScreened, cue.Of(`screened !positive, approached|invited, assessed|evaluated for eligibility`)},
	{schemas.StageAnalysed, cue.Of(`analysed|analyzed|evaluable, final|primary|main analysis included|comprised,
		included|entered|available|used|remained in|into|for ~4 analysis|analyses|population|set,
		outcome|outcomes|endpoint|data ~1 available|obtained for|from, provided ~3 data, questionnaires|diaries|forms ~1 back|returned|received from|by,
		itt|mitt|pp|fas|protocol|treat|analysis|safety|efficacy population|set|sample`)},
	{schemas.StageCompleted, cue.Of(`completed|finished|completing|concluded ~3 study|trial|intervention|protocol|treatment|follow|program*|period|visits|
		experiment|weeks|months, completed|finished $, completers|completion, study|trial was completed ?by,
		remained in the study|trial, returned|attended ~4 follow|final, were retained`)},
	{schemas.StageRandomised, cue.Of(`randomised|randomized !trial|controlled|clinical|study|double|placebo|design|crossover|order|single|open|
		prospective, allocated|assigned|randomisation|randomization, randomly !selected|sampled|chosen, divided ~2 into ~3 groups`)},
	{schemas.StageEnrolled, cue.Of(`enrolled|recruited|included|participated|entered|consented|studied, took part`)},
	{schemas.StageTreated, cue.Of(`received|underwent|treated, were given|fed`)},
}

var includesPeople = cue.Of(`were|was|we|been|be|study|trial|group|sample|cohort|finally ~1 $, analysis $`)

// listsThings tells the "included" of "side effects included".
func listsThings(text cue.Text, m cue.Match) bool {
	return m.From > 0 && m.To == m.From+1 && text.At(m.From) == "included" && !isCounted(text.At(m.From-1)) && !includesPeople.In(text.Slice(m.From-2, m.From))
}

var analysedLater = cue.Of(`were included in ~3 analysis|analyses, were analysed|analyzed`)

// onlyDescribes tells the "had" of "80 who had both scans were analysed", which says who they were and not what became of them.
func onlyDescribes(text cue.Text, m cue.Match) bool {
	return text.At(m.From) == "had" && text.At(m.From-1) == "who" && analysedLater.In(text.Slice(m.To, len(text.Words)))
}

func eventsIn(text cue.Text) (events []event) {
	for at := 0; at < len(text.Words); at++ {
		for _, candidate := range eventWords {
			if match, found := candidate.words.At(text, at); found && !listsThings(text, match) && !onlyDescribes(text, match) {
				events, at = append(events, event{match, candidate.stage}), match.To-1
				break
			}
		}
	}
	return events
}

// longestOpening is how many words may stand before "10 received aspirin". More of them say what happened to those ten.
const longestOpening = 9

var newPredicate = cue.Of(`and|but|who|which ?then|all ?were|was ?then $`)

// stageOf finds the event that a count belongs to. It reports false if that is none of the flow.
// The event that follows wins, unless the count is in brackets after another or a new clause brings it in.
func (s *sentence) stageOf(c count) (stage schemas.FlowStage, ofFlow bool) {
	var before, after *event
	for i := range s.events {
		// Being given something only names the arm, if the sentence says anything else.
		switch e := &s.events[i]; {
		case e.stage == schemas.StageTreated && s.saysMore():
		case e.To <= c.From:
			before = e
		case after == nil && !s.countsOthers(c.To, e.From):
			after = e
		}
	}
	if before != nil && after != nil && (newPredicate.In(s.Slice(c.To, after.From)) ||
		c.labelled && before.stage != "" && after.stage != schemas.StageAnalysed) {
		after = nil
	}
	switch {
	case after != nil && after.stage == schemas.StageTreated:
		return after.stage, !s.tested && after.From-c.To <= 2 && len(s.Slice(0, s.counts[0].From).Words) <= longestOpening
	case after == nil && before != nil && before.stage == schemas.StageTreated:
		return before.stage, !s.tested && c.labelled
	case after != nil:
		return after.stage, after.stage != ""
	case before != nil:
		return before.stage, before.stage != ""
	}
	return schemas.StageUnspecified, len(s.events) == 0 && !s.tested && (c.labelled || c.each || s.describes)
}

func (s *sentence) saysMore() bool {
	return slices.ContainsFunc(s.events, func(e event) bool { return e.stage != schemas.StageTreated })
}

// countsOthers reports whether a count of no arm stands between two words, so that what follows is said of it.
func (s *sentence) countsOthers(from, to int) bool {
	return slices.ContainsFunc(s.counts, func(c count) bool { return c.From >= from && c.To <= to && c.arm == nil && !c.each && !c.aside })
}

var (
	atRandom = cue.Of(`randomi*|randomly|random`)
	inOrder  = cue.Of(`consecutively|alternately|chose|preference, odd ~9 even`)
)

// isRandom reports whether those whom a sentence assigns or divides were randomised.
func isRandom(paper *study.Paper, text cue.Text) bool {
	return atRandom.Affirms(text) || paper.Design.Kind == study.RandomisedTrial && !inOrder.In(text)
}
