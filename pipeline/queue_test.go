package pipeline

import "testing"

func TestAWorkersAnswerMayChangeOnlyItsPapersFiles(t *testing.T) {
	for name, want := range map[string]bool{
		"json/mulch.json": true,
		"text/mulch.txt":  true,
		"data/runtime/04-evidence/mulch/checks.json":          true,
		"data/runtime/04-evidence/mulch-2/checks.json":        false,
		"data/runtime/04-evidence/mulch/../shade/checks.json": false,
		`data/runtime/04-evidence/mulch/..\shade\checks.json`: false,
		"json/shade.json": false,
		"pdf/mulch.pdf":   false,
		".git/config":     false,
	} {
		if got := belongsTo("mulch", name); got != want {
			t.Errorf("belongsTo(%q) = %v", name, got)
		}
	}
}
