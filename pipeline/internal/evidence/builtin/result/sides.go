package result

import (
	"cmp"
	"slices"
	"strings"

	"paperaudit/pipeline/internal/cue"
	"paperaudit/pipeline/internal/evidence/builtin/arms"
	"paperaudit/pipeline/internal/evidence/builtin/phrase"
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
	references = cue.Of(`than !#|one|two|half|expected, compared|comparison|relative|contrast|opposed|superior|inferior|similar|comparable to|with, versus|vs|against, over !#|time|the|a, different|differ|differed from, comparing with|to, than #`)
	// referenceLead may stand between "than" and the group.
	referenceLead = cue.Of(`in|for|with|among|at|on|after|following|during|of|to|the|a|an|that|those|did|was|were|had|it|they|who|their|receiving|received|given|treated|taking|using|assigned|allocated|randomi*|observed|seen|found|reported`)
	byGroup       = cue.Of(`between|among|across|by|amongst ~4 group|groups|arms|arm|treatments|treatment|conditions|interventions|regimens|protocols|clusters|periods|phases|sessions|diets|trials|drugs|techniques|methods|them, intergroup, inter group, group|treatment|intervention|condition difference*|effect*|interaction*|comparison*,
		effect|effects of ?the group|treatment|intervention|condition|supplementation, time ?x|by group|treatment|condition, group|treatment|condition ?x|by time`)
	allGroups = cue.Of(`both|all|either|each|neither|two|three ~2 groups|arms|group|arm|treatments|conditions`)
)

