package folder

import (
	"bufio"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
)

// partialSuffix marks a file that is still being written.
const partialSuffix = ".paperaudit-partial"

// Write replaces a file in one step, so that no reader and no crash sees half
// of it. It makes missing directories, and leaves a file with these bytes untouched.
func (f *Folder) Write(name string, data []byte) (changed bool, err error) {
	sum := sha256.Sum256(data)
	if f.holds(name, sum) {
		return false, nil
	}
	return f.replace(name, func(file io.Writer) (digest, error) {
		_, err := file.Write(data)
		return sum, err
	})
}

// Stream is [Folder.Write] for content too large to hold in memory.
func (f *Folder) Stream(name string, write func(io.Writer) error) (changed bool, err error) {
	const bufferSize = 256 << 10
	return f.replace(name, func(file io.Writer) (digest, error) {
		hash := sha256.New()
		buffered := bufio.NewWriterSize(io.MultiWriter(file, hash), bufferSize)
		if err := write(buffered); err != nil {
			return digest{}, err
		}
		err := buffered.Flush()
		return digest(hash.Sum(nil)), err
	})
}

func (f *Folder) holds(name string, sum digest) bool {
	held, readable := f.digest(name)
	return readable && held == sum
}

func (f *Folder) replace(name string, write func(io.Writer) (digest, error)) (changed bool, err error) {
	if f.drafting != nil {
		return f.drafting.write(name, write)
	}
	dir, err := f.root.OpenRoot(path.Dir(name))
	if errors.Is(err, fs.ErrNotExist) {
		if err = f.root.MkdirAll(path.Dir(name), 0o777); err == nil {
			dir, err = f.root.OpenRoot(path.Dir(name))
		}
	}
	if err != nil {
		return false, f.failed("write", name, err)
	}
	defer func() { err = errors.Join(err, dir.Close()) }()
	partial := "." + rand.Text() + partialSuffix
	file, err := dir.OpenFile(partial, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return false, f.failed("write", name, err)
	}
	sum, err := write(file)
	if err = errors.Join(err, file.Close()); err == nil && f.holds(name, sum) {
		return false, dir.Remove(partial)
	}
	if err == nil {
		err = dir.Rename(partial, path.Base(name))
	}
	if err != nil {
		_ = dir.Remove(partial) // The first error says more.
		return false, f.failed("write", name, err)
	}
	if info, err := dir.Lstat(path.Base(name)); err == nil {
		f.memo.note(name, stampOf(info), sum)
	}
	return true, nil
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
