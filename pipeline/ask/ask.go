// Package ask finds, in one paper, the result that answers a reviewer's question.
//
// The question's exposure and comparator are cast among the labels of each table and the arms of each sentence. Every pair of their
// figures is then scored by how well its other labels fit the outcome. A missing number is better than a wrong one, so a tie is no answer.
package ask

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"paperaudit/pipeline/paper/thesaurus"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper"
	"paperaudit/pipeline/paper/arms"
	"paperaudit/pipeline/paper/compared"
	"paperaudit/pipeline/paper/observed"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

// asking is one question, put to one paper.
type asking struct {
	*paper.Study
	*thesaurus.Dictionary
	sides      [2][]string
	outcomes   []sought
	population terms
	// shared are the terms of both sides, which may name the part of the study that they are in.
	shared terms
	when   observed.When
	// upTo is set where an earlier time will do.
	upTo bool
	// title, aims and summary are the terms of the title, of the abstract before its results, and of both whole.
	title, aims, summary terms
	// armsCast is the sides among the study's own arms. It may be empty.
	armsCast casting

	explanations func() []string
	usualSpread  func() compared.Spread
	armsByLabel  map[string]*arms.Arm
	names        map[nameKey]*name
	groups       map[string]bool

	// The rest is what was met on the way, and gives the reason for no answer.
	hasArms          bool
	tied, otherTimes []string
}

// Answer returns the paper's row, or else the reason why it has none. Synonyms are those of the settings.
func Answer(question schemas.ReviewQuestion, s *paper.Study, synonyms map[string][]string) (*schemas.AnswerRow, *schemas.NoAnswer) {
	none := func(reason schemas.NoAnswerReason, detail string) (*schemas.AnswerRow, *schemas.NoAnswer) {
		return nil, &schemas.NoAnswer{Paper: s.Source.PaperID, Reason: reason, Detail: detail}
	}
	switch kind := s.Design.Kind; {
	case len(question.Exposure) == 0 || len(question.Comparator) == 0 || len(question.Outcome) == 0:
		return none(schemas.NoAnswerAmbiguous, "the question lacks an exposure, a comparator or an outcome")
	case kind.Synthesises() || kind == study.Protocol:
		return none(schemas.NoAnswerNotAStudy, "it was read as a "+s.Design.Name+", with no results of its own")
	}
	a := newAsking(question, s, synonyms)
	answers, medians := a.answers()
	if len(answers) > 0 && slices.MaxFunc(answers, func(x, y answer) int { return cmp.Compare(x.score, y.score) }).score > medians-medianMargin {
		best, rival := a.choose(answers)
		if rival != nil {
			return none(schemas.NoAnswerAmbiguous, fmt.Sprintf("the outcome fits both “%s” and “%s”", best.row.Outcome, rival.row.Outcome))
		}
		if best.row.OverTime = best.overTime; best.overTime {
			best.row.Notes = append(best.row.Notes, "A later period is set against an earlier one. That is no comparison between arms.")
			return best.row, nil
		}
		best.row.Effect = cmp.Or(a.effectOf(best.candidate), a.effectInRow(best.candidate, best.row))
		best.row.Notes = append(best.row.Notes, a.designNotes()...)
		return best.row, nil
	}
	if row := a.onlyEffect(); row != nil && (len(a.population) == 0 || a.isAbout(a.population)) {
		return row, nil
	}
	if medians > 0 {
		return none(schemas.NoAnswerOnlyMedians, "only medians were found for this outcome")
	}
	return none(a.whyNot())
}

// medianMargin is how much better than any count or mean a median must fit, to show that those are of something else.
const medianMargin = 0.16

func newAsking(question schemas.ReviewQuestion, s *paper.Study, synonyms map[string][]string) *asking {
	a := &asking{
		Study: s, Dictionary: thesaurus.New(s.Paper, synonyms),
		armsByLabel: map[string]*arms.Arm{}, names: map[nameKey]*name{}, groups: map[string]bool{},
	}
	a.explanations = sync.OnceValue(a.readExplanations)
	a.usualSpread = sync.OnceValue(func() compared.Spread { return compared.UsualSpread(s.Paper) })
	a.sides = [2][]string{lists.Map(question.Exposure, a.Adopt), lists.Map(question.Comparator, a.Adopt)}
	a.outcomes = lists.Map(lists.Map(question.Outcome, a.Adopt), a.seek)
	a.population = a.Terms(a.Adopt(question.Population)).Except(summaries)
	if a.when, _ = observed.WhenIn(a.Adopt(question.Time)); a.when.Text == "" {
		a.when.Text = question.Time
	}
	first := a.Terms(a.sides[exposure][0])
	a.shared = first.Without(first.Without(a.Terms(a.sides[comparator][0])))
	a.upTo = strings.Contains(strings.ToLower(question.Time+" "+question.Outcome[0]), "up to ")
	a.title = a.Terms(s.Title.Raw)
	a.summary = slices.Clone(a.title)
	for _, sentence := range s.Abstract(study.Anywhere) {
		if a.summary = append(a.summary, a.Terms(sentence.Raw)...); sentence.Part&(study.Results|study.Conclusion) == 0 {
			a.aims = append(a.aims, a.Terms(sentence.Raw)...)
		}
	}
	if cast, found := a.cast(lists.Map(s.Arms().Arms, func(arm *arms.Arm) *name { return a.nameOf(arm.Label(), arm) })); found {
		a.armsCast, a.hasArms = cast, true
	}
	return a
}

// answers lists the candidates that fit the outcome, and gives the best score of those that are medians.
func (a *asking) answers() (all []answer, medians float64) {
	for place, c := range a.candidates() {
		if a.rate(c); c.score <= 0 {
			continue
		}
		switch form := a.formOf(c); form {
		case observed.Median:
			medians = max(medians, c.score)
		case observed.Count, observed.Mean:
			if row := a.draft(c, form); hasNumbers(row.Exposure) && hasNumbers(row.Comparator) {
				all = append(all, answer{c, row, place})
			}
		default:
		}
	}
	return all, medians
}

func (a *asking) candidates() (found []*candidate) {
	if a.asksForBaseline() || a.isOverTime() && inactive.In(cue.Split(a.sides[comparator][0])) {
		if found = a.periods(); found != nil || a.asksForBaseline() {
			return found
		}
	}
	for _, s := range slices.Concat(a.Sentences, a.captions()) {
		found = append(found, a.inSentence(s)...)
	}
	for _, t := range a.TypedTables() {
		found = append(found, a.inTable(t)...)
	}
	a.findBases(found)
	return found
}
