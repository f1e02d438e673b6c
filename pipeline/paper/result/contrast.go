package result

import (
	"cmp"
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/paper/arms"
	"paperaudit/pipeline/paper/phrase"
)

var (
	overTime   = cue.Of(`within ?the|each group|groups, intragroup, over time, from ~5 to, before and after`)
	ownGroups  = cue.Of(`who ~9 ~9 versus|vs|than|compared ~6 who`)
	doseTrend  = cue.Of(`dose dependent*|response|related, dose dependently`)
	bothGroups = cue.Of(`in|for both ~5 and ~5 group|groups`)
	treatment  = cue.Of(`intervention|treatment|supplementation|therapy|programme|program|training|drug|administration|combination|supplement`)
)

// settleContrast decides the exposure and the comparator. It leaves the exposure empty if there is no telling.
func (c *clause) settleContrast(earlier *clause) {
	within := c.isWithin()
	if earlier != nil && len(c.sentence.mentions) == 0 && !byGroup.In(c.words()) && !c.verdict().tested {
		c.guessed = true
	}
	within = c.borrowSides(earlier, within)
	s := &c.sides
	if within && s.subject == nil && c.opensInArm() {
		s.subject = c.sentence.mentions[0].Arm
	}
	if s.subject == s.reference {
		s.subject = nil
	}
	exposure, _ := c.Arms.Main()
	generic := s.subjectName == "" || treatment.In(cue.Split(s.subjectName)) && !strings.Contains(s.subjectName, " ")
	switch {
	case s.subject == nil && s.reference == nil && !generic:
		c.contrastNames()
	case c.comparesOthers() || c.contrastDoses():
	case exposure == nil || s.subject == nil && s.reference == nil && s.related:
	case within && s.subject == nil && (!c.Arms.Assigned || c.followsOtherEvent()):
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

// borrowSides takes the groups that a clause leaves to the one before, and returns whether it is then a change within a group.
func (c *clause) borrowSides(earlier *clause, within bool) bool {
	if own := c.sides; own.subject == nil && own.subjectName == "" && !own.related && earlier != nil && !allGroups.In(c.words()) {
		c.sides.subject, c.sides.subjectName, c.sides.related = earlier.sides.subject, earlier.sides.subjectName, earlier.sides.related
		if own.reference == nil && own.referenceName == "" && !within {
			c.sides.reference, c.sides.referenceName = earlier.sides.reference, earlier.sides.referenceName
			within = earlier.Kind == WithinGroup && !byGroup.In(c.words())
		}
	} else if earlier != nil && earlier.Kind == WithinGroup && own.reference == nil && !byGroup.In(c.words()) &&
		!references.In(c.words()) && !slices.ContainsFunc(c.anchors, anchor.isComparative) {
		within = true
	}
	return within
}

var (
	kindsOfPeople  = cue.Of(`between !the|groups|arms ~3 and ~3 patients|participants|subjects, between men|males|boys and, between women|females|girls and`)
	withAndWithout = cue.Of(`patients|participants|subjects|those with ~9 without`)
	otherGroups    = cue.Of(`between|among|across ?the ?two|three|four ~5 groups|subgroups`)
	versusName     = cue.Of(`versus|vs !#`)
)

// comparesOthers reports whether the groups compared are plainly not the arms: "between the age groups", "than in non-smoking patients".
func (c *clause) comparesOthers() bool {
	if name := c.sides.referenceName; c.sides.reference == nil && strings.Contains(name, " ") && phrase.IsSubjects(words.Last(name)) {
		return !arms.SoundsLikeControl(name)
	}
	if s := c.sides; s.referenceName != "" && s.subject == nil && s.reference == nil && !byGroup.In(c.words()) && versusName.In(c.words()) {
		return true
	}
	if len(c.mentions) == 0 && !byGroup.In(c.words()) && withAndWithout.In(c.words()) {
		return true
	}
	if len(c.mentions) == 0 && kindsOfPeople.In(c.words()) && c.Arms.Resembling(c.Printed(c.Match)) == nil {
		return true
	}
	match, found := otherGroups.Find(c.words())
	if !found {
		return false
	}
	kind := c.Print(c.RunBefore(c.From + match.To - 1))
	isInside := func(m mention) bool { return m.From < c.From+match.To && m.From > c.From+match.From }
	return c.At(c.From+match.To-1) == "subgroups" ||
		c.outcomeName(kind) != "" && !ofArms.In(cue.Split(kind)) && c.Arms.Resembling(kind) == nil && !slices.ContainsFunc(c.mentions, isInside)
}

// followsOtherEvent tells "force fell following the race", which puts a change down to something that is no arm.
func (c *clause) followsOtherEvent() bool {
	for at := c.From; at < c.To; at++ {
		if c.At(at) == "following" && c.At(at+1) == "the" && c.At(at-1) != "the" {
			event := c.Print(c.Noun(at + 1))
			return event != "" && !treatment.In(cue.Split(event)) && c.Arms.Resembling(event) == nil
		}
	}
	return false
}

var ofArms = cue.Of(`treatment|intervention|experimental|control|diet*|dose|exercise|training|supplement*|drug|patient|random*|surgical|therapy|feeding|research`)

func (c *clause) contrastNames() {
	s := &c.sides
	lastWord := words.Last(s.subjectName)
	if c.outcomeName(s.subjectName) == "" && !phrase.IsSubjects(lastWord) && !strings.Contains(s.subjectName, " with") {
		return
	}
	if wholeSample()[s.subjectName] || len(s.subjectName) == 1 || strings.Contains(s.subjectName, "-") && isModifier(s.subjectName) {
		return
	}
	// Both names were cut short of the threshold that tells them apart: "patients with a dose <60%" and "a dose ≥60%".
	if phrase.Within(phrase.Stems(s.referenceName), phrase.Stems(s.subjectName)) && strings.ContainsAny(c.Printed(c.Match), "<>≤≥") || s.referenceName == "aged" {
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
	if found && c.Names(c.SkipDeterminers(c.From+match.To)) || c.sides.referenceName != "" && c.Arms.Resembling(c.sides.referenceName) == nil {
		return false
	}
	if ownGroups.In(c.words()) || c.hasAgent() && !treatment.In(c.words()) {
		return false
	}
	v := c.verdict()
	return c.Arms.Assigned && v.tested && (v.null || c.judgesGap || len(c.values()) >= 2 || len(c.estimates) > 0 || c.changes() && len(c.sentence.tests) > 0)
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
	c.completeSides()
}

// completeSides supplies the side that the clause does not name as an arm, and puts the exposure first.
func (c *clause) completeSides() {
	s := &c.sides
	// stated is what the clause calls the side that is none of the arms.
	stated := ""
	if s.subject == nil {
		s.subject, stated = c.Arms.Opposite(s.reference), s.subjectName
	}
	if s.reference == nil {
		s.reference, stated = c.Arms.Opposite(s.subject), s.referenceName
	}
	exposure, comparator := s.subject, s.reference
	hasRoom := comparator.Name == "" || exposure.Name == "" || len(c.mentions) > 0 && (c.isTransitive() || thanWith.In(c.words()))
	stranger := stated != "" && stated == s.referenceName && c.namesTreatment(stated) && hasRoom
	if s.reversed = comparator.Precedes(exposure) && (!stranger || exposure.IsControl()); s.reversed {
		exposure, comparator = comparator, exposure
	}
	c.Contrast = Contrast{BetweenGroups, exposure.Name, comparator.Label(), exposure.Dose, true}
	switch {
	case stranger && s.reversed:
		c.Exposure, c.Dose, c.unsure = stated, "", true
	case stranger || comparator.Name == "":
		c.Comparator = stated
	}
	c.unsure = c.unsure || exposure.Unnamed || c.Comparator == ""
}

var thanWith = cue.Of(`with ~4 than with`)

// namesTreatment reports whether what a clause compares with is a treatment of its own, and not other words for an arm or a value.
func (c *clause) namesTreatment(name string) bool {
	_, comparator := c.Arms.Main()
	if arms.SoundsLikeControl(name) {
		return !comparator.IsControl()
	}
	coversName := func(o outcome) bool { return phrase.Within(phrase.Stems(name), phrase.Stems(o.name)) }
	return c.outcomeName(name) != "" && c.Arms.Resembling(name) == nil && !slices.ContainsFunc(c.outcomes, coversName)
}
