// Package outcome lists what a study measured: the outcomes that its methods declare, and those that its results speak of.
package outcome

import (
	"cmp"
	"slices"

	"paperaudit/internal/lang/cue"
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

const ranked = `primary|main|principal|coprimary|secondary ?efficacy|study|clinical|safety|dependent ?outcome|end|endpoint
	outcome|outcomes|endpoint|endpoints|point|points|measure|measures|variable|variables|parameter|parameters|metric`

var (
	rankedOutcome = cue.Of(ranked)
	// namesNext stands between "the primary outcome" and its name, and namedFirst between the name and those words.
	namesNext  = cue.Of(`was|were|is|are|include|included|comprised ?as ?follows, consisted of, of|for|in|at|used ~5 was|were|included`)
	namedFirst = cue.Of(`was|were|as|being ?chosen|used|defined|selected|considered ?as ?the|our|a $`)
)

func declared(paper *study.Paper, reader result.Reader) (found []declaration) {
	for _, sentence := range slices.Concat(paper.Abstract(study.Methods|study.Results|study.Unlabelled), paper.Body(study.Methods)) {
		if !rankedOutcome.In(sentence.Text) || paper.Design.Kind == study.Essay {
			continue
		}
		text := phrase.Read(sentence.Raw)
		ranks := slices.Collect(rankedOutcome.All(text.Text))
		for _, match := range ranks {
			text.Claim(match)
		}
		for _, match := range ranks {
			rank := "primary"
			if text.At(match.From) == "secondary" {
				rank = "secondary"
			}
			if at, named := nameStart(text, match); named {
				for _, name := range reader.OutcomesAt(text, at) {
					found = append(found, declaration{name, rank, sentence.Passage()})
				}
			}
		}
	}
	slices.SortStableFunc(found, func(a, b declaration) int { return cmp.Compare(a.rank, b.rank) })
	return found
}

// nameStart finds the name in "the primary outcome was pain", "the primary outcome, pain, fell" and "pain was the primary outcome".
func nameStart(text phrase.Text, rank cue.Match) (at int, found bool) {
	opens := rank.From <= 1 || text.Pauses(text.SkipDeterminers(rank.From-1)-1) || text.At(rank.From-1) == "and" || text.At(rank.From-2) == "and"
	if link, found := namedFirst.Find(text.Slice(0, rank.From)); found && link.From > 0 && text.Noun(0).To == link.From {
		return 0, true
	}
	if link, found := namesNext.At(text.Text, rank.To); found && (opens || link.To == rank.To+1) && text.At(rank.From-2) != "on" &&
		text.At(rank.From-2) != "for" {
		return link.To, true
	}
	return rank.To, rank.From <= 1 && text.Pauses(rank.To)
}
