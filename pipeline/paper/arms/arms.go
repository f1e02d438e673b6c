// Package arms works out what a study compares: its arms, the labels that the
// paper uses for each, what each was given, and which is the comparator.
//
// Labels are gathered from "the X group" and from table headings; descriptions
// from the sentences that allocate or compare, and from the title. Labels that
// name one thing are joined into an arm, which takes the best description as its name.
package arms

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/phrase"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

// Arm is one of the groups or conditions that a study compares.
type Arm struct {
	// Name is what the arm was given, with abbreviations spelt out. It is empty for a comparator of which the paper says nothing.
	Name string
	Dose string
	// Unnamed is set when nothing better than a label such as "group A" was found.
	Unnamed bool

	// In is where the paper first names it. It is nil for an arm that is only implied.
	In *study.Passage

	labels []*label
	// sharesName is set for one of several doses, which only a heading tells apart.
	sharesName bool
	// control is how plainly the arm is a comparator, and place its position among the arms.
	control controlness
	place   int
}

// Precedes reports whether a is the exposure when it is compared with b.
func (a *Arm) Precedes(b *Arm) bool { return a.place < b.place }

// Label is the name, with the dose where other arms share it.
func (a *Arm) Label() string {
	if a.sharesName {
		return strings.TrimSpace(a.Name + " " + a.Dose)
	}
	return a.Name
}

// IsControl reports whether the arm is called a control or was given nothing new.
func (a *Arm) IsControl() bool { return a.control >= standardCare }

// Set is a study's arms.
type Set struct {
	// Arms run from the main exposure to the main comparator. There are none, or two at least.
	Arms []*Arm
	// Assigned is set in an experiment, whose results are of its arms unless they say otherwise.
	Assigned bool
	// byFirstWord holds every label, the longest first.
	byFirstWord map[string][]*label
	// byHeading has the arms of the table that lists them, by the keys of its headings.
	byHeading map[string]*Arm
}

var singleArm = cue.Of(`single arm`)

// Find reads a paper's arms. With intervenes, a paper that only speaks of "the groups" is taken to compare what its title names with a control.
func Find(paper *study.Paper) *Set {
	if singleArm.In(paper.Title) {
		return &Set{}
	}
	s := newSurvey(paper)
	intervenes := paper.Design.Kind.Intervenes() || s.hasPlacebo()
	if s.allocated = s.readAllocation(); s.allocated == nil {
		s.allocated = s.readPair(intervenes)
	}
	set := &Set{Arms: s.assemble(intervenes), Assigned: intervenes}
	s.index(set)
	if s.enlist(set) {
		s.index(set)
	}
	for _, arm := range set.Arms {
		arm.In = s.firstUse(arm)
	}
	set.heedComparisons(paper)
	set.nameControl(paper)
	return set
}

func (s *survey) index(set *Set) {
	s.addAliases(set.Arms)
	set.byFirstWord = map[string][]*label{}
	for _, arm := range set.Arms {
		for _, l := range arm.labels {
			l.arm, set.byFirstWord[l.words[0]] = arm, append(set.byFirstWord[l.words[0]], l)
		}
	}
	for _, labels := range set.byFirstWord {
		slices.SortStableFunc(labels, func(a, b *label) int { return len(b.words) - len(a.words) })
	}
}

// nameControl calls a comparator that has no name "control", but only if the paper does.
func (s *Set) nameControl(paper *study.Paper) {
	_, comparator := s.Main()
	if comparator == nil || comparator.Name != "" {
		return
	}
	inProse := slices.ContainsFunc(paper.Sentences, func(sentence *study.Sentence) bool {
		return slices.ContainsFunc(s.Mentions(phrase.Read(sentence.Raw)), func(m Mention) bool { return m.Arm == comparator })
	})
	inTable := slices.ContainsFunc(paper.Source.Blocks, func(block schemas.Block) bool {
		headings := slices.Concat(block.Rows[:min(max(block.HeaderRows, 1), len(block.Rows))]...)
		return slices.ContainsFunc(headings, func(heading string) bool { return s.InHeading(heading) == comparator })
	})
	if inProse || inTable {
		comparator.Name = "control"
	}
}

// Main returns the main exposure and the main comparator, or nils.
func (s *Set) Main() (exposure, comparator *Arm) {
	if len(s.Arms) == 0 {
		return nil, nil
	}
	return s.Arms[0], s.Arms[len(s.Arms)-1]
}

// Opposite returns the arm that one is compared with when a sentence does not say.
func (s *Set) Opposite(arm *Arm) *Arm {
	exposure, comparator := s.Main()
	if arm == comparator || arm.IsControl() && arm != exposure {
		return exposure
	}
	return comparator
}

// Resembling returns the one arm whose name shares a word of its own with a phrase, or nil.
func (s *Set) Resembling(name string) (found *Arm) {
	for _, stem := range phrase.Stems(name) {
		holders := slices.DeleteFunc(slices.Clone(s.Arms), func(arm *Arm) bool { return !slices.Contains(phrase.Stems(arm.Name), stem) })
		if len(holders) != 1 || tails()[stem] {
			continue
		}
		if found != nil && found != holders[0] {
			return nil
		}
		found = holders[0]
	}
	return found
}

// SoundsLikeControl reports whether a name is that of a comparator: "placebo", "usual care", "non-smokers".
func SoundsLikeControl(name string) bool { return controlnessOf(&label{name: name}) > unmarked }

func (a *Arm) uses() int { return lists.Total(a.labels, func(l *label) int { return len(l.places) }) }
