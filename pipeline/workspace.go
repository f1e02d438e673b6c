package pipeline

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"syscall"
	"time"

	"github.com/gofrs/flock"

	"paperaudit/internal/folder"
	"paperaudit/pipeline/audit/validate"
	"paperaudit/pipeline/driver"
	"paperaudit/pipeline/model/llm"
	"paperaudit/schemas"
)

// defaultTimeLimit is many times what reading a long paper takes.
const defaultTimeLimit = time.Minute

// Errors that [Open] wraps.
var (
	// ErrNoPapers is for a folder with neither papers nor records.
	ErrNoPapers = errors.New("no papers")
	// ErrLocked is for a workspace that another run has open.
	ErrLocked = errors.New("another paperaudit is running")
)

// Options say how a workspace is worked on. The zero value is usable.
type Options struct {
	// Jobs is how many papers are worked on at once; zero means one per core.
	Jobs int
	// TimeLimit is allowed for reading each paper; zero means a minute, or more with OCR.
	TimeLimit time.Duration
	// OCR hands pages without text to Tesseract.
	OCR bool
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
	*contents
	options    Options
	settings   Settings
	lock       *flock.Flock
	driver     *driver.Driver
	workers    workers
	saveHashes func() error

	recentPictures recentPictures

	// failures has, by paper id, the stages that could not finish in this run.
	failures map[string][]schemas.Diagnostic
	// findings is what Validate last came to; nil when a stage has run since.
	findings map[string]findings
	// citations has, by paper id, where the synthesis's citations lead now. It is as fresh as findings.
	citations map[string]validate.Followed
	// corpusFindings is as findings, for the corpus build.
	corpusFindings *[]schemas.Diagnostic
}

// Open finds the papers in dir and locks it.
func Open(dir string, options Options) (_ *Workspace, err error) {
	files, err := openWorkspaceFolder(dir)
	if err != nil {
		return nil, err
	}
	options.Jobs = cmp.Or(options.Jobs, runtime.GOMAXPROCS(0))
	w := &Workspace{
		contents: &contents{files: files}, options: options, workers: newWorkers(options),
		failures: map[string][]schemas.Diagnostic{},
	}
	defer func() {
		if err != nil {
			err = errors.Join(err, w.Close())
		}
	}()
	if w.settings, err = readSettings(files); err != nil {
		return nil, err
	}
	w.driver = &driver.Driver{Jobs: options.Jobs, Progress: options.Progress, Fatal: []error{llm.ErrStopped}}
	switch err := w.startWriting(); {
	case isReadOnly(err) && options.AllowReadOnly:
		w.files = folder.Overlay(files)
	case isReadOnly(err):
		return nil, fmt.Errorf("%w; this command writes to the workspace, so work on a copy that is your own", err)
	case err != nil:
		return nil, err
	}
	return w, w.discover()
}

// Close ends the workers and unlocks the workspace.
func (w *Workspace) Close() error {
	w.workers.release()
	var err error
	if w.driver != nil && w.driver.Cache != nil {
		err = errors.Join(w.saveHashes(), w.driver.Cache.Close())
	}
	folder.Release(w.files)
	if w.lock != nil {
		err = errors.Join(err, w.lock.Close())
	}
	return errors.Join(err, w.files.Close())
}

// Folder is the workspace's directory.
func (w *Workspace) Folder() *folder.Folder { return w.files }

// Settings are those of paperaudit.toml.
func (w *Workspace) Settings() Settings { return w.settings }

func isReadOnly(err error) bool {
	return errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS)
}
