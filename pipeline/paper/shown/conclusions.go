package shown

import (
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
	// Difference is any other comparison or association.
	Difference
	// NoDifference is an honest null, and Sameness a null that is worded as proof.
	NoDifference
	Sameness
)

// Conclusion is one clause of a sentence in which the paper says what it has shown.
type Conclusion struct {
	In    *study.Sentence
	Words string
	Says  Says
	Stems []string
	// General is set for "effective" and its like, and OnlyGeneral where it names no outcome besides.
	General, OnlyGeneral, Hedged bool
	Direction                    stance.Direction
	// Conceded is set for an opening "although".
	Conceded bool
	// Scope is whom it says that it is about.
	Scope Scope
}

var (
	works = cue.Of(`effective|efficacious|beneficial|superior|promising|effectively, of benefit, is|are|was|were|be ~2 useful|helpful|successful|valuable|worthwhile, is|was active,
		has|have|had|show*|demonstrat*|confirm*|support* ~3 efficacy|effectiveness|benefit|benefits, positive|favourable|favorable effect*|impact,
		is|be ~1 recommended, significant ~1 benefit*`)
	differs = cue.Of(`preferred|outperform*|compromis*|impair*|worse*|greater|higher|lower, bring|brings|brought about, compared to|with`)
	// proves turns a trend into a claim.
	proves = cue.Of(`demonstrat*|prove|proves|proved|confirm*|establish*|shows that`)
	// qualifies opens words on whom a result is of, or what it is set against.
	qualifies = cue.Of(`who|whose|than|compared|despite`)
	betters   = cue.Of(`improv*|reduce|reduces|reduced|reducing|lowers|lowered|decreases|decreased|decrease|increases|increased|increase|enhanc*|prevents|prevented|
		prevent|alleviat*|reliev*|shorten*|ameliorat*|attenuat*|accelerat*|prolong*|protects|boost*|better|fewer|
		eases|eased|sharpens|strengthens|hastens|speeds|lessens|lessened|mitigates|restores|cuts`)
	same = cue.Of(`equivalent|noninferior|interchangeable, non inferior, not inferior, equally effective|efficacious|well|good|beneficial,
		as effective|efficacious|good|effectively|beneficial as, work*|perform* as well as,
		 same|equal|identical|similar|comparable ~1 efficacy|effectiveness`)
	alike   = cue.Of(`similar|comparable|same ~1 outcome*|results|rates|survival|mortality`)
	ofHarm  = cue.Of(`adverse|toxicity|safe|safety|tolerated|feasible|feasibility|acceptable|cost|costs, side effect*`)
	negates = cue.Of(`no|not|neither|nor|cannot|unable|failed|fail|fails|insufficient|little|lack|without|unclear|uncertain|whether|if, excludes|excluded|exclude|rules|ruled ?out ~3 benefit*|effect*|difference*`)
)

// summingUp is the abstract's conclusion, or else its last sentences, or else the start of the paper's own.
func summingUp(paper *study.Paper) []*study.Sentence {
	const sentences = 2
	if labelled := paper.Abstract(study.Conclusion); len(labelled) > 0 {
		return labelled
	}
	if abstract := paper.Abstract(study.Unlabelled | study.Results); len(abstract) > sentences {
		return lists.Filter(abstract[len(abstract)-sentences:], func(s *study.Sentence) bool { return !s.Statistics.Inferential() })
	}
	return lists.First(paper.Body(study.Conclusion), sentences)
}

// headOf leaves out the negations that are not of what a clause asserts: "lower than with no treatment", "in those who failed".
func headOf(clause cue.Text) cue.Text {
	head := clause.WithoutAsides()
	for match := range qualifies.All(head) {
		if before := head.Slice(0, match.From); works.In(before) || betters.In(before) || differs.In(before) || stance.Compares(before) {
			return before
		}
	}
	return head
}

// Assertions reads any sentence as a conclusion.
func (s *Shown) Assertions(sentence *study.Sentence) (all []Conclusion) {
	for _, clause := range Clauses(sentence.Text) {
		if stance.IsFutureWork(clause) || stance.SpeaksOfOthers(clause) {
			continue
		}
		c := Conclusion{In: sentence, Words: clause.Raw, Stems: s.subjectOf(clause), Hedged: stance.IsHedged(clause), Direction: stance.ReadDirection(clause)}
		c.Scope, c.Conceded = s.scopeOf(clause, sentence.Text), len(all) == 0 && concedes.In(clause)
		head := headOf(clause)
		general, isGeneral := works.Find(clause)
		verb, hasVerb := betters.Find(clause)
		_, isFlat := stance.NoEffect(clause)
		trend, isTrend := stance.Trend(clause)
		isTrend = isTrend && !proves.In(clause.Slice(trend.To, len(clause.Words)))
		switch {
		case same.In(clause) && !negates.In(clause.Slice(0, 6)) || isFlat:
			c.Says, c.General = Sameness, same.In(clause)
		case stance.ReportsNull(head) || negates.In(head) || isTrend || figuresOf(clause) == Null:
			c.Says = NoDifference
		case hasVerb && !ofHarm.In(clause.Slice(verb.To, verb.To+4)):
			c.Says, c.General = Benefit, isGeneral
		case isGeneral && clause.At(general.From-1) != "cost":
			c.Says, c.General, c.OnlyGeneral = Benefit, true, true
		case stance.Compares(clause) || stance.ReadCause(clause).Class != stance.NoRelation || differs.In(clause):
			c.Says = Difference
		}
		if all = append(all, c); c.Says == Benefit && alike.In(clause) {
			c.Says = NoDifference
			all = append(all, c)
		}
	}
	return all
}
