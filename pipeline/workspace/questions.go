package workspace

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"paperaudit/internal/lang/words"
	"paperaudit/internal/lists"
	"paperaudit/internal/paths"
	"paperaudit/internal/pooling"
	"paperaudit/internal/suggest"
	"paperaudit/internal/wording"
	"paperaudit/pipeline/workspace/intake"
	"paperaudit/schemas"
)

// questionExample ends every complaint about the form of a question.
const questionExample = `Write [[question]], and under it such lines as name = "Walking and sleep", exposure = ["walk"], comparator = ["usual care"] and outcome = ["sleep time"]`

// settleQuestions checks each question, and gives it its id.
func settleQuestions(questions []schemas.SiteQuestion) error {
	for i := range questions {
		q := &questions[i]
		if err := settleQuestion(q); err != nil {
			return fmt.Errorf("question %d: %w", i+1, err)
		}
		if twin := slices.IndexFunc(questions[:i], func(other schemas.SiteQuestion) bool { return other.ID == q.ID }); twin >= 0 {
			return fmt.Errorf("question %d: %.60q is too like the name of question %d, and would have the same page. Rename one", i+1, q.Name, twin+1)
		}
	}
	return nil
}

func settleQuestion(q *schemas.SiteQuestion) (err error) {
	if q.Name = wording.OneLine(q.Name); q.Name == "" {
		return errors.New("it has no name. " + questionExample)
	}
	for i, wordings := range [][]string{q.Exposure, q.Comparator, q.Outcome} {
		part := []string{"exposure", "comparator", "outcome"}[i]
		if len(wordings) == 0 {
			return fmt.Errorf(`%.60q has no %s. Add a line such as %s = ["one wording", "another"]`, q.Name, part, part)
		}
		if slices.ContainsFunc(wordings, func(text string) bool { return words.Fold(text) == "" }) {
			return fmt.Errorf("a wording of the %s of %.60q has no words. Delete it", part, q.Name)
		}
	}
	q.ID = intake.IDOfKey(q.Name)
	q.Measure, err = pooling.ParseMeasure(string(q.Measure))
	return err
}

// Question finds a question of the settings by its name, in any case.
func (c *Contents) Question(name string) (schemas.SiteQuestion, error) {
	questions := c.settings.Questions
	if i := slices.IndexFunc(questions, func(q schemas.SiteQuestion) bool { return q.ID == intake.IDOfKey(name) }); i >= 0 {
		return questions[i], nil
	}
	names, remedy := lists.Map(questions, func(q schemas.SiteQuestion) string { return q.Name }), questionExample
	if len(names) > 0 {
		remedy = suggest.Remedy(name, names, "It has: "+strings.Join(names, "; "))
	}
	return schemas.SiteQuestion{}, fmt.Errorf("%s has no question named %.60q. %s", paths.Settings, name, remedy)
}
