// Package folder reads and writes the files of one directory and nothing
// outside it, whatever names and links the directory holds.
package folder

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"syscall"
)

// MaxFileSize is far above any real paper or record, and keeps one file from exhausting memory.
const MaxFileSize = 512 << 20

// Folder is a directory. Names are relative to it, with forward slashes.
// It is safe for concurrent use, as long as each file has one writer.
type Folder struct {
	root *os.Root
	// absolute is the directory's path, with a final separator.
	absolute string
	memo     memo
	// drafting is nil unless the folder came from [Folder.Rehearse].
	drafting *drafting
	// claim is nil until [Folder.Claim], and disposable, which ends in a slash, empty until [Folder.Disposable].
	claim      *claim
	disposable string
	// objection is nil until [Folder.Protect].
	objection func(name string) error
	// ledgers is nil until [Folder.KeepEdits].
	ledgers *ledgers
	copies  copies
}

func newFolder(root *os.Root) (*Folder, error) {
	absolute, err := filepath.Abs(root.Name())
	if err != nil {
		return nil, errors.Join(err, root.Close())
	}
	return &Folder{root: root, absolute: absolute + string(filepath.Separator)}, nil
}

// Open opens an existing directory.
func Open(dir string) (*Folder, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	return newFolder(root)
}

// Create opens a directory, making it first if need be.
func Create(dir string) (*Folder, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	return Open(dir)
}

// Sub opens a directory inside the folder, making it first if need be.
func (f *Folder) Sub(name string) (*Folder, error) {
	if err := f.makeDirectory(name); err != nil {
		return nil, f.failed("create", name, err)
	}
	root, err := f.root.OpenRoot(name)
	if err != nil {
		return nil, f.failed("open", name, err)
	}
	sub, err := newFolder(root)
	if err == nil {
		sub.claim = f.claim
	}
	return sub, err
}

// Close releases the directory.
func (f *Folder) Close() error {
	f.Release()
	return f.root.Close()
}

// Path is the name as the user would type it.
func (f *Folder) Path(name string) string {
	return filepath.Join(f.root.Name(), filepath.FromSlash(name))
}

// Exists reports whether there is anything under the name, even a broken link.
func (f *Folder) Exists(name string) bool {
	if change := f.drafting.look(name); change != nil {
		return !change.Removed
	}
	seen, err := f.glance(name)
	if errors.Is(err, fs.ErrNotExist) {
		return false
	}
	if err == nil {
		if _, known := f.memo.recall(name, seen); known {
			return true
		}
	}
	_, err = f.root.Lstat(name)
	return err == nil
}

// glance is an Lstat in one system call, where the root takes two for each step of the path. It may look
// through a link that leaves the folder, so it only ever tells that a file is missing, or is as it was.
func (f *Folder) glance(name string) (stamp, error) { return stampAt(f.absolute + name) }

func (f *Folder) isMissing(name string) bool {
	_, err := f.glance(name)
	return errors.Is(err, fs.ErrNotExist)
}

// List returns the sorted names of a directory's entries that are neither
// directories nor hidden. A missing directory has none.
func (f *Folder) List(dir string) ([]string, error) { return f.list(dir, false) }

// Directories is [Folder.List] for the directories.
func (f *Folder) Directories(dir string) ([]string, error) { return f.list(dir, true) }

func (f *Folder) list(dir string, directories bool) ([]string, error) {
	entries, err := fs.ReadDir(f.root.FS(), dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) && !f.isDisposable(dir) {
		return nil, f.failed("list", dir, err)
	}
	var names []string
	for _, entry := range entries {
		if entry.IsDir() == directories && !strings.HasPrefix(entry.Name(), ".") {
			names = append(names, path.Join(dir, entry.Name()))
		}
	}
	if f.drafting != nil && !directories {
		return f.drafting.amend(dir, names), nil
	}
	return names, nil
}

// Read returns a file's bytes. The error for a missing file wraps [fs.ErrNotExist].
func (f *Folder) Read(name string) ([]byte, error) { return f.Head(name, MaxFileSize) }

// Head returns at most the first limit bytes of a file.
func (f *Folder) Head(name string, limit int64) ([]byte, error) {
	if change := f.drafting.look(name); change != nil {
		return f.readChange(change, limit)
	}
	file, info, err := f.openRegular(name)
	if err != nil {
		return nil, err
	}
	if info.Size() > MaxFileSize {
		return nil, errors.Join(f.failed("read", name, fmt.Errorf("larger than the limit of %d MB", MaxFileSize>>20)), file.Close())
	}
	data := make([]byte, min(info.Size(), limit))
	_, err = io.ReadFull(file, data)
	if err = errors.Join(err, file.Close()); err != nil {
		return nil, f.failed("read", name, err)
	}
	return data, nil
}

