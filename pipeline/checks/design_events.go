package checks

import (
	"strconv"

	"paperaudit/internal/lang/cue"
	"paperaudit/pipeline/paper/flow"
	"paperaudit/schemas"
)

var eventsCheck = check{
	id: "few_events", title: "Few events for each predictor",
	doc: "Counts the odds or hazard ratios in a table of a multivariable model, and the events that the text gives for the outcome in its caption. " +
		"Fewer than eight events for each is a query; ten is the usual rule of thumb.",
	run:     checkEvents,
	meaning: Meaning{Question: "Are there enough events for this model?", Category: Methods, OfStudy: true},
}

var (
	multivariable = cue.Of(`multivaria*, multiple logistic`)
	univariable   = cue.Of(`univaria*|crude|unadjusted`)
	ofEvents      = cue.Of(`logistic|cox|odds|hazard|hr|aor|ahr, or 95`)
)

func checkEvents(s *subject) []finding {
	const fewestPredictors, eventsEach = 3, 8
	for _, t := range s.Sheets {
		caption := cue.Split(t.Block.Caption)
		for c, column := range t.Columns {
			heading, predictors := cue.Split(column.Heading), len(t.Intervals[c])
			isModel := multivariable.In(heading) || multivariable.In(caption) && !univariable.In(caption) && !univariable.In(heading)
			if len(t.Header) == 0 || predictors < fewestPredictors || !isModel || !ofEvents.In(caption) && !ofEvents.In(heading) {
				continue
			}
			if events, in := flow.Events(s.study.Paper, t.Block.Caption); events > 0 && events < eventsEach*predictors {
				f := inSentence(in.Passage().Sentence, strconv.Itoa(events))
				f.ask("the table may hold several models, or the events be of a part of the sample",
					"A model has %d coefficients for %d events, or %.1f events for each. With so few, its estimates are unstable.",
					predictors, events, float64(events)/float64(predictors))
				f.cite(schemas.PlaceInput, t.Header[0].Sentence)
				return []finding{f}
			}
		}
	}
	return nil
}
