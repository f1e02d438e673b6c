package result

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/paper/arms"
	"paperaudit/pipeline/paper/phrase"
)

type mention = arms.Mention

// sides are the groups as a clause names them: the subject is said to be higher or lower than the reference.
type sides struct {
	read               bool
	subject, reference *arms.Arm
	// subjectName and referenceName stand in for groups that are not among the arms.
	subjectName, referenceName string
	// related is set for an association, whose outcomes are read with its exposure.
	related  bool
	outcomes []outcome
	// reversed is set when the subject is the comparator.
	reversed bool
}

var (
	references = cue.Of(`than !#|one|two|half|expected, compared|comparison|comparisons|relative|contrast|opposed|superior|inferior|similar|comparable to|with, versus|vs|against, over !#|time|the|a, different|differ|differed from, comparing with|to, than #`)
	// referenceLead may stand between "than" and the group.
	referenceLead = cue.Of(`in|for|with|among|at|on|after|following|during|of|to|the|a|an|that|those|did|was|were|had|it|they|who|their|receiving|received|given|treated|taking|using|assigned|allocated|randomi*|observed|seen|found|reported`)
	byGroup       = cue.Of(`between|among|across|by|amongst ~4 group|groups|arms|arm|treatments|treatment|conditions|interventions|regimens|protocols|clusters|periods|phases|sessions|diets|trials|drugs|techniques|methods|them, intergroup, inter group, group|treatment|intervention|condition difference*|effect*|interaction*|comparison*,
		effect|effects of ?the group|treatment|intervention|condition|supplementation, time ?x|by|and group|treatment|condition, group|treatment|condition ?x|by|and time`)
	allGroups = cue.Of(`both|all|either|each|neither|two|three ~2 groups|arms|group|arm|treatments|conditions`)
)

func (c *clause) readSides() sides {
	found := sides{read: true}
	if i := slices.IndexFunc(c.anchors, func(a anchor) bool { return a.kind == relation }); i >= 0 {
		found = c.readRelation(c.anchors[i])
	}
	for match := range references.All(c.words()) {
		at := c.From + match.To
		if referenced := c.mentionAfter(at); referenced >= 0 {
			found.reference, found.referenceName = c.mentions[referenced].Arm, ""
			break
		}
		if found.referenceName == "" && !c.Joined(at) {
			found.referenceName = c.takeGroup(c.skipLead(at))
		}
	}
	for _, m := range c.mentions {
		switch {
		case m.Arm == found.reference, found.related && found.reference == nil && c.isSetting(m):
		case found.subject == nil:
			found.subject = m.Arm
		case found.reference == nil && m.Arm != found.subject && m.Arm.IsControl() != found.subject.IsControl(),
			found.reference == nil && len(arms.Named(c.mentions)) == 2 && m.Arm != found.subject:
			found.reference = m.Arm
		}
	}
	if found.subject == nil && !found.related {
		c.nameSubject(&found)
	}
	found.resolve(c.Arms)
	return found
}

// resolve takes a group for the arm that it resembles.
func (s *sides) resolve(known *arms.Set) {
	if arm := known.Resembling(s.subjectName); s.subject == nil && arm != nil && arm != s.reference {
		s.subject = arm
	}
	// "Than those who read silently" must not be taken for the arm that read aloud.
	exposure, _ := known.Main()
	arm := known.Resembling(s.referenceName)
	if s.reference == nil && arm != nil && arm != s.subject &&
		(arm != exposure || s.subject != nil || phrase.Within(phrase.Stems(arm.Name), phrase.Stems(s.referenceName))) {
		s.reference = arm
	}
}

var givenSomething = cue.Of(`treated with, given|receiving|taking`)

func (c *clause) skipLead(at int) int {
	for at < c.To && !c.claimed[at] && (referenceLead.IsAt(c.Text.Text, at) ||
		phrase.IsSubjects(c.At(at)) && (givenSomething.IsAt(c.Text.Text, at+1) || referenceLead.IsAt(c.Text.Text, at+1) && c.mentionAfter(at+1) >= 0)) {
		at++
	}
	return at
}

// mentionAfter returns the index of the mention that follows with nothing named in between, or -1.
func (c *clause) mentionAfter(at int) int {
	const reach = 10
	for i, m := range c.mentions {
		if m.From < at {
			continue
		}
		if m.From > at && c.Pauses(m.From) && c.Names(m.From-1) {
			return -1 // "compared with rest, walking"
		}
		for word := at; word < m.From; word++ {
			isBaseline := func(t phrase.Moment) bool { return t.Baseline && t.From == word }
			isTime := c.claimed[word] && c.At(m.From-1) != "in" && c.At(m.From-2) != "in" || slices.ContainsFunc(c.times, isBaseline)
			namesOther := c.Names(word) && !phrase.IsSubjects(c.At(word)) && !c.Words[at].IsNumber() && word < m.From-1
			if word > at+reach || isTime || c.Pauses(word) && word > at || namesOther {
				return -1
			}
		}
		return i
	}
	return -1
}

// takeGroup names the group at an index, with any "with diabetes", and keeps its words from being read as an outcome.
func (c *clause) takeGroup(at int) string {
	noun := c.Noun(at)
	if noun.To == noun.From || noun.From >= c.To {
		return ""
	}
	if word := c.At(noun.To); (word == "with" || word == "without") && phrase.IsSubjects(c.At(noun.To-1)) {
		if tail := c.Noun(noun.To + 1); tail.To > tail.From {
			noun.To = tail.To
		}
	}
	c.Claim(noun)
	return c.Glossary.Name(c.Print(noun))
}

