// Package arms works out what a study compares: its arms, the labels that the
// paper uses for each, what each was given, and which is the comparator.
//
// Labels are gathered from "the X group" and from table headings; descriptions
// from the sentences that allocate or compare, and from the title. Labels that
// name one thing are joined into an arm, which takes the best description as its name.
package arms

import (
	"slices"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/words"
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

	labels []*label
	// control is how plainly the arm is a comparator, and place its position among the arms.
	control controlness
	place   int
}

// Precedes reports whether a is the exposure when it is compared with b.
func (a *Arm) Precedes(b *Arm) bool { return a.place < b.place }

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
	set := &Set{Arms: s.assemble(intervenes), Assigned: intervenes, byFirstWord: map[string][]*label{}}
	s.addAliases(set.Arms)
	for _, arm := range set.Arms {
		for _, l := range arm.labels {
			l.arm, set.byFirstWord[l.words[0]] = arm, append(set.byFirstWord[l.words[0]], l)
		}
	}
	for _, labels := range set.byFirstWord {
		slices.SortStableFunc(labels, func(a, b *label) int { return len(b.words) - len(a.words) })
	}
	set.heedComparisons(paper)
	set.nameControl(paper)
	return set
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

// Mention is the words of a text that name an arm, with any "group" or "patients" after them.
type Mention struct {
	cue.Match
	Arm *Arm
}

var (
	// tails may follow a label without making it part of another name, as "speed" does in "walking speed".
	tails = words.Set(`group groups arm arms condition conditions cohort cohorts cluster clusters treated treatment treatments therapy supplementation administration injection infusion
		intervention control population fed patient session sessions trial study period phase side alone only regimen protocol programme program schools practices sites villages`)
	groupNouns = words.Set(`group groups arm arms condition conditions cohort cohorts cluster clusters schools practices sites villages`)
	plurals    = words.Set(`groups arms conditions`)
	// sharedNoun matches the rest of "the intervention and control groups".
	sharedNoun = cue.Of(`and|or|vs|versus|than|compared ~4 group|groups|arm|arms|clusters|conditions|control|controls|placebo`)
	contrasted = cue.Of(`than|versus|vs|between ?in|for ?the $, compared|relative|comparison to|with ?the $, intervention|treatment and $`)
)

// Mentions finds the arms that a text names, from left to right.
func (s *Set) Mentions(text phrase.Text) []Mention { return s.mentions(text, false) }

// InHeading returns the one arm that a table's heading names, or nil.
func (s *Set) InHeading(heading string) *Arm {
	mentions := s.mentions(phrase.Read(heading), true)
	if len(mentions) == 0 || slices.ContainsFunc(mentions, func(m Mention) bool { return m.Arm != mentions[0].Arm }) {
		return nil
	}
	return mentions[0].Arm
}

func (s *Set) mentions(text phrase.Text, inHeading bool) (mentions []Mention) {
	for at := 0; at < len(text.Words); at++ {
		if text.Joined(at) {
			continue
		}
		for _, l := range s.byFirstWord[words.Singular(text.At(at))] {
			if end, found := l.mentionAt(text, at, inHeading); found {
				mentions, at = append(mentions, Mention{cue.Match{From: at, To: end}, l.arm}), end-1
				break
			}
		}
	}
	return mentions
}

func (l *label) mentionAt(text phrase.Text, at int, inHeading bool) (end int, found bool) {
	for i, word := range l.words {
		if words.Singular(text.At(at+i)) != word {
			return 0, false
		}
	}
	end = at + len(l.words)
	grouped := false
	for ; !text.Pauses(end) && (tails()[text.At(end)] || phrase.IsSubjects(text.At(end))); end++ {
		// The "study group" is an arm, but the "study population" is everybody.
		isEverybody := text.At(end) == "population" || phrase.IsSubjects(text.At(end))
		grouped = grouped || isEverybody && l.words[0] != "study" || groupNouns()[text.At(end)]
	}
	if inHeading && l.kind != partLabel {
		isSummary := text.Names(end) || text.At(end) == "effect" || text.At(end) == "difference"
		return end, !text.Joined(end) && (l.kind != treatedLabel || grouped || at == 0 && !isSummary)
	}
	return end, !text.Joined(end) && (l.namesArm(text, cue.Match{From: at, To: end}, grouped) || inHeading && end == len(text.Words))
}

// namesArm tells "the control group" from "glycaemic control", and "with walking" from "walking speed".
func (l *label) namesArm(text phrase.Text, m cue.Match, grouped bool) bool {
	shares := sharedNoun.IsAt(text.Text, m.To)
	switch {
	case l.short && l.kind != specificLabel, l.kind == codeLabel:
		return true
	case l.kind == partLabel:
		return grouped || shares && !text.Names(m.From-1)
	case l.kind == treatedLabel && grouped:
		// "The treatment groups" are all of them.
		return !plurals()[text.At(m.To-1)] || l.words[0] == "active" || text.At(m.From-1) == "and"
	case l.kind == treatedLabel:
		return shares && text.At(m.From-1) != "of"
	case l.kind == controlLabel:
		opposed := !text.Names(m.To) && contrasted.In(text.Slice(m.From-4, m.From))
		return grouped || text.At(m.To-1) == "controls" || !text.Names(m.From-1) && (shares || opposed)
	}
	return grouped || text.Pauses(m.To) || !text.Names(m.To) || verbLike.IsAt(text.Text, m.To)
}

var verbLike = cue.Of(`reduce*|increase*|decrease*|improve*|lower*|shorten*|enhance*|prevent*|raise*|daily|weekly`)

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

func (a *Arm) uses() (count int) {
	for _, l := range a.labels {
		count += len(l.places)
	}
	return count
}
