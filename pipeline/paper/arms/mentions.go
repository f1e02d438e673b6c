package arms

import (
	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/words"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/phrase"
)

// Mention is the words of a text that name an arm, with any "group" or "patients" after them.
type Mention struct {
	cue.Match
	Arm *Arm
}

// Named lists the different arms of some mentions, in the order in which they first come.
func Named(mentions []Mention) (named []*Arm) {
	for _, mention := range mentions {
		named = lists.AppendNew(named, mention.Arm)
	}
	return named
}

var (
	// tails may follow a label without making it part of another name, as "speed" does in "walking speed".
	tails = words.Set(`group groups arm arms condition conditions cohort cohorts cluster clusters treated treatment treatments therapy supplementation
		administration injection infusion
		intervention control population fed patient session sessions trial study period phase side alone only regimen protocol programme program schools
		practices sites villages`)
	groupNouns = words.Set(`group groups arm arms condition conditions cohort cohorts cluster clusters schools practices sites villages`)
	plurals    = words.Set(`groups arms conditions`)
	// sharedNoun matches the rest of "the intervention and control groups".
	sharedNoun = cue.Of(`and|or|vs|versus|than|compared ~4 group|groups|arm|arms|clusters|conditions|control|controls|placebo`)
	contrasted = cue.Of(`than|versus|vs|between ?in|for ?the $, compared|relative|comparison to|with ?the $, intervention|treatment and $`)
)

// Mentions finds the arms that a text names, from left to right.
func (s *Set) Mentions(text phrase.Text) []Mention { return s.mentions(text, inProse) }

// Candidates is [Set.Mentions] for a reader that has other grounds to expect an arm, as beside a count.
// A name that several doses share is left out, unless its dose is beside it.
func (s *Set) Candidates(text phrase.Text) []Mention { return s.mentions(text, besideCount) }

// setting is where a label stands, which decides how much it takes to be an arm's.
type setting int

const (
	inProse setting = iota
	inHeading
	besideCount
)

// InHeading returns the one arm that a table's heading names, or nil.
func (s *Set) InHeading(heading string) *Arm {
	if arm := s.byHeading[headingKey(GroupIn(heading))]; arm != nil {
		return arm
	}
	if named := Named(s.mentions(phrase.Read(heading), inHeading)); len(named) == 1 {
		return named[0]
	}
	return nil
}

func (s *Set) mentions(text phrase.Text, where setting) (mentions []Mention) {
	for at := 0; at < len(text.Words); at++ {
		if text.Joined(at) {
			continue
		}
		for _, l := range s.byFirstWord[words.Singular(text.At(at))] {
			if end, found := l.mentionAt(text, at, where); found {
				m, plain := Mention{cue.Match{From: at, To: end}, l.arm}, true
				if l.arm.sharesName {
					m, plain = s.byDose(text, m)
				}
				if at = m.To - 1; len(mentions) > 0 && mentions[len(mentions)-1].To > m.From {
					mentions[len(mentions)-1].To = m.To
				} else if plain || where != besideCount {
					mentions = append(mentions, m)
				}
				break
			}
		}
	}
	return mentions
}

func (l *label) mentionAt(text phrase.Text, at int, where setting) (end int, found bool) {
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
	if where == besideCount {
		// "The treatment" is seldom an arm, where "to treatment" and "the treatment group" are.
		isAll := l.kind == treatedLabel && !grouped && (text.At(at-1) == "the" || text.At(at-1) == "of" || text.Names(end) || l.words[0] == "study")
		return end, !text.Joined(end) && (l.namesArm(text, cue.Match{From: at, To: end}, grouped) || !isAll && !plurals()[text.At(end-1)])
	}
	if where == inHeading && l.kind != partLabel {
		isSummary := text.Names(end) || text.At(end) == "effect" || text.At(end) == "difference"
		return end, !text.Joined(end) && (l.kind != treatedLabel || grouped || at == 0 && !isSummary)
	}
	return end, !text.Joined(end) && (l.namesArm(text, cue.Match{From: at, To: end}, grouped) || where == inHeading && end == len(text.Words))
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
