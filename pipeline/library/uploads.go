package library

import (
	"cmp"
	"context"
	"fmt"

	"paperaudit/internal/suggest"
	"paperaudit/schemas"
)

// Upload says which papers someone has put into a notebook.
type Upload struct {
	// NotebookID and NotebookURL may be left out once the batch has them.
	NotebookID, NotebookURL string
	Citekeys                []string
	// All stands for every paper of the batch.
	All bool
}

// RecordUpload notes an upload, and returns the papers that are still to be uploaded.
// Another notebook than the stored one has none of the earlier uploads, so their record is dropped.
func (v *View) RecordUpload(ctx context.Context, id string, upload Upload) (pending, notes []string, err error) {
	if _, err := v.Batch(id); err != nil {
		return nil, nil, err
	}
	err = v.editOne(ctx, id, func(batch *schemas.Batch) error {
		if _, strangers := v.partition(upload.Citekeys, batch.Papers); len(strangers) > 0 {
			return fmt.Errorf("%s does not have %q. %s", id, strangers[0], suggest.Remedy(strangers[0], batch.Papers, "Add it first, with `paperaudit batch add`."))
		}
		if differ(upload.NotebookID, batch.NotebookID) {
			notes = append(notes, fmt.Sprintf("The notebook was %q; the uploads to it no longer count.", batch.NotebookID))
			batch.UploadedPapers, batch.NotebookURL, batch.SyncedAt = nil, "", ""
		}
		batch.NotebookID, batch.NotebookURL = cmp.Or(upload.NotebookID, batch.NotebookID), cmp.Or(upload.NotebookURL, batch.NotebookURL)
		if batch.NotebookID == "" {
			return fmt.Errorf("%s has no notebook yet; name it with --notebook", id)
		}
		uploaded := batch.Papers
		if !upload.All {
			uploaded, _ = v.partition(batch.Papers, upload.Citekeys)
		}
		batch.UploadedPapers = append(batch.UploadedPapers, uploaded...)
		if _, pending = partition(batch.Papers, batch.UploadedPapers); len(pending) == 0 && len(uploaded) > 0 {
			batch.SyncedAt = v.library.stamp()
		}
		return nil
	})
	return pending, notes, err
}