// Reader opens a file of any size.
func (f *Folder) Reader(name string) (io.ReadCloser, error) {
	if change := f.drafting.look(name); change != nil {
		data, err := f.readChange(change, MaxFileSize)
		return io.NopCloser(bytes.NewReader(data)), err
	}
	file, _, err := f.openRegular(name)
	if err != nil {
		return nil, err
	}
	return file, nil
}

// openRegular does not wait, because opening a named pipe would otherwise block for ever.
func (f *Folder) openRegular(name string) (*os.File, fs.FileInfo, error) {
	file, err := f.root.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, nil, f.failed("read", name, err)
	}
	info, err := file.Stat()
	switch {
	case err != nil:
	case !info.Mode().IsRegular():
		err = errors.New("not a regular file")
	default:
		return file, info, nil
	}
	return nil, nil, errors.Join(f.failed("read", name, err), file.Close())
}

// Remove deletes a file, and the directories that this leaves empty. A missing file is no error.
func (f *Folder) Remove(name string) error {
	if f.drafting != nil {
		f.drafting.add(Change{Name: name, Removed: true})
		return nil
	}
	if f.isMissing(name) {
		return f.enter(name)
	}
	if err := f.mayChange(name); err != nil {
		return f.failed("remove", name, err)
	}
	if _, err := f.rescue(name, ""); err != nil {
		return err
	}
	err := f.root.Remove(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return f.failed("remove", name, err)
	}
	for dir := path.Dir(name); dir != "." && f.isDirectory(dir) && f.root.Remove(dir) == nil; {
		dir = path.Dir(dir)
	}
	return f.enter(name)
}

// isDirectory is false for a link to a directory, which is the user's and not ours to prune.
func (f *Folder) isDirectory(name string) bool {
	info, err := f.root.Lstat(name)
	return err == nil && info.IsDir()
}

// failed restates an error with the operation as the user sees it and the path as they would type it.
func (f *Folder) failed(operation, name string, err error) error {
	return &fs.PathError{Op: "cannot " + operation, Path: f.Path(name), Err: Cause(err)}
}

// Cause strips the paths from a file error, for messages that must be the same wherever the folder is.
func Cause(err error) error {
	for {
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err
		} else if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
			err = linkErr.Err
		} else if strings.Contains(err.Error(), "path escapes") { // Package os does not export this error.
			return errors.New("it is a link that is absolute or leads out of the folder")
		} else {
			return err
		}
	}
}

// Describe returns an error's message with the folder's own path left out, for text that is published.
func (f *Folder) Describe(err error) string {
	pathErr, ok := errors.AsType[*fs.PathError](err)
	if !ok {
		return err.Error()
	}
	name, relErr := filepath.Rel(f.root.Name(), pathErr.Path)
	if relErr != nil || !filepath.IsLocal(name) {
		name = filepath.Base(pathErr.Path)
	}
	return fmt.Sprintf("%s %s: %v", pathErr.Op, filepath.ToSlash(name), Cause(err))
}

// Same reports whether two paths lead to one file or folder, which is there.
func Same(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

// Within reports whether a path leads to dir or into it, through whatever links. Neither need exist yet.
func Within(name, dir string) bool {
	dir = resolved(dir)
	for name = resolved(name); name != dir && !Same(name, dir); name = filepath.Dir(name) {
		if name == filepath.Dir(name) {
			return false
		}
	}
	return true
}

// resolved makes a path absolute, and follows its links as far as it exists.
func resolved(name string) string {
	if here, err := os.Getwd(); err == nil && !filepath.IsAbs(name) {
		name = here + string(filepath.Separator) + name // Joining would drop a link before "..".
	}
	if found, err := filepath.EvalSymlinks(name); err == nil {
		return found
	}
	dir, base := filepath.Split(strings.TrimRight(filepath.FromSlash(name), string(filepath.Separator)))
	if dir == "" || base == "" {
		return name
	}
	return filepath.Join(resolved(dir), base)
}

// Walk lists the files at any depth under dir: each folder's own by name, then those of its folders.
func (f *Folder) Walk(dir string) ([]string, error) {
	names, err := f.List(dir)
	if err != nil {
		return nil, err
	}
	folders, err := f.Directories(dir)
	for _, folder := range folders {
		deeper, err := f.Walk(folder)
		if err != nil {
			return nil, err
		}
		names = append(names, deeper...)
	}
	return names, err
}
