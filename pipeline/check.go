package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"paperaudit/internal/jsonfile"
	"paperaudit/internal/paths"
	"paperaudit/pipeline/checks"
	"paperaudit/pipeline/driver"
	"paperaudit/pipeline/read"
	"paperaudit/pipeline/workspace/intake"
	"paperaudit/schemas"
)

// Check recomputes the statistics in one paper or snippet, outside any
// workspace. The format follows from the name's extension, or else from the data.
func Check(ctx context.Context, name string, data []byte, options Options) ([]schemas.Check, error) {
	request := read.Request{Format: cmp.Or(read.FormatOf(name), read.Sniff(data)), Data: data}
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
	return checks.Run(response.Document.Paper(intake.IDOf(name), schemas.Source{Format: request.Format})), nil
}

// runChecks brings checks.json up to date for each of the papers, whoever wrote its record.
func (w *Workspace) runChecks(ctx context.Context, ids []string) error {
	ids = slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return len(w.failures[id]) > 0 })
	_, err := runStage(ctx, w, driver.Stage[written]{
		Name: "check", Portable: true,
		Inputs: func(id string) []string {
			return append(w.hashes(paths.Processed(id), paths.Text(id)), w.standInInputs(id)...)
		},
		Run:   w.check,
		Fresh: w.unchanged,
	}, ids)
	return err
}

func (w *Workspace) check(_ context.Context, id string) (written, error) {
	name := paths.Checks(id)
	words, err := w.ReadWording(id)
	if words.Paper == nil {
		return written{name: ""}, errors.Join(err, w.files.Remove(name))
	}
	results := schemas.CheckResults{PaperID: id}
	if words.StandIn != nil {
		results.Checks = words.StandIn.Checks
	} else {
		results.Checks = checks.Run(words.Paper)
	}
	hash, err := jsonfile.Write(w.files, name, &results)
	return written{name: hash}, err
}
