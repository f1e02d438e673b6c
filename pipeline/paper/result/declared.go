package result

import (
	"paperaudit/internal/lang/cue"
	"paperaudit/pipeline/paper/phrase"
)

// OutcomesAt names the outcomes of the list that starts at a word: "pain, sleep and nausea". The times in it are claimed, and so are no part of any.
func (r Reader) OutcomesAt(text phrase.Text, at int) (names []string) {
	for _, when := range phrase.Times(text) {
		text.Claim(when.Match)
	}
	for lead, found := beforeOutcome.At(text.Text, at); found; lead, found = beforeOutcome.At(text.Text, at) {
		at = lead.To
	}
	for _, printed := range text.PrintList(text.List(at, len(text.Words))) {
		if name := r.outcomeName(printed); name != "" && !isModifier(name) {
			names = append(names, name)
		}
	}
	return names
}

var beforeOutcome = cue.Of(`the|a|an|mean|absolute|both, defined as, to assess|evaluate|compare|determine|identify, change|changes ?from ?baseline in,
		difference|differences|reduction|improvement ?between ?groups in, composite|analysis of, difference of,
		effect|effects of ~4 on`)