var (
	settings = words.Set(`in among for with after following under during`)
	between  = cue.Of(`between`)
)

// nameSubject finds a subject that is no arm: the doer of "smoking raised X", or the "smokers" of "higher in smokers than in others".
func (c *clause) nameSubject(found *sides) {
	if match, ok := between.Find(c.words()); ok && found.referenceName == "" && found.reference == nil && !byGroup.In(c.words()) {
		if pair := c.List(c.From+match.To, c.To); len(pair) == 2 && c.holdsOtherNoun(pair) {
			found.subjectName, found.referenceName = c.takeGroup(pair[0].From), c.takeGroup(pair[1].From)
		}
		return
	}
	i := slices.IndexFunc(c.anchors, func(a anchor) bool { return a.kind == comparative || a.kind == changeVerb })
	if i < 0 {
		found.subjectName = c.factor()
		return
	}
	a := c.anchors[i]
	verb := c.verbBefore(a)
	if c.At(verb) == "a" && c.At(verb-1) == "had" {
		verb--
	}
	isActive := c.IsVerb(verb) && !c.isPassive(a) || c.At(a.To-1) == "likely"
	if c.isTransitive() || a.kind == comparative && (found.referenceName != "" || c.opensWithTrait(verb)) && isActive && !c.Pauses(a.To) {
		found.subjectName = c.takeGroup(c.subjectStart(min(verb+1, a.From)))
		return
	}
	for at := a.To; found.referenceName != "" && found.subjectName == "" && at < c.To && !references.IsAt(c.Text.Text, at); at++ {
		if settings()[c.At(at)] {
			found.subjectName = c.takeGroup(at + 1)
		}
	}
}

var effectOf = cue.Of(`effect of`)

// factor names the "age" of "there was no effect of age", which is the exposure whatever the arms are.
func (c *clause) factor() string {
	match, found := effectOf.Find(c.words())
	if !found || byGroup.In(c.words()) || len(c.mentions) > 0 {
		return ""
	}
	return c.takeGroup(c.From + match.To)
}

// opensWithTrait tells "patients with diabetes had", which names a group of its own.
func (c *clause) opensWithTrait(verb int) bool {
	end := c.Run(c.subjectStart(verb)).To
	return phrase.IsSubjects(c.At(end-1)) && c.At(end) == "with" && c.Names(end+1)
}

// holdsOtherNoun reports whether the clause names anything besides a pair, which is otherwise a pair of outcomes.
func (c *clause) holdsOtherNoun(pair []cue.Match) bool {
	for at := c.From; at < c.To; at++ {
		if c.Names(at) && (at < pair[0].From || at >= pair[1].To) {
			return true
		}
	}
	return false
}

// subjectStart returns where the last noun phrase that no preposition governs starts, before a verb.
func (c *clause) subjectStart(verb int) int {
	start := c.To
	for at := c.From; at < verb; at++ {
		if c.Names(at) {
			if before := c.wordBefore(at, c.From); !prepositions()[before] && (start == c.To || before == "" || before == "that") {
				start = at
			}
			at = c.Noun(at).To - 1
		}
	}
	return start
}

// isTransitive tells "aspirin reduced pain" from "pain was reduced" and "showed reduced pain".
func (c *clause) isTransitive() bool {
	return slices.ContainsFunc(c.anchors, func(a anchor) bool {
		before := c.verbBefore(a)
		isAuxiliary := slices.Contains([]string{"did", "does", "can", "it"}, c.At(before))
		follows := c.Names(before) || before >= 0 && c.claimed[before] || isAuxiliary || c.Names(before+1) && before+1 < a.From
		return a.kind == changeVerb && follows && !strings.HasSuffix(c.At(a.From), "ing") && !c.Pauses(a.To) && c.Names(c.SkipDeterminers(a.To))
	})
}

// isSetting tells "in the aspirin group, pain was correlated with age", where the arm is only the place of an association.
func (c *clause) isSetting(m mention) bool {
	return len(c.mentions) == 1 && (c.At(m.From-1) == "in" || c.At(m.From-2) == "in" && c.At(m.From-1) == "the")
}

// readRelation reads "X was associated with Y" and "an association between X and Y".
func (c *clause) readRelation(a anchor) sides {
	found := sides{read: true, related: true}
	if last := c.At(a.To - 1); last == "between" || last == "of" && !strings.HasPrefix(c.At(a.From), "predictor") {
		first := c.Noun(a.To)
		if word := c.At(first.To); first.To > first.From && (word == "and" || word == "with") {
			found.subjectName, found.outcomes = c.takeGroup(first.From), c.outcomesAt(first.To+1)
		}
		return found
	}
	if len(c.mentions) == 0 || c.mentions[0].From > a.From || c.isSetting(c.mentions[0]) {
		start := c.subjectStart(a.From)
		if first := c.anchors[0]; first.kind == changeNoun && first.To < a.From {
			start = first.To + 1 // "the rise in X was associated"
		}
		found.subjectName = c.takeGroup(start)
	}
	if next := slices.IndexFunc(c.anchors, func(other anchor) bool { return other.From >= a.To }); next < 0 || c.Names(c.SkipDeterminers(a.To)) {
		found.outcomes = c.outcomesAt(a.To)
	} else {
		found.outcomes = c.governedBy(c.anchors[next])
	}
	return found
}
