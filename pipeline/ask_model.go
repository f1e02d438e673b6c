package pipeline

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"paperaudit/internal/folder"
	"paperaudit/internal/jsonfile"
	"paperaudit/internal/lists"
	"paperaudit/internal/paths"
	"paperaudit/pipeline/driver"
	"paperaudit/pipeline/model"
	"paperaudit/pipeline/model/llm"
	"paperaudit/pipeline/paper"
	"paperaudit/schemas"
)

// openToModel are the reasons that may lie with the rules, and not with the paper.
var openToModel = []schemas.NoAnswerReason{
	schemas.NoAnswerNoArm, schemas.NoAnswerNoOutcome, schemas.NoAnswerNoTime, schemas.NoAnswerNoPopulation, schemas.NoAnswerNoNumbers, schemas.NoAnswerAmbiguous,
}

// answerByModel keeps what a model reads where the rules find no answer, so that later runs need no model.
func (r *run) answerByModel(ctx context.Context, by *llm.Client) error {
	questions := r.plan.Questions
	if questions == nil {
		questions = lists.Map(r.Settings().Questions, schemas.SiteQuestion.Asked)
	}
	if by == nil || len(questions) == 0 {
		return nil
	}
	results, err := driver.Run(ctx, &driver.Driver{Jobs: r.options.Jobs}, driver.Stage[struct{}]{
		Name: "answer", Inputs: func(string) []string { return nil },
		Run: func(ctx context.Context, id string) (struct{}, error) {
			return struct{}{}, r.askModel(ctx, by, id, questions)
		},
	}, r.idsWhere(r.hasBlocks))
	for _, result := range results {
		if result.Err != nil {
			r.Notes = append(r.Notes, fmt.Sprintf("The model gave no answer for %s: %s", result.ID, r.files.Describe(result.Err)))
		}
	}
	return err
}

func (w *Workspace) askModel(ctx context.Context, by *llm.Client, id string, questions []schemas.ReviewQuestion) error {
	for _, question := range questions {
		got, err := w.answer(question, id)
		if err != nil {
			return err
		} else if got.None == nil || !slices.Contains(openToModel, got.None.Reason) {
			continue
		}
		source, err := w.ReadPaper(id)
		if err != nil {
			return err
		}
		row, err := model.Answer(ctx, by, paper.Read(source), question)
		if err == nil && row != nil {
			err = w.keepModelAnswer(id, schemas.ModelAnswer{Key: questionKey(question), Row: *row})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func questionKey(question schemas.ReviewQuestion) string {
	return folder.Sum(fmt.Appendf(nil, "%q", question))
}

func (w *Workspace) modelAnswers(id string) (*schemas.ModelAnswers, error) {
	if !w.files.Exists(paths.Answers(id)) {
		return &schemas.ModelAnswers{}, nil
	}
	return jsonfile.LoadValid[schemas.ModelAnswers](w.files, paths.Answers(id), schemas.ModelAnswersSchema, "Or delete the file.")
}

func (w *Workspace) keepModelAnswer(id string, answer schemas.ModelAnswer) error {
	kept, err := w.modelAnswers(id)
	if err != nil {
		return err
	}
	kept.Answers = append(slices.DeleteFunc(kept.Answers, func(old schemas.ModelAnswer) bool { return old.Key == answer.Key }), answer)
	return jsonfile.Keep(w.files, paths.Answers(id), kept)
}

// modelRow is nil unless a model has answered the question, and the paper still has every quote.
func (w *Workspace) modelRow(question schemas.ReviewQuestion, source *schemas.Paper) (*schemas.AnswerRow, error) {
	kept, err := w.modelAnswers(source.PaperID)
	if err != nil {
		return nil, err
	}
	isGone := func(q schemas.AnswerQuote) bool {
		return !slices.ContainsFunc(source.Blocks, func(b schemas.Block) bool {
			return b.BlockID == q.Location.BlockID && strings.Contains(b.Text, q.Quote)
		})
	}
	for _, answer := range kept.Answers {
		if row := answer.Row; answer.Key == questionKey(question) && row.IsSourced() && !slices.ContainsFunc(row.Quotes, isGone) {
			return &row, nil
		}
	}
	return nil, nil //nolint:nilnil // No answer is no failure.
}
