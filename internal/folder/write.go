package folder

import (
	"bufio"
	"crypto/sha256"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"syscall"
)

// errSwept is for a partial file that another process took for a killed run's.
var errSwept = errors.New("another process deleted it while it was being written")

// Write replaces a file in one step, so that no reader and no crash sees half
// of it. It makes missing directories, and leaves a file with these bytes untouched.
func (f *Folder) Write(name string, data []byte) (changed bool, err error) {
	return f.write(name, ContentOf(data), false)
}

// Put is [Folder.Write] for a caller that needs the hash too.
func (f *Folder) Put(name string, content Content) (changed bool, err error) {
	return f.write(name, content, false)
}

// Keep is [Folder.Write] for a file that cannot be made again. It waits for the
// disk, so that a power cut leaves the old content or the new and never an empty file.
func (f *Folder) Keep(name string, data []byte) (changed bool, err error) {
	return f.write(name, ContentOf(data), true)
}

func (f *Folder) write(name string, content Content, durable bool) (changed bool, err error) {
	const maxAttempts = 5
	data, sum := content.data, content.sum
	if f.holds(name, sum) {
		return false, f.enter(name, markOf(sum))
	}
	for range maxAttempts {
		changed, err = f.replace(name, durable, func(file io.Writer) (digest, error) {
			_, err := file.Write(data)
			return sum, err
		})
		if !errors.Is(err, errSwept) {
			break
		}
	}
	return changed, err
}

// Stream is [Folder.Write] for content too large to hold in memory.
func (f *Folder) Stream(name string, write func(io.Writer) error) (changed bool, err error) {
	return f.stream(name, false, write)
}

// CopyFrom is [Folder.Write] for a file of another folder. It hashes nothing that the other has hashed, and leaves the copying to the system.
func (f *Folder) CopyFrom(other *Folder, source, name string) (changed bool, err error) {
	from, err := other.Reader(source)
	if err != nil {
		return false, err
	}
	sum, _ := other.digest(source) // The copying reports a file that cannot be read.
	changed, err = f.replace(name, false, func(to io.Writer) (digest, error) {
		_, err := io.Copy(to, from)
		return sum, err
	})
	return changed, errors.Join(err, from.Close())
}

// KeepStream is [Folder.Keep] for content too large to hold in memory.
func (f *Folder) KeepStream(name string, write func(io.Writer) error) (changed bool, err error) {
	return f.stream(name, true, write)
}

func (f *Folder) stream(name string, durable bool, write func(io.Writer) error) (changed bool, err error) {
	const bufferSize = 256 << 10
	return f.replace(name, durable, func(file io.Writer) (digest, error) {
		hash := sha256.New()
		buffered := bufio.NewWriterSize(io.MultiWriter(file, hash), bufferSize)
		if err := write(buffered); err != nil {
			return digest{}, err
		}
		err := buffered.Flush()
		return digest(hash.Sum(nil)), err
	})
}

// Protect has the folder ask before it replaces or removes a file, and fail with the objection if there is one.
func (f *Folder) Protect(objection func(name string) error) { f.objection = objection }

func (f *Folder) mayChange(name string) error {
	if f.objection == nil || f.isMissing(name) {
		return nil
	}
	return f.objection(name)
}

func (f *Folder) holds(name string, sum digest) bool {
	held, readable := f.digest(name)
	return readable && held == sum
}

func (f *Folder) replace(name string, durable bool, write func(io.Writer) (digest, error)) (changed bool, err error) {
	if f.drafting != nil {
		return f.drafting.write(name, write)
	}
	if err := f.mayChange(name); err != nil {
		return false, f.failed("replace", name, err)
	}
	if f.claim != nil {
		f.claim.mark()
	}
	dir, made, err := f.openDirectory(path.Dir(name))
	if err != nil {
		return false, f.failed("write", name, err)
	}
	defer func() { err = errors.Join(err, dir.Close()) }()
	partial := PartialName(path.Base(name))
	file, err := dir.OpenFile(partial, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return false, f.failed("write", name, err)
	}
	sum, err := write(file)
	if err == nil && durable {
		err = syncFile(file)
	}
	if err = errors.Join(err, file.Close()); err == nil && f.holds(name, sum) {
		return false, errors.Join(dir.Remove(partial), f.enter(name, markOf(sum)))
	}
	var marks []string
	if err == nil {
		marks, err = f.rescue(name, path.Join(path.Dir(name), partial))
	}
	if err == nil {
		err = f.enter(name, append(marks, markOf(sum))...) // A killed run may leave either content.
	}
	if err == nil {
		err = f.putInPlace(dir, partial, name)
	}
	if err != nil {
		_ = dir.Remove(partial) // The first error says more.
		return false, f.failed("write", name, err)
	}
	if info, err := dir.Lstat(path.Base(name)); err == nil {
		f.memo.note(name, stampOf(info), sum)
	}
	if durable {
		f.syncDirectories(path.Dir(name), made)
	}
	return true, f.enter(name, markOf(sum))
}

func (f *Folder) openDirectory(name string) (dir *os.Root, made bool, err error) {
	dir, err = f.root.OpenRoot(name)
	if made = errors.Is(err, fs.ErrNotExist) || err != nil && f.isDisposable(name); made {
		if err = f.makeDirectory(name); err == nil {
			dir, err = f.root.OpenRoot(name)
		}
	}
	return dir, made, err
}

func (f *Folder) putInPlace(dir *os.Root, partial, name string) error {
	err := dir.Rename(partial, path.Base(name))
	if errors.Is(err, fs.ErrNotExist) {
		return errSwept
	}
	if err != nil && f.isDisposable(name) && dir.RemoveAll(path.Base(name)) == nil {
		return dir.Rename(partial, path.Base(name))
	}
	return err
}

// syncFile does without on a file system that cannot sync.
func syncFile(file *os.File) error {
	if err := file.Sync(); !errors.Is(err, errors.ErrUnsupported) && !errors.Is(err, syscall.EINVAL) {
		return err
	}
	return nil
}

// syncDirectories makes a rename last, and the directories that were made for it. Windows has neither the means nor the need.
func (f *Folder) syncDirectories(dir string, made bool) {
	if file, err := f.root.Open(dir); err == nil {
		_, _ = file.Sync(), file.Close()
	}
	if made && dir != "." {
		f.syncDirectories(path.Dir(dir), made)
	}
}

// Append adds to a file in one write, without the safety of [Folder.Write]. It is for a list whose readers expect a torn line.
func (f *Folder) Append(name string, data []byte) error {
	file, err := f.root.OpenFile(name, os.O_WRONLY|os.O_APPEND, 0)
	if err == nil {
		_, err = file.Write(data)
		err = errors.Join(err, file.Close())
	}
	if err != nil {
		return f.failed("write", name, err)
	}
	return nil
}

// OpenLog opens a file that is changed in place, making it if need be. It is for caches, whose readers expect damage.
func (f *Folder) OpenLog(name string) (*os.File, error) {
	if info, err := f.root.Lstat(name); err == nil && !info.Mode().IsRegular() {
		if err := f.root.RemoveAll(name); err != nil {
			return nil, f.failed("write", name, err)
		}
	}
	file, err := f.root.OpenFile(name, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return nil, f.failed("write", name, err)
	}
	return file, nil
}
