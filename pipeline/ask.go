package pipeline

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"paperaudit/internal/lists"
	"paperaudit/internal/pooling"
	"paperaudit/pipeline/ask"
	"paperaudit/pipeline/audit/corrections"
	"paperaudit/pipeline/driver"
	"paperaudit/pipeline/paper"
	"paperaudit/pipeline/webcheck"
	"paperaudit/schemas"
)

// reply is one paper's row, or else why it has none.
type reply struct {
	Row   *schemas.AnswerRow
	None  *schemas.NoAnswer
	Trial schemas.Trial
}

// Ask puts a question to some papers that [Extract] has been run on, or with no ids to all. It returns the rows too as they are pooled.
func (w *Workspace) Ask(ctx context.Context, question schemas.ReviewQuestion, ids ...string) (schemas.Answers, []pooling.Study, error) {
	answers := schemas.Answers{Question: question}
	ids, err := w.Select(ids...)
	if err != nil {
		return answers, nil, err
	}
	// A driver without a cache: the next question will be another.
	uncached := &driver.Driver{Jobs: w.options.Jobs}
	results, err := driver.Run(ctx, uncached, driver.Stage[reply]{
		Name: "ask", Inputs: func(string) []string { return nil },
		Run: func(_ context.Context, id string) (reply, error) {
			got, err := w.answer(question, id)
			return w.corrected(got, question, id), err
		},
	}, lists.SortedSet(ids))
	var studies []pooling.Study
	for _, result := range results {
		switch {
		case result.Err != nil:
			answers.Unanswered = append(answers.Unanswered, schemas.NoAnswer{
				Paper: result.ID, Reason: schemas.NoAnswerNotRead, Detail: "it could not be read: " + w.files.Describe(result.Err),
			})
		case result.Value.Row != nil:
			answers.Rows = append(answers.Rows, *result.Value.Row)
			studies = append(studies, pooling.Study{AnswerRow: result.Value.Row, Trial: result.Value.Trial})
		default:
			answers.Unanswered = append(answers.Unanswered, *result.Value.None)
		}
	}
	return answers, studies, err
}

func (w *Workspace) answer(question schemas.ReviewQuestion, id string) (reply, error) {
	none := func(reason schemas.NoAnswerReason, detail string) (reply, error) {
		return reply{None: &schemas.NoAnswer{Paper: id, Reason: reason, Detail: detail}}, nil
	}
	if why := w.barred(id); why != nil {
		return reply{None: why}, nil
	}
	if len(w.failures[id]) > 0 || len(w.ReadFailure(id)) > 0 {
		return none(schemas.NoAnswerNotRead, "its file could not be read; `paperaudit validate` says why")
	}
	source, err := w.ReadPaper(id)
	if err != nil {
		return reply{}, err
	} else if source == nil {
		return none(schemas.NoAnswerNotRead, "its text is not at hand")
	}
	study := paper.Read(source)
	row, why := ask.Answer(question, study, w.Settings().Synonyms)
	if row == nil {
		if row, err = w.modelRow(question, source); row == nil {
			return reply{None: why}, err
		}
	}
	return reply{Row: row, Trial: ask.TrialOf(study.File(), row)}, nil
}

// corrected applies the corrections of a [[question]] that asks the same.
func (w *Workspace) corrected(got reply, question schemas.ReviewQuestion, id string) reply {
	at := slices.IndexFunc(w.Settings().Questions, func(q schemas.SiteQuestion) bool { return q.Includes(question) })
	if at < 0 || w.barred(id) != nil {
		return got
	}
	answer := schemas.PaperAnswer{Question: w.Settings().Questions[at], Reply: schemas.Reply{Row: got.Row, Trial: got.Trial}}
	answer, applied := corrections.ApplyToAnswer(id, answer, corrections.Load(w.files, w.Registry[id]).List)
	for _, c := range applied {
		if c.Action == schemas.ActionExclude {
			return reply{None: &schemas.NoAnswer{Paper: id, Reason: schemas.NoAnswerExcluded, Detail: c.By + " excluded it: " + strings.TrimSuffix(c.Reason, ".")}}
		}
	}
	for _, c := range applied {
		answer.Row.Notes = append(answer.Row.Notes, fmt.Sprintf("%s set %s to %s: %s", c.By, c.Target.Text, c.Value, c.Reason))
		got = reply{Row: answer.Row, Trial: answer.Trial}
	}
	return got
}

// barred says why a paper may answer no question, or is nil.
func (w *Workspace) barred(id string) *schemas.NoAnswer {
	switch {
	case w.IsDuplicate(id):
		return &schemas.NoAnswer{Paper: id, Reason: schemas.NoAnswerDuplicate, Detail: "it is the same paper as " + w.Registry[id].DuplicateOf}
	case webcheck.IsRetracted(w.files, id):
		return &schemas.NoAnswer{Paper: id, Reason: schemas.NoAnswerRetracted, Detail: "it has been retracted"}
	}
	return nil
}
