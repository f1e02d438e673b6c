package main

import (
	"os"
	"path/filepath"
	"testing"

	"paperaudit/pipeline"
	"paperaudit/schemas"
)

// A record with errors gets only a small page, which would flatter the figures.
func TestTheMadeUpRecordsAreValidAndOfFullSize(t *testing.T) {
	const records = 20
	dir := t.TempDir()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	must(os.Mkdir(filepath.Join(dir, "json"), 0o777))
	for number := range records {
		must(writeRecord(dir, number, number%2))
	}
	workspace, err := pipeline.Open(dir, pipeline.Options{})
	must(err)
	validation, err := workspace.Validate(t.Context())
	must(err)
	must(workspace.Close())
	if errors := schemas.CountLevel(validation.Diagnostics, schemas.LevelError); errors > 0 || validation.Records != records {
		t.Errorf("%d errors in %d records: %v", errors, validation.Records, validation.Diagnostics)
	}
	files, err := os.ReadDir(filepath.Join(dir, "json"))
	must(err)
	var total int64
	for _, file := range files {
		info, err := file.Info()
		must(err)
		total += info.Size()
	}
	if mean := total / records; mean < 50_000 || mean > 66_000 {
		t.Errorf("the mean size is %d bytes", mean)
	}
}
