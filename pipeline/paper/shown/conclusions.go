package shown

import (
	"slices"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/stance"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/study"
)

// Says is what a clause of a conclusion asserts.
type Says int

// What it may assert.
const (
	Nothing Says = iota
	Benefit
	// NoDifference is an honest null, and Sameness a null that is worded as proof.
	NoDifference
	Sameness
)

// Conclusion is one clause of the sentences with which the paper sums up.
type Conclusion struct {
	In    *study.Sentence
	Words string
	Says  Says
	// Stems are empty where it only says that something works.
	Stems []string
	// General is set for "effective" and its like, which name no outcome.
	General, Hedged bool
}

var (
	works = cue.Of(`effective|efficacious|beneficial|superior|promising|effectively, of benefit, is|are|was|were|be ~2 useful|helpful|successful|valuable,
		has|have|had|show*|demonstrat*|confirm*|support* ~3 efficacy|effectiveness|benefit|benefits, positive|favourable|favorable effect*|impact,
		is|be ~1 recommended`)
	betters = cue.Of(`improv*|reduce|reduces|reduced|reducing|lowers|lowered|decreases|decreased|decrease|increases|increased|increase|enhanc*|prevents|prevented|
		prevent|alleviat*|reliev*|shorten*|ameliorat*|attenuat*|accelerat*|prolong*|protects|boost*|better|fewer`)
	same = cue.Of(`equivalent|noninferior|interchangeable, non inferior, not inferior, equally effective|efficacious|well|good|beneficial,
		as effective|efficacious|good|effectively|beneficial as, work*|perform* as well as,
		 same|equal|identical|similar|comparable ~1 efficacy|effectiveness`)
	alike   = cue.Of(`similar|comparable|same ~1 outcome*|results|rates|survival|mortality`)
	ofHarm  = cue.Of(`adverse|toxicity|safe|safety|tolerated|feasible|feasibility|acceptable|cost|costs, side effect*`)
	negates = cue.Of(`no|not|neither|nor|cannot|unable|failed|fail|fails|insufficient|little|lack|without|unclear|uncertain|whether|if`)
)

// summingUp is the abstract's conclusion, or else its last sentences, or else the start of the paper's own.
func summingUp(paper *study.Paper) []*study.Sentence {
	const sentences = 2
	if labelled := paper.Abstract(study.Conclusion); len(labelled) > 0 {
		return labelled
	}
	if abstract := paper.Abstract(study.Unlabelled | study.Results); len(abstract) > sentences {
		return study.Filter(abstract[len(abstract)-sentences:], func(s *study.Sentence) bool { return !s.Statistics.Inferential() })
	}
	return lists.First(paper.Body(study.Conclusion), sentences)
}

func (s *Shown) readConclusions(paper *study.Paper) {
	for _, sentence := range summingUp(paper) {
		for _, clause := range Clauses(sentence.Text) {
			if stance.IsFutureWork(clause) || stance.SpeaksOfOthers(clause) {
				continue
			}
			c := Conclusion{In: sentence, Words: clause.Raw, Hedged: stance.IsHedged(clause)}
			general, isGeneral := works.Find(clause)
			verb, hasVerb := betters.Find(clause)
			_, isFlat := stance.NoEffect(clause)
			_, isTrend := stance.Trend(clause)
			switch {
			case same.In(clause) && !negates.In(clause.Slice(0, 6)) || isFlat:
				c.Says, c.Stems, c.General = Sameness, s.subjectOf(clause), same.In(clause)
			case stance.ReportsNull(clause) || negates.In(clause) || isTrend:
				c.Says, c.Stems = NoDifference, s.subjectOf(clause)
			case hasVerb && !ofHarm.In(clause.Slice(verb.To, verb.To+4)):
				c.Says, c.Stems, c.General = Benefit, s.subjectOf(clause), isGeneral
			case isGeneral && clause.At(general.From-1) != "cost":
				c.Says, c.General = Benefit, true
			}
			if s.Conclusions = append(s.Conclusions, c); c.Says == Benefit && alike.In(clause) {
				c.Says = NoDifference
				s.Conclusions = append(s.Conclusions, c)
			}
		}
	}
}

// Names reports whether a conclusion is about an outcome, given the stems of its name.
func (s *Shown) Names(c Conclusion, name []string) bool {
	const half = 0.45
	return s.lexicon.Coverage(name, c.Stems) >= half
}

// Behind lists the findings that a conclusion may rest on: those that share a word with it, apart from the words for the arms.
func (s *Shown) Behind(c Conclusion) []Finding {
	own := study.Filter(c.Stems, func(stem string) bool { return !slices.Contains(s.ofArms, stem) })
	return study.Filter(s.Findings, func(f Finding) bool { return len(study.Shared(own, f.Stems)) > 0 })
}
