package pipeline

import (
	"context"
	"errors"
	"fmt"
	"path"
	"strings"

	"paperaudit/pipeline/audit/validate"
	"paperaudit/pipeline/driver"
	"paperaudit/pipeline/model/llm"
)

// runStage returns the results of the papers that the stage finished, and keeps a diagnostic for each of the others.
func runStage[T any](ctx context.Context, w *Workspace, stage driver.Stage[T], ids []string) ([]driver.Result[T], error) {
	results, err := driver.Run(ctx, w.driver, stage, ids)
	var finished []driver.Result[T]
	for _, result := range results {
		if result.Err == nil {
			finished = append(finished, result)
			continue
		}
		remedy := "Run again, which goes on from here. If the message names a file, mend or delete that first."
		if errors.Is(result.Err, llm.ErrRefused) {
			remedy = "This model is likely to refuse again. Name another, or use the built-in analyst for this paper."
		}
		w.failures[result.ID] = append(w.failures[result.ID], validate.About(validate.StageFailed, w.MainFile(result.ID),
			fmt.Sprintf("the %s stage failed on %s: %s", stage.Name, result.ID, w.files.Describe(result.Err)), remedy))
	}
	return finished, err
}

// wholeCorpus stands in the driver for all papers at once. No paper id has an underscore.
const wholeCorpus = "_corpus"

// runOnce runs a stage that takes in the whole corpus, and whose failure is therefore the run's.
func runOnce[T any](ctx context.Context, w *Workspace, stage driver.Stage[T]) (result T, err error) {
	results, err := driver.Run(ctx, w.driver, stage, []string{wholeCorpus})
	if err != nil {
		return result, err
	}
	return results[0].Value, results[0].Err
}

// written has, by name, the hashes of a stage's files as it left them; "" for a file that must not be there.
type written map[string]string

func (w *Workspace) unchanged(files written) bool {
	for name, hash := range files {
		if w.files.Hash(name) != hash {
			return false
		}
	}
	return true
}

// hashes are the hashes of files, as inputs of a stage.
func (w *Workspace) hashes(names ...string) []string {
	hashes := make([]string, len(names))
	dir, there := "", false
	for i, name := range names {
		// Most names in a list share a directory, which many papers do not have.
		if own := name[:strings.LastIndexByte(name, '/')+1]; own != dir || i == 0 {
			dir, there = own, i+1 == len(names) || !strings.HasPrefix(names[i+1], own) || w.files.Exists(path.Clean(own))
		}
		if there {
			hashes[i] = w.files.Hash(name)
		}
	}
	return hashes
}
