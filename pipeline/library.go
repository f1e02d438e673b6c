package pipeline

import (
	"time"

	"paperaudit/pipeline/internal/clock"
	"paperaudit/pipeline/internal/library"
)

type (
	// Library is a workspace's catalogue, batches and saved queries. It holds nothing open, and each change waits for its own lock.
	Library = library.Library
	// LibraryView is a library as it was read at one time.
	LibraryView = library.View
	// LibraryImport says how an export is taken in.
	LibraryImport = library.ImportOptions
	// LibraryBatch is a batch with what the plan says of it.
	LibraryBatch = library.Batch
	// BatchChange is what a command did to a batch.
	BatchChange = library.Change
	// BatchFill says which of a filter's results go into a batch.
	BatchFill = library.FillOptions
	// BatchUpload says which papers someone has put into a notebook.
	BatchUpload = library.Upload
)

// OpenLibrary finds the library of a folder, which need not have papers. Plan is the plan Markdown, or "" for the usual places.
func OpenLibrary(dir, plan string) (*Library, error) {
	now, err := clock.Now()
	if err != nil {
		return nil, err
	}
	return library.Open(dir, library.Options{Plan: plan, Now: func() time.Time { return now }})
}
