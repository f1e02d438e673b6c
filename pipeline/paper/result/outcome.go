package result

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/paper/arms"
	"paperaudit/pipeline/paper/phrase"
)

// outcome is something measured.
type outcome struct {
	name string
	// end is the index after its words, where a bracket may give its own test. It is zero for an outcome named elsewhere.
	end int
}

// findOutcomes looks after the anchors ("lower pain", "a reduction in pain"), then before them ("pain was lower"), then anywhere.
func (c *clause) findOutcomes() []outcome {
	if c.sides.outcomes != nil {
		return c.sides.outcomes
	}
	subject := c.subject()
	if c.hasAgent() {
		subject = nil
	}
	for _, a := range c.anchors {
		if found := c.governedBy(a); len(found) > 0 {
			return found
		}
		if !a.isNoun() && len(subject) > 0 {
			break
		}
	}
	if len(subject) > 0 {
		return subject
	}
	for _, a := range c.anchors {
		if found := c.complement(a.To, topics); len(found) > 0 {
			return found
		}
	}
	found := c.anyOutcome()
	c.guessed = len(found) > 0 && (len(c.mentions) == 0 || !c.sentence.whole().verdict().tested)
	return found
}

var (
	topics       = cue.Of(`in|of|on|for|regarding|concerning, respect|regard|regards|relation|as to`)
	effectTopics = cue.Of(`in|on|for|regarding, respect|regard to`)
	effectNouns  = words.Set(`effect effects impact influence advantage advantages benefit benefits superiority interaction interactions`)
	copulas      = words.Set(`was were is are be been being remained became`)
)

func (c *clause) governedBy(a anchor) []outcome {
	switch word := c.At(a.From); {
	case a.isNoun():
		if found := c.outcomesAt(c.RunBefore(a.From).From); a.kind == changeNoun && c.Names(a.From-1) && !c.Pauses(a.From) && len(found) > 0 {
			return found // "pain reduction"
		}
		if effectNouns()[word] {
			return c.complement(a.To, effectTopics)
		}
		return c.complement(a.To, topics)
	case c.Pauses(a.To):
		return nil
	case c.At(a.To-1) == "likely":
		return c.deed(a.To)
	case a.kind != predicate && c.isPassive(a) && c.At(a.To) != "both":
		if !strings.EqualFold(c.At(c.verbBefore(a)-1), "there") {
			return nil
		}
	}
	if c.countsPeople(a.To) {
		return c.deed(a.To)
	}
	found := c.outcomesAt(a.To)
	if end := c.Noun(a.To).To; len(found) == 0 && end > a.To && topics.IsAt(c.Text.Text, end) {
		return c.outcomesAt(end + 1) // "lower scores on the scale"
	}
	return found
}

// verbBefore returns the index of the word before an anchor and its adverbs.
func (c *clause) verbBefore(a anchor) int {
	at := a.From - 1
	fillers := []string{"not", "also", "much", "still", "all", "both", "somewhat", "%"}
	for at > c.From && (strings.HasSuffix(c.At(at), "ly") || slices.Contains(fillers, c.At(at)) || c.Words[at].IsNumber()) {
		at--
	}
	return at
}

func (c *clause) isPassive(a anchor) bool { return copulas()[c.At(c.verbBefore(a))] }

// complement returns the first outcomes that follow one of some prepositions.
func (c *clause) complement(from int, prepositions *cue.List) []outcome {
	for at := from; at < c.To; at++ {
		if adjustments.IsAt(c.Text.Text, at) || c.At(at) == "that" && c.IsVerb(at-1) {
			break
		}
		match, found := prepositions.At(c.Text.Text, at)
		if !found || c.Joined(at) || c.continuesTime(at) {
			continue
		}
		if c.countsPeople(match.To) && !phrase.IsSubjects(c.At(c.Run(c.SkipDeterminers(match.To)).To-1)) {
			return c.deed(match.To)
		}
		if outcomes := c.outcomesAt(match.To); len(outcomes) > 0 {
			return outcomes
		}
	}
	return nil
}

var (
	adjustments  = cue.Of(`adjust*|controll*|correct*|accounting|allowing ~1 for, irrespective|regardless|independent of`)
	prepositions = words.Set(`in of on for at after before during by with without among between from to within across following using regarding than versus vs over under per`)
)

// subject returns the outcomes that stand before the clause's verb, outside any opening phrase.
func (c *clause) subject() []outcome {
	from, to := c.subjectBounds()
	var found []outcome
	for at := from; at < to && (found == nil || !c.IsVerb(at)); at++ {
		if !c.Names(at) {
			continue
		}
		before := c.wordBefore(at, from)
		nouns := c.List(at, to)
		switch governed := prepositions()[before] && !c.opensComparison(at); {
		case governed && !adjustments.In(c.Slice(at-4, at)):
			nouns = nouns[:1]
		case !governed && c.countsPeople(at) && !phrase.IsSubjects(c.At(c.Run(at).To-1)), before == "of" && c.At(at-2) == "%" && c.countsPeople(at):
			if deed := c.deed(at); deed != nil || before != "of" {
				return deed
			}
		case !governed && before != "had" && (found == nil || c.Pauses(at) || c.Pauses(at-1)):
			if named := c.name(nouns); len(named) > 0 {
				found = named
			}
		}
		at = nouns[len(nouns)-1].To - 1
	}
	return found
}

