package result

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/paper/phrase"
)

// moment is a phrase that says when.
type moment struct {
	cue.Match
	// baseline is set for a time before the exposure.
	baseline bool
}

var (
	timeUnits   = words.Set(`min mins minute minutes h hr hrs hour hours day days week weeks wk month months year years visit cycle`)
	timeCounts  = words.Set(`one two three four five six seven eight nine ten eleven twelve eighteen first second third fourth fifth sixth last final st nd rd th`)
	timeLinks   = words.Set(`and or to the postoperative`)
	timeOpeners = words.Set(`at after by during within over on in until through from following throughout`)
	timeTails   = cue.Of(`of ?the follow up, of ?the treatment|therapy|observation|age|intervention|study|supplementation|training|life|gestation, follow up ?period|assessment|visit, later|postoperatively|postpartum|period,
		post treatment|intervention|randomisation|randomization|operatively|partum|dose|surgery|exercise, after ?the surgery|operation|treatment|randomisation|randomization|extubation|birth|delivery|discharge|intervention|injection|baseline`)
	baselines = cue.Of(`baseline ?value|values|level|levels|score|scores, pretest|pretreatment|preintervention|preoperatively ?values, pre test|treatment|intervention|training|exercise, pre and|to post ?test|treatment|intervention, pre and|to posttest,
		before ?the treatment|intervention|surgery|training|randomisation|randomization, prior to ?the treatment|intervention|randomisation|randomization,
		 study entry, beginning|outset of the study|trial`)
	laterTimes = cue.Of(`follow up ?period|assessment|visit, posttest|posttreatment|postoperatively|postintervention, post test|treatment|intervention|training, end of ?the study|treatment|trial|intervention|therapy ?period,
		study end|period, trial end, all|any|both|other|each time point|points, timepoints, over time, after ?the treatment|intervention|surgery|training|operation|extubation|supplementation|therapy ?period`)
)

// findTimes reads "at 6 and 12 weeks", "on day 3" and "at baseline". A length of time that no preposition opens is a value, not a time.
func findTimes(text phrase.Text) (times []moment) {
	for at := 0; at < len(text.Words); at++ {
		found := moment{}
		if match, ok := baselines.At(text.Text, at); ok {
			found = moment{match, true}
		} else if match, ok := laterTimes.At(text.Text, at); ok && !text.Names(match.To) {
			found.Match = match
		} else if (text.At(at) == "to" || text.At(at) == "with") && references.IsAt(text.Text, at-1) && timeUnits()[text.At(at+1)] {
			found = moment{countedTime(text, at+1), true} // "compared with day 1"
		} else if timeOpeners()[text.At(at)] && !text.Joined(at+1) {
			found.Match = countedTime(text, at+1)
		}
		if found.To > found.From {
			times, at = append(times, found), found.To-1
		}
	}
	return times
}

// timesInLabel is [findTimes] for a heading or a cell, which may open with a time and no preposition: "Week 8".
func timesInLabel(text phrase.Text) []moment {
	times := findTimes(text)
	if first := countedTime(text, 0); first.To > first.From {
		return append([]moment{{Match: first}}, slices.DeleteFunc(times, func(m moment) bool { return m.From < first.To })...)
	}
	return times
}

func countedTime(text phrase.Text, from int) cue.Match {
	from = text.SkipDeterminers(from)
	end, counted, measured := from, false, false
	for at := from; at < len(text.Words); at++ {
		word := text.At(at)
		isCount := text.Words[at].IsNumber() || timeCounts()[word]
		if !isCount && !timeUnits()[word] && !timeLinks()[word] || isCount && phrase.IsUnit(text.At(at+1)) && !timeUnits()[text.At(at+1)] {
			break
		}
		goesOn := func(n int) bool { return timeUnits()[text.At(at+n)] || text.At(at+n) == "and" }
		// In "at week 8, 40 patients" the list has ended.
		if counted && measured && text.Pauses(at) && !slices.ContainsFunc([]int{1, 2, 3}, goesOn) {
			break
		}
		counted, measured = counted || isCount, measured || timeUnits()[word]
		if counted && measured && !timeLinks()[word] {
			end = at + 1
		}
	}
	tail, hasTail := timeTails.At(text.Text, end)
	switch {
	case end > from && hasTail:
		end = tail.To
	case text.Names(end-1) && text.Names(end):
		end = from // "in the 6-minute walk"
	}
	return cue.Match{From: from, To: end}
}

// timepoint is the clause's own time, or else the one that opens its sentence.
func (c *clause) timepoint() string {
	times := c.times
	if len(c.sentence.times) > 0 && !c.hasVerb(0, c.sentence.times[0].From) {
		times = append(slices.Clone(times), c.sentence.times[0])
	}
	for _, when := range times {
		if !when.baseline && c.At(when.From) != "over" && c.At(when.From) != "study" {
			return c.Printed(when.Match)
		}
	}
	return ""
}

// isAtBaseline reports whether the groups are compared only as they were before the exposure.
func (c *clause) isAtBaseline() bool {
	if c.Kind == WithinGroup || c.sides.related || slices.ContainsFunc(c.times, func(m moment) bool { return !m.baseline }) {
		return false
	}
	if adjustments.In(c.words()) {
		return false
	}
	times := c.times
	if len(times) == 0 && len(c.sentence.times) == 1 && !c.hasVerb(0, c.sentence.times[0].From) && !strings.Contains(c.Printed(c.Match), "post") {
		times = c.sentence.times
	}
	return slices.ContainsFunc(times, func(m moment) bool {
		spans := between.In(c.Slice(m.From-fromBaselineReach, m.From)) && c.At(m.To) != "of" && c.At(m.From-1) != "at"
		return m.baseline && !spans && !fromBaseline.In(c.Slice(m.From-fromBaselineReach, m.From)) || m.baseline && c.At(m.From-1) == "at" && m.To == len(c.Words)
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
