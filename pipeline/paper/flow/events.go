package flow

import (
	"slices"

	"paperaudit/internal/lang/cue"
	"paperaudit/pipeline/paper/phrase"
	"paperaudit/pipeline/paper/study"
)

var (
	dying     = cue.Of(`died|deaths`)
	ofDeath   = cue.Of(`mortality|death|deaths, overall survival`)
	suffering = cue.Of(`developed|experienced|suffered, diagnosed with`)
)

// Events returns the largest count of those who had the outcome that a caption names, with its sentence. It is zero if none is found.
func Events(paper *study.Paper, caption string) (most int, in *study.Sentence) {
	const longestName = 3
	stems, isOfDeath := phrase.Stems(caption), ofDeath.In(cue.Split(caption))
	for _, s := range paper.Sentences {
		if s.Part != study.Results && !s.InAbstract || inSomeGroup.In(s.Text) {
			continue
		}
		match, found := dying.Find(s.Text)
		if !isOfDeath {
			match, found = suffering.Find(s.Text)
			found = found && slices.ContainsFunc(s.Slice(match.To, match.To+longestName).Words, func(w cue.Word) bool {
				own := phrase.Stems(w.Text)
				return len(own) > 0 && !study.IsFunctionWord(w.Text) && phrase.Within(own, stems)
			})
		}
		if !found {
			continue
		}
		if n, _ := countedBefore(s.Text, match.From); n > most {
			most, in = n, s
		}
	}
	return most, in
}
