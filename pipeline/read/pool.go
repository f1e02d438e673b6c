package read

import (
	"cmp"
	"context"
	"errors"
	"time"

	"paperaudit/internal/worker"
	"paperaudit/schemas"
)

// defaultTimeLimit is many times what reading a long paper takes. Tesseract takes seconds for each page.
const (
	defaultTimeLimit = time.Minute
	ocrTimeFactor    = 30
)

// Pool reads files in worker processes. It is safe for concurrent use.
type Pool struct {
	*worker.Pool[Request, Response]
	limits worker.Limits
	// OCR hands pages without text to Tesseract.
	OCR bool
}

// NewPool starts no worker yet. The time limit is for each paper; zero means a minute, or more with OCR.
func NewPool(timeLimit time.Duration, ocr bool) Pool {
	usual := defaultTimeLimit
	if ocr {
		usual *= ocrTimeFactor
	}
	limits := worker.Limits{Time: cmp.Or(timeLimit, usual), Memory: maxMemory, Requests: 200}
	return Pool{Task.NewPool(limits), limits, ocr}
}

// Read fails only when it is cancelled; a file that costs its worker is unreadable like any other.
func (p Pool) Read(ctx context.Context, format schemas.SourceFormat, data []byte) (Response, error) {
	return p.ask(ctx, Request{Format: format, Data: data, OCR: p.OCR})
}

// Transcript returns all the text of any PDF, hidden text and metadata included, with a form feed after each page.
func (p Pool) Transcript(ctx context.Context, pdf []byte) (string, error) {
	response, err := p.ask(ctx, Request{Format: schemas.FormatPDF, Data: pdf, Transcribe: true})
	if err == nil && response.Unreadable != nil {
		err = errors.New(response.Unreadable.Cause)
	}
	return response.Transcript, err
}

func (p Pool) ask(ctx context.Context, request Request) (Response, error) {
	response, err := p.Do(ctx, request)
	if err != nil {
		response.Unreadable = Explain(err, p.limits)
	}
	return response, ctx.Err()
}
