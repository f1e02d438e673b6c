package pipeline

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"paperaudit/internal/paths"
	"paperaudit/pipeline/driver"
	"paperaudit/pipeline/model"
	"paperaudit/schemas"
)

// Structure has a model regroup and label the blocks of the given papers, or all, once they have been extracted.
// The result stays for as long as the paper's file does, and a paper that a model has structured is left as it is.
func (w *Workspace) Structure(ctx context.Context, by *Model, ids ...string) (Outcome, error) {
	ids, err := w.Select(ids...)
	if err != nil {
		return Outcome{}, err
	}
	w.findings = nil
	ids = slices.DeleteFunc(ids, func(id string) bool {
		return w.sources[id].File == "" || len(w.readFailure(id))+len(w.failures[id]) > 0 || !w.files.Exists(paths.Processed(id))
	})
	results, err := runStage(ctx, w, driver.Stage[written]{
		Name:   "structure",
		Inputs: func(id string) []string { return []string{w.sources[id].SHA256} },
		Run:    func(ctx context.Context, id string) (written, error) { return w.structure(ctx, by, id) },
		Fresh:  w.unchanged,
	}, ids)
	outcome := Outcome{Diagnostics: w.stageFailures()}
	for _, result := range results {
		outcome.Done = append(outcome.Done, result.ID)
	}
	return outcome, err
}

func (w *Workspace) structure(ctx context.Context, by *Model, id string) (written, error) {
	paper, err := readJSON[schemas.Paper](w.files, paths.Processed(id))
	if err != nil {
		return nil, err
	}
	if paper.Source.StructuredBy == "" {
		var batches [][]byte
		if paper, batches, err = model.Structure(ctx, by.client, paper); err != nil {
			return nil, err
		}
		if err := w.removeBatches(id); err != nil {
			return nil, err
		}
		for i, batch := range batches {
			if _, err := w.files.Write(fmt.Sprintf("%s/batch_%04d.json", paths.Batches(id), i), batch); err != nil {
				return nil, err
			}
		}
	}
	stored, err := w.store(paper)
	return stored.Files, err
}

func (c *contents) removeBatches(id string) error {
	names, err := c.files.List(paths.Batches(id))
	for _, name := range names {
		err = errors.Join(err, c.files.Remove(name))
	}
	return err
}
