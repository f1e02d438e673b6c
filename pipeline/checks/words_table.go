package checks

import (
	"cmp"
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/phrase"
	"paperaudit/pipeline/paper/result"
	"paperaudit/schemas"
)

var (
	plainlyOrdered = cue.Of(`higher|lower|longer|shorter|fewer, more|less frequent*|common`)
	// ofChange may make "lower" a matter of which way a score moved, or of what it means.
	ofChange = cue.Of(`change*|reduc*|decreas*|increas*|improv*|loss|gain|declin*|baseline|adjust*|not|no|rated|quality|risk|odds|better|worse`)
)

// againstTables finds a sentence that says which of two arms is higher, where every row on that outcome has it the other way round.
func (s *subject) againstTables() (findings []finding) {
	var rows, sentences []result.Passage
	for _, reported := range s.study.Results() {
		for _, p := range reported.Places {
			if p.Outcomes = []string{reported.Outcome}; p.In.Block.ContentKind == schemas.KindTable {
				rows = append(rows, p)
			} else if text := cue.Split(p.In.Text); p.Plain && p.OfArms && !p.Doubtful && p.Subgroup == "" && plainlyOrdered.In(text) && !ofChange.In(text) {
				sentences = append(sentences, p)
			}
		}
	}
	for _, p := range sentences {
		own := lists.Filter(rows, func(row result.Passage) bool {
			return row.Contrast == p.Contrast && slices.Equal(phrase.Stems(row.Outcomes[0]), phrase.Stems(p.Outcomes[0]))
		})
		if len(own) == 0 || slices.ContainsFunc(own, func(row result.Passage) bool { return !opposes(row, p.Direction) }) {
			continue
		}
		text := cue.Split(p.In.Text)
		at, _ := plainlyOrdered.Find(text)
		found, groups := inSentence(p.In.Sentence, text.Printed(at)), own[0].Groups
		found.ask("the table's columns may be the other way round, or of another time", "The text says “%s”, but the table has %s for %s and %s for %s.",
			text.Printed(at), groups[0].Printed, groups[0].Group, groups[1].Printed, groups[1].Group)
		found.cite(schemas.PlaceConflict, own[0].In.Sentence)
		findings = append(findings, found)
	}
	return findings
}

func opposes(row result.Passage, direction schemas.Direction) bool {
	if len(row.Groups) != 2 {
		return false
	}
	var values [2]float64
	for i, group := range row.Groups {
		printed := notation.Normalise(cmp.Or(group.Percent, group.Mean, group.Median)).Plain
		number, ok := notation.ParseNumber(strings.TrimSuffix(printed, "%"), false)
		if values[i] = number.Value; !ok || number.Value < 0 {
			return false
		}
	}
	return direction == schemas.DirectionIncrease && values[0] < values[1] || direction == schemas.DirectionDecrease && values[0] > values[1]
}
