package pipeline

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
	"time"

	"github.com/gofrs/flock"

	"paperaudit/pipeline/internal/driver"
	"paperaudit/pipeline/internal/folder"
	"paperaudit/pipeline/internal/paths"
	"paperaudit/schemas"
)

// DefaultTimeLimit is many times what reading a long paper takes.
const DefaultTimeLimit = time.Minute

// CacheFolder is where in a workspace anything may be kept that can be made again.
const CacheFolder = paths.Cache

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
	// TimeLimit is allowed for reading each paper; zero means [DefaultTimeLimit], or more with OCR.
	TimeLimit time.Duration
	// OCR hands pages without text to Tesseract.
	OCR bool
	// KeepBuilds keeps earlier corpus builds of evidence, which are otherwise deleted.
	KeepBuilds bool
	// AllowReadOnly opens a workspace that cannot be written too. What the stages
	// make then stays in memory, so it is for callers that want only their results.
	AllowReadOnly bool
	// Progress, if set, is told of each paper that a stage finishes, one call at a time.
	Progress func(Step)
}

// Step reports that a stage has finished one paper.
type Step = driver.Step

// Folder is a directory whose files are written atomically, and which no name or link can leave.
type Folder = folder.Folder

// OpenFolder opens a directory, making it first if need be.
func OpenFolder(dir string) (*Folder, error) { return folder.Create(dir) }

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
	// corpusFindings is the same for the corpus build.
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
	w.driver = &driver.Driver{Jobs: options.Jobs, Progress: options.Progress, Fatal: []error{ErrModelStopped}}
	switch err := w.startWriting(); {
	case isReadOnly(err) && options.AllowReadOnly:
		w.files = files.Overlay()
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
	w.files.Release()
	if w.lock != nil {
		err = errors.Join(err, w.lock.Close())
	}
	return errors.Join(err, w.files.Close())
}

// Folder is the workspace's directory.
func (w *Workspace) Folder() *Folder { return w.files }

// Settings are those of paperaudit.toml.
func (w *Workspace) Settings() Settings { return w.settings }

func isReadOnly(err error) bool {
	return errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS)
}

func (w *Workspace) startWriting() (err error) {
	if err := w.acquireLock(); err != nil {
		return err
	}
	w.files.Claim()
	if _, err := w.files.Write(paths.Cache+"/.gitignore", []byte("*\n")); err != nil {
		return err
	}
	w.saveHashes = w.RememberHashes("workspace", w.files)
	if w.driver.Program, err = w.programHash(); err != nil {
		return fmt.Errorf("cannot identify the running program: %w", err)
	}
	w.driver.Cache, err = w.files.Sub(paths.Stages)
	return err
}

// acquireLock uses the system's file locks, which a killed run cannot leave behind.
func (w *Workspace) acquireLock() error {
	if err := w.files.Disposable(paths.Cache); err != nil {
		return err
	}
	// The lock is opened by its path, so first make it a plain file. That also tells whether we may write.
	file, err := w.files.OpenLog(paths.Lock)
	if err == nil {
		err = file.Close()
	}
	if err != nil {
		return err
	}
	w.lock = flock.New(w.files.Path(paths.Lock))
	switch locked, err := w.lock.TryLock(); {
	case err != nil:
		return fmt.Errorf("cannot lock the workspace: %w", err)
	case !locked:
		return fmt.Errorf("%w in %s (it holds the lock %s); wait for it to finish", ErrLocked, filepath.Clean(w.files.Path(".")), paths.Lock)
	}
	return nil
}

// programHash identifies the code that runs the stages.
func (w *Workspace) programHash() (_ string, err error) {
	program, err := os.Executable()
	if err == nil {
		program, err = filepath.EvalSymlinks(program)
	}
	if err != nil {
		return "", err
	}
	dir, err := folder.Open(filepath.Dir(program))
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, dir.Close()) }()
	save := w.RememberHashes("program", dir)
	if hash := dir.Hash(filepath.Base(program)); hash != "" {
		return hash, save()
	}
	return "", errors.New(program + " is not readable")
}

// RememberHashes lets a folder tell unchanged files without reading them, from one run to the next. What it
// learns is kept in the workspace's cache, under the given name, when save is called.
func (w *Workspace) RememberHashes(name string, files *Folder) (save func() error) {
	name = paths.Hashes + "/" + name
	if data, err := w.files.Read(name); err == nil {
		files.Recall(data)
	}
	return func() (err error) {
		if data := files.Remembered(); data != nil {
			_, err = w.files.Write(name, data)
		}
		return err
	}
}
