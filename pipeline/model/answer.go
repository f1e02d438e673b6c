package model

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/quote"
	"paperaudit/internal/lang/stats"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/model/llm"
	"paperaudit/pipeline/paper"
	"paperaudit/schemas"
)

const answerTask = "You copy the numbers of two arms on one outcome out of a research paper, for a systematic review. Give each arm's events and size, or its " +
	"mean, spread and size. Copy each number as printed, with the whole sentence or table row that prints it, and work nothing out. Where no time is " +
	"asked, take the primary time point, else the last. Medians, a change within one arm, and other work's results are no answer. " +
	"A missing number is far better than a wrong one: leave empty whatever the paper does not plainly give. The question is:\n"

type wireAnswer struct {
	Outcome    string  `json:"outcome" about:"In the paper's own words."`
	Time       string  `json:"time" about:"In the paper's own words."`
	Change     bool    `json:"change" about:"True if the means are of changes from baseline."`
	Exposure   wireArm `json:"exposure"`
	Comparator wireArm `json:"comparator"`
}

type wireArm struct {
	Name    string       `json:"name" about:"In the paper's own words."`
	Numbers []wireNumber `json:"numbers"`
}

type wireNumber struct {
	Field string `json:"field" enum:"events n mean sd se"`
	Value string `json:"value"`
	Quote string `json:"quote"`
}

// Answer has a model read a paper for a question. The row is nil unless both arms have a count or a mean, and every number is in its quote.
func Answer(ctx context.Context, client *llm.Client, study *paper.Study, question schemas.ReviewQuestion) (*schemas.AnswerRow, error) {
	task := answerTask + fmt.Sprintf("Exposure: %q\nComparator: %q\nOutcome: %q\nTime: %q\nPopulation: %q",
		question.Exposure, question.Comparator, question.Outcome, question.Time, question.Population)
	blocks := slices.DeleteFunc(slices.Clone(study.Source.Blocks), func(b schemas.Block) bool { return b.SectionType == schemas.SectionReferences })
	reading := reading{study.Source, quote.NewIndex(study.Source)}
	for _, part := range labelled(blocks, client.Room(task+heading(study))) {
		answer, err := llm.Ask(ctx, client, llm.Question[wireAnswer]{
			Step: "answer", Instructions: task, Material: asData(heading(study) + part),
			Check: func(answer *wireAnswer) []string { _, problems := reading.row(*answer, question); return problems },
		})
		if err != nil {
			return nil, err
		}
		if row, problems := reading.row(*answer, question); len(problems) == 0 && areAlike(row.Exposure, row.Comparator) {
			row.Model = client.Analyst().Name
			row.Notes = []string{"A language model read these numbers. Code found each in its quote, but not that it is of this arm and outcome."}
			return row, nil
		}
	}
	return nil, nil //nolint:nilnil // No answer is no failure.
}

func areAlike(a, b schemas.ArmNumbers) bool {
	return a.Events != nil && b.Events != nil && a.Mean == nil && b.Mean == nil || a.Mean != nil && b.Mean != nil && a.Events == nil && b.Events == nil
}

// reading holds a model's answer to the paper.
type reading struct {
	paper *schemas.Paper
	index *quote.Index
}

func (r reading) row(answer wireAnswer, question schemas.ReviewQuestion) (_ *schemas.AnswerRow, problems []string) {
	row := &schemas.AnswerRow{Paper: r.paper.PaperID, Outcome: r.own(answer.Outcome, question.Outcome[0]), Time: r.own(answer.Time, ""), Change: answer.Change}
	row.Exposure.Name, row.Comparator.Name = r.own(answer.Exposure.Name, question.Exposure[0]), r.own(answer.Comparator.Name, question.Comparator[0])
	for _, side := range []struct {
		pointer string
		given   []wireNumber
		arm     *schemas.ArmNumbers
	}{{"/exposure", answer.Exposure.Numbers, &row.Exposure}, {"/comparator", answer.Comparator.Numbers, &row.Comparator}} {
		for _, problem := range r.fill(row, side.arm, side.given) {
			problems = append(problems, side.pointer+": "+problem)
		}
	}
	return row, problems
}

// own keeps a label only if the paper has it, so that no wording of the model's is published as the paper's.
func (r reading) own(label, otherwise string) string {
	if label != "" && r.index.Has(label) {
		return label
	}
	return otherwise
}

func (r reading) fill(row *schemas.AnswerRow, arm *schemas.ArmNumbers, given []wireNumber) (problems []string) {
	values := map[string]*float64{}
	for _, number := range slices.DeleteFunc(slices.Clone(given), func(number wireNumber) bool { return number.Value == "" }) {
		quoted, value, problem := r.verify(number)
		if values[number.Field] != nil {
			problem = "is given twice"
		}
		if problem != "" {
			problems = append(problems, number.Field+" "+problem)
			continue
		}
		row.Quotes = lists.AppendNew(row.Quotes, quoted)
		values[number.Field] = &value
		arm.Sources = append(arm.Sources, schemas.NumberSource{Field: number.Field, Quote: slices.Index(row.Quotes, quoted)})
	}
	count := func(field string) *int {
		if values[field] == nil {
			return nil
		}
		return new(int(*values[field]))
	}
	arm.Events, arm.N, arm.Mean, arm.SD = count("events"), count("n"), values["mean"], values["sd"]
	if at := slices.IndexFunc(arm.Sources, func(s schemas.NumberSource) bool { return s.Field == "se" }); at >= 0 && arm.SD == nil && arm.N != nil {
		arm.SD = new(stats.SixDigits(*values["se"] * math.Sqrt(*values["n"])))
		arm.Sources[at].Field, arm.Sources[at].Derived = "sd", fmt.Sprintf("from the standard error, %v", *values["se"])
	} else if at >= 0 {
		arm.Sources = slices.Delete(arm.Sources, at, at+1)
	}
	if arm.N != nil && *arm.N < *cmp.Or(arm.Events, new(1)) {
		problems = append(problems, "n is zero, or less than events")
	}
	return problems
}

var printedNumber = pattern.MustCompile(`(?:^|[^\d.])(` + notation.Signed + `)( ?%)?`)

// verify returns the paper's own words for a quote, and the number if it is printed there.
func (r reading) verify(number wireNumber) (quoted schemas.AnswerQuote, value float64, problem string) {
	found := r.index.Find(number.Quote, schemas.Location{})
	if found.Match != schemas.MatchVerified || len(found.Passages) != 1 {
		return quoted, 0, "has a quote that is not one sentence or row, copied exactly"
	}
	at := found.Passages[0]
	block := r.paper.Blocks[at.Block]
	quoted = schemas.AnswerQuote{Location: schemas.Location{Page: found.Page, Section: block.SectionTitle, BlockID: block.BlockID}, Quote: block.Text[at.Start:at.End]}
	normal, isCount := notation.Normalise(strings.ReplaceAll(quoted.Quote, "\t", " | ")), number.Field == "events" || number.Field == "n"
	wanted, ok := notation.ParseNumber(notation.Normalise(number.Value).Plain, normal.DecimalComma)
	if !ok || isCount && !wanted.IsWhole() || number.Field != "mean" && wanted.Value < 0 {
		return quoted, 0, "is not a number of that kind"
	}
	for _, match := range printedNumber.FindAllStringSubmatch(normal.Plain, -1) {
		if printed, ok := notation.ParseNumber(match[1], normal.DecimalComma); ok && printed.Value == wanted.Value && (!isCount || match[2] == "") {
			return quoted, wanted.Value, ""
		}
	}
	return quoted, 0, "is not printed in its quote"
}
