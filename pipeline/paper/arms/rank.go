package arms

import (
	"cmp"
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/pipeline/paper/phrase"
	"paperaudit/pipeline/paper/study"
)

// controlness is how plainly an arm is the comparator.
type controlness int

const (
	unmarked controlness = iota
	// partOfAnother is "A" beside "A plus B".
	partOfAnother
	standardCare
	calledControl
)

var (
	inert    = cue.Of(`placebo|sham|vehicle|saline|untreated|waitlist|wait|waiting|untrained|unexposed, control|controls $, ^control, ^no|non|without`)
	standard = cue.Of(`usual|general|generic|standard|conventional|routine|traditional|normal|regular|habitual|alone|monotherapy, ^healthy, ^water|air $, water $`)
)

func controlnessOf(l *label) controlness {
	text := cue.Split(l.name)
	switch {
	case l.calledControl || l.kind == controlLabel || inert.In(text) && !isCombination(l.name):
		return calledControl
	case standard.In(text) && !isCombination(l.name) || inert.In(text):
		return standardCare
	}
	return unmarked
}

func isCombination(name string) bool {
	return strings.ContainsAny(name, "+/") || strings.Contains(name, " plus ") || strings.Contains(name, " and ") || strings.Contains(name, " with ")
}

// rank puts exposures before comparators. Between equals, the one that the title or the abstract names first is the exposure.
func (a *assembly) rank() {
	opening := cue.Split(a.glossary.Name(a.paper.Title.Raw) + " " + a.paper.Source.Metadata.Abstract)
	firstNamed := map[*Arm]int{}
	for _, arm := range a.arms {
		stems := phrase.Stems(arm.Name)
		for _, other := range a.arms {
			if others := phrase.Stems(other.Name); len(others) > len(stems) && phrase.Within(stems, others) {
				arm.control = max(arm.control, partOfAnother)
				if other.control == standardCare && arm.control == standardCare {
					other.control = unmarked
				}
			}
		}
		if firstNamed[arm] = a.firstNaming(arm, opening); arm.IsControl() {
			firstNamed[arm] = arm.uses()
		}
	}
	// Doses of one thing are named together, and keep their order.
	for i, arm := range a.arms {
		if first := slices.IndexFunc(a.arms[:i], func(other *Arm) bool { return arm.sharesName && other.Name == arm.Name }); first >= 0 {
			firstNamed[arm] = firstNamed[a.arms[first]]
		}
	}
	slices.SortStableFunc(a.arms, func(x, y *Arm) int { return cmp.Or(int(x.control-y.control), firstNamed[x]-firstNamed[y]) })
	for i, arm := range a.arms {
		arm.place = i
	}
}

var comparedWith = cue.Of(`than|versus|vs, compared|comparison|relative|inferior|noninferior|superior to|with`)

// heedComparisons swaps two arms of which neither is marked as the comparator, if the paper mostly compares the second with the first.
// Authors make the new treatment their subject.
func (s *Set) heedComparisons(paper *study.Paper) {
	const margin = 3
	if len(s.Arms) != 2 || s.Arms[0].control != s.Arms[1].control {
		return
	}
	referred, reported := map[*Arm]int{}, map[*Arm]int{}
	for _, sentence := range paper.Sentences {
		if sentence.Part == study.Statements || !comparedWith.In(sentence.Text) {
			continue
		}
		text := phrase.Read(sentence.Raw)
		mentions := s.Mentions(text)
		if len(mentions) != 2 || mentions[0].Arm == mentions[1].Arm {
			continue
		}
		reference := mentions[1].Arm
		if comparedTo.IsAt(text.Text, 0) {
			reference = mentions[0].Arm
		} else if !comparedWith.In(text.Slice(mentions[0].To, mentions[1].From)) {
			continue
		}
		if referred[reference]++; sentence.Part == study.Results && headline.In(text.Text) {
			reported[reference]++
		}
	}
	first, second := s.Arms[0], s.Arms[1]
	// A paper that seldom compares them is taken at its results' word: "B reduced pain compared with A".
	seldom := referred[first]+referred[second] <= margin && reported[first] > 0 && reported[second] == 0
	if seldom || referred[first] >= max(margin, 2*referred[second]) {
		s.Arms, first.place, second.place = []*Arm{second, first}, 1, 0
	}
}

// firstNaming returns the index of the word by which half of those in one arm's name, and in no other's, have been seen.
func (a *assembly) firstNaming(arm *Arm, text cue.Text) int {
	own := phrase.Stems(arm.Name)
	if first := arm.labels[0]; first.kind == specificLabel && !first.short {
		own = slices.Clone(first.stems)
	}
	for _, other := range a.arms {
		if others := phrase.Stems(other.Name); other != arm {
			own = slices.DeleteFunc(own, func(stem string) bool { return slices.Contains(others, stem) })
		}
	}
	half := len(own) / 2
	for i, word := range text.Words {
		own = slices.DeleteFunc(own, func(stem string) bool {
			ending, starts := strings.CutPrefix(word.Text, stem)
			return starts && slices.Contains([]string{"", "s", "ing", "ly"}, ending)
		})
		if len(own) <= half {
			return i
		}
	}
	return len(text.Words)
}
