// Package driver runs a stage over many papers. It alone owns concurrency,
// caching, progress and failure, so that a stage is a plain function of one paper.
//
// A stage's result is cached under a key made of its inputs' hashes and the
// hash of the program itself, which stands in for a version number that
// someone could forget to raise.
package driver

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"

	"golang.org/x/sync/errgroup"

	json "github.com/go-json-experiment/json/v1"

	"paperaudit/internal/folder"
	"paperaudit/internal/jsonfile"
)

// Driver runs stages.
type Driver struct {
	// Cache is a disposable folder. A missing or damaged entry only costs time. Without one, nothing is cached.
	Cache *folder.Folder
	// Program identifies the code that runs the stages.
	Program string
	// Jobs is how many papers are worked on at once.
	Jobs int
	// Fatal lists further errors that every other paper would meet too.
	Fatal []error
	// Progress, if set, is told of each finished paper, never from two goroutines at once.
	Progress func(Step)
	// Remote, if set, runs portable stages elsewhere, and returns the result as JSON.
	Remote func(ctx context.Context, stage, id string) ([]byte, error)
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
	// Portable marks a stage that [Driver.Remote] knows how to run.
	Portable bool
}

// Result is what a stage came to for one paper.
type Result[T any] struct {
	ID    string
	Value T
	// Seal changes whenever the value or any of its inputs does, so a later stage can take it as an input in their place.
	Seal string
	// Err is a failure, or a panic, that concerns this paper alone.
	Err error
}

// Run applies the stage to each paper and returns the results in the order of
// ids. It fails only for a reason that every other paper would meet too.
func Run[T any](ctx context.Context, d *Driver, stage Stage[T], ids []string) (results []Result[T], err error) {
	err = d.withJournal(stage.Name+".journal", func(cached *journal) (err error) {
		results, err = runAll(ctx, d, cached, stage, ids)
		return err
	})
	return results, err
}

func runAll[T any](ctx context.Context, d *Driver, cached *journal, stage Stage[T], ids []string) ([]Result[T], error) {
	results, report := make([]Result[T], len(ids)), d.reporter(stage.Name, len(ids))
	group, groupCtx := errgroup.WithContext(ctx)
	var taken atomic.Int64
	stage, jobs := placed(d, stage)
	for range min(jobs, len(ids)) {
		group.Go(func() error {
			for i := taken.Add(1) - 1; i < int64(len(ids)) && groupCtx.Err() == nil; i = taken.Add(1) - 1 {
				// A paper under way is finished even when another stops the run, since its work may be paid for.
				result, wasCached := runCached(ctx, d, cached, stage, ids[i])
				if d.stopsEveryPaper(result.Err) {
					return result.Err
				}
				results[i] = result
				report(ids[i], wasCached)
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return results, ctx.Err()
}

func (d *Driver) stopsEveryPaper(err error) bool {
	if err == nil {
		return false
	}
	always := []error{context.Canceled, fs.ErrPermission, syscall.ENOSPC, syscall.EDQUOT, syscall.EFBIG, syscall.EROFS}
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

func runCached[T any](ctx context.Context, d *Driver, results *journal, stage Stage[T], id string) (result Result[T], cached bool) {
	defer func() {
		if cause := recover(); cause != nil {
			result.Err = fmt.Errorf("internal error: %v", cause)
		}
	}()
	result.ID = id
	key := strings.Join(append([]string{d.Program, id}, stage.Inputs(id)...), "\x00")
	sealOf := func(encoded []byte) string {
		hash := sha256.New()
		hash.Write([]byte(key))
		hash.Write(encoded)
		return hex.EncodeToString(hash.Sum(nil))
	}
	kept := results.take(id)
	if kept.seal == sealOf(kept.value) {
		if value, err := jsonfile.Unmarshal[T](kept.value); err == nil && (stage.Fresh == nil || stage.Fresh(*value)) {
			return Result[T]{ID: id, Value: *value, Seal: kept.seal}, true
		}
	}

	value, err := stage.Run(ctx, id)
	if result = (Result[T]{ID: id, Value: value, Err: err}); err != nil {
		return result, false
	}
	encoded, err := json.Marshal(&result.Value)
	if result.Seal, result.Err = sealOf(encoded), err; err == nil && (result.Seal != kept.seal || !bytes.Equal(encoded, kept.value)) {
		result.Err = results.add(id, entry{result.Seal, encoded})
	}
	return result, false
}
