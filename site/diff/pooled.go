package diff

import (
	"cmp"
	"maps"
	"slices"

	"paperaudit/internal/lists"
	"paperaudit/internal/pooling"
	"paperaudit/internal/wording"
	"paperaudit/schemas"
)

// pooledEstimates has in words, by the name of each question of the settings, what its page leads with.
func (s state) pooledEstimates() map[string]string {
	estimates := map[string]string{}
	if s.workspace == nil {
		return estimates
	}
	for i, question := range s.workspace.Settings().Questions {
		var studies []pooling.Study
		for _, id := range slices.Sorted(maps.Keys(s.answers)) {
			if answer := s.answers[id][i]; answer.Row != nil {
				studies = append(studies, pooling.Study{AnswerRow: answer.Row, Trial: answer.Trial})
			}
		}
		pooled := pooling.Pool(studies, question.Measure)
		if estimates[question.Name] = "nothing pooled"; pooled.Random != nil {
			estimates[question.Name] = pooling.Name(pooled.Measure) + " " + pooling.Figure(*pooled.Random, pooling.DecimalsOf(pooled)) + ", " +
				wording.Count(len(pooled.Studies), "trial")
		}
	}
	return estimates
}

func (c *corpusComparison) pooled(was, now map[string]string) {
	for _, name := range lists.SortedSet(slices.AppendSeq(slices.Collect(maps.Keys(was)), maps.Keys(now))) {
		const unasked = "not asked"
		c.add(schemas.CorpusChange{Kind: schemas.CorpusChangePooled, Text: name, Before: cmp.Or(was[name], unasked), After: cmp.Or(now[name], unasked)})
	}
}
