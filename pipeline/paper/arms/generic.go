package arms

import (
	"slices"

	"paperaudit/internal/lang/cue"
	"paperaudit/pipeline/paper/phrase"
	"paperaudit/pipeline/paper/study"
)

// addCode gives "group A" an arm of its own, unless it stands for one that has a label and no code yet.
func (a *assembly) addCode(code *label, labels []*label) {
	shared := code.means != nil && slices.ContainsFunc(a.labels, func(l *label) bool {
		return l != code && l.kind == codeLabel && l.means != nil && l.means.name == code.means.name
	})
	if arm := a.namedBeside(code, labels); arm != nil && (code.means == nil || shared) {
		arm.add(code)
		return
	}
	if code.means == nil || shared {
		a.newArm(code)
		return
	}
	if code.means.kind != specificLabel {
		a.newArm(code).add(code.means)
		return
	}
	arm := a.closest(code.means)
	if arm == nil || arm.has(codeLabel) {
		arm = a.newArm(code.means)
	}
	arm.add(code)
}

// namedBeside returns the arm that is the only one named in the first sentence that has only this code, or nil.
func (a *assembly) namedBeside(code *label, labels []*label) *Arm {
	for _, place := range code.places {
		crowded := slices.ContainsFunc(labels, func(l *label) bool { return l != code && l.kind == codeLabel && slices.Contains(l.places, place) })
		if crowded || place >= len(a.paper.Sentences) {
			continue
		}
		stems := phrase.Stems(a.paper.Sentences[place].Raw)
		named := slices.DeleteFunc(slices.Clone(a.arms), func(arm *Arm) bool { return !phrase.Within(arm.labels[0].stems, stems) })
		if len(named) == 1 && !named[0].has(codeLabel) {
			return named[0]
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

// genericArm returns nil if none of the arms is the one that some generic labels mean. The most used label comes first.
func (a *assembly) genericArm(kind labelKind, generic []*label) *Arm {
	if i := slices.IndexFunc(a.arms, func(arm *Arm) bool { return arm.has(kind) }); i >= 0 {
		return a.arms[i]
	}
	main := &label{}
	if len(generic) > 0 {
		main = generic[0]
	}
	if main.means != nil {
		if arm := a.closest(main.means); arm != nil && (main.equated || (kind == controlLabel) == arm.IsControl()) {
			return arm
		}
	}
	switch {
	case len(a.arms) == 0:
		return nil
	case kind == controlLabel:
		return a.controlArm(main)
	case a.arms[0].IsControl():
		return nil
	case main.equated && main.means != nil && len(a.arms) == 1 && a.arms[0].uses() == 0:
		a.arms = nil // What the bracket names is surer than what the allocation seemed to.
		return nil
	}
	return a.arms[0]
}

// controlArm takes the last arm for "the control group", unless the two are named side by side or a placebo is missing.
func (a *assembly) controlArm(control *label) *Arm {
	const fewestMeetings = 2
	last, meetings := a.arms[len(a.arms)-1], 0
	for _, l := range last.labels {
		for _, place := range l.places {
			if slices.Contains(control.places, place) {
				meetings++
			}
		}
	}
	allocatedApart := slices.ContainsFunc(a.allocated, func(d *label) bool { return d.kind == controlLabel }) && last.control == unmarked && meetings > 0
	if last.IsControl() || !a.paper.Design.Observational && !allocatedApart && len(a.arms) > 1 && meetings < fewestMeetings &&
		(!a.hasPlacebo() || len(a.arms) == 2) {
		return last
	}
	return nil
}

var placebo = cue.Of(`placebo`)

func (s *survey) hasPlacebo() bool {
	return slices.ContainsFunc(s.paper.Abstract(study.Anywhere), func(sentence *study.Sentence) bool { return placebo.In(sentence.Text) })
}

// inventArm makes the arm of a generic label that no other label names.
func (a *assembly) inventArm(kind labelKind, generic []*label) *Arm {
	var means *label
	equated := false
	if len(generic) > 0 && generic[0].means != nil && generic[0].means.kind == specificLabel {
		means, equated = generic[0].means, generic[0].equated
	}
	if kind == controlLabel {
		if a.hasPlacebo() {
			means = a.newLabel("placebo")
		}
		if means == nil || controlnessOf(means) == unmarked && !equated {
			means = a.newLabel("control")
		}
		means.calledControl = true
		arm := a.newArm(means)
		if means.kind == controlLabel && len(generic) == 0 {
			arm.Name = ""
		}
		return arm
	}
	if title := a.readTitle(); title != nil && !equated && (means == nil || !phrase.Within(means.stems, phrase.Stems(a.paper.Title.Raw))) {
		means = title
	}
	if i := slices.IndexFunc(a.allocated, func(d *label) bool { return d.kind == specificLabel && controlnessOf(d) == unmarked }); means == nil && i >= 0 {
		means = a.allocated[i]
	}
	if means == nil {
		means = a.newLabel("intervention")
	}
	if arm := a.closest(means); arm != nil && !arm.IsControl() {
		return arm
	}
	arm := a.newArm(means)
	arm.control = unmarked
	return arm
}

// nameCodes gives the title's subject to the only exposure, if that still has no name.
func (a *assembly) nameCodes() {
	a.rank()
	for _, arm := range a.arms {
		if arm.Unnamed && arm.has(controlLabel) {
			arm.Name, arm.Unnamed = "control", false
		}
	}
	if len(a.arms) != 2 || !a.arms[0].Unnamed || !a.arms[1].IsControl() {
		return
	}
	if title := a.readTitle(); title != nil {
		a.arms[0].Name, a.arms[0].Unnamed = title.name, false
	}
}
