package arms

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/stance"
	"paperaudit/pipeline/paper/phrase"
	"paperaudit/pipeline/paper/study"
)

// readPair finds the two arms of a paper that has no sentence to allocate them: in the abstract's main result or,
// for an experiment that does not label its groups, in the title or the first result that names both.
func (s *survey) readPair(intervenes bool) []*label {
	for _, sentence := range s.paper.Abstract(study.Anywhere) {
		if text := phrase.Read(sentence.Raw); comparedTo.In(text.Text) {
			if pair := s.readHeadline(text); pair != nil {
				return pair
			}
		}
	}
	if !intervenes || s.labelsItsGroups() {
		return nil
	}
	if pair := s.readTitlePair(); pair != nil {
		return pair
	}
	for _, sentence := range s.paper.Body(study.Results) {
		if pair := s.readResult(sentence); pair != nil {
			return pair
		}
	}
	return nil
}

// readResult returns the two sides of a sentence that plainly compares two treatments, or nil.
func (s *survey) readResult(sentence *study.Sentence) []*label {
	if !against.In(sentence.Text) || stance.SpeaksOfOthers(sentence.Text) {
		return nil
	}
	text := phrase.Read(sentence.Raw)
	if pair := s.readHeadline(text); pair != nil {
		return pair
	}
	return s.readParallel(text)
}

// labelsItsGroups reports whether the paper keeps speaking of some group by name.
func (s *survey) labelsItsGroups() bool {
	return slices.ContainsFunc(s.labels, func(l *label) bool { return l.grouped && len(l.places) >= fewestSentences })
}

var (
	headline   = cue.Of(`reduced|increased|decreased|improved|lowered|shortened|raised|prevented, significantly reduced|increased|decreased|improved|lowered, was associated with, did not ?significantly reduce|increase|decrease|improve|lower|affect|change`)
	comparedTo = cue.Of(`compared with|to`)
	against    = cue.Of(`than|versus|vs, compared with|to`)
	givenWith  = cue.Of(`with|after|on, given|receiving|fed|taking, treated with`)
	comparison = cue.Of(`comparison of|between, comparing`)
)

// readHeadline takes the two sides of "X reduced Y compared with Z".
func (s *survey) readHeadline(text phrase.Text) []*label {
	from := 0
	for at := 1; at < len(text.Words); at++ {
		if strings.HasSuffix(text.Gap(at), ": ") {
			from = at
		}
	}
	subject := text.Noun(from)
	opposed, found := against.Find(text.Text)
	verb, acts := headline.At(text.Text, subject.To)
	if !found || !acts || subject.To == subject.From || !text.Names(text.SkipDeterminers(verb.To)) && text.At(verb.From) != "was" {
		return nil
	}
	return pairOf(s.describe(text, subject.From, subject.To), s.describe(text, opposed.To, len(text.Words)))
}

// readParallel takes the two sides of "lower with X than with Z".
func (s *survey) readParallel(text phrase.Text) []*label {
	opposed, found := against.Find(text.Text)
	if !found {
		return nil
	}
	first := text.RunBefore(opposed.From)
	for match := range givenWith.All(text.Text) {
		if match.From >= opposed.To && text.At(match.To-1) == text.At(first.From-1) {
			return pairOf(s.describe(text, first.From, first.To), s.describe(text, match.To, len(text.Words)))
		}
	}
	return nil
}

// readTitlePair takes the two sides of "X versus Z" and of "a comparison of X and Z".
func (s *survey) readTitlePair() []*label {
	text := phrase.Read(s.paper.Title.Raw)
	for match := range titleVerbs.All(text.Text) {
		text.Claim(match)
	}
	if opposed, found := against.Find(text.Text); found && text.At(opposed.From) != "than" {
		pair := pairOf(s.describeBefore(text, opposed.From), s.describe(text, opposed.To, len(text.Words)))
		if pair != nil && len(pair[0].words) == 1 && len(pair[1].words) == 2 && phrase.IsAdjective(pair[0].name) {
			return pairOf(s.newLabel(pair[0].name+" "+pair[1].words[1]), pair[1]) // "aerobic versus resistance training"
		}
		return pair
	}
	if match, found := comparison.Find(text.Text); found {
		if first := text.Noun(match.To); pairing.IsAt(text.Text, first.To) {
			return pairOf(s.describe(text, first.From, first.To), s.describe(text, first.To+1, len(text.Words)))
		}
	}
	return nil
}

func pairOf(exposure, comparator *label) []*label {
	if exposure == nil || comparator == nil || exposure.name == comparator.name {
		return nil
	}
	return []*label{exposure, comparator}
}
