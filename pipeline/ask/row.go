package ask

import (
	"cmp"
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/arms"
	"paperaudit/pipeline/paper/observed"
	"paperaudit/pipeline/paper/result"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

// draft works out a candidate's numbers, which are counts or means.
func (a *asking) draft(c *candidate, form observed.Form) *schemas.AnswerRow {
	d := drafting{a, c, &schemas.AnswerRow{Paper: a.Source.PaperID, Outcome: cmp.Or(a.outcomeOf(c), a.outcomes[0].wording), Time: c.when.Text,
		Change: c.change && form == observed.Mean}}
	read := d.counted
	if form == observed.Mean {
		read = d.measured
	}
	for s, arm := range []*schemas.ArmNumbers{&d.row.Exposure, &d.row.Comparator} {
		for i, p := range c.parts[s] {
			next := read(p)
			if next.Name = cmp.Or(arms.GroupIn(p.name.label), p.name.label, "control"); i > 0 {
				next = combine(*arm, next)
			}
			*arm = next
		}
	}
	if wanted := cmp.Or(a.when, a.outcomes[0].when); wanted.Counted && !c.when.Counted {
		d.note("These numbers name no time. The paper names the one that was asked for elsewhere.")
	}
	return d.row
}

// outcomeOf is a cell's labels, or the words of a clause from the first that the question has to the last.
func (a *asking) outcomeOf(c *candidate) string {
	if c.table != nil {
		labels := slices.DeleteFunc(slices.Concat(c.left, c.above), func(label string) bool { return len(a.core(label)) == 0 && !a.mayName(label) })
		return cmp.Or(strings.Join(labels, ": "), c.table.Block.Caption)
	}
	const longest = 10
	for _, text := range []cue.Text{cue.Split(c.clause), cue.Split(c.context)} {
		var named []int
		for i, word := range text.Words {
			if printed := text.Raw[word.Start:word.End]; len(a.core(printed)) > 0 && a.mayName(printed) && (named == nil || i < named[0]+longest) {
				named = append(named, i)
			}
		}
		if named != nil {
			return strings.Join(strings.Fields(text.Printed(cue.Match{From: named[0], To: named[len(named)-1] + 1})), " ")
		}
	}
	return ""
}

// contrasts reports whether a result sets the question's exposure against its comparator.
func contrasts(r result.Result, names [2][]*name) bool {
	if len(names[exposure]) != 1 || len(names[comparator]) != 1 || names[exposure][0].arm == nil || names[comparator][0].arm == nil {
		return false
	}
	e, c := names[exposure][0].arm, names[comparator][0].arm
	return r.Kind == result.BetweenGroups && !r.AtBaseline && r.Exposure == e.Name && (r.Dose == "" && e.Label() == e.Name || r.Dose == e.Dose) &&
		(r.Comparator == c.Name || r.Comparator == c.Label())
}

// effectOf is the effect that is printed in the same row or sentence, if it can be of nothing else.
func (a *asking) effectOf(c *candidate) (effect *schemas.Effect) {
	in := c.parts[exposure][0].In
	names := [2][]*name{}
	for s := range names {
		names[s] = lists.Map(c.parts[s], func(p part) *name { return p.name })
	}
	for _, passage := range a.Reader().Block(in.Block) {
		if c.alone && passage.In.Start == in.Start && passage.Effect != nil && contrasts(passage.Result, names) {
			return passage.Effect
		}
	}
	return nil
}

// onlyEffect answers with a printed effect, such as a hazard ratio, where the arms' own numbers were not found.
func (a *asking) onlyEffect() *schemas.AnswerRow {
	for _, reported := range a.Results() {
		for _, place := range reported.Places {
			when, _ := observed.WhenIn(place.Timepoint)
			isWanted := func(o sought) bool {
				wanted := cmp.Or(a.when, o.when)
				return a.isOutcome(reported.Outcome, o) && (wanted.Text == "" || wanted.Meets(when))
			}
			if place.Effect == nil || place.Subgroup != "" || place.Guessed || !contrasts(place.Result, a.armsCast.names) || !slices.ContainsFunc(a.outcomes,
				isWanted) {
				continue
			}
			return &schemas.AnswerRow{
				Paper: a.Source.PaperID, Outcome: reported.Outcome, Time: place.Timepoint, Effect: place.Effect,
				Exposure: schemas.ArmNumbers{Name: place.Exposure}, Comparator: schemas.ArmNumbers{Name: place.Comparator},
				Quotes: []schemas.AnswerQuote{{Location: place.In.Stated().Location, Quote: place.In.Text}},
			}
		}
	}
	return nil
}

// designNotes say why a row's numbers cannot be pooled as those of two independent groups.
func (a *asking) designNotes() (notes []string) {
	if layout, _ := a.Layout(); layout.Name == study.Cluster {
		notes = append(notes, "Clusters were randomised, and the sizes do not allow for that.")
	} else if a.SharesSubjects() {
		notes = append(notes, "The same subjects had both conditions, and the numbers do not allow for that.")
	}
	return notes
}

func hasNumbers(arm schemas.ArmNumbers) bool { return arm.Events != nil || arm.Mean != nil }

// effectInRow takes the first estimate of a row that has only the two arms, where their own numbers show which way round it is.
func (a *asking) effectInRow(c *candidate, row *schemas.AnswerRow) *schemas.Effect {
	e, other := row.Exposure, row.Comparator
	if c.table == nil || !c.alone || c.parts[exposure][0].In.Start != c.parts[comparator][0].In.Start || !e.IsWhole() || !other.IsWhole() {
		return nil
	}
	var gap float64
	difference := schemas.MeasureMeanDifference
	if e.Events != nil {
		gap, difference = 100*(float64(*e.Events)/float64(*e.N)-float64(*other.Events)/float64(*other.N)), schemas.MeasureRiskDifference
	} else {
		gap = *e.Mean - *other.Mean
	}
	for column := range c.table.Columns {
		for _, v := range c.table.Intervals(column) {
			estimate, settled := v.Settled()
			if v.Row.Start != c.parts[exposure][0].In.Start || !settled || v.Standardised {
				continue
			}
			heading := v.Row.Headings[v.Columns[0]] + " " + v.Row.Cells[v.Columns[0]].Plain
			measure := result.MeasureIn(heading)
			if measure == "" && v.Scale == notation.Difference {
				measure = difference
			}
			// A column for all rows may give ratios for some and differences for others.
			if measure != "" && !either.MatchString(heading) && (measure == difference || measure.IsRatio() == (e.Events != nil)) {
				return result.Oriented(estimate, measure, gap, false)
			}
		}
	}
	return nil
}