var analysisFirst = cue.Of(`^in ~5 analysis|analyses, ^when|if|excluding|including|assuming`)

// subjectBounds run from after any "in this analysis," or "showed that" to the anchor that is said of the subject.
func (c *clause) subjectBounds() (from, to int) {
	from, to = c.From, c.To
	if last := slices.IndexFunc(c.anchors, func(a anchor) bool { return !a.isNoun() || c.hasVerb(c.From, a.From) }); last >= 0 {
		to = c.anchors[last].From
	}
	for at := from; at < to; at++ {
		if c.Pauses(at) && analysisFirst.In(c.Slice(from, at)) {
			from = at
		}
		if c.At(at) == "that" && c.IsVerb(at-1) {
			from = at + 1
		}
	}
	return from, to
}

var causing = cue.Of(`resulted in, led to, caused|produced|induced a|an, not ?significantly|materially|substantially affect|alter|influence`)

// hasAgent reports whether the clause's subject does something to the outcome, and so is not the outcome itself.
func (c *clause) hasAgent() bool { return causing.In(c.words()) }

var comparisonOf = cue.Of(`comparison|analysis|analyses|assessment|evaluation|results of ?the $`)

// opensComparison tells the "of" of "the analysis of pain showed", whose object is the true subject.
func (c *clause) opensComparison(at int) bool {
	return comparisonOf.In(c.Slice(at-3, at)) && !c.countsPeople(at)
}

// wordBefore passes over determiners and numbers, and returns "" at a pause.
func (c *clause) wordBefore(at, from int) string {
	for ; at > from && !c.Pauses(at); at-- {
		if _, counts := notation.ParseCount(c.At(at - 1)); c.SkipDeterminers(at-1) == at-1 && !c.Words[at-1].IsNumber() && !counts {
			return c.At(at - 1)
		}
	}
	return ""
}

// anyOutcome is the last resort: a topic such as "for pain, ...", or what follows a verb.
func (c *clause) anyOutcome() []outcome {
	for at := c.From; at < c.To && !adjustments.IsAt(c.Text.Text, at); at++ {
		if strings.HasPrefix(c.At(at), "compar") || c.At(at) == "based" || c.At(at) == "using" || c.continuesTime(at) {
			continue
		}
		opensClause := at == c.From && (c.At(at) == "with" || c.At(at) == "in" && !c.opensWithSetting())
		endsSubject := c.IsVerb(at) || c.At(at) == "not" || c.At(at) == "between"
		if match, found := topics.At(c.Text.Text, at); found && (c.At(at) != "in" || c.hasVerb(c.From, at)) || endsSubject || opensClause {
			if verb, found := leftUnchanged.At(c.Text.Text, at); found {
				match = verb
			}
			if outcomes := c.outcomesAt(max(match.To, at+1)); len(outcomes) > 0 {
				return outcomes
			}
		}
	}
	return nil
}

// continuesTime tells the "of" of "on day 2 of the illness".
func (c *clause) continuesTime(at int) bool {
	return c.At(at) == "of" && slices.ContainsFunc(c.times, func(m phrase.Moment) bool { return m.To == at && !m.Baseline })
}

// opensWithSetting tells "in lung cancer, patients took longer", whose opening says who was studied.
func (c *clause) opensWithSetting() bool {
	end := c.Noun(c.From + 1).To
	return c.Pauses(end) && c.countsPeople(end)
}

func (c *clause) outcomesAt(at int) []outcome { return c.name(c.List(at, c.To)) }

func (c *clause) isArm(name string) bool {
	stems := slices.DeleteFunc(phrase.Stems(name), func(stem string) bool { return deliveries()[stem] })
	return slices.ContainsFunc(c.Arms.Arms, func(arm *arms.Arm) bool { return phrase.Within(stems, phrase.Stems(arm.Name)) })
}

// qualified words make a mere label of the noun before them: "dietary groups".
var qualified = words.Set(`group groups arm arms`)

var deliveries = words.Set(`class session programme program train therapy treatment intervention administration supplementation`)

// chanceOf makes an outcome of whatever follows it.
var chanceOf = cue.Of(`risk|odds|incidence|hazard|prevalence of`)

// name returns nothing unless one at least of the nouns is something that the paper measures.
func (c *clause) name(nouns []cue.Match) (outcomes []outcome) {
	measured := false
	for i, printed := range c.PrintList(nouns) {
		if name := c.outcomeName(printed); name != "" && !c.isArm(name) && (len(nouns) > 1 || !isModifier(name)) && !qualified()[c.At(nouns[i].To)] {
			outcomes = append(outcomes, outcome{name, nouns[i].To})
			mayPass := c.lenient && (strings.Contains(name, " ") || c.measured.isThin())
			measured = measured || c.measured.has(name) || mayPass || chanceOf.In(c.Slice(nouns[i].From-2, nouns[i].To))
		}
	}
	if !measured {
		return nil
	}
	return outcomes
}
