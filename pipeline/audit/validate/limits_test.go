package validate

import (
	"os"
	"slices"
	"strings"
	"testing"

	"paperaudit/schemas"
)

func TestARecordIsRefusedJustPastEachLimit(t *testing.T) {
	for limit, record := range map[string]func(over int) string{
		"limit of 32 MB": func(over int) string { return "{}" + strings.Repeat("\x00", maxRecordSize-2+over) },
		"limit of 50000": func(over int) string {
			const relation = `{"from": "C1", "to": "C2", "type": "supports", "strength": "moderate"}`
			return `{"relations": [` + strings.Repeat(relation+",", maxRecordItems-1+over) + relation + "]}"
		},
		"more than 10000 deep": func(over int) string { return strings.Repeat("[", 10000+over) + strings.Repeat("]", 10000+over) },
	} {
		for over := range 2 {
			found := Record(Input{File: "json/a.json", Data: []byte(record(over))}).Diagnostics
			if named := slices.ContainsFunc(found, func(d schemas.Diagnostic) bool { return strings.Contains(d.Message, limit) }); named != (over > 0) {
				t.Errorf("%d past the %s: named is %t", over, limit, named)
			}
		}
	}
}

// FuzzRecord covers the decoding of text, the places in JSON, the other shapes of fields, and the rules.
func FuzzRecord(f *testing.F) {
	whole, err := os.ReadFile("../../../testdata/demo/json/dunmore-2020-cohort.json")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(whole)
	f.Add([]byte(`{"id": "a", "id": "b", "a/~b": {"": [1e9]}, "claims": [{"id": "C1", "quote": "é", "issue_ids": ["I9"]}], "relations": [{"from": "C1", "to": "C1"}],` + "\r\n" +
		`"verification_checks": [{"inputs": {"n": 1}, "recomputed": "x"}], "assessment": {"scores": {"transparency": {"score": 3.0}}}}`))
	f.Add([]byte("\xff\xfe{\x00,\x00}\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		result := Record(Input{PaperID: "a", File: "json/a.json", Data: data, Paper: &schemas.Paper{Blocks: []schemas.Block{{Text: "Some words."}}}})
		for _, d := range result.Diagnostics {
			if d.Line < 1 || d.Column < 1 || d.Line > len(data)+1 || d.Message == "" || d.Remedy == "" {
				t.Errorf("%+v", d)
			}
		}
		if _, err := DecodeRecord(data); err != nil && schemas.CountLevel(result.Diagnostics, schemas.LevelError) == 0 {
			t.Errorf("valid, but cannot be read: %v", err)
		}
	})
}
