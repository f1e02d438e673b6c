package design

import (
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/stance"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

// Said is something that a paper says of its own study. Nil stands for "not found", never for "absent".
type Said struct {
	// Answer is [study.Yes] where a safeguard is in place, and [study.No] where the paper says that it is not.
	Answer study.Answer
	// How is in our words, and Words are those of the sentence.
	How, Words string
	In         *study.Sentence
	match      cue.Match
}

// Is reports whether the paper gives this answer.
func (s *Said) Is(answer study.Answer) bool { return s != nil && s.Answer == answer }

func (s *Said) fact() *schemas.Fact {
	if s == nil {
		return nil
	}
	return &schemas.Fact{Value: s.How, Source: s.In.Passage().Stated()}
}

// way is one way of doing something, in our words and in those of papers.
type way struct {
	name  string
	words *cue.List
	// denies is set where the words hold their own negation, and spans where they may run over two clauses.
	denies, spans bool
	// lacks is set where the words only name a safeguard, and the sentence must say that it was missing.
	lacks bool
	// with must be in the sentence too, unless must not, and unlessNear must be neither there nor in the sentence before. Each may be nil.
	with, unless, unlessNear *cue.List
	// under, if it is not nil, must be in the heading.
	under *cue.List
}

// find returns the first of the ways that a sentence on the paper's own study affirms.
func find(paper *study.Paper, parts study.Part, answer study.Answer, ways ...way) *Said {
	return search(paper, parts, answer, tellsOwn, ways)
}

func search(paper *study.Paper, parts study.Part, answer study.Answer, isOwn func(*study.Sentence, cue.Match) bool, ways []way) *Said {
	// The body says more than the abstract and the title, so it is asked first.
	for _, inBody := range []bool{true, false} {
		sentences := lists.Filter(paper.Sentences, func(s *study.Sentence) bool {
			return partOf(s)&parts != 0 && inBody == (!s.InAbstract && partOf(s) != study.Statements)
		})
		for _, w := range ways {
			for _, s := range sentences {
				if match, found := w.in(s, paper.Sentences[max(0, s.Index-1)]); found && isOwn(s, match) {
					return saidIn(s, match, answer, w.name)
				}
			}
		}
	}
	return nil
}

func saidIn(s *study.Sentence, match cue.Match, answer study.Answer, how string) *Said {
	return &Said{answer, how, s.Printed(match), s, match}
}

// partOf counts a section on ethics among the methods, since it often goes on to the design.
func partOf(s *study.Sentence) study.Part {
	if s.Block.SectionType == schemas.SectionEthics {
		return study.Methods
	}
	return s.Part
}

// newClause parts words that only seem to belong together: "the surgeon was not blinded, but patients were".
var newClause = cue.Of(`but, and were|was, was|were blind|blinded|masked|unaware,
	assigned|allocated|randomised|randomized|divided ~9 ~9 was|were|could|may|can`)

func (w way) in(s, previous *study.Sentence) (cue.Match, bool) {
	has := func(list *cue.List, s *study.Sentence) bool { return list != nil && list.In(s.Text) }
	if w.under != nil && !w.under.In(s.Heading) {
		return cue.Match{}, false
	}
	for match := range w.words.All(s.Text) {
		isSaid := w.denies || !negated(s.Text, match)
		if w.lacks {
			match, isSaid = lacking(s.Text, match)
		}
		if isSaid && (w.spans || !newClause.In(s.Slice(match.From, match.To-1))) {
			return match, (w.with == nil || w.with.In(s.Text)) && !has(w.unless, s) && !has(w.unlessNear, s) && !has(w.unlessNear, previous)
		}
	}
	return cue.Match{}, false
}

var joined = cue.Of(`and|but ~2 was|were`)

// negated spares what a new clause says: "it was not stratified and allocation was concealed".
func negated(text cue.Text, match cue.Match) bool {
	const reach = 5
	lead := text.Before(match, reach)
	if clause, found := joined.Find(lead); found {
		return cue.Negated(text.Slice(match.From-len(lead.Words)+clause.From, match.To), cue.Match{From: len(lead.Words) - clause.From})
	}
	return cue.Negated(text, match)
}

var (
	absences = cue.Of(`no|without|neither|nor|unable|impossible|preclud*, not !only, lack*|absence, rather than, instead of`)
	// purposes make the negation one of something else: "was not involved, to ensure concealment".
	purposes = cue.Of(`ensur*|maintain*|preserv*|guarant*|protect*|involved|until|because|but|and|so|thereby|breach*|break*|loss|failure|compromis*|affect*`)
	notDone  = cue.Of(`^was|were|is|could|has ?therefore|also not ?be|been ?formally|considered|deemed done|performed|used|made|possible|feasible|practical|
		undertaken|conducted|carried|implemented|applied|attempted|employed|achieved|ensured|guaranteed|required|necessary|calculated,
		^was|were|is|proved impossible|impractical|infeasible|unfeasible|lacking|absent`)
)

// lacking widens the name of a safeguard to the words, before or after it, that say that it was missing.
func lacking(text cue.Text, name cue.Match) (cue.Match, bool) {
	const reach = 7
	lead := text.Before(name, reach)
	if absence, found := absences.Find(lead); found && !purposes.In(lead.Slice(absence.To, reach)) {
		return cue.Match{From: name.From - len(lead.Words) + absence.From, To: name.To}, true
	}
	denial, found := notDone.At(text.Slice(name.To, len(text.Words)), 0)
	return cue.Match{From: name.From, To: name.To + denial.To}, found
}

// The parts that set out a study, and those that may also look back on it.
const (
	settingOut  = study.Methods | study.Unlabelled
	lookingBack = study.Anywhere &^ study.Introduction
)

var (
	studies = cue.Of(`studies|trials !office|unit|centre|center|group|network|registry|service|pharmac*|coordinat*, et al`)
	ours    = cue.Of(`we|our|ours|limitation*|weakness*, this|present|current ~4 study|trial|work|analysis|experiment|investigation|research|pilot,
		^the study|trial|sample|design`)
	theirs = cue.Of(`their|those ~2 study|trial|studies|trials !group*|arm*|drug*|medication*|treatment*|number*|allocation*|assignment*,
		 that study|trial,
		previous|earlier|prior|another|parent|original|recent !data|evidence|information ~3 study|trial|report`)
	supposing   = cue.Of(`would|should|future|if|unless|unlike|avoid*|prevent*, rather than, instead of`)
	inOrderTo   = cue.Of(`^to|in ?order ?to avoid|prevent, ^in both studies|trials`)
	limitations = cue.Of(`limitation*|weakness*|shortcoming*`)
)

func isOwn(s *study.Sentence) bool { return !stance.SpeaksOfOthers(s.Text) || !studies.In(s.Text) }

// tellsOwn reports whether some words are about what was done in this study. Where papers discuss the work of others, the sentence must show it.
func tellsOwn(s *study.Sentence, match cue.Match) bool {
	const reach = 8
	lead := s.Slice(0, match.To+2)
	if partOf(s) == study.Methods && inOrderTo.In(s.Text) && !stance.SpeaksOfOthers(lead) && !cue.Negated(s.Text, match) {
		return true
	}
	switch {
	case !isOwn(s) || theirs.In(lead) || supposing.In(s.Before(match, reach)) || studies.In(s.Slice(match.From-3, match.To+2)):
		return false
	case partOf(s)&(study.Methods|study.Results) != 0 || s.InAbstract:
		return true
	case s.Part&(study.Unlabelled|study.Statements) != 0:
		return !stance.Cites(s.Text) || ours.In(s.Text)
	}
	amongLimitations := limitations.In(s.Heading) || strings.Contains(s.Block.Text[:s.Start], "imitation")
	return !stance.SpeaksOfOthers(lead) && (ours.In(s.Text) || amongLimitations && !stance.Cites(s.Text))
}
