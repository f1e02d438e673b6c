package pipeline

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"paperaudit/internal/folder"
	"paperaudit/internal/jsonfile"
	"paperaudit/internal/paths"
	"paperaudit/pipeline/audit/validate"
	"paperaudit/pipeline/driver"
	"paperaudit/pipeline/evidence/stored"
	"paperaudit/pipeline/read/plaintext"
	"paperaudit/schemas"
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
		w.failures[result.ID] = append(w.failures[result.ID], validate.About(validate.StageFailed, w.mainFile(result.ID),
			fmt.Sprintf("the %s stage failed on %s: %s", stage.Name, result.ID, w.files.Describe(result.Err)),
			"Run again, which goes on from here. If the message names a file, mend or delete that first."))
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

// mainFile is the file that a message about the whole paper points at.
func (c *contents) mainFile(id string) string {
	if source, atHand := c.sources[id]; atHand {
		return source.File
	}
	return paths.Record(id)
}

// written has, by name, the hashes of a stage's files as it left them; "" for a file that must not be there.
type written map[string]string

func (c *contents) unchanged(files written) bool {
	for name, hash := range files {
		if c.files.Hash(name) != hash {
			return false
		}
	}
	return true
}

// hashes are the hashes of files, as inputs of a stage.
func (c *contents) hashes(names ...string) []string {
	hashes := make([]string, len(names))
	dir, there := "", false
	for i, name := range names {
		// Most names in a list share a directory, which many papers do not have.
		if own := name[:strings.LastIndexByte(name, '/')+1]; own != dir || i == 0 {
			dir, there = own, i+1 == len(names) || !strings.HasPrefix(names[i+1], own) || c.files.Exists(path.Clean(own))
		}
		if there {
			hashes[i] = c.files.Hash(name)
		}
	}
	return hashes
}

// writeJSON returns the hash of what it wrote.
func writeJSON[T any](files *folder.Folder, name string, value *T) (hash string, err error) {
	data, err := schemas.Encode(value)
	if err == nil {
		_, err = files.Write(name, data)
	}
	return folder.Sum(data), err
}

// keepJSON is for a file that cannot be made again.
func keepJSON[T any](files *folder.Folder, name string, value *T) error {
	data, err := schemas.Encode(value)
	if err == nil {
		_, err = files.Keep(name, data)
	}
	return err
}

func readJSON[T any](files *folder.Folder, name string) (*T, error) {
	data, err := files.Read(name)
	if err != nil {
		return nil, err
	}
	value, err := jsonfile.Decode[T](data)
	if errors.Is(err, schemas.ErrNewerVersion) {
		return nil, fmt.Errorf("%s: %w", name, err)
	} else if err != nil {
		return nil, fmt.Errorf("%s is damaged: %w", name, err)
	}
	return value, nil
}

// readOptionalJSON returns nil for a file that is not there.
func readOptionalJSON[T any](files *folder.Folder, name string) (*T, error) {
	value, err := readJSON[T](files, name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return value, err
}

// readPaper returns a paper's text, or nil when it is not at hand. Someone who
// may not share the source or its blocks may still have kept our page-tagged text.
func (c *contents) readPaper(id string) (*schemas.Paper, error) {
	paper, err := stored.Blocks(c.files, id)
	if paper != nil || err != nil {
		return paper, err
	}
	if !c.hasOurText(id) {
		return nil, nil
	}
	text, err := c.files.Read(paths.Text(id))
	if err != nil {
		return nil, err
	}
	document, err := plaintext.Read(text)
	if err != nil {
		return nil, fmt.Errorf("%s is damaged: %w", paths.Text(id), err)
	}
	return document.Paper(id, schemas.Source{File: paths.Text(id), Format: schemas.FormatText, SHA256: folder.Sum(text)}), nil
}

func (c *contents) hasOurText(id string) bool {
	const firstLine = 1 << 10
	head, err := c.files.Head(paths.Text(id), firstLine)
	return err == nil && plaintext.IsOurs(head)
}

// textHash identifies the text that quotes are verified against.
func textHash(paper *schemas.Paper) string { return folder.Sum(plaintext.PageTagged(paper)) }
