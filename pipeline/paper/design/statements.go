package design

import (
	"cmp"
	"slices"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/wording"
	"paperaudit/pipeline/paper/study"
)

// Statements gives what the paper says of its size, randomisation and blinding.
// Such words in a paper whose design does not call for them are about other people's trials.
func Statements(paper *study.Paper) []study.Statement {
	kind := paper.Design.Kind
	ask := func(topic study.Topic, applies bool) study.Statement {
		if !applies {
			return paper.NotExpected(topic)
		}
		return Stated(paper, topic)
	}
	unsized := []study.Kind{study.Essay, study.Computational, study.Laboratory, study.CaseReport, study.Qualitative}
	return []study.Statement{
		ask(study.PowerAnalysis, !kind.Synthesises() && !slices.Contains(unsized, kind)), ask(study.Randomisation, assigns(paper)), ask(study.Blinding, assigns(paper)),
	}
}

var readers = map[study.Topic]func(*study.Paper) *Said{
	study.PowerAnalysis: justified, study.Randomisation: randomised, study.Blinding: Masked, study.Sequence: sequence, study.Concealment: hidden,
	"intention_to_treat": analysedAsAllocated, "eligibility": eligible,
}

// Stated gives what the paper says on one topic of its methods.
func Stated(paper *study.Paper, topic study.Topic) study.Statement {
	return paper.OrInSupplements(func(part *study.Paper) study.Statement { return stated(part, topic) })
}

func stated(paper *study.Paper, topic study.Topic) study.Statement {
	var said *Said
	if read := readers[topic]; read != nil {
		said = read(paper)
	} else {
		said = safeguard(paper, topic)
	}
	if said == nil {
		return study.Statement{Topic: topic}
	}
	statement := study.Statement{Topic: topic, Answer: said.Answer, Shown: said.In, Cue: said.match}
	if said.How != "" {
		statement.Note = wording.Capitalised(said.How) + "."
	}
	return statement
}

func (s *Said) restricted(why string) *Said {
	s.Answer, s.How = study.Restricted, why
	return s
}

// justified gives no credit for a calculation to a study that says that it had too little power.
func justified(paper *study.Paper) *Said {
	sized, weak := Sized(paper), Underpowered(paper)
	if sized.Is(study.Yes) && weak != nil {
		return sized.restricted("calculated, but the paper says that it had too little power")
	}
	if sized == nil && weak != nil && weak.In.Part&settingOut != 0 {
		return weak
	}
	return sized
}

var saidRandom = []way{
	{name: "random allocation is stated", words: study.RandomAllocation},
	{name: "random allocation is stated", words: cue.Of(`randomised|randomized ~6 trial|study|design, randomisation|randomization, in ?a random|randomised|randomized order`)},
}

func randomised(paper *study.Paper) *Said {
	if how := Allocation(paper); how.Is(study.No) {
		return how
	}
	return find(paper, analysing, study.Yes, saidRandom...)
}

var madeBy = way{name: "a sequence was made, by a method that was not found", words: cue.Of(
	`random*|allocation ~1 ` + theList + `|scheme|code|codes|plan ~3 generated|prepared|created|produced,
	generated|prepared|created|produced ~2 random*|allocation ~1 ` + theList + `|scheme|code|codes`)}

func sequence(paper *study.Paper) *Said {
	return cmp.Or(Allocation(paper), find(paper, settingOut, study.Restricted, madeBy))
}

func hidden(paper *study.Paper) *Said {
	switch said := Concealment(paper); {
	case !said.Is(study.Yes):
		return said
	case Allocation(paper).Is(study.No):
		return said.restricted("the sequence was not random, so it could be foreseen")
	case said.How == unsaidEnvelopes:
		return said.restricted("in envelopes, which were not found to be sealed or opaque")
	case said.How == unsaidMeans:
		return said.restricted("said to be concealed, by means that were not found")
	default:
		return said
	}
}

var modified = cue.Of(`modified|quasi intention|intent|itt, mitt`)

func analysedAsAllocated(paper *study.Paper) *Said {
	said := cmp.Or(find(paper, lookingBack, study.No, completers[0]), find(paper, analysing, study.Yes, asAllocated...))
	if said.Is(study.Yes) && modified.In(said.In.Text) {
		return said.restricted("modified, so some who were randomised may be left out")
	}
	return said
}

func eligible(paper *study.Paper) *Said {
	if s := paper.Eligibility(); s != nil {
		return &Said{Answer: study.Yes, In: s}
	}
	return nil
}
