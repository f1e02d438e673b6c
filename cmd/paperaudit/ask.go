package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/lang/words"
	"paperaudit/internal/pooling"
	"paperaudit/internal/wording"
	"paperaudit/pipeline"
	"paperaudit/schemas"
)

type askCommand struct {
	IDs        []string `arg:"" optional:"" name:"id" help:"The papers to ask; all by default."`
	Exposure   []string `required:"" sep:"none" placeholder:"WORDS" help:"The treatment. Repeat the flag for other wordings."`
	Comparator []string `required:"" sep:"none" placeholder:"WORDS" help:"What it is compared with. Repeat the flag for other wordings."`
	Outcome    []string `required:"" sep:"none" placeholder:"WORDS" help:"What was measured. Repeat the flag for other wordings."`
	Time       string   `placeholder:"WORDS" help:"When, such as \"12 weeks\". By default the primary time point, else the last."`
	Population string   `placeholder:"WORDS" help:"In whom: a subgroup, or those whom the whole paper is about."`
	Measure    string   `placeholder:"RR|OR|RD|MD|SMD|HR|IRR" help:"What to pool. By default the measure that takes in the most papers."`
	jsonFlag
	modelFlags
}

func (askCommand) Help() string {
	return `Finds in each paper the result that answers a question: each arm's events and size, or its mean, SD and size, and the effect as printed. Every number leads to its cell or sentence, and says if it was derived. A paper with no answer is listed with the reason, and the exit status is still 0. Two or more answers are pooled. With --analyst, a model reads the papers in which the rules find no answer. Check each number against its quote before you use it.

Example:

  paperaudit ask --exposure aspirin --comparator placebo --outcome mortality`
}

func (c *askCommand) Run(in *invocation) error {
	if slices.ContainsFunc(slices.Concat(c.Exposure, c.Comparator, c.Outcome), func(text string) bool { return words.Fold(text) == "" }) {
		return errors.New("--exposure, --comparator and --outcome each need some words")
	}
	measure, err := pooling.ParseMeasure(c.Measure)
	if err != nil {
		return fmt.Errorf("--measure: %w", err)
	}
	question := schemas.ReviewQuestion{Exposure: c.Exposure, Comparator: c.Comparator, Outcome: c.Outcome, Population: c.Population, Time: c.Time}
	return in.inWorkspace("", runFlags{}, pipeline.Options{AllowReadOnly: true}, func(workspace *pipeline.Workspace) error {
		plan := pipeline.Plan{Stages: pipeline.Extract | pipeline.Answers, Asked: pipeline.Answers, IDs: c.IDs, Questions: []schemas.ReviewQuestion{question}}
		out := in.out
		in.out = in.log // The model's usage is no part of the answer.
		_, err := in.runWithModel(workspace, plan, c.modelFlags, false)
		if in.out = out; err != nil {
			return err
		}
		answers, studies, err := workspace.Ask(in.ctx, question, c.IDs...)
		if err != nil {
			return err
		}
		pooled := pooling.Pool(studies, measure)
		if c.JSON {
			return printValue(in.terminal, &pooledAnswers{answers, pooled})
		}
		in.printAnswers(answers)
		in.printPooled(pooled)
		if len(c.IDs) == 0 {
			in.nameUnread(workspace.Unread())
		}
		return nil
	})
}

func (in *invocation) printAnswers(answers schemas.Answers) {
	for _, row := range answers.Rows {
		in.printAnswer(row)
	}
	if len(answers.Unanswered) > 0 {
		in.printf("No answer:")
		for _, none := range answers.Unanswered {
			in.printf("  %s: %s.", none.Paper, none.Detail)
		}
		in.printf("")
	}
	in.printf("%d of %s answered.", len(answers.Rows), wording.Count(len(answers.Rows)+len(answers.Unanswered), "paper"))
}

func (in *invocation) printAnswer(row schemas.AnswerRow) {
	change := ""
	if row.Change {
		change = "change from baseline"
	}
	if strings.Contains(row.Outcome, row.Time) {
		row.Time = ""
	}
	in.printf("%s: %s", row.Paper, wording.Join("; ", row.Outcome, row.Time, change))
	for _, arm := range []schemas.ArmNumbers{row.Exposure, row.Comparator} {
		in.printf("  %s: %s", arm.Name, armInWords(arm))
		for _, source := range arm.Sources {
			if source.Derived != "" {
				in.printf("    %s: %s [%d]", source.Field, source.Derived, source.Quote+1)
			}
		}
	}
	if e := row.Effect; e != nil {
		in.printf("  As printed: %s %s (%s to %s)", wording.Spaced(e.Measure), e.Estimate, e.Lower, e.Upper)
	}
	for i, quote := range row.Quotes {
		text := strings.ReplaceAll(quote.Quote, "\t", " | ")
		if first := slices.IndexFunc(row.Quotes, func(other schemas.AnswerQuote) bool { return other.Quote == quote.Quote }); first < i {
			text = fmt.Sprintf("in [%d]", first+1)
		}
		in.printf("  [%d]%s %s", i+1, bracketed(quote.Location), text)
	}
	for _, note := range row.Notes {
		in.printf("  Note: %s", note)
	}
	if len(row.OtherTimes) > 0 {
		in.printf("  With --time: %s", strings.Join(row.OtherTimes, "; "))
	}
	in.printf("")
}

func armInWords(arm schemas.ArmNumbers) string {
	n, sd := "not found", "not found"
	if arm.N != nil {
		n = strconv.Itoa(*arm.N)
	}
	if arm.SD != nil {
		sd = fmt.Sprint(*arm.SD)
	}
	switch {
	case arm.Events != nil:
		return fmt.Sprintf("events %d, n %s", *arm.Events, n)
	case arm.Mean != nil:
		return fmt.Sprintf("mean %v, SD %s, n %s", *arm.Mean, sd, n)
	}
	return "no numbers found"
}
