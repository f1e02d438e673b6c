package driver

import (
	"strings"
	"testing"

	"paperaudit/internal/folder"
)

func FuzzJournal(f *testing.F) {
	added := entry{folder.Sum(nil), `"value"`}
	f.Add(added.line("a") + added.line("new")[:70])
	f.Fuzz(func(t *testing.T, damaged string) {
		if got := readEntries(strings.NewReader(damaged + added.line("new")))["new"]; got != added {
			t.Errorf("a result that was appended after damage reads as %+v", got)
		}
	})
}
