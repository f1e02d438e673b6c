package study

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
)

// Definition is a term that the paper defines.
type Definition struct {
	Term string
	// Coined is set when the authors give the name themselves.
	Coined bool
	Shown  *Sentence
}

var (
	definedAfter  = cue.Of(`was|were|is|are ?operationally|here defined as, refers to`)
	definedWithin = cue.Of(`we|i define|defined ~6 as, ^by ~5 we|i mean`)
	coinedAfter   = cue.Of(`we|i call|term ~3 the|a|an, we|i refer to ~4 as, what we|i call|term`)
	notInTerm     = cue.Of(`this|these|it|they|that|which|who|and|or|if|when|as|was|were|is|are|we|their|while|each|one|endpoint|outcome|outcomes|#`)
	articles      = cue.Of(`a|an|the`)
)

// Definitions lists the terms that the paper defines in so many words, each once.
func (p *Paper) Definitions() (found []Definition) {
	const longestTerm = 6
	for _, sentence := range p.Body(Introduction | Methods | Unlabelled | Results) {
		term, coined := definedTerm(sentence.Text)
		if articles.IsAt(sentence.Text, term.From) {
			term.From++
		}
		for term.To > term.From && sentence.Words[term.To-1].Aside {
			term.To--
		}
		words := sentence.Slice(term.From, term.To)
		breaksOff := func(w cue.Word) bool { return w.Pause || w.Aside }
		if len(words.Words) == 0 || len(words.Words) > longestTerm || notInTerm.In(words) || slices.ContainsFunc(words.Words[1:], breaksOff) {
			continue
		}
		name := sentence.Printed(term)
		if !slices.ContainsFunc(found, func(d Definition) bool { return strings.EqualFold(d.Term, name) }) {
			found = append(found, Definition{name, coined, sentence})
		}
	}
	return found
}

func definedTerm(text cue.Text) (term cue.Match, coined bool) {
	if match, found := definedAfter.Find(text); found {
		return cue.Match{From: match.From - len(text.Before(match, match.From).Words), To: match.From}, false
	}
	if match, found := definedWithin.Find(text); found {
		if text.At(match.From) == "by" {
			return cue.Match{From: 1, To: match.To - 2}, true
		}
		return cue.Match{From: match.From + 2, To: match.To - 1}, false
	}
	if match, found := coinedAfter.Find(text); found {
		end := match.To
		for end < len(text.Words) && !text.Words[end].Pause && !text.Words[end].Aside {
			end++
		}
		return cue.Match{From: match.To, To: end}, true
	}
	return cue.Match{}, false
}
