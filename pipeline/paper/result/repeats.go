package result

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/phrase"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

// Reported is one comparison on one outcome, with every place where the paper prints it.
type Reported struct {
	Outcome string
	// Places each keep their own numbers. Tables come first, then the results, the abstract and the rest.
	Places []Passage

	stems   []string
	numbers []float64
}

// All reads every result of a paper, and joins those that repeat one another.
func (r Reader) All(paper *study.Paper) (reported []*Reported) {
	if !paper.English || !paper.Design.Kind.HasResults() {
		return nil
	}
	passages := r.abstract(paper)
	for i := range paper.Source.Blocks {
		block := &paper.Source.Blocks[i]
		isProse := block.ContentKind == schemas.KindParagraph && slices.Contains(reporting, block.SectionType)
		if isProse || block.ContentKind == schemas.KindTable {
			passages = append(passages, r.Block(block)...)
		}
	}
	slices.SortStableFunc(passages, func(a, b Passage) int { return a.standing() - b.standing() })
	for _, p := range passages {
		for _, outcome := range p.Outcomes {
			next := &Reported{Outcome: outcome, Places: []Passage{p}, stems: phrase.Stems(outcome), numbers: p.numbers()}
			if known := repeated(reported, next); known != nil {
				known.Places = append(known.Places, p)
			} else if p.standsAlone() {
				reported = append(reported, next)
			}
		}
	}
	return reported
}

var reporting = []schemas.SectionType{schemas.SectionResults, schemas.SectionDiscussion, schemas.SectionConclusion}

func (r Reader) abstract(paper *study.Paper) (passages []Passage) {
	context := r.Under("")
	for _, sentence := range paper.Abstract(study.Results | study.Unlabelled | study.Conclusion) {
		if len(sentence.Words) > longestSentence || notFindings.In(sentence.Text) || powered.In(sentence.Text) ||
			sentence.Part == study.Unlabelled && !sentence.Statistics.Inferential() && !testWords.In(sentence.Text) {
			continue
		}
		for _, found := range r.Sentence(sentence.Raw, context) {
			passages = append(passages, Passage{found, sentence.Passage()})
		}
	}
	return passages
}

// standsAlone reports whether a passage is a result even if nothing else gives it. The discussion needs both a test and numbers.
func (p Passage) standsAlone() bool {
	if section := p.In.Block.SectionType; p.standing() > 0 && (section == schemas.SectionDiscussion || section == schemas.SectionConclusion) {
		return p.Tested && len(p.Quantities) > 0
	}
	return !p.AtBaseline && !p.Guessed && (p.Tested || len(p.Groups) > 0)
}

func (p Passage) standing() int {
	if p.In.Block.ContentKind == schemas.KindTable {
		return 0
	}
	return 1 + slices.Index([]schemas.SectionType{schemas.SectionResults, schemas.SectionAbstract, schemas.SectionDiscussion, schemas.SectionConclusion},
		p.In.Block.SectionType)
}

// numbers are those of the groups and the estimate, which a sentence about several outcomes does not tie to any one.
func (p Passage) numbers() (numbers []float64) {
	if len(p.Outcomes) > 1 {
		return nil
	}
	numbers = notation.Magnitudes(strings.NewReplacer("95%", "", "95 %", "").Replace(p.Estimate()))
	for _, group := range p.Groups {
		numbers = append(numbers, notation.Magnitudes(group.Printed)...)
	}
	return lists.SortedSet(numbers)
}

// repeated returns the one result that another repeats, or nil. Shared numbers decide; words alone do only when they leave one choice.
func repeated(known []*Reported, next *Reported) *Reported {
	var byWords []*Reported
	var byNumbers *Reported
	most := 1
	for _, candidate := range known {
		a, b := candidate.Places[0], next.Places[0]
		shared := lists.Count(next.numbers, func(n float64) bool { return slices.Contains(candidate.numbers, n) })
		sameName := slices.Equal(candidate.stems, next.stems)
		inOneTable := b.standing() == 0 && a.In.Block == b.In.Block
		if inOneTable || a.In == b.In || a.Kind != b.Kind || a.Exposure != b.Exposure || a.Comparator != b.Comparator || a.AtBaseline != b.AtBaseline {
			continue
		}
		if shared > most && (len(study.Shared(candidate.stems, next.stems)) > 0 || shared > 3) && (b.standing() > 0 || sameName && sameTime(a, b)) {
			byNumbers, most = candidate, shared
		}
		agrees := a.Direction == b.Direction || !a.Tested || a.Direction == schemas.DirectionUnclear || b.Direction == schemas.DirectionUnclear
		if sameName && agrees && a.Subgroup == b.Subgroup && sameTime(a, b) && b.standing() > 0 &&
			(shared > 0 || len(next.numbers) == 0 || len(candidate.numbers) == 0) {
			byWords = append(byWords, candidate)
		}
	}
	if byNumbers == nil && len(byWords) == 1 {
		return byWords[0]
	}
	return byNumbers
}

// sameTime takes "week 8" for "8 weeks of treatment", and no time for any.
func sameTime(a, b Passage) bool {
	x, y := notation.Magnitudes(a.Timepoint), notation.Magnitudes(b.Timepoint)
	return a.Timepoint == "" || b.Timepoint == "" || slices.Equal(x, y) && len(study.Shared(phrase.Stems(a.Timepoint), phrase.Stems(b.Timepoint))) > len(x)
}
