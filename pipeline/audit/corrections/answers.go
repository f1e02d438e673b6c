package corrections

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/words"
	"paperaudit/internal/lists"
	"paperaudit/schemas"
)

// noNumber is the value that takes a number out of an answer.
const noNumber = "none"

var designs = []string{"trial", "observational"}

// AnswerTarget describes a field of an answer or, given none, the whole of it.
func AnswerTarget(answer schemas.PaperAnswer, field string) schemas.Target {
	q := answer.Question
	target := schemas.Target{Kind: schemas.TargetAnswer, Name: q.ID, Text: field}
	if field == "" {
		return target
	}
	lines := []string{"exposure: " + q.Exposure[0], "comparator: " + q.Comparator[0], "outcome: " + q.Outcome[0], "population: " + q.Population, "time: " + q.Time}
	if row := answer.Row; row != nil {
		lines = append(lines, "answered at: "+row.Time, "change: "+strconv.FormatBool(row.Change))
	}
	target.Inputs = strings.Join(lines, "\n")
	return target
}

var figures = pattern.MustCompile(`\d+`)

// isOfResult reports whether a number was mended for what is now asked and answered. Beside another result's numbers it would be wrong.
func isOfResult(target schemas.Target, answer schemas.PaperAnswer) bool {
	q, row := answer.Question, answer.Row
	asked := map[string][]string{"exposure": q.Exposure, "comparator": q.Comparator, "outcome": q.Outcome, "population": {q.Population}, "time": {q.Time}}
	for line := range strings.SplitSeq(target.Inputs, "\n") {
		label, was, _ := strings.Cut(line, ": ")
		isSame := func(now string) bool { return words.Fold(now) == words.Fold(was) }
		switch {
		case asked[label] != nil && !slices.ContainsFunc(asked[label], isSame),
			label == "change" && row != nil && was != strconv.FormatBool(row.Change),
			label == "answered at" && row != nil && was != "" && row.Time != "" && figures.FindString(was) != figures.FindString(row.Time):
			return false
		}
	}
	return true
}

func hasAnswer(answers []schemas.PaperAnswer, target schemas.Target) bool {
	return slices.ContainsFunc(answers, func(a schemas.PaperAnswer) bool {
		return a.Question.ID == target.Name && !a.Barred && isOfResult(target, a)
	})
}

// ApplyToAnswer corrects one answer outside an audit, and returns the corrections that are in force on it.
func ApplyToAnswer(id string, answer schemas.PaperAnswer, list []schemas.Correction) (schemas.PaperAnswer, []schemas.AppliedCorrection) {
	audit := &schemas.Audit{ID: id, Record: &schemas.Record{}, Answers: []schemas.PaperAnswer{answer}}
	list = slices.DeleteFunc(slices.Clone(list), func(c schemas.Correction) bool { return c.Target.Kind != schemas.TargetAnswer })
	audit.Corrections = findTargets(audit.Record, audit.Answers, list)
	correctAnswers(audit)
	return audit.Answers[0], slices.DeleteFunc(audit.Corrections, func(c schemas.AppliedCorrection) bool { return c.State != schemas.CorrectionInForce })
}

// correctAnswers follows findTargets. An exclusion comes last, so that no number brings its paper back.
func correctAnswers(audit *schemas.Audit) {
	for _, action := range []schemas.CorrectionAction{schemas.ActionNumber, schemas.ActionExclude} {
		for i := range audit.Corrections {
			c := &audit.Corrections[i]
			if c.Action != action || c.State != schemas.CorrectionInForce {
				continue
			}
			answer := &audit.Answers[slices.IndexFunc(audit.Answers, func(a schemas.PaperAnswer) bool { return a.Question.ID == c.Target.Name })]
			if action == schemas.ActionExclude {
				answer.Reply = schemas.Reply{Why: "it was excluded"}
			} else {
				c.Original = mend(audit.ID, answer, c.Target.Text, c.Value)
			}
		}
	}
}

// mend gives a paper that had no row one of its own, for numbers that a person has read.
func mend(id string, answer *schemas.PaperAnswer, field, value string) (was string) {
	q := answer.Question
	row := schemas.AnswerRow{
		Paper: id, Outcome: q.Outcome[0], Time: q.Time, Exposure: schemas.ArmNumbers{Name: q.Exposure[0]}, Comparator: schemas.ArmNumbers{Name: q.Comparator[0]},
	}
	if answer.Row != nil {
		row = *answer.Row
	}
	answer.Row, answer.Why = &row, ""
	switch field {
	case "design":
		was, answer.Trial.Observational = designs[lists.OneIf(answer.Trial.Observational)], value == designs[1]
		return was
	case "units":
		if was, answer.Trial.Units = answer.Trial.Units, value; value == noNumber {
			answer.Trial.Units = ""
		}
		return was
	}
	side, name, _ := strings.Cut(field, ".")
	arm := map[string]*schemas.ArmNumbers{"exposure": &row.Exposure, "comparator": &row.Comparator}[side]
	was = arm.Number(name)
	arm.Sources = slices.DeleteFunc(slices.Clone(arm.Sources), func(source schemas.NumberSource) bool { return source.Field == name })
	var count *int
	var amount *float64
	if number, err := strconv.ParseFloat(value, 64); err == nil {
		count, amount = new(int(number)), &number
	}
	switch name {
	case "events":
		arm.Events = count
	case "n":
		arm.N = count
	case "mean":
		arm.Mean = amount
	default:
		arm.SD = amount
	}
	return was
}

func numberFaults(c schemas.Correction) []Fault {
	const largest = 1e12
	field := c.Target.Text
	if !slices.Contains(schemas.AnswerFields(), field) {
		return []Fault{{"target", fmt.Sprintf("an answer has no %.30q", field), oneOf(field, schemas.AnswerFields())}}
	}
	if field == "design" && !slices.Contains(designs, c.Value) {
		return []Fault{{"value", fmt.Sprintf("%.30q is no design", c.Value), oneOf(c.Value, designs)}}
	}
	number, err := strconv.ParseFloat(c.Value, 64)
	isNumber := err == nil && math.Abs(number) < largest
	_, name, _ := strings.Cut(field, ".")
	sound, wanted := isNumber, "a number such as -12.5"
	switch name {
	case "":
		sound, wanted = !isBlank(c.Value), "a unit such as kg"
	case "events":
		sound, wanted = isNumber && number >= 0 && number == math.Trunc(number), "a whole number"
	case "n":
		sound, wanted = isNumber && number > 0 && number == math.Trunc(number), "a whole number above 0"
	case "sd":
		sound, wanted = isNumber && number >= 0, "a number such as 12.5"
	}
	if sound || c.Value == noNumber {
		return nil
	}
	return []Fault{{"value", fmt.Sprintf("%s cannot be %.30q", field, c.Value), "Give " + wanted + ", or " + noNumber + "."}}
}
