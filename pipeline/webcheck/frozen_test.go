package webcheck

import (
	"testing"

	"paperaudit/internal/folder"
	"paperaudit/internal/paths"
)

func TestAKeptLookupOfVersion1IsRecalled(t *testing.T) {
	const address = "https://crossref.example.org/works/10.5555/mulch"
	files, err := folder.Open("../../testdata/formats/v1/workspace")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = files.Close() }()
	answer := (&service{kept: files}).recall(paths.Lookup(folder.Sum([]byte(address))), address)
	if answer == nil || answer.Accessed != "2026-03-04" || len(answer.Works) != 1 || answer.Works[0].UpdatedBy[0].Type != "correction" {
		t.Errorf("got %+v", answer)
	}
}
