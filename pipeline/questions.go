package pipeline

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"paperaudit/internal/folder"
	"paperaudit/internal/paths"
	"paperaudit/pipeline/audit/excerpt"
	"paperaudit/pipeline/driver"
	"paperaudit/pipeline/workspace"
	"paperaudit/schemas"
)

// askQuestions puts each question of the settings to each paper whose text is at hand.
// A question is a stage of its own, so that to change one costs no other.
func (w *Workspace) askQuestions(ctx context.Context, ids []string) error {
	w.replies = map[string][]schemas.Reply{}
	for i, question := range w.Settings().Questions {
		key := w.keyOf(question)
		results, err := runStage(ctx, w, driver.Stage[schemas.Reply]{
			Name:   "ask-" + strconv.Itoa(i+1),
			Inputs: func(id string) []string { return append(w.replyInputs(id), key) },
			Run: func(_ context.Context, id string) (schemas.Reply, error) {
				got, err := w.answer(question.Asked(), id)
				kept := schemas.Reply{Key: key, Row: got.Row, Trial: got.Trial}
				if got.None != nil {
					kept.Why = got.None.Detail
				}
				return kept, err
			},
		}, w.withText(ids))
		if err != nil {
			return err
		}
		for _, result := range results {
			w.replies[result.ID] = append(w.replies[result.ID], result.Value)
		}
	}
	return nil
}

func (w *Workspace) keyOf(question schemas.SiteQuestion) string {
	return folder.Sum(fmt.Appendf(nil, "%q %q", question.Asked(), w.Settings().Synonyms))
}

// replyInputs is what a reply depends on, besides the question.
func (w *Workspace) replyInputs(id string) []string {
	return append(w.hashes(paths.Processed(id), paths.Text(id), paths.Web(id), paths.Answers(id), paths.ReadFailure(id)), w.Registry[id].DuplicateOf)
}

// answerInputs is what a paper's answers depend on.
func (w *Workspace) answerInputs(id string) []string {
	if !w.hasQuestions() {
		return nil
	}
	return append(w.replyInputs(id), fmt.Sprintf("%q %q", w.Settings().Questions, w.Settings().Synonyms))
}

// hasQuestions keeps a stage that reads the replies from other machines, which do not have them.
func (w *Workspace) hasQuestions() bool { return len(w.Settings().Questions) > 0 }

// answersOf has an answer for each question. Those of a paper that is withheld or gone come from its excerpts.
func (w *Workspace) answersOf(id string, words workspace.Wording) (answers []schemas.PaperAnswer) {
	if !w.hasQuestions() {
		return nil
	}
	replies, barred := w.replies[id], w.barred(id)
	if words.StandIn != nil {
		replies = words.StandIn.Replies
	} else if words.Paper != nil {
		replies = excerpt.Anchored(replies, words.Paper)
	}
	for _, question := range w.Settings().Questions {
		answer, key := schemas.PaperAnswer{Question: question, Barred: barred != nil}, w.keyOf(question)
		switch i := slices.IndexFunc(replies, func(r schemas.Reply) bool { return r.Key == key }); {
		case barred != nil:
			answer.Why = barred.Detail
		case i < 0:
			answer.Why = "its text is not at hand, so it has not been asked"
		default:
			answer.Reply = replies[i]
		}
		answers = append(answers, answer)
	}
	return answers
}
