package arms

import (
	"cmp"
	"slices"
	"strings"

	"paperaudit/pipeline/internal/cue"
	"paperaudit/pipeline/internal/evidence/builtin/phrase"
	"paperaudit/pipeline/internal/study"
)

// controlness is how plainly an arm is the comparator.
type controlness int

const (
	unmarked controlness = iota
	// partOfAnother is "A" beside "A plus B".
	partOfAnother
	standardCare
	calledControl
)

var (
	inert    = cue.Of(`placebo|sham|vehicle|saline|untreated|waitlist|wait|waiting|untrained|unexposed, control|controls $, ^control, ^no|non|without`)
	standard = cue.Of(`usual|standard|conventional|routine|traditional|normal|regular|habitual|alone|monotherapy|healthy, ^water|air $, water $`)
)

func controlnessOf(l *label) controlness {
	text := cue.Split(l.name)
	switch {
	case l.calledControl || l.kind == controlLabel || inert.In(text) && !isCombination(l.name):
		return calledControl
	case standard.In(text) && !isCombination(l.name) || inert.In(text):
		return standardCare
	}
	return unmarked
}

func isCombination(name string) bool {
	return strings.ContainsAny(name, "+/") || strings.Contains(name, " plus ") || strings.Contains(name, " and ") || strings.Contains(name, " with ")
}

// assembly is the arms found so far.
type assembly struct {
	*survey
	arms []*Arm
}

func (s *survey) assemble(intervenes bool) []*Arm {
	a := &assembly{survey: s}
	labels := s.commonLabels()
	for _, l := range labels {
		if l.kind == specificLabel {
			a.addLabel(l)
		}
	}
	for _, l := range labels {
		if l.kind == codeLabel {
			a.addCode(l)
		}
	}
	a.addAllocated()
	a.rank()
	a.addGeneric(controlLabel, intervenes)
	a.addGeneric(treatedLabel, intervenes)
	a.nameCodes()
	a.rank()
	if len(a.arms) < 2 {
		return nil
	}
	return a.arms
}

// commonLabels leaves out those used too seldom to be arms, and puts the most used first.
func (s *survey) commonLabels() []*label {
	const (
		fewestUses = 2
		// rarest is how many times rarer than the commonest label another may be.
		rarest = 6
	)
	most := 0
	for _, l := range s.labels {
		most = max(most, len(l.places))
	}
	common := slices.DeleteFunc(slices.Clone(s.labels), func(l *label) bool {
		allocated := slices.ContainsFunc(s.allocated, func(d *label) bool { return phrase.Within(l.stems, d.stems) })
		heads := l.headings > 0 && (most <= fewestUses || len(l.places) > l.headings)
		return !allocated && !heads && (len(l.places) < fewestUses || rarest*len(l.places) < most)
	})
	slices.SortStableFunc(common, func(a, b *label) int { return len(b.places) - len(a.places) })
	return common
}

func (a *assembly) newArm(l *label) *Arm {
	arm := &Arm{Name: l.name, Unnamed: l.kind == codeLabel || l.kind == treatedLabel}
	a.arms = append(a.arms, arm)
	arm.add(l)
	return arm
}

func (a *Arm) add(l *label) {
	a.labels, a.control, a.Dose = append(a.labels, l), max(a.control, controlnessOf(l)), cmp.Or(a.Dose, l.dose)
}

// closest returns the arm whose label shares most with another, provided that one holds the other.
func (a *assembly) closest(l *label) (closest *Arm) {
	best := 0.0
	for _, arm := range a.arms {
		for _, known := range arm.labels {
			if known.kind != specificLabel || !phrase.Within(known.stems, l.stems) && !phrase.Within(l.stems, known.stems) {
				continue
			}
			share := float64(min(len(known.stems), len(l.stems))) / float64(max(len(known.stems), len(l.stems)))
			differs := known.meets(l) || isCombination(known.name) != isCombination(l.name) && len(l.places) > 0 || negates(known) != negates(l)
			if share > best && (share == 1 || !differs) {
				closest, best = arm, share
			}
		}
	}
	return closest
}

