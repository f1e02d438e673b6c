// Package ask finds, in one paper, the result that answers a reviewer's question.
package ask

import (
	"slices"
	"strconv"

	"paperaudit/pipeline/paper"
	"paperaudit/pipeline/paper/phrase"
	"paperaudit/schemas"
)

// Answer returns the paper's row, or else the reason why it has none. Synonyms are those of the settings.
func Answer(question schemas.ReviewQuestion, s *paper.Study, _ map[string][]string) (*schemas.AnswerRow, *schemas.NoAnswer) {
	names := func(wordings []string, name string) bool {
		return slices.ContainsFunc(wordings, func(wording string) bool { return phrase.Within(phrase.Stems(wording), phrase.Stems(name)) })
	}
	for _, r := range s.File().Results {
		if len(r.Groups) == 2 && names(question.Outcome, r.Outcome) && names(question.Exposure, r.Exposure) && names(question.Comparator, r.Comparator) {
			return &schemas.AnswerRow{
				Paper: s.Source.PaperID, Outcome: r.Outcome, Time: r.Time, Exposure: numbersOf(r.Groups[0]), Comparator: numbersOf(r.Groups[1]),
				Quotes: []schemas.AnswerQuote{{Location: r.Places[0].Location, Quote: r.Places[0].Quote}},
			}, nil
		}
	}
	return nil, &schemas.NoAnswer{Paper: s.Source.PaperID, Reason: schemas.NoAnswerNoOutcome, Detail: "no result on this outcome was found"}
}

func numbersOf(group schemas.GroupValue) schemas.ArmNumbers {
	arm := schemas.ArmNumbers{Name: group.Group}
	if events, err := strconv.Atoi(group.Events); err == nil {
		arm.Events = &events
	}
	if mean, err := strconv.ParseFloat(group.Mean, 64); err == nil {
		arm.Mean = &mean
	}
	if sd, err := strconv.ParseFloat(group.SD, 64); err == nil {
		arm.SD = &sd
	}
	if group.N > 0 {
		arm.N = &group.N
	}
	return arm
}
