package pipeline

import (
	"cmp"
	"context"
	"errors"

	"paperaudit/pipeline/read"
	"paperaudit/schemas"
)

// Transcript returns all the text of any PDF, hidden text and metadata included, with a form feed after each page. It is safe for concurrent use.
func (w *Workspace) Transcript(ctx context.Context, pdf []byte) (string, error) {
	response, err := w.workers.readers.Do(ctx, read.Request{Format: schemas.FormatPDF, Data: pdf, Transcribe: true})
	if err != nil {
		response.Unreadable = read.Explain(err, w.workers.readerLimits)
	}
	if response.Unreadable != nil {
		return "", cmp.Or(ctx.Err(), errors.New(response.Unreadable.Cause))
	}
	return response.Transcript, nil
}

// SourceFile is the file that a paper is, or was last, read from. It is "" if none is known.
func (w *Workspace) SourceFile(id string) string { return w.registry[id].File }
