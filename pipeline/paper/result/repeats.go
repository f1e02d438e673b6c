package result

import (
	"cmp"
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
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
	return slices.Compact(slices.Sorted(slices.Values(numbers)))
}

// repeated returns the one result that another repeats, or nil. Shared numbers decide; words alone do only when they leave one choice.
func repeated(known []*Reported, next *Reported) *Reported {
	var byWords []*Reported
	var byNumbers *Reported
	most := 1
	for _, candidate := range known {
		a, b := candidate.Places[0], next.Places[0]
		shared := len(study.Filter(next.numbers, func(n float64) bool { return slices.Contains(candidate.numbers, n) }))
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

// Estimate is the result's one estimate with its interval, as printed, or "".
func (r Result) Estimate() string { return closed(r.only(estimateLabel)) }

// closed ends some words with the bracket that they leave open.
func closed(printed string) string {
	if notation.OpenBrackets(printed) <= 0 {
		return printed
	}
	if printed[strings.LastIndexAny(printed, "([")] == '[' {
		return printed + "]"
	}
	return printed + ")"
}

// P is its one p-value as printed, without any footnote mark, or "".
func (r Result) P() string {
	printed, _, _ := strings.Cut(r.only(pLabel), "^")
	return strings.TrimRight(printed, "*†‡§¶# ")
}

func (r Result) only(label string) string {
	if given := study.Filter(r.Quantities, func(q schemas.Quantity) bool { return q.Label == label }); len(given) == 1 && len(r.Outcomes) == 1 {
		return given[0].Value
	}
	return ""
}

var (
	margins = cue.Of(`noninferior*|equivalence, non inferior*`)
	trends  = cue.Of(`p ?for trend, ptrend, test for trend`)
	kinds   = map[Kind]schemas.ContrastKind{
		BetweenGroups: schemas.ContrastBetween, WithinGroup: schemas.ContrastWithin, Association: schemas.ContrastAssociation, DoseResponse: schemas.ContrastTrend,
	}
)

// Stored is the result as study.json holds it. Each number is that of the first place that gives it.
func (r *Reported) Stored() schemas.StudyResult {
	first := r.Places[0]
	stored := schemas.StudyResult{
		Outcome: r.Outcome, Kind: kinds[first.Kind], Exposure: first.Exposure, Comparator: first.Comparator, Subgroup: first.Subgroup,
		Direction: schemas.DirectionUnclear,
	}
	for _, p := range r.Places {
		stored.Time, stored.Estimate, stored.P = cmp.Or(stored.Time, p.Timepoint), cmp.Or(stored.Estimate, p.Estimate()), cmp.Or(stored.P, p.P())
		if stored.Groups == nil {
			stored.Groups = p.Groups
		}
		// A gap that nobody tested is no direction.
		if stored.Direction == schemas.DirectionUnclear && p.Tested {
			stored.Direction = p.Direction
		}
		if text := cue.Split(p.In.Text); margins.In(text) && first.Kind == BetweenGroups {
			stored.Kind = schemas.ContrastMargin
		} else if trends.In(text) {
			stored.Kind = schemas.ContrastTrend
		}
		stored.Places = append(stored.Places, p.In.Source(p.Guessed || p.Doubtful))
	}
	return stored
}
