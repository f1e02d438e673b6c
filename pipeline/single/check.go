package single

import (
	"cmp"
	"context"
	"fmt"

	"paperaudit/pipeline"

	"paperaudit/pipeline/checks"
	"paperaudit/pipeline/paper"
	"paperaudit/pipeline/read"
	"paperaudit/pipeline/workspace/intake"
	"paperaudit/schemas"
)

// Check recomputes the statistics in one paper or snippet, outside any
// workspace. The format follows from the name's extension, or else from the data.
func Check(ctx context.Context, name string, data []byte, options pipeline.Options) ([]schemas.Check, error) {
	if reason := intake.Unconverted(name); reason != "" {
		return nil, fmt.Errorf("cannot read %s: it is %s", name, reason)
	}
	request := read.Request{Format: cmp.Or(read.SupplementFormatOf(name), read.Sniff(data)), Data: data}
	var response read.Response
	var err error
	if request.Format == schemas.FormatText {
		// Starting a worker would double the time that a sentence takes.
		response, err = read.Read(request)
	} else {
		pool := read.NewPool(options.TimeLimit, options.OCR)
		defer pool.Release()
		response, err = pool.Read(ctx, request.Format, data)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", name, err)
	}
	if failure := response.Unreadable; failure != nil {
		return nil, fmt.Errorf("cannot read %s: %w. %s", name, failure, failure.Remedy)
	}
	return checks.Run(paper.Read(response.Document.Paper(intake.IDOf(name), schemas.Source{Format: request.Format}))), nil
}
