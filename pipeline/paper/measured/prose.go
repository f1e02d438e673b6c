package measured

import (
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/arms"
	"paperaudit/pipeline/paper/observed"
	"paperaudit/pipeline/paper/phrase"
	"paperaudit/pipeline/paper/study"
	"paperaudit/pipeline/paper/thesaurus"
)

// InProse reads the sentences of the results that give each of several arms one mean with its spread, in the order in which they name the arms.
// The name of such a value is all the words that lead up to the first.
func InProse(paper *study.Paper, set *arms.Set, dictionary *thesaurus.Dictionary) (values []Value) {
	for _, sentence := range paper.Body(study.Results) {
		normal := notation.Normalise(sentence.Raw)
		means := lists.Filter(observed.InSentence(sentence, normal), func(f observed.Said) bool { return f.Form == observed.Mean && f.Beside != nil })
		if len(means) < 2 {
			continue
		}
		named := arms.Named(set.Mentions(phrase.Read(sentence.Raw)))
		when, lead := observed.WhenIn(normal.Plain[:means[0].Start])
		for i := 0; i < len(means) && len(named) == len(means); i++ {
			name := Name(dictionary, lead)
			values = append(values, Value{Cell: observed.Cell{Figure: means[i].Figure}, Printed: normal.Printed(means[i].Span), Arm: named[i], Name: name, Own: name, When: when})
		}
	}
	return lists.Filter(values, func(v Value) bool { return len(v.Name) > 0 })
}