func negates(l *label) bool { return l.words[0] == "no" || l.words[0] == "non" }

func (a *assembly) addLabel(l *label) *Arm {
	arm := a.closest(l)
	if arm == nil {
		return a.newArm(l)
	}
	arm.add(l)
	return arm
}

// addCode gives "group A" an arm of its own, unless it stands for one that has a label and no code yet.
func (a *assembly) addCode(code *label) {
	if code.means == nil {
		a.newArm(code)
		return
	}
	arm := a.closest(code.means)
	if arm == nil || arm.has(codeLabel) {
		arm = a.newArm(code.means)
	}
	arm.add(code)
}

func (a *Arm) has(kind labelKind) bool {
	return slices.ContainsFunc(a.labels, func(l *label) bool { return l.kind == kind })
}

// longestName is in words. A longer description pools with nothing, so the label is kept.
const longestName = 5

// addAllocated names arms after their descriptions, and adds those that have no label.
func (a *assembly) addAllocated() {
	var described []*Arm
	labelled := len(a.arms)
	for i, d := range a.allocated {
		arm := a.closest(d)
		switch {
		case d.kind != specificLabel:
			continue
		case arm != nil && !slices.Contains(described, arm):
			if arm.add(d); len(d.stems) > len(phrase.Stems(arm.Name)) && len(d.stems) <= longestName {
				arm.Name = d.name
			}
		case labelled == len(a.allocated) && a.codeAt(i) != nil:
			arm = a.codeAt(i)
			arm.add(d)
			arm.Name, arm.Unnamed = d.name, false
		case labelled < 2 || controlnessOf(d) > unmarked && !slices.ContainsFunc(a.arms, (*Arm).IsControl) && labelled < len(a.allocated):
			arm = a.newArm(d)
		}
		described = append(described, arm)
	}
}

// codeAt returns the unnamed arm whose code comes i-th, or nil.
func (a *assembly) codeAt(i int) *Arm {
	codes := [][]string{{"a", "i", "1"}, {"b", "ii", "2"}, {"c", "iii", "3"}, {"d", "iv", "4"}}
	for _, arm := range a.arms {
		if first := arm.labels[0]; arm.Unnamed && first.kind == codeLabel && i < len(codes) && slices.Contains(codes[i], first.words[1]) {
			return arm
		}
	}
	return nil
}

// addGeneric finds the arm that "the control group" or "the intervention group" is, making one if need be.
func (a *assembly) addGeneric(kind labelKind, intervenes bool) {
	generic := slices.DeleteFunc(slices.Clone(a.labels), func(l *label) bool { return l.kind != kind })
	slices.SortStableFunc(generic, func(a, b *label) int { return len(b.places) - len(a.places) })
	arm := a.genericArm(kind, generic)
	if arm == nil {
		if !intervenes && (len(generic) == 0 || len(generic[0].places) < 2) {
			return
		}
		if arm = a.inventArm(kind, generic); arm == nil {
			return
		}
	}
	if kind == controlLabel {
		generic = append(generic, a.newLabel("control"))
	} else {
		generic = append(generic, a.newLabel("intervention"))
	}
	for _, l := range generic {
		if len(l.places) > 0 || arm.IsControl() == (kind == controlLabel) {
			arm.add(l)
		}
	}
}

