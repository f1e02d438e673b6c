package driver

import (
	"bytes"
	"reflect"
	"slices"
	"testing"

	"paperaudit/internal/folder"
)

func FuzzJournal(f *testing.F) {
	added := entry{folder.Sum(nil), []byte(`"value"`)}
	f.Add(slices.Concat(added.line("a"), added.line("new")[:70]))
	f.Fuzz(func(t *testing.T, damaged []byte) {
		if got := readEntries(bytes.NewReader(slices.Concat(damaged, added.line("new"))))["new"]; !reflect.DeepEqual(got, added) {
			t.Errorf("a result that was appended after damage reads as %+v", got)
		}
	})
}
