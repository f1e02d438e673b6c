package folder

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"strings"
	"sync"
)

// markFile stands in a claimed folder from its first write until it is closed, so only a killed run leaves it.
// It saves every other run from walking the whole tree.
const markFile = PartialSuffix

// claim is a run's hold on a folder and on those opened inside it.
type claim struct {
	owner  *Folder
	mark   func()
	marked bool
}

// Claim deletes the partial files of a run that was killed, and lets the next run do the same for this one.
// The caller must hold a lock that keeps other claims off the folder.
func (f *Folder) Claim() {
	c := &claim{owner: f, marked: f.Exists(markFile)}
	if c.marked {
		f.sweepTree(".")
	}
	c.mark = sync.OnceFunc(func() {
		// If this fails, so does the write that follows, with a better message.
		if file, err := f.root.OpenFile(markFile, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666); err == nil {
			c.marked, _ = true, file.Close()
		}
	})
	f.claim = c
}

// Release ends a [Folder.Claim]. It comes after the last write, and before the lock is given up.
func (f *Folder) Release() {
	if c := f.claim; c != nil && c.owner == f && c.marked {
		c.marked, _ = false, f.root.RemoveAll(markFile) // A mark that stays costs the next run a sweep.
	}
}

// Sweep deletes the partial files in one directory, and returns the directories in it.
// A [Folder.Write] or [Folder.Keep] that is under way there starts again.
func (f *Folder) Sweep(dir string) (directories []string) {
	entries, _ := fs.ReadDir(f.root.FS(), dir) // What cannot be listed or deleted is not ours.
	for _, entry := range entries {
		switch name := path.Join(dir, entry.Name()); {
		case entry.Name() == markFile, entry.Name() == ".git":
		case strings.HasPrefix(entry.Name(), ".") && strings.HasSuffix(name, PartialSuffix):
			_ = f.root.RemoveAll(name)
		case entry.IsDir():
			directories = append(directories, name)
		}
	}
	return directories
}

func (f *Folder) sweepTree(dir string) {
	for _, inner := range f.Sweep(dir) {
		if !f.Exists(inner + "/" + markFile) { // That one has a claim of its own, whose run may be alive.
			f.sweepTree(inner)
		}
	}
}

// Disposable makes a directory for files that can be made again. Whatever stands in the way of a write there is deleted.
// So is any link in it, through which clearing the cache could reach files that are not disposable.
func (f *Folder) Disposable(dir string) error {
	if err := f.root.Mkdir(dir, 0o777); err != nil && !f.Exists(dir) {
		return f.failed("create", dir, err)
	}
	if !f.isDirectory(dir) {
		return f.failed("use", dir, errors.New("it is a file or a link, and must be a folder; delete it"))
	}
	entries, err := fs.ReadDir(f.root.FS(), dir)
	for _, entry := range entries {
		if !entry.IsDir() && !entry.Type().IsRegular() {
			err = errors.Join(err, f.root.Remove(dir+"/"+entry.Name()))
		}
	}
	if err != nil {
		return f.failed("clear", dir, err)
	}
	f.disposable = dir + "/"
	return nil
}

func (f *Folder) isDisposable(name string) bool {
	return f.disposable != "" && strings.HasPrefix(name, f.disposable)
}

// makeDirectory makes dir and those above it.
func (f *Folder) makeDirectory(dir string) error {
	for step := dir; f.isDisposable(step); step = path.Dir(step) {
		if info, err := f.root.Lstat(step); err == nil && !info.IsDir() {
			_ = f.root.Remove(step) // MkdirAll reports what stays in the way.
		}
	}
	return f.root.MkdirAll(dir, 0o777)
}
