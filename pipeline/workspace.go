// Package pipeline takes a workspace from papers to validated audits.
//
// [Open] locks a workspace, and [Run] takes its papers through the stages. Each stage reads files and writes files, and
// does nothing for a paper whose inputs have not changed. [EachAudit] hands the merged result to whatever publishes it.
// A paper that fails becomes a diagnostic; a stage returns an error only if it cannot go on at all.
package pipeline

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"runtime"
	"sync"
	"syscall"
	"time"

	"paperaudit/internal/paths"

	"paperaudit/internal/folder"
	"paperaudit/pipeline/audit/validate"
	"paperaudit/pipeline/driver"
	"paperaudit/pipeline/model/llm"
	"paperaudit/pipeline/read"
	"paperaudit/pipeline/workspace"
	"paperaudit/schemas"
)

// Version is the version of paperaudit.
const Version = "1.0.0"

// Options say how a workspace is worked on. The zero value is usable.
type Options struct {
	// Jobs is how many papers are worked on at once; zero means one per core.
	Jobs int
	// TimeLimit is allowed for reading each paper; zero means a minute, or more with OCR.
	TimeLimit time.Duration
	// OCR hands pages without text to Tesseract.
	OCR bool
	// Recursive, if set, says whether subfolders are read, and is remembered.
	Recursive *bool
	// KeepBuilds keeps earlier corpus builds of evidence, which are otherwise deleted.
	KeepBuilds bool
	// AllowReadOnly opens a workspace that cannot be written too. What the stages
	// make then stays in memory, so it is for callers that want only their results.
	AllowReadOnly bool
	// Progress, if set, is told of each paper that a stage finishes, one call at a time.
	Progress func(driver.Step)
}

// Workspace is a folder of papers, locked against other runs until it is closed.
// Only one of its stages may run at a time.
type Workspace struct {
	*workspace.Contents
	files      *folder.Folder
	options    Options
	lock       io.Closer
	driver     *driver.Driver
	saveHashes func() error

	// failures has, by paper id, the stages that could not finish in this run.
	failures map[string][]schemas.Diagnostic
	// findings is what Validate last came to; nil when a stage has run since.
	findings map[string]findings
	// replies has, by paper id, what it says to each question. It is as fresh as the excerpts.
	replies map[string][]schemas.Reply
	// citations has, by paper id, where the synthesis's citations lead now. It is as fresh as findings.
	citations map[string]validate.Followed
	// undrawn has the spots that were looked for in vain for the excerpts, so that the pages start no worker to look again.
	undrawn sync.Map
	// kin is nil until it is needed, and when a run starts.
	kin *kinship
	// corpusFindings is as findings, for the corpus build.
	corpusFindings *[]schemas.Diagnostic
}

// Open finds the papers in dir and locks it.
func Open(dir string, options Options) (_ *Workspace, err error) {
	files, err := workspace.OpenFolder(dir)
	if err != nil {
		return nil, err
	}
	options.Jobs = cmp.Or(options.Jobs, runtime.GOMAXPROCS(0))
	w := newWorkspace(files, options, read.NewPool(options.TimeLimit, options.OCR))
	defer func() {
		if err != nil {
			err = errors.Join(err, w.Close())
		}
	}()
	switch err := w.startWriting(); {
	case isReadOnly(err) && options.AllowReadOnly:
		w.files = files.Overlay()
		w.Use(w.files)
	case isReadOnly(err):
		return nil, fmt.Errorf("%w; this command writes to the workspace, so work on a copy that is your own", err)
	case err != nil:
		return nil, err
	}
	if err := workspace.ConvertText(w.files); err != nil {
		return nil, err
	}
	if err := w.ReadSettings(); err != nil {
		return nil, err
	}
	if err := w.Discover(); err != nil || options.Recursive == nil {
		return w, err
	}
	return w, w.ChooseRecursive(*options.Recursive)
}

func (w *Workspace) startWriting() (err error) {
	if err := w.files.Disposable(paths.Cache); err != nil {
		return err
	}
	if w.lock, err = w.files.TryLock(paths.Lock); errors.Is(err, folder.ErrLocked) {
		return fmt.Errorf("%w in %s (it holds the lock %s); wait for it to finish", err, w.files.Path("."), paths.Lock)
	} else if err != nil {
		return err
	}
	w.files.Claim()
	w.KeepEdits()
	if _, err := w.files.Write(paths.Cache+"/.gitignore", []byte("*\n")); err != nil {
		return err
	}
	w.saveHashes = w.RememberHashes("workspace", w.files)
	if w.driver.Program, err = programID(); err != nil {
		return fmt.Errorf("cannot identify the running program: %w", err)
	}
	w.driver.Cache, err = w.files.Sub(paths.Stages)
	return err
}

func newWorkspace(files *folder.Folder, options Options, readers read.Pool) *Workspace {
	w := &Workspace{
		Contents: workspace.New(files), files: files, options: options, failures: map[string][]schemas.Diagnostic{},
		driver: &driver.Driver{Jobs: options.Jobs, Progress: options.Progress, Fatal: []error{llm.ErrStopped}},
	}
	w.Readers, w.Jobs = readers, options.Jobs
	w.Forget = func(id string) error {
		delete(w.failures, id)
		w.kin = nil
		return w.driver.Forget(id)
	}
	return w
}

// Close ends the workers and unlocks the workspace.
func (w *Workspace) Close() error {
	w.Readers.Release()
	var err error
	if w.driver.Cache != nil {
		err = errors.Join(w.saveHashes(), w.driver.Cache.Close())
	}
	w.files.Release()
	if w.lock != nil {
		err = errors.Join(err, w.lock.Close())
	}
	return errors.Join(err, w.files.Close())
}

func isReadOnly(err error) bool {
	return errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS)
}
