package arms

import (
	"slices"
	"strings"

	"paperaudit/pipeline/paper/study"
)

// Wordings are the labels that the paper was seen to use for the arm, as printed.
func (a *Arm) Wordings() (wordings []string) {
	for _, l := range a.labels {
		known := slices.ContainsFunc(wordings, func(wording string) bool { return strings.EqualFold(wording, l.printed) })
		if !known && (len(l.places) > 0 || l.described) {
			wordings = append(wordings, l.printed)
		}
	}
	return wordings
}

// firstUse returns the first sentence or row of headings that has one of the arm's labels, or nil.
func (s *survey) firstUse(arm *Arm) *study.Passage {
	sentences := s.paper.Sentences
	first := len(sentences) + len(s.paper.Tables)
	for _, l := range arm.labels {
		if l.described {
			if at := slices.IndexFunc(sentences, func(sentence *study.Sentence) bool {
				return sentence.Part != study.Introduction && strings.Contains(sentence.Raw, l.printed)
			}); at >= 0 {
				first = min(first, at)
			}
		}
		first = slices.Min(append([]int{first}, l.places...))
	}
	switch table := first - len(sentences); {
	case table < 0:
		return new(sentences[first].Passage())
	case table < len(s.paper.Tables):
		return &study.Passage{Sentence: s.paper.Tables[table].Header[0].Sentence}
	}
	return nil
}
