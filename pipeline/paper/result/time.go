package result

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/pipeline/paper/phrase"
)

// timepoint is the clause's own time, or else the one that opens its sentence.
func (c *clause) timepoint() string {
	times := c.times
	if len(c.sentence.times) > 0 && !c.hasVerb(0, c.sentence.times[0].From) {
		times = append(slices.Clone(times), c.sentence.times[0])
	}
	for _, when := range times {
		if !when.Baseline && c.At(when.From) != "over" && c.At(when.From) != "study" {
			return c.Printed(when.Match)
		}
	}
	return ""
}

// isAtBaseline reports whether the groups are compared only as they were before the exposure.
func (c *clause) isAtBaseline() bool {
	if c.Kind == WithinGroup || c.sides.related || slices.ContainsFunc(c.times, func(m phrase.Moment) bool { return !m.Baseline }) {
		return false
	}
	if adjustments.In(c.words()) || c.hasValues() && slices.ContainsFunc(c.anchors, func(a anchor) bool { return a.kind == changeVerb && !c.isPassive(a) }) {
		return false
	}
	times := c.times
	if len(times) == 0 && len(c.sentence.times) == 1 && !c.hasVerb(0, c.sentence.times[0].From) && !strings.Contains(c.Printed(c.Match), "post") {
		times = c.sentence.times
	}
	return slices.ContainsFunc(times, func(m phrase.Moment) bool {
		spans := between.In(c.Slice(m.From-fromBaselineReach, m.From)) && c.At(m.To) != "of" && c.At(m.From-1) != "at"
		return m.Baseline && !spans && !fromBaseline.In(c.Slice(m.From-fromBaselineReach, m.From)) || m.Baseline && c.At(m.From-1) == "at" && m.To == len(c.Words)
	})
}

const fromBaselineReach = 5

var fromBaseline = cue.Of(`from|than|compared|versus|vs|relative|over|adjust*|controll*|correct*|since|after|change|changes, for|to|above|below ?the|their $`)

var effectOfTime = cue.Of(`effect|effects of|for ?test time, time effect|effects, interaction|interactions`)

var groupTerms = cue.Of(`group|groups|treatment|condition|intervention|arm|supplement*|drug|trial !type`)

// isEffectOfTime tells a term of an analysis of variance that says nothing of any group.
func (c *clause) isEffectOfTime() bool {
	return effectOfTime.In(c.words()) && !groupTerms.In(c.words()) && len(c.mentions) == 0
}
