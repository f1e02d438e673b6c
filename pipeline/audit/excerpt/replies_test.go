package excerpt

import (
	"strings"
	"testing"

	"paperaudit/schemas"
)

func TestQuestionsDoNotAddUpToATable(t *testing.T) {
	rows := [][]string{{"Crop", "Mulch"}, {"Peas", "1"}, {"Kale", "2"}, {"Leeks", "3"}, {"Chard", "4"}}
	table := schemas.Block{BlockID: "b1", ContentKind: schemas.KindTable, Rows: rows, HeaderRows: 1, Text: schemas.TableText(rows)}
	input := Input{Paper: &schemas.Paper{Blocks: []schemas.Block{table}}}
	for _, row := range rows[1:] {
		quote := schemas.AnswerQuote{Location: schemas.Location{BlockID: "b1", Row: row[0]}, Quote: strings.Join(row, "\t")}
		input.Replies = append(input.Replies, schemas.Reply{Row: &schemas.AnswerRow{Exposure: schemas.ArmNumbers{N: new(9)}, Quotes: []schemas.AnswerQuote{quote}}})
	}
	made, err := Make(input)
	if err != nil {
		t.Fatal(err)
	}
	data, _ := schemas.Encode(made)
	if !strings.Contains(string(data), "Leeks") || strings.Contains(string(data), "Chard") || made.Replies[3].Row.Exposure.N == nil || !isWithinBounds(made) {
		t.Errorf("the last answer should keep its numbers and lose its words:\n%s", data)
	}
	if input.Replies[3].Row.Quotes[0].Quote == "" {
		t.Error("the replies themselves were cut, and an open paper's page needs them whole")
	}
}
