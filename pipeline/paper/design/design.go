// Package design reads how a study was set up: allocation, concealment and blinding, its dates, registration and funders, and its power calculation.
package design

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/stance"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

// Read gives what the paper says of its design.
func Read(paper *study.Paper) schemas.Design {
	if !paper.English {
		return schemas.Design{Kind: string(study.Empirical), Name: "not read, since the paper is not in English"}
	}
	design := schemas.Design{Kind: string(paper.Design.Kind), Name: paper.Design.Name}
	if paper.Design.Shown != nil {
		design.Source = new(paper.Design.Shown.Passage().Stated())
	}
	design.Funders = funders(paper)
	if paper.Design.Kind == study.Essay {
		return design
	}
	methods := study.Filter(slices.Concat(paper.Body(study.Methods|study.Unlabelled), paper.Abstract(study.Methods|study.Unlabelled)), isOwn)
	if layout, found := paper.Layout(); found {
		design.Layout = &schemas.Fact{Value: layout.Name, Source: layout.Shown.Passage().Stated()}
	}
	if paper.Design.Kind.Intervenes() || paper.Design.Kind == study.Protocol {
		allocating := study.Filter(methods, func(s *study.Sentence) bool { return allocates.In(s.Text) })
		design.Allocation, design.Concealment, design.Blinding = firstOf(allocating, sequences), firstOf(allocating, concealments), firstOf(methods, blindings)
	}
	if !paper.Design.Kind.Synthesises() {
		design.Conduct, design.Power = conduct(paper), power(methods)
	}
	design.Registrations = registrations(paper)
	return design
}

func isOwn(s *study.Sentence) bool { return !stance.SpeaksOfOthers(s.Text) || !studies.In(s.Text) }

// way is one way of doing something, in our words and in those of papers.
type way struct {
	name  string
	words *cue.List
	// denies is set where the words hold their own negation.
	denies bool
}

var (
	studies   = cue.Of(`studies|trials, et al`)
	allocates = cue.Of(`randomi*|randomly|allocat*|assign*|conceal*|envelope*, random number*|sequence|list|order|code*`)

	sequences = []way{
		{name: "by odd and even numbers or dates", words: cue.Of(`odd ~9 even, even ~9 odd, by|on|to ?the|their date of birth,
		by|on|to ?the day of ?the week|admission`)},
		{name: "in turn", words: cue.Of(`alternately ~1 assigned|allocated, assigned|allocated ~1 alternately, alternate allocation|assignment, by alternation`)},
		{name: "by minimisation", words: cue.Of(`minimisation|minimization`)},
		{name: "at random, by computer", words: cue.Of(`computer|software ~2 generat*|random*,
		computerised|computerized ~2 random*|allocation|list|sequence, random number* generat*,
			generated|created|produced ~5 computer|software|sas|excel|stata|spss|website, randomi* ~1 software|program|website`)},
		{name: "at random, from a table of numbers", words: cue.Of(`random number|numbers|digit|digits table*, table* of random`)},
		{name: "at random, by lot", words: cue.Of(`coin|dice|lottery|shuffl*, drawing|drew ~1 lots|cards`)},
		{name: "at random, in blocks", words: cue.Of(`block|blocked randomi*, permuted ~1 block*, in blocks of, block size*`)},
	}
	concealments = []way{
		{name: "not concealed", words: cue.Of(`not concealed, no allocation concealment, unconcealed`), denies: true},
		{name: "sealed opaque envelopes", words: cue.Of(`sealed ~4 opaque ~4 envelope*, opaque ~4 sealed ~4 envelope*`)},
		{name: "envelopes", words: cue.Of(`sealed|opaque|closed|numbered|randomi*|allocat*|assign* ~5 envelope*, envelope* ~5 allocat*|assign*|randomi*`)},
		{name: "central allocation", words: cue.Of(`central|centralised|centralized|telephone|remote ~2 randomi*|allocation,
		centrally ~1 randomi*|allocated|assigned, randomi*|allocated|assigned ~1 centrally, interactive ~3 response, ivrs|iwrs,
			web|internet based ~1 randomi*`)},
		{name: "by the pharmacy", words: cue.Of(`pharmacy|pharmacist ~6 randomi*|allocat*|list|code*,
		randomi*|allocat*|list|code* ~6 by|at|in ?the|a|an ~2 pharmacy|pharmacist`)},
		{name: "numbered containers", words: cue.Of(`numbered|coded ~2 containers|bottles|packs|boxes|vials`)},
		{name: "said to be concealed", words: cue.Of(`allocation|sequence|list|assignment* ~3 concealed, concealed allocation|randomi*`)},
	}
	blindings = []way{
		{name: "triple-blind", words: cue.Of(`triple blind*|masked`)},
		{name: "double-blind", words: cue.Of(`double blind*|masked`)},
		{name: "single-blind", words: cue.Of(`single blind*|masked`)},
		{name: "assessors blinded", words: cue.Of(`assessor*|observer*|rater*|examiner*|evaluator* ~4 blind*|masked|unaware,
		blind|blinded|masked ~1 assess*|observer*|rater*|examiner*|evaluator*`)},
		{name: "not blinded", words: cue.Of(`open label*, unblinded|unmasked|nonblinded ~3 trial|study|design, non blind*,
		study|trial was not blind*|masked, no blinding|masking`), denies: true},
		{name: "some were blinded", words: cue.Of(`was|were|remained ?kept|all|both blind|blinded|masked|unaware`)},
	}
)

// firstOf returns the first way that some sentence affirms, or nil.
func firstOf(sentences []*study.Sentence, ways []way) *schemas.Fact {
	for _, w := range ways {
		says := func(s *study.Sentence) bool {
			return w.words.Affirms(s.Text) && !strings.Contains(s.Raw, "unblind") || w.denies && w.words.In(s.Text)
		}
		if shown := study.First(sentences, says); shown != nil {
			return &schemas.Fact{Value: w.name, Source: shown.Passage().Stated()}
		}
	}
	return nil
}
