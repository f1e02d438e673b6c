package jsonfile

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"paperaudit/schemas"
)

const synthesis = `{
  "schema_version": 1,
  "analyst": {"kind": "model", "name": "é"},
  "summary": "They agree."
}`

func problemsIn(text string) string {
	var lines []string
	for _, d := range Read[schemas.Corpus]("c.json", []byte(text), schemas.CorpusSchema).Problems {
		lines = append(lines, fmt.Sprintf("%d:%d %s %s: %s %s", d.Line, d.Column, d.Rule, d.Pointer, d.Message, d.Remedy))
	}
	return strings.Join(lines, "\n")
}

func TestProblemsHaveAPlaceAndARemedy(t *testing.T) {
	for _, c := range []struct{ old, new, place, remedy string }{
		{`"é"}`, `"é",}`, "3:44 json_syntax", "Delete the comma"},
		{`1,`, `1`, "3:3 json_syntax", "missing comma"},
		{`"summary"`, `“summary”`, "4:3 json_syntax", "straight double quotes"},
		{"\n}", "", "4:26 json_syntax", "ends too early"},
		{"\n}", "\n} {}", "5:3 json_syntax", "more after"},
		{"\n}", ",\n// why\n}", "5:1 json_syntax", "Delete the comment"},
		{"\n}", "\n<<<<<<< ours\n}", "5:1 json_syntax", "merge conflict"},
		{synthesis, strings.Repeat("[", 2*maxDepth), "1:10001 json_syntax", "Flatten"},
		{synthesis, " ", "1:1 json_syntax", "empty"},
		{`"summary"`, `"title": "a", "title": "b", "summary"`, "4:17 json_syntax /title", "Keep one"},
		{`"model"`, `"modle"`, "3:15 schema /analyst/kind", `Did you mean "model"?`},
		{`"name"`, `"name": "a", "versoin"`, "3:45 schema /analyst/versoin", `Did you mean "version"?`},
		{`"summary"`, `"a/b c": 1, "summary"`, "4:3 schema /a~1b c", "Delete it"},
		{`, "name": "é"`, ``, "3:3 schema /analyst", `lacks the field "name"`},
		{`"They agree."`, `[]`, "4:3 schema /summary", "Write a JSON string"},
		{`1,`, `2,`, "2:3 schema /schema_version", "upgrade"},
		{`1,`, `"one",`, "2:3 schema /schema_version", "Correct the value"},
		{synthesis, "null", "1:1 schema", "Write a JSON object"},
	} {
		got := problemsIn(strings.Replace(synthesis, c.old, c.new, 1))
		if !strings.HasPrefix(got, c.place) || !strings.Contains(got, c.remedy) || strings.Contains(got, "\n") {
			t.Errorf("with %s: got %q, want one problem at %s saying %s", c.new, got, c.place, c.remedy)
		}
	}
}

func TestFileReadsTheSameHoweverItWasSaved(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(synthesis)
	want, _, _ := Canonical([]byte(synthesis))
	for _, text := range []string{"\uFEFF" + synthesis, strings.ReplaceAll(synthesis, "\n", "\r\n"), utf16} {
		got, _, err := Canonical([]byte(text))
		if problems := problemsIn(text); problems != "" || err != nil || string(got) != string(want) {
			t.Errorf("%q reads as %s: %s %v", text, got, problems, err)
		}
	}
}
