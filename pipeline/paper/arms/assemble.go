package arms

import (
	"cmp"
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/pipeline/paper/phrase"
	"paperaudit/pipeline/paper/study"
)

// assembly is the arms found so far.
type assembly struct {
	*survey
	arms []*Arm
}

func (s *survey) assemble(intervenes bool) []*Arm {
	a := &assembly{survey: s}
	labels := s.commonLabels(intervenes)
	for _, l := range labels {
		if l.kind == specificLabel {
			a.addLabel(l)
		}
	}
	for _, l := range labels {
		if l.kind == codeLabel {
			a.addCode(l, labels)
		}
	}
	a.addAllocated()
	a.dropStrays()
	a.rank()
	a.addGeneric(controlLabel, intervenes)
	a.addGeneric(treatedLabel, intervenes)
	a.dropStrays()
	a.nameCodes()
	a.rank()
	for _, arm := range a.arms {
		arm.Name = a.withNoun(arm.Name)
	}
	if len(a.arms) < 2 {
		return nil
	}
	return a.arms
}

// commonLabels leaves out those used too seldom to be arms, and puts the most used first.
func (s *survey) commonLabels(intervenes bool) []*label {
	// rarest is how many times rarer than the commonest label another may be.
	const rarest = 6
	fewestUses := 2
	if s.isBrief() {
		fewestUses = 1
	}
	sparse := intervenes && !slices.ContainsFunc(s.labels, func(l *label) bool { return len(l.places) > 1 })
	most, grouped, generic := 0, 0, s.genericUses()
	for _, l := range s.labels {
		if most = max(most, len(l.places)); l.grouped && len(l.places) >= fewestUses {
			grouped++
		}
	}
	common := slices.DeleteFunc(slices.Clone(s.labels), func(l *label) bool {
		allocated := slices.ContainsFunc(s.allocated, func(d *label) bool { return phrase.Within(l.stems, d.stems) })
		heads := l.headings > 0 && (most <= rarest || len(l.places) > l.headings)
		isNoGroup := !l.grouped && (!intervenes || grouped >= 2 || len(s.allocated) >= 2)
		isRare := 2*len(l.places) < generic && !s.inTitle(l.name)
		stray := l.kind == specificLabel && controlnessOf(l) == unmarked && (isNoGroup || isRare)
		return !allocated && (!sparse || !s.isOpposedInResults(l)) && (stray || !heads && (len(l.places) < fewestUses || rarest*len(l.places) < most))
	})
	slices.SortStableFunc(common, func(a, b *label) int { return len(b.places) - len(a.places) })
	return common
}

// isOpposedInResults reports whether a label is first used in a result that compares it with another.
func (s *survey) isOpposedInResults(l *label) bool {
	if !l.grouped || l.places[0] >= len(s.paper.Sentences) {
		return false
	}
	sentence := s.paper.Sentences[l.places[0]]
	meetsGroup := func(other *label) bool { return other != l && other.grouped && other.meets(l) }
	return sentence.Part == study.Results && against.In(sentence.Text) && slices.ContainsFunc(s.labels, meetsGroup)
}

// genericUses is how often the paper speaks of an "intervention group", a "study group" or the like.
func (s *survey) genericUses() (most int) {
	for _, l := range s.labels {
		if l.kind == treatedLabel {
			most = max(most, len(l.places))
		}
	}
	return most
}

// dropStrays removes the arms that are named far less than the main two, unless the allocation lists them.
func (a *assembly) dropStrays() {
	const rarest = 3
	var uses []int
	for _, arm := range a.arms {
		uses = append(uses, arm.uses())
	}
	for _, l := range a.labels {
		if (l.kind == treatedLabel || l.kind == controlLabel) && !slices.ContainsFunc(a.arms, func(arm *Arm) bool { return arm.has(l.kind) }) {
			uses = append(uses, len(l.places))
		}
	}
	if slices.Sort(uses); len(uses) <= 2 {
		return
	}
	all := slices.Clone(a.arms)
	a.arms = slices.DeleteFunc(a.arms, func(arm *Arm) bool {
		listed := slices.ContainsFunc(arm.labels, func(l *label) bool { return slices.Contains(a.allocated, l) || l.headings > 0 })
		onlyControl := arm.IsControl() && !slices.ContainsFunc(all, func(other *Arm) bool { return other.IsControl() && other.uses() > arm.uses() })
		return !listed && !onlyControl && rarest*arm.uses() < uses[len(uses)-2]
	})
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
			if l.abbreviates(known) || known.abbreviates(l) {
				return arm
			}
			if known.kind != specificLabel || !known.overlaps(l) {
				continue
			}
			share := float64(min(len(known.stems), len(l.stems))) / float64(max(len(known.stems), len(l.stems)))
			differs := known.meets(l) || isCombination(known.name) != isCombination(l.name) && len(l.places) > 0 && len(a.arms) < 2 || negates(known) != negates(l)
			if share > best && (share == 1 || !differs) {
				closest, best = arm, share
			}
		}
	}
	return closest
}

