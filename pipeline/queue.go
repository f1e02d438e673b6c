package pipeline

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/gob"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"paperaudit/internal/clock"
	"paperaudit/internal/folder"
	"paperaudit/internal/paths"
	"paperaudit/pipeline/database/queue"
	"paperaudit/pipeline/driver"
	"paperaudit/pipeline/workspace"
	"paperaudit/schemas"
)

// queuedBuildFile names the build that is using the queue. A worker that can read it shares the workspace.
const queuedBuildFile = paths.Cache + "/queued-build"

// QueueOptions say where the queue is.
type QueueOptions struct {
	// DatabaseURL is a postgres:// address that names its host.
	DatabaseURL string
	// Notify, if set, is given lines for a person to read. It may be called from several goroutines at once.
	Notify func(line string)
}

func (o QueueOptions) notify(line string) {
	if o.Notify != nil {
		o.Notify(line)
	}
}

// assignment is what a stage needs that the workspace's files may not say yet. The maps hold only its paper.
type assignment struct {
	Registry         map[string]schemas.RegistryEntry
	Sources, LeftOut map[string]schemas.Source
	Supplements      map[string][]workspace.SupplementFile
	TextOnly         map[string][]string
	Links            []link
	Synonyms         map[string][]string
	CreatedAt        string
}

// answer is what a worker hands back. It has written nothing: the build makes the draft's changes.
type answer struct {
	Stage, Paper string
	// Failure says why the worker could not do the job.
	Failure string
	Result  []byte
	Draft   folder.Draft
}

// WithQueue runs work, during which workers do the stages from reading a paper to validating
// it: see [ServeQueue]. A stage that asks a model stays in this process, with the keys and the budget.
func (w *Workspace) WithQueue(ctx context.Context, options QueueOptions, work func() error) error {
	name := rand.Text()
	build, err := queue.Open(ctx, queue.BuildOptions{
		Address: options.DatabaseURL, Name: name, Earlier: queuedBuild(w.files), Program: w.driver.Program, Notify: options.notify,
	})
	if err != nil {
		return err
	}
	defer build.Close()
	if _, err := w.files.Write(queuedBuildFile, []byte(name)); err != nil {
		return err
	}
	w.driver.Remote = func(ctx context.Context, stage, id string) ([]byte, error) {
		result, err := w.delegate(ctx, build, stage, id)
		if errors.Is(err, driver.ErrRunHere) {
			options.notify(fmt.Sprintf("%s %s: %v", stage, id, err))
		}
		return result, err
	}
	defer func() { w.driver.Remote = nil }()
	return errors.Join(work(), w.files.Remove(queuedBuildFile))
}

// queuedBuild is empty when there is none. The file is as untrusted as any in the workspace.
func queuedBuild(files *folder.Folder) string {
	const longest = 64
	name, _ := files.Head(queuedBuildFile, longest)
	return strings.Map(func(r rune) rune { return min(max(r, '!'), '~') }, string(name))
}

// delegate has a worker run a stage, and makes its changes. Whatever goes wrong short of
// killing workers is done again here, so that a failure reads as it does in a local build.
func (w *Workspace) delegate(ctx context.Context, build *queue.Build, stage, id string) ([]byte, error) {
	created, err := clock.Stamp()
	if err != nil {
		return nil, err
	}
	given := assignment{
		Registry: only(w.Registry, id), Sources: only(w.Sources, id), LeftOut: only(w.LeftOut, id), Supplements: only(w.Supplements, id),
		TextOnly: only(w.TextOnly, id), Synonyms: w.Settings().Synonyms, CreatedAt: created,
	}
	if stage == "check" {
		given.Links = w.linksOf(id)
	}
	data := encodeGob(given)
	data, err = build.Do(ctx, queue.Job{Stage: stage, Paper: id, OCR: w.options.OCR && (stage == "extract" || stage == "supplements"), Data: data})
	if errors.Is(err, queue.ErrUnanswered) {
		return nil, fmt.Errorf("%w, so %w", err, driver.ErrRunHere)
	} else if err != nil {
		return nil, err
	}
	got, err := decodeGob[answer](data)
	strays := slices.ContainsFunc(got.Draft.Changes, func(change folder.Change) bool { return !belongsTo(id, change.Name) })
	switch {
	case err != nil || got.Stage != stage || got.Paper != id || strays:
		return nil, fmt.Errorf("the worker's answer does not fit the job, so %w", driver.ErrRunHere)
	case got.Failure != "":
		return nil, fmt.Errorf("the worker failed (%s), so %w", got.Failure, driver.ErrRunHere)
	case !w.files.Fits(got.Draft):
		return nil, fmt.Errorf("the worker saw other files than are there now, so %w", driver.ErrRunHere)
	}
	return got.Result, w.files.Apply(got.Draft)
}

// belongsTo reports whether a paper's stages may change the file.
func belongsTo(id, name string) bool {
	return name == path.Clean(name) && !strings.Contains(name, `\`) &&
		(name == paths.Text(id) || name == paths.Record(id) || strings.HasPrefix(name, paths.Of(id, "")))
}

func only[T any](all map[string]T, id string) map[string]T {
	if value, found := all[id]; found {
		return map[string]T{id: value}
	}
	return nil
}

// encodeGob keeps the bytes of a file name that is not UTF-8, which JSON would not.
func encodeGob[T assignment | answer](value T) []byte {
	var data bytes.Buffer
	_ = gob.NewEncoder(&data).Encode(value) // Neither type holds anything that gob cannot.
	return data.Bytes()
}

func decodeGob[T assignment | answer](data []byte) (value T, err error) {
	err = gob.NewDecoder(bytes.NewReader(data)).Decode(&value)
	return value, err
}
