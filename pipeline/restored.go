package pipeline

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"paperaudit/pipeline/internal/jsonfile"
	"paperaudit/pipeline/internal/paths"
	"paperaudit/schemas"
)

// RestoredSources is the choice of sources of the snapshot that the workspace was restored from, or "".
func (w *Workspace) RestoredSources() string { return w.restored.Sources }

// readRestored recalls what the snapshot knew of the files that it left out.
func (c *contents) readRestored() error {
	data, err := c.files.Read(paths.Snapshot)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	file := jsonfile.Read[schemas.Snapshot](paths.Snapshot, data, schemas.SnapshotSchema)
	if len(file.Problems) > 0 {
		problem := file.Problems[0]
		return fmt.Errorf("%s:%d:%d: %s. %s Or restore the snapshot again", c.files.Path(problem.File), problem.Line, problem.Column, problem.Message, problem.Remedy)
	}
	c.restored, c.leftOut = *file.Value, map[string]schemas.Source{}
	for _, paper := range c.restored.Papers {
		if !paper.FullText {
			c.leftOut[paper.ID] = schemas.Source{File: paper.File, SHA256: paper.SHA256}
		}
	}
	for _, problem := range c.restored.Problems {
		if !c.files.Exists(problem.File) && !slices.Contains(c.problems, problem) {
			c.problems = append(c.problems, problem)
		}
	}
	return nil
}

// isLeftOut reports whether a paper without an audit is here only because a snapshot left its file out, and not because someone deleted it.
func (c *contents) isLeftOut(id string) bool {
	_, listed := c.leftOut[id]
	return listed && (c.registry[id].Withdrawn || c.files.Exists(paths.ReadFailure(id)))
}