func (l *label) overlaps(other *label) bool {
	return phrase.Within(l.stems, other.stems) || phrase.Within(other.stems, l.stems) || phrase.Within(l.words, other.words) || phrase.Within(other.words, l.words)
}

func negates(l *label) bool { return l.words[0] == "no" || l.words[0] == "non" }

func (a *assembly) addLabel(l *label) {
	arm := cmp.Or(a.closest(l), a.sameControl(l))
	if arm == nil {
		a.newArm(l)
		return
	}
	if arm.add(l); arm.labels[0].abbreviates(l) && len(l.name) > len(arm.Name) {
		arm.Name = l.name
	}
}

// sameControl takes "usual care" and "standard care" for one arm, unless they are named side by side.
func (a *assembly) sameControl(l *label) *Arm {
	for _, arm := range a.arms {
		if arm.IsControl() && controlnessOf(l) >= standardCare && !slices.ContainsFunc(arm.labels, l.meets) {
			return arm
		}
	}
	return nil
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
		arm := cmp.Or(a.closest(d), a.sameControl(d))
		// Beside "the intervention group", only what the title speaks of is a better name than the title's own.
		unsure := a.sentencesWith(d) < fewestSentences && !a.isBrief() && !a.standsAlone(d) || a.genericUses() >= fewestSentences && !a.inTitle(d.name)
		switch {
		case d.kind != specificLabel || arm == nil && controlnessOf(d) == unmarked && unsure:
			continue
		case arm != nil && !slices.Contains(described, arm):
			if arm.add(d); len(d.stems) > len(phrase.Stems(arm.Name)) && len(d.stems) <= longestName {
				arm.Name = d.name
			}
		case arm != nil && arm.IsControl() && len(a.allocated) == 2:
			// "Usual care, or usual care with X": the title will name X.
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

// fewestSentences is how often a paper must speak of something for it to be one of its arms.
const fewestSentences = 4

// standsAlone reports whether an arm can be taken on the allocation's word, because the paper does not label its groups
// and either compares two treatments or names this one in a comparison.
func (s *survey) standsAlone(d *label) bool {
	if s.labelsItsGroups() {
		return false
	}
	headToHead := !s.hasPlacebo() && !slices.ContainsFunc(s.allocated, func(l *label) bool { return controlnessOf(l) > unmarked })
	return headToHead || slices.ContainsFunc(s.paper.Body(study.Results), func(sentence *study.Sentence) bool {
		return slices.ContainsFunc(s.readResult(sentence), d.overlaps)
	})
}

// isBrief reports whether a paper is too short to repeat itself, as an abstract or a letter is.
func (s *survey) isBrief() bool {
	const mostSentences = 25
	return len(s.paper.Sentences) <= mostSentences
}

func (s *survey) sentencesWith(l *label) (count int) {
	for _, sentence := range s.paper.Sentences {
		has := func(word string) bool {
			return slices.ContainsFunc(sentence.Words, func(w cue.Word) bool { return strings.HasPrefix(w.Text, word) })
		}
		abbreviates := func(w cue.Word) bool { return strings.EqualFold(s.glossary[sentence.Raw[w.Start:w.End]], l.name) }
		if has(l.words[0]) && (len(l.words) == 1 || has(l.words[1])) || slices.ContainsFunc(sentence.Words, abbreviates) {
			count++
		}
	}
	return count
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

// withNoun gives the name "slow" the noun that the abstract most often puts after it: "slow eating".
func (s *survey) withNoun(name string) string {
	if strings.Contains(name, " ") || !phrase.IsAdjective(name) && !strings.HasSuffix(name, "ed") {
		return name
	}
	counts, best := map[string]int{}, ""
	for _, sentence := range slices.Concat(s.paper.Abstract(study.Anywhere), s.paper.Body(study.Methods)) {
		if !strings.Contains(sentence.Raw, name) {
			continue
		}
		text := phrase.Read(sentence.Raw)
		for at := range text.Words {
			if next := text.At(at + 1); text.At(at) == name && text.Names(at+1) && !text.Pauses(at+1) && !groupNouns()[next] && !phrase.IsSubjects(next) {
				if counts[next]++; counts[next] > counts[best] {
					best = next
				}
			}
		}
	}
	if strings.HasSuffix(name, "ic") || best == "" {
		return name // "probiotic" is a noun already.
	}
	return name + " " + best
}