func (a *assembly) genericArm(kind labelKind, generic []*label) *Arm {
	for _, arm := range a.arms {
		if arm.has(kind) {
			return arm
		}
	}
	if len(generic) > 0 && generic[0].means != nil {
		if arm := a.closest(generic[0].means); arm != nil && (kind == controlLabel) == arm.IsControl() {
			return arm
		}
	}
	if len(a.arms) == 0 {
		return nil
	}
	first, last := a.arms[0], a.arms[len(a.arms)-1]
	if kind == treatedLabel {
		if first.IsControl() && (len(a.arms) == 1 || first.control == calledControl) {
			return nil
		}
		return first
	}
	const fewestMeetings = 2
	meetings := 0
	for _, l := range last.labels {
		for _, place := range l.places {
			if len(generic) > 0 && slices.Contains(generic[0].places, place) {
				meetings++
			}
		}
	}
	if last.IsControl() || len(a.arms) > 1 && meetings < fewestMeetings {
		return last
	}
	return nil
}

var placebo = cue.Of(`placebo`)

// inventArm makes the arm of a generic label that no other label names.
func (a *assembly) inventArm(kind labelKind, generic []*label) *Arm {
	var means *label
	if len(generic) > 0 && generic[0].means != nil && generic[0].means.kind == specificLabel {
		means = generic[0].means
	}
	if kind == controlLabel {
		if slices.ContainsFunc(a.paper.Abstract(study.Anywhere), func(s *study.Sentence) bool { return placebo.In(s.Text) }) {
			means = a.newLabel("placebo")
		}
		if means == nil || controlnessOf(means) == unmarked && !a.inAbstract(means) {
			means = a.newLabel("control")
		}
		means.calledControl = true
		return a.newArm(means)
	}
	if title := a.readTitle(); title != nil && (means == nil || !phrase.Within(means.stems, phrase.Stems(a.paper.Title.Raw))) {
		means = title
	}
	if means == nil {
		means = a.newLabel("intervention")
	}
	arm := a.newArm(means)
	arm.control = unmarked
	return arm
}

func (a *assembly) inAbstract(l *label) bool {
	return phrase.Within(l.stems, phrase.Stems(a.paper.Source.Metadata.Abstract))
}

// nameCodes gives the title's subject to the only exposure, if that still has no name.
func (a *assembly) nameCodes() {
	a.rank()
	if len(a.arms) != 2 || !a.arms[0].Unnamed || !a.arms[1].IsControl() {
		return
	}
	if title := a.readTitle(); title != nil {
		a.arms[0].Name, a.arms[0].Unnamed = title.name, false
	}
}

// rank puts exposures before comparators. Between equals, the one that the title or the abstract names first is the exposure.
func (a *assembly) rank() {
	opening := cue.Split(a.glossary.Name(a.paper.Title.Raw) + " " + a.paper.Source.Metadata.Abstract)
	firstNamed := map[*Arm]int{}
	for _, arm := range a.arms {
		stems := phrase.Stems(arm.Name)
		for _, other := range a.arms {
			if others := phrase.Stems(other.Name); len(others) > len(stems) && phrase.Within(stems, others) {
				arm.control = max(arm.control, partOfAnother)
				if other.control == standardCare && arm.control == standardCare {
					other.control = unmarked
				}
			}
		}
		firstNamed[arm] = a.firstNaming(arm, opening)
	}
	slices.SortStableFunc(a.arms, func(x, y *Arm) int { return cmp.Or(int(x.control-y.control), firstNamed[x]-firstNamed[y]) })
	for i, arm := range a.arms {
		arm.place = i
	}
}

// firstNaming returns the index of the first word that is in one arm's name and in no other's.
func (a *assembly) firstNaming(arm *Arm, text cue.Text) int {
	own := phrase.Stems(arm.Name)
	for _, other := range a.arms {
		if others := phrase.Stems(other.Name); other != arm {
			own = slices.DeleteFunc(own, func(stem string) bool { return slices.Contains(others, stem) })
		}
	}
	for i, word := range text.Words {
		if singular := phrase.Singular(word.Text); slices.Contains(own, singular) || slices.Contains(own, strings.TrimSuffix(singular, "ing")) {
			return i
		}
	}
	return len(text.Words)
}
