package model

import (
	"fmt"
	"strings"
	"testing"

	studied "paperaudit/pipeline/paper"
	"paperaudit/pipeline/read/readtest"
	"paperaudit/schemas"
)

func TestAModelsNumbersMustBeInTheirQuotes(t *testing.T) {
	const said = "Of 25 with mulch and 20 without, backs ached for 3.1 (SE 0.4) and 4.2 (SE 0.5) hours, and 12% gave up."
	arm := func(numbers, quote string) string {
		var all []string
		for number := range strings.FieldsSeq(numbers) {
			field, value, _ := strings.Cut(number, "=")
			all = append(all, fmt.Sprintf(`{"field": %q, "value": %q, "quote": %q}`, field, value, quote))
		}
		return `{"name": "the miracle arm", "numbers": [` + strings.Join(all, ", ") + `]}`
	}
	ask := func(numbers, quote string) *schemas.AnswerRow {
		client, _ := modelThatSays(t, map[string][]string{"answer": {`{"exposure": ` + arm(numbers, quote) + `, "comparator": ` + arm("n=20 mean=4.2", said) + `}`}})
		question := schemas.ReviewQuestion{Exposure: []string{"mulch"}, Comparator: []string{"none"}, Outcome: []string{"backache"}}
		row, err := Answer(t.Context(), client, studied.Read(readtest.Paper(t, trial+"\n"+said+"\n")), question)
		if err != nil {
			t.Fatal(err)
		}
		return row
	}
	if row := ask("n=25 mean=3.1 se=0.4", said); row == nil || *row.Exposure.SD != 2 || row.Exposure.Name != "mulch" || row.Model != "small" {
		t.Errorf("got %+v", row)
	}
	for numbers, quote := range map[string]string{
		"n=26 mean=3.1": said, "n=25 mean=3": said, "n=25 mean=-3.1": said, "n=12 mean=3.1": said, "n=25 events=20": said,
		"n=25 mean=3.2": strings.Replace(said, "3.1", "3.2", 1),
	} {
		if row := ask(numbers, quote); row != nil {
			t.Errorf("%s was taken: %+v", numbers, row)
		}
	}
}
