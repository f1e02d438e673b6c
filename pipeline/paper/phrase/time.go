package phrase

import (
	"slices"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/words"
)

// Moment is a phrase that says when.
type Moment struct {
	cue.Match
	// Baseline is set for a time before the exposure.
	Baseline bool
}

var (
	timeUnits  = words.Set(`min mins minute minutes h hr hrs hour hours day days week weeks wk month months year years visit cycle`)
	timeCounts = words.Set(`one two three four five six seven eight nine ten eleven twelve eighteen first second third fourth fifth sixth last final st
		nd rd th`)
	timeLinks   = words.Set(`and or to the postoperative`)
	timeOpeners = words.Set(`at after by during within over on in until through from following throughout`)
	timeTails   = cue.Of(`of ?the follow up, of ?the treatment|therapy|observation|age|intervention|study|supplementation|training|life|gestation,
		follow up ?period|assessment|visit, later|postoperatively|postpartum|period,
		post treatment|intervention|randomisation|randomization|operatively|partum|dose|surgery|exercise,
		after ?the surgery|operation|treatment|randomisation|randomization|extubation|birth|delivery|discharge|intervention|injection|baseline`)
	setAgainst = cue.Of(`compared|comparison|relative|contrast|opposed|superior|inferior|similar|comparable to|with, comparing with|to`)
	baselines  = cue.Of(`baseline ?value|values|level|levels|score|scores, pretest|pretreatment|preintervention|preoperatively ?values,
		pre test|treatment|intervention|training|exercise, pre and|to post ?test|treatment|intervention, pre and|to posttest,
		before ?the treatment|intervention|surgery|training|randomisation|randomization, prior to ?the treatment|intervention|randomisation|randomization,
		 study entry, beginning|outset of the study|trial`)
	laterTimes = cue.Of(`follow up ?period|assessment|visit, posttest|posttreatment|postoperatively|postintervention,
		post test|treatment|intervention|training, end of ?the study|treatment|trial|intervention|therapy ?period,
		study end|period, trial end, all|any|both|other|each time point|points, timepoints, over time,
		after ?the treatment|intervention|surgery|training|operation|extubation|supplementation|therapy ?period`)
)

// Times reads "at 6 and 12 weeks", "on day 3" and "at baseline". A length of time that no preposition opens is a value, not a time.
func Times(text Text) (times []Moment) {
	for at := 0; at < len(text.Words); at++ {
		found := Moment{}
		if match, ok := baselines.At(text.Text, at); ok {
			found = Moment{match, true}
		} else if match, ok := laterTimes.At(text.Text, at); ok && !text.Names(match.To) {
			found.Match = match
		} else if (text.At(at) == "to" || text.At(at) == "with") && setAgainst.IsAt(text.Text, at-1) && timeUnits()[text.At(at+1)] {
			found = Moment{countedTime(text, at+1), true} // "compared with day 1"
		} else if timeOpeners()[text.At(at)] && !text.Joined(at+1) {
			found.Match = countedTime(text, at+1)
		}
		if found.To > found.From {
			times, at = append(times, found), found.To-1
		}
	}
	return times
}

// TimesInLabel is [Times] for a heading or a cell, which may open with a time and no preposition: "Week 8".
func TimesInLabel(text Text) []Moment {
	times := Times(text)
	if first := countedTime(text, 0); first.To > first.From {
		return append([]Moment{{Match: first}}, slices.DeleteFunc(times, func(m Moment) bool { return m.From < first.To })...)
	}
	return times
}

func countedTime(text Text, from int) cue.Match {
	from = text.SkipDeterminers(from)
	end, counted, measured := from, false, false
	for at := from; at < len(text.Words); at++ {
		word := text.At(at)
		isCount := text.Words[at].IsNumber() || timeCounts()[word]
		if !isCount && !timeUnits()[word] && !timeLinks()[word] || isCount && IsUnit(text.At(at+1)) && !timeUnits()[text.At(at+1)] {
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

// TimeIn returns the last time that a heading or a caption names, unless that is the baseline.
func TimeIn(heading string) string {
	text := Read(heading)
	if times := TimesInLabel(text); len(times) == 1 && !times[0].Baseline {
		return text.Printed(times[0].Match)
	}
	return ""
}

// OpensTime reports whether a word in lower case can open a phrase that says when.
func OpensTime(word string) bool { return timeOpeners()[word] }
