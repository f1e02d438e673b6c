package pipeline

import (
	"cmp"
	"context"

	"paperaudit/internal/graphviz"
	"paperaudit/internal/worker"
	"paperaudit/pipeline/read"
	"paperaudit/schemas"
)

// ocrTimeFactor stretches the default time limit, since Tesseract takes seconds for each page.
const ocrTimeFactor = 30

// ServeIfWorker does a worker's job and exits, if this process was started as
// one. A program that uses this package calls it first in main, or in TestMain.
func ServeIfWorker() {
	read.Task.ServeIfWorker()
	graphviz.Task.ServeIfWorker()
}

type workers struct {
	readers      *worker.Pool[read.Request, read.Response]
	readerLimits worker.Limits
	ocr          bool
	graphs       *worker.Pool[[]byte, []byte]
}

func newWorkers(options Options) workers {
	timeLimit := defaultTimeLimit
	if options.OCR {
		timeLimit *= ocrTimeFactor
	}
	limits := read.Limits(cmp.Or(options.TimeLimit, timeLimit))
	return workers{read.Task.NewPool(limits), limits, options.OCR, graphviz.Task.NewPool(graphviz.Limits)}
}

func (w workers) release() {
	w.readers.Release()
	w.graphs.Release()
}

// read fails only when it is cancelled; a file that costs its worker is unreadable like any other.
func (w workers) read(ctx context.Context, format schemas.SourceFormat, data []byte) (read.Response, error) {
	response, err := w.readers.Do(ctx, read.Request{Format: format, Data: data, OCR: w.ocr})
	if err != nil {
		response.Unreadable = read.Explain(err, w.readerLimits)
	}
	return response, ctx.Err()
}

// LayOutGraph turns one graph in DOT into SVG, with Graphviz in a worker process. It is safe for concurrent use.
func (w *Workspace) LayOutGraph(ctx context.Context, dot []byte) (svg []byte, err error) {
	return w.workers.graphs.Do(ctx, dot)
}
