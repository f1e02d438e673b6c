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
	"paperaudit/pipeline/paper"
	"paperaudit/pipeline/read"
	"paperaudit/pipeline/workspace/intake"
	"paperaudit/schemas"
)

// Check recomputes the statistics in one paper or snippet, outside any
// workspace. The format follows from the name's extension, or else from the data.
func Check(ctx context.Context, name string, data []byte, options Options) ([]schemas.Check, error) {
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

// runChecks brings study.json and checks.json up to date for each of the papers, whoever wrote its record.
func (w *Workspace) runChecks(ctx context.Context, ids []string) error {
	ids = slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return len(w.failures[id]) > 0 })
	_, err := runStage(ctx, w, driver.Stage[written]{
		Name: "check", Portable: true,
		Inputs: func(id string) []string {
			return append(w.hashes(paths.Processed(id), paths.SupplementText(id), paths.Text(id)), w.standInInputs(id)...)
		},
		Run:   w.check,
		Fresh: w.unchanged,
	}, ids)
	return err
}

// check reads the study once for both files. Excerpts are too little to read one from, so they leave a paper without.
func (w *Workspace) check(_ context.Context, id string) (written, error) {
	files := written{paths.Study(id): "", paths.Checks(id): ""}
	words, err := w.ReadWording(id)
	if words.Paper == nil {
		return files, errors.Join(err, w.files.Remove(paths.Study(id)), w.files.Remove(paths.Checks(id)))
	}
	results := schemas.CheckResults{PaperID: id}
	if words.StandIn != nil {
		results.Checks, err = words.StandIn.Checks, w.files.Remove(paths.Study(id))
	} else {
		study := paper.Read(words.Paper)
		var outside checks.Outside
		if outside.Registrations, err = w.registrationsOf(study, files); err != nil {
			return files, err
		}
		results.Checks = checks.RunWith(study, outside)
		files[paths.Study(id)], err = jsonfile.Write(w.files, paths.Study(id), study.File())
	}
	if err == nil {
		files[paths.Checks(id)], err = jsonfile.Write(w.files, paths.Checks(id), &results)
	}
	return files, err
}
