package checks

import (
	"paperaudit/internal/lang/cue"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

var harmsCheck = check{
	id: "harms_denied", title: "No harms in the abstract, and some in the results",
	doc: "Asks about an abstract that says without reserve that there were no serious adverse events, or no deaths, where a sentence of the results counts one. " +
		"A denial that is limited to a group, or to events that the treatment caused, is passed over.",
	run:     checkHarms,
	meaning: Meaning{Question: "Does the abstract give the harms that the results count?"},
}

const (
	oneOrMore = `#|a|one|two|three|four|five|six|seven|eight|nine|ten`
	serious   = `serious adverse|ae|aes|side`
)

var (
	harms = []struct {
		name            string
		denied, counted *cue.List
	}{
		{"serious adverse event", cue.Of(`no ` + serious + `, no sae|saes`), cue.Of(oneOrMore + ` ` + serious + ` ~6 occurred|reported|recorded|observed,
			` + oneOrMore + ` ~4 had|experienced|reported|developed ?a ` + serious + `, were|was ` + oneOrMore + ` ` + serious)},
		{"death", cue.Of(`no deaths, no patient|patients|participant|participants died`), cue.Of(oneOrMore + ` patient|patients|participant|participants ~5 died,
			` + oneOrMore + ` death|deaths occurred`)},
	}
	limitsDenial = cue.Of(`related|attribut*|associated|due|caused|in|with|among|during|within|after|leading|between`)
	isNone       = cue.Of(`no|none|not|if|before|defined, 0 ~1 serious|patients|participants|deaths`)
)

func checkHarms(s *subject) []finding {
	if !s.study.Design.Kind.Intervenes() {
		return nil
	}
	for _, harm := range harms {
		counted := study.First(s.study.Body(study.Results), func(in *study.Sentence) bool { return harm.counted.In(in.Text) && !isNone.In(in.Text) })
		for _, in := range s.study.Abstract(study.Results | study.Conclusion | study.Unlabelled) {
			denial, found := harm.denied.Find(in.Text)
			from := denial.From
			for from > 0 && !in.Words[from].Pause && in.At(from) != "and" {
				from--
			}
			if !found || counted == nil || limitsDenial.In(in.Slice(from, len(in.Words))) || limitsDenial.IsAt(in.Text, 0) {
				continue
			}
			f := inSentence(in.Passage().Sentence, in.Printed(denial))
			f.ask("the abstract may mean one group, or only what the treatment caused", "The abstract reports no %s, and the results count at least one.", harm.name)
			f.cite(schemas.PlaceConflict, counted.Passage().Sentence)
			return []finding{f}
		}
	}
	return nil
}
