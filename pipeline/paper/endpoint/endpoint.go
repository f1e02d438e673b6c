// Package endpoint finds where a paper names an outcome that a registry words in its own way.
//
// Registries abbreviate and paraphrase, so one telling word in common with the paper's own primary outcome is a match.
// Anywhere else in the paper, where a word may stand by chance, it takes most of them.
package endpoint

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/observed"
	"paperaudit/pipeline/paper/study"
	"paperaudit/pipeline/paper/thesaurus"
	"paperaudit/schemas"
)

// Rank is how a paper presents an outcome.
type Rank int

// The ranks.
const (
	// Absent is an outcome that was not found, and Unnamed an entry such as "efficacy", which names nothing to look for.
	Absent Rank = iota
	Unnamed
	Mentioned
	Secondary
	Primary
)

// Passage is a sentence or a row, or the part of one that is about outcomes of one rank.
type Passage struct {
	In    prose.Sentence
	Words string
	rank  Rank
}

// Finder looks in one paper, and in its supplements.
type Finder struct {
	*thesaurus.Dictionary
	passages []Passage
	// treatments are left out of every wording, since an objective names them whatever was measured.
	treatments thesaurus.Terms
}

var (
	ranksFirst  = cue.Of(`primary|main|principal|coprimary|major ~3 outcome*|endpoint*|end|objective*|aim|aims|goal|variable*|measure*|parameter*|criteri*|purpose`)
	ranksSecond = cue.Of(`secondary|exploratory|tertiary ~3 outcome*|endpoint*|end|objective*|aim|aims|variable*|measure*|parameter*`)
)

// New sorts a paper's sentences by the rank that they give.
func New(paper *study.Paper, treatments []string) *Finder {
	f := &Finder{Dictionary: thesaurus.New(paper, nil)}
	f.treatments = f.Terms(strings.Join(treatments, " "))
	for _, file := range append([]*study.Paper{paper}, paper.Supplements...) {
		f.addSentences(file)
		for _, t := range file.Tables {
			for _, row := range t.Rows {
				f.passages = append(f.passages, Passage{row.Sentence, t.Block.Caption + " " + row.Group + " " + row.Text, Mentioned})
			}
		}
	}
	return f
}

func (f *Finder) addSentences(paper *study.Paper) {
	last := Mentioned
	for i, s := range paper.Sentences {
		if s.Part == study.Introduction && !s.InAbstract && !ranksFirst.In(s.Text) {
			continue
		}
		in := s.Passage().Sentence
		first, isFirst := ranksFirst.Find(s.Text)
		second, isSecond := ranksSecond.Find(s.Text)
		// A sentence that follows the naming of the primary outcome says how it was measured.
		goesOn := last == Primary && i > 0 && paper.Sentences[i-1].Block == s.Block && s.Part&study.Results == 0
		switch last = Mentioned; {
		case isFirst && isSecond && first.From < second.From:
			at := s.Words[second.From].Start
			f.passages = append(f.passages, Passage{in, s.Raw[:at], Primary}, Passage{in, s.Raw[at:], Secondary})
		case isFirst:
			f.passages, last = append(f.passages, Passage{in, s.Raw, Primary}), Primary
		case isSecond:
			f.passages = append(f.passages, Passage{in, s.Raw, Secondary})
		case goesOn || ranksFirst.In(s.Heading) && !ranksSecond.In(s.Heading):
			f.passages = append(f.passages, Passage{in, s.Raw, Primary})
		default:
			f.passages = append(f.passages, Passage{in, s.Raw, Mentioned})
		}
	}
}

// Primaries are the passages in which the paper names or describes a primary outcome.
func (f *Finder) Primaries() []Passage {
	return lists.Filter(f.passages, func(p Passage) bool { return p.rank == Primary })
}

// telling has the terms of a wording that say what was measured.
func (f *Finder) telling(wording string) thesaurus.Terms {
	_, untimed := observed.WhenIn(wording)
	return slices.DeleteFunc(f.Terms(untimed).Except(generic), func(term string) bool { return thesaurus.IsNumber(term) || len(term) < 2 })
}

// Find returns the highest rank that the paper gives an outcome, and the passage that fits best at that rank.
func (f *Finder) Find(outcome schemas.RegistryOutcome) (Rank, Passage) {
	named := f.telling(f.Adopt(withoutWhom(outcome.Measure))).Without(f.treatments)
	described := f.telling(f.Adopt(outcome.Description)).Without(f.treatments)
	if len(named) == 0 {
		named, described = described, nil
	}
	var best Passage
	bestFit, isUnranked := 0.0, len(f.Primaries()) == 0
	for _, p := range f.passages {
		plain := notation.Normalise(p.Words).Plain
		own := withAbbreviations(f.telling(plain), plain)
		fit, whole := weight(named, related(own)), weight(named, named)
		isFit := whole > 0 && (weight(named, own) >= most*whole || isUnranked && fit >= whole/2)
		if p.rank == Primary {
			isFit = overlaps(fit, whole, weight(own, own)) || weight(described, own) >= 2 || spellsAny(outcome.Measure, plain)
		}
		if isFit && (p.rank > best.rank || p.rank == best.rank && fit > bestFit) {
			best, bestFit = p, fit
		}
	}
	if best.rank == Absent && (len(named) == 0 || isObjective(outcome.Measure) && f.isOnlyTheSubject(named)) {
		return Unnamed, best
	}
	return best.rank, best
}

// overlaps asks for one telling word, unless both wordings are long, or for a common one where either is short.
func overlaps(shared, registered, own float64) bool {
	if shared >= 1 {
		return shared >= registered/4 || shared >= own/3
	}
	return shared > 0 && (shared >= min(registered, own)/2 || shared >= max(registered, own)/3)
}

// most is the share of an outcome's words that an ordinary sentence must have.
const most = 0.66

// isOnlyTheSubject reports whether an objective has nothing but words of the abstract, such as the drug and the disease.
func (f *Finder) isOnlyTheSubject(named thesaurus.Terms) bool {
	rest := named
	for _, p := range f.passages {
		if p.In.Block.SectionType == schemas.SectionAbstract {
			rest = rest.Without(f.Terms(p.Words))
		}
	}
	return len(rest) == 0
}

// weight counts the terms that some others have. One that many outcomes share counts for half.
func weight(terms, in thesaurus.Terms) (sum float64) {
	for _, term := range terms {
		if in.Has(term) && common()[term] {
			sum += 0.5
		} else if in.Has(term) {
			sum++
		}
	}
	return sum
}
