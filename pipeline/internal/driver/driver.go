// Package driver runs a stage over many papers. It alone owns concurrency,
// caching, progress and failure, so that a stage is a plain function of one paper.
//
// A stage's result is cached under a key made of its inputs' hashes and the
// hash of the program itself, which stands in for a version number that
// someone could forget to raise.
package driver

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"
	"syscall"

	"golang.org/x/sync/errgroup"

	"paperaudit/pipeline/internal/folder"
)

// Driver runs stages.
type Driver struct {
	// Cache is a disposable folder. A missing or damaged entry only costs time.
	Cache *folder.Folder
	// Program identifies the code that runs the stages.
	Program string
	// Jobs is how many papers are worked on at once.
	Jobs int
	// Fatal lists further errors that every other paper would meet too.
	Fatal []error
	// Progress, if set, is told of each finished paper, never from two goroutines at once.
	Progress func(Step)
}

// Step reports that a stage has finished one paper.
type Step struct {
	Stage, ID string
	// Done counts the papers that the stage has finished, this one included.
	Done, Total int
	// Cached is set when the paper was up to date.
	Cached bool
}

// Stage is one step of the work on a paper. Its result is small and survives a round trip through JSON.
type Stage[T any] struct {
	Name string
	// Inputs returns everything that the result depends on: hashes of files, and settings.
	Inputs func(id string) []string
	Run    func(ctx context.Context, id string) (T, error)
	// Fresh reports whether a cached result still holds, above all that its files are as written.
	Fresh func(T) bool
}

// Result is what a stage came to for one paper.
type Result[T any] struct {
	ID    string
	Value T
	// Err is a failure, or a panic, that concerns this paper alone.
	Err error
}

// Run applies the stage to each paper and returns the results in the order of
// ids. It fails only for a reason that every other paper would meet too.
func Run[T any](ctx context.Context, d *Driver, stage Stage[T], ids []string) ([]Result[T], error) {
	results := make([]Result[T], len(ids))
	report := d.reporter(stage.Name, len(ids))
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(max(d.Jobs, 1))
	for i, id := range ids {
		if groupCtx.Err() != nil {
			break
		}
		group.Go(func() error {
			if groupCtx.Err() != nil {
				return groupCtx.Err() // Wait reports the first error, which this never hides.
			}
			// A paper under way is finished even when another stops the run, since its work may be paid for.
			value, cached, err := runCached(ctx, d, stage, id)
			if d.stopsEveryPaper(err) {
				return err
			}
			results[i] = Result[T]{id, value, err}
			report(id, cached)
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return results, ctx.Err()
}

func (d *Driver) stopsEveryPaper(err error) bool {
	always := []error{context.Canceled, fs.ErrPermission, syscall.ENOSPC, syscall.EROFS}
	return slices.ContainsFunc(append(always, d.Fatal...), func(fatal error) bool { return errors.Is(err, fatal) })
}

func (d *Driver) reporter(stage string, total int) func(id string, cached bool) {
	var mutex sync.Mutex
	done := 0
	return func(id string, cached bool) {
		if d.Progress == nil {
			return
		}
		mutex.Lock()
		defer mutex.Unlock()
		done++
		d.Progress(Step{Stage: stage, ID: id, Done: done, Total: total, Cached: cached})
	}
}

// entry is a cache file. Sum covers the key and the value, so that it tells a damaged entry as well as a stale one.
type entry struct {
	Sum   string          `json:"sum"`
	Value json.RawMessage `json:"value"`
}

func runCached[T any](ctx context.Context, d *Driver, stage Stage[T], id string) (value T, cached bool, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v", cause)
		}
	}()
	name := path.Join(id, stage.Name+".json")
	key := strings.Join(append([]string{d.Program, id}, stage.Inputs(id)...), "\x00")
	sum := func(encoded []byte) string { return folder.Sum(append([]byte(key), encoded...)) }

	var stored entry
	if data, err := d.Cache.Read(name); err == nil && json.Unmarshal(data, &stored) == nil &&
		stored.Sum == sum(stored.Value) && json.Unmarshal(stored.Value, &value) == nil &&
		(stage.Fresh == nil || stage.Fresh(value)) {
		return value, true, nil
	}

	if value, err = stage.Run(ctx, id); err != nil {
		return value, false, err
	}
	encoded, err := json.Marshal(value)
	if err != nil {
		return value, false, err
	}
	data, err := json.Marshal(entry{sum(encoded), encoded})
	if err == nil {
		_, err = d.Cache.Write(name, data)
	}
	return value, false, err
}

// Forget drops everything cached for a paper.
func (d *Driver) Forget(id string) error {
	names, err := d.Cache.List(id)
	for _, name := range names {
		err = errors.Join(err, d.Cache.Remove(name))
	}
	return err
}