func (c *clause) readSides() sides {
	found := sides{read: true}
	if i := slices.IndexFunc(c.anchors, func(a anchor) bool { return a.kind == relation }); i >= 0 {
		found = c.readRelation(c.anchors[i])
	}
	referenced := -1
	for match := range references.All(c.words()) {
		at := c.From + match.To
		if referenced = c.mentionAfter(at); referenced >= 0 {
			found.reference, found.referenceName = c.mentions[referenced].Arm, ""
			break
		}
		if found.referenceName == "" && !c.Joined(at) {
			found.referenceName = c.takeGroup(c.skipLead(at))
		}
	}
	for _, m := range c.mentions {
		switch {
		case m.Arm == found.reference:
		case found.subject == nil:
			found.subject = m.Arm
		case found.reference == nil && m.Arm != found.subject && m.Arm.IsControl() != found.subject.IsControl(), found.reference == nil && len(armsOf(c.mentions)) == 2 && m.Arm != found.subject:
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
	if arm := known.Resembling(s.referenceName); s.reference == nil && arm != nil && arm != s.subject {
		s.reference = arm
	}
}

func (c *clause) skipLead(at int) int {
	for at < c.To && !c.claimed[at] && (referenceLead.IsAt(c.Text.Text, at) || phrase.IsSubjects(c.At(at)) && referenceLead.IsAt(c.Text.Text, at+1) && c.mentionAfter(at+1) >= 0) {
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
		for word := at; word < m.From; word++ {
			isTime := c.claimed[word] && c.At(m.From-1) != "in" && c.At(m.From-2) != "in" || slices.ContainsFunc(c.times, func(t moment) bool { return t.baseline && t.From == word })
			if word > at+reach || isTime || c.Pauses(word) && word > at || c.Names(word) && !phrase.IsSubjects(c.At(word)) && !c.Words[at].IsNumber() && word < m.From-1 {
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
	settings = phrase.Words(`in among for with after following under during`)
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
		return
	}
	a := c.anchors[i]
	if verb := c.verbBefore(a); c.isTransitive() || a.kind == comparative && (found.referenceName != "" || c.opensWithTrait(verb)) && (c.IsVerb(verb) && !c.isPassive(a) || c.At(a.To-1) == "likely") && !c.Pauses(a.To) {
		found.subjectName = c.takeGroup(c.subjectStart(min(verb+1, a.From)))
		return
	}
	for at := a.To; found.referenceName != "" && found.subjectName == "" && at < c.To && !references.IsAt(c.Text.Text, at); at++ {
		if settings()[c.At(at)] {
			found.subjectName = c.takeGroup(at + 1)
		}
	}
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
		follows := c.Names(before) || before >= 0 && c.claimed[before] || slices.Contains([]string{"did", "does", "can", "it"}, c.At(before)) || c.Names(before+1) && before+1 < a.From
		return a.kind == changeVerb && follows && !strings.HasSuffix(c.At(a.From), "ing") && !c.Pauses(a.To) && c.Names(c.SkipDeterminers(a.To))
	})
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
	if len(c.mentions) == 0 || c.mentions[0].From > a.From {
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

var (
	overTime   = cue.Of(`within ?the|each group|groups, intragroup, over time, from ~5 to, before and after`)
	doseTrend  = cue.Of(`dose dependent*|response|related, dose dependently`)
	bothGroups = cue.Of(`in|for both ~5 and ~5 group|groups`)
	treatment  = cue.Of(`intervention|treatment|supplementation|therapy|programme|program|training|drug|administration|combination|supplement`)
)

// isWithin reports whether the clause compares a group with its own past.
func (c *clause) isWithin() bool {
	words := c.words()
	if slices.ContainsFunc(c.anchors, func(a anchor) bool { return c.At(a.From) == "similar" || c.At(a.From) == "comparable" }) && !references.In(words) {
		return false
	}
	if bothGroups.In(words) && !references.In(words) && (c.changes() || len(c.times) > 0) && !c.verdict().null {
		return true
	}
	if c.sides.related || c.sides.reference != nil && !allGroups.In(words) && (references.In(words) || !c.changes() || c.hasValues()) || byGroup.In(words) {
		return false
	}
	if slices.ContainsFunc(c.times, func(m moment) bool { return m.baseline && references.In(c.Slice(m.From-4, m.From)) }) {
		return true
	}
	fromBaseline := slices.ContainsFunc(c.times, func(m moment) bool { return m.baseline })
	if len(c.mentions) == 1 && (c.At(c.mentions[0].From-2) == "within" || fromBaseline && between.In(words)) && !references.In(words) {
		return true
	}
	if slices.ContainsFunc(c.anchors, anchor.isComparative) || c.sides.referenceName != "" {
		return false
	}
	intransitive := slices.ContainsFunc(c.anchors, func(a anchor) bool {
		return a.kind == changeVerb && !c.isPassive(a) && !c.Names(c.SkipDeterminers(a.To))
	})
	return c.changes() && (fromBaseline || allGroups.In(words) || intransitive) || overTime.In(words) && len(c.estimates) == 0
}

func (c *clause) changes() bool {
	return slices.ContainsFunc(c.anchors, anchor.isChange)
}

// settleContrast decides the exposure and the comparator. It leaves the exposure empty if there is no telling.
func (c *clause) settleContrast(earlier *clause) {
	within := c.isWithin()
	if earlier != nil && len(c.sentence.mentions) == 0 && !byGroup.In(c.words()) && !c.verdict().tested {
		c.guessed = true
	}
	if own := c.sides; own.subject == nil && own.subjectName == "" && !own.related && earlier != nil && !allGroups.In(c.words()) {
		c.sides.subject, c.sides.subjectName, c.sides.related = earlier.sides.subject, earlier.sides.subjectName, earlier.sides.related
		if own.reference == nil && own.referenceName == "" && !within {
			c.sides.reference, c.sides.referenceName = earlier.sides.reference, earlier.sides.referenceName
			within = earlier.Kind == WithinGroup && !byGroup.In(c.words())
		}
	} else if earlier != nil && earlier.Kind == WithinGroup && own.reference == nil && !byGroup.In(c.words()) && !references.In(c.words()) && !slices.ContainsFunc(c.anchors, anchor.isComparative) {
		within = true
	}
	s := &c.sides
	if s.subject == s.reference {
		s.subject = nil
	}
	exposure, _ := c.Arms.Main()
	generic := s.subjectName == "" || treatment.In(cue.Split(s.subjectName)) && !strings.Contains(s.subjectName, " ")
	switch {
	case s.subject == nil && s.reference == nil && !generic:
		c.contrastNames()
	case c.comparesOthers():
	case exposure == nil || s.subject == nil && s.reference == nil && s.related:
	case within && s.subject == nil && !c.Arms.Assigned:
	case within:
		c.guessed = c.guessed || s.subject == nil && !allGroups.In(c.words())
		s.subject = cmp.Or(s.subject, exposure)
		c.Contrast = Contrast{WithinGroup, s.subject.Name, "baseline", s.subject.Dose, true}
	default:
		c.contrastArms()
	}
	if c.Exposure != "" && doseTrend.In(c.words()) {
		c.Kind = DoseResponse
	}
}

var otherGroups = cue.Of(`between|among|across ?the ?two|three|four ~3 groups|subgroups`)

// comparesOthers reports whether the groups compared are plainly not the arms: "between the age groups", "than in non-smoking patients".
func (c *clause) comparesOthers() bool {
	if name := c.sides.referenceName; c.sides.reference == nil && strings.Contains(name, " ") && phrase.IsSubjects(name[strings.LastIndexByte(name, ' ')+1:]) {
		return !arms.SoundsLikeControl(name)
	}
	match, found := otherGroups.Find(c.words())
	if !found {
		return false
	}
	kind := c.Print(c.RunBefore(c.From + match.To - 1))
	return c.At(c.From+match.To-1) == "subgroups" || c.OutcomeName(kind) != "" && !ofArms.In(cue.Split(kind)) && c.Arms.Resembling(kind) == nil && !slices.ContainsFunc(c.mentions, func(m mention) bool { return m.From < c.From+match.To && m.From > c.From+match.From })
}

var ofArms = cue.Of(`treatment|intervention|experimental|control|diet*|dose|exercise|training|supplement*|drug|patient|random*|surgical|therapy|feeding|research`)

func (c *clause) contrastNames() {
	s := &c.sides
	if c.OutcomeName(s.subjectName) == "" && !phrase.IsSubjects(s.subjectName[strings.LastIndexByte(s.subjectName, ' ')+1:]) && !strings.Contains(s.subjectName, " with") {
		return
	}
	c.Contrast = Contrast{Exposure: s.subjectName, Comparator: s.referenceName}
	if s.related || s.referenceName == "" {
		c.Kind = Association
	}
	if s.referenceName != "" && arms.SoundsLikeControl(s.subjectName) && !arms.SoundsLikeControl(s.referenceName) {
		c.Exposure, c.Comparator, s.reversed = c.Comparator, c.Exposure, true
	}
	c.guessed = c.guessed || !s.related && len(c.Arms.Arms) > 0
}

// impliesArms reports whether a clause that names no group can be taken to compare the arms of an experiment.
func (c *clause) impliesArms() bool {
	match, found := between.Find(c.words())
	if found && c.Names(c.SkipDeterminers(c.From+match.To)) || c.sides.referenceName != "" {
		return false
	}
	v := c.verdict()
	return c.Arms.Assigned && v.tested && (v.null || len(c.values()) >= 2 || len(c.estimates) > 0 || c.changes())
}

func (c *clause) contrastArms() {
	s := &c.sides
	if s.subject == nil && s.reference == nil {
		spoken := byGroup.In(c.Text.Text) || allGroups.In(c.Text.Text) || s.subjectName != "" || len(c.sentence.mentions) > 0
		if !spoken && !c.impliesArms() {
			return
		}
		c.guessed, c.unsure = c.guessed || !spoken, c.unsure || len(c.Arms.Arms) > 2 && !c.verdict().null
		s.subject, _ = c.Arms.Main()
		// "Pain was lower, and sleep longer, with aspirin than with placebo."
		if later := c.clause(c.To, len(c.Words)); len(later.mentions) > 0 && (later.readSides().subject != nil || len(later.mentions) > 1) {
			shared := later.readSides()
			s.subject, s.reference = cmp.Or(shared.subject, s.subject), shared.reference
		}
	}
	if s.subject == nil {
		s.subject = c.Arms.Opposite(s.reference)
	}
	if s.reference == nil {
		s.reference = c.Arms.Opposite(s.subject)
	}
	exposure, comparator := s.subject, s.reference
	if s.reversed = comparator.Precedes(exposure); s.reversed {
		exposure, comparator = comparator, exposure
	}
	c.Contrast = Contrast{BetweenGroups, exposure.Name, comparator.Name, exposure.Dose, true}
	c.unsure = c.unsure || exposure.Unnamed
}

var (
	subgroupOpeners = cue.Of(`among|amongst|in|for ?the ?subgroup|subset ?of`)
	wholeSample     = phrase.Words(`patients participants subjects individuals people persons patient participant subject volunteers respondents`)
)

// subgroup reads "among women" and "in patients with diabetes".
func (c *clause) subgroup() string {
	for match := range subgroupOpeners.All(c.words()) {
		run := c.Run(c.From + match.To)
		last := c.At(run.To - 1)
		if run.To == run.From || !phrase.IsSubjects(last) || c.mentionAfter(run.To) >= 0 && c.mentions[c.mentionAfter(run.To)].From <= run.To+4 {
			continue
		}
		if tail := c.Noun(run.To + 1); (c.At(run.To) == "with" || c.At(run.To) == "without") && tail.To > tail.From {
			run.To = tail.To
		}
		if run.To-run.From > 1 || !wholeSample()[last] {
			return c.Glossary.Name(c.Print(run))
		}
	}
	return ""
}
