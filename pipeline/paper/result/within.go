package result

import (
	"slices"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/pipeline/paper/arms"
	"paperaudit/pipeline/paper/phrase"
)

// isWithin reports whether the clause compares a group with its own past.
func (c *clause) isWithin() bool {
	words := c.words()
	if _, curbed := c.curbedChange(); curbed {
		return false
	}
	if slices.ContainsFunc(c.anchors, func(a anchor) bool { return c.At(a.From) == "similar" || c.At(a.From) == "comparable" }) && !references.In(words) {
		return false
	}
	if bothGroups.In(words) && !references.In(words) && (c.changes() || len(c.times) > 0) && !c.verdict().null {
		return true
	}
	if c.joinsArms() && !c.sides.related && !byGroup.In(words) && c.sides.referenceName == "" {
		return true
	}
	if c.sides.related || c.opposesArms() || byGroup.In(words) {
		return false
	}
	fromBaseline := slices.ContainsFunc(c.times, func(m phrase.Moment) bool { return m.Baseline })
	if c.opposesTimes(fromBaseline) {
		return true
	}
	if slices.ContainsFunc(c.anchors, anchor.isComparative) || c.sides.referenceName != "" {
		return false
	}
	intransitive := slices.ContainsFunc(c.anchors, func(a anchor) bool {
		return a.kind == changeVerb && !c.isPassive(a) && !c.Names(c.SkipDeterminers(a.To))
	})
	return c.changes() && (fromBaseline || allGroups.In(words) || intransitive) || overTime.In(words) && len(c.estimates) == 0 || c.staysInArm()
}

// opposesTimes reports whether what the clause sets against each other are two times.
func (c *clause) opposesTimes(fromBaseline bool) bool {
	words := c.words()
	return slices.ContainsFunc(c.times, func(m phrase.Moment) bool { return m.Baseline && references.In(c.Slice(m.From-4, m.From)) }) ||
		len(c.mentions) == 1 && (c.At(c.mentions[0].From-2) == "within" || fromBaseline && between.In(words)) && !references.In(words) ||
		len(arms.Named(c.sentence.mentions)) == 1 && c.isSetting(c.sentence.mentions[0]) && twoTimes.In(words)
}

// opposesArms tells two arms that are set against each other from two that both changed.
func (c *clause) opposesArms() bool {
	words := c.words()
	return c.sides.reference != nil && (references.In(words) || !allGroups.In(words) && (!c.changes() || c.hasValues()))
}

func (c *clause) changes() bool {
	return slices.ContainsFunc(c.anchors, anchor.isChange)
}

var (
	movements = cue.Of(`changed|unchanged|affected|unaffected|altered, not ?significantly change`)
	neither   = cue.Of(`in|within either|neither|both ~2 group|groups|arm|arms`)
	differs   = cue.Of(`difference|differences|between`)
	// twoTimes sets one time against another.
	twoTimes = cue.Of(`between|than|compared|versus|vs ?to|with|in|at|during ?the period*|phase*|visit*|day*|week*|month*|time #,
		between # min|minutes|h|hours|days|weeks|months, between ?the pre*|fasted|first ~4 and`)
	onlyThere = cue.Of(`only in|within|for`)
)

// staysInArm tells "a significant fall in the ginger group", where the arm is the place of a change and nothing is set against it.
func (c *clause) staysInArm() bool {
	words := c.words()
	if references.In(c.Whole) || c.isTransitive() || c.hasAgent() || favouring.In(words) || differs.In(words) {
		return false
	}
	if slices.ContainsFunc(c.estimates, func(e notation.Estimate) bool { return MeasureIn(c.Raw[e.Span.Start:e.Span.End]) != "" }) {
		return false
	}
	moves := movements.In(words)
	places := c.mentions
	if len(places) == 0 && c.opensInArm() {
		places = c.sentence.mentions
	} else if len(places) == 0 {
		return moves && neither.In(words)
	}
	isPeople := func(m mention) bool { return qualified()[c.At(m.To-1)] || phrase.IsSubjects(c.At(m.To-1)) }
	named := slices.ContainsFunc(c.anchors, func(a anchor) bool { return a.kind == changeNoun })
	return slices.ContainsFunc(places, isPeople) && (moves || named || c.changes() && onlyThere.In(words))
}

// opensInArm reports whether the sentence starts "In the ginger group," and names no other arm.
func (s *sentence) opensInArm() bool {
	return len(s.mentions) == 1 && s.At(0) == "in" && s.mentions[0].From <= 2 && s.Pauses(s.mentions[0].To)
}

// joinsArms tells "a fall in the ginger and placebo groups", which says the same of each.
func (c *clause) joinsArms() bool {
	if len(c.mentions) != 2 || !c.changes() || c.hasValues() && len(c.tests) < 2 || differs.In(c.words()) ||
		slices.ContainsFunc(c.anchors, anchor.isComparative) {
		return false
	}
	end := c.mentions[0].To
	return c.At(end) == "and" && c.SkipDeterminers(end+1) >= c.mentions[1].From
}
