// Package outcome lists what a study measured: the outcomes that its methods declare, and those that its results speak of.
package outcome

import (
	"cmp"
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/stance"
	"paperaudit/pipeline/paper/phrase"
	"paperaudit/pipeline/paper/result"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

// Outcome is something measured, with the results on it. One that is only declared has none.
type Outcome struct {
	schemas.StudyOutcome
	Results []*result.Reported

	stems []string
}

// All lists the primary outcomes, then the secondary ones, then the rest.
func All(paper *study.Paper, reader result.Reader, results []*result.Reported) (all []*Outcome) {
	named := func(name string, in study.Passage) *Outcome {
		stems := phrase.Stems(name)
		at := slices.IndexFunc(all, func(o *Outcome) bool { return slices.Equal(o.stems, stems) })
		if at < 0 {
			at, all = len(all), append(all, &Outcome{StudyOutcome: schemas.StudyOutcome{Name: name, Source: in.Stated()}, stems: stems})
		}
		all[at].addWording(name)
		return all[at]
	}
	for _, d := range declared(paper, reader) {
		o := named(d.name, d.in)
		o.Rank = cmp.Or(o.Rank, &schemas.Fact{Value: d.rank, Source: d.in.Stated()})
	}
	for _, r := range results {
		named(r.Outcome, r.Places[0].In).addResult(r)
	}
	instruments, ranges := ReadInstruments(paper), readRanges(paper)
	for _, o := range all {
		if instrument := instruments.Of(o.stems); instrument.Name != "" {
			o.Scale = &schemas.Fact{Value: instrument.Name, Source: instrument.In.Passage().Stated()}
		}
		o.Range = rangeOf(o, ranges)
	}
	return all
}

func (o *Outcome) addWording(name string) {
	if name != o.Name && !slices.Contains(o.Wordings, name) {
		o.Wordings = append(o.Wordings, name)
	}
}

func (o *Outcome) addResult(r *result.Reported) {
	o.Results = append(o.Results, r)
	for _, place := range r.Places {
		if len(place.Outcomes) == 1 {
			o.addWording(place.Outcomes[0])
			for _, quantity := range place.Quantities {
				// A percentage of people is no unit of what they had.
				if units := string(quantity.Units); units != "%" {
					o.Units = cmp.Or(o.Units, units)
				}
			}
		}
		known := func(time string) bool { return slices.Equal(phrase.Stems(time), phrase.Stems(place.Timepoint)) }
		if place.Timepoint != "" && !slices.ContainsFunc(o.Timepoints, known) {
			o.Timepoints = append(o.Timepoints, place.Timepoint)
		}
	}
}

// declaration is an outcome that the paper calls primary or secondary.
type declaration struct {
	name, rank string
	in         study.Passage
}

const ranked = `primary|main|principal|coprimary|secondary ?efficacy|study|clinical|safety ?outcome|end outcome|outcomes|endpoint|endpoints|point|points|measure|measures|variable|variables|parameter|parameters`

var (
	rankedBefore = cue.Of(ranked + ` ?of|for|in ?the|this|our ?study|trial|interest was|were|is|are|included|comprised ?as ?follows, ` + ranked + ` consisted of`)
	rankedAfter  = cue.Of(`was|were|as|served|being ?chosen|used|defined|selected|considered ?as ?the|our|a ` + ranked)
)

func declared(paper *study.Paper, reader result.Reader) (found []declaration) {
	for _, sentence := range methodsOf(paper) {
		if !rankedBefore.In(sentence.Text) && !rankedAfter.In(sentence.Text) || stance.SpeaksOfOthers(sentence.Text) && !rankedBefore.In(sentence.Slice(0, 8)) {
			continue
		}
		text := phrase.Read(sentence.Raw)
		add := func(match cue.Match, at int) {
			rank := "primary"
			if strings.Contains(strings.ToLower(text.Printed(match)), "secondary") {
				rank = "secondary"
			}
			text.Claim(match)
			// "The primary outcomes were measured" names none.
			if word := text.At(at); text.IsVerb(at) && word != "defined" {
				return
			}
			for _, name := range reader.OutcomesAt(text, at) {
				found = append(found, declaration{name, rank, sentence.Passage()})
			}
		}
		for match := range rankedBefore.All(text.Text) {
			add(match, match.To)
		}
		if match, isAfter := rankedAfter.Find(text.Text); isAfter && !rankedBefore.In(text.Text) && text.At(match.From) != "as" {
			add(match, 0)
		}
	}
	slices.SortStableFunc(found, func(a, b declaration) int { return cmp.Compare(a.rank, b.rank) })
	return found
}
