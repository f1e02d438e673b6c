package model

import (
	"testing"

	"paperaudit/schemas"
)

// FuzzImport covers finding the JSON in a chat's answer, and completing it.
func FuzzImport(f *testing.F) {
	f.Add([]byte("Here {it} is:\n```json\n" + `{"provenance": {"analyst": {"kind": "model", "name": "M"}, "access_mode": "document_only"},
 "claims": [{"id": "C1", "role": "thesis", "type": "interpretive", "statement": "It works.", "quote": "It works.", "support": {"rating": "partial", "rationale": "p = 0.2"}}],
 "assessment": {"verdict": "partially_supported", "verdict_rationale": "In part.", "scores": {"transparency": {"score": 2, "rationale": "Thin."}}}}` + "\n```\nMore?"))
	f.Fuzz(func(t *testing.T, answer []byte) {
		paper := &schemas.Paper{PaperID: "a", Blocks: []schemas.Block{{BlockID: "a:b1", Text: "It works."}}}
		if record, problems, err := Import("answer", answer, paper, nil); record == nil && err == nil && len(problems) == 0 {
			t.Error("refused without a reason")
		}
	})
}
