package library

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"time"

	"github.com/gofrs/flock"

	"paperaudit/internal/folder"
	"paperaudit/internal/jsonfile"
	"paperaudit/internal/textenc"
	"paperaudit/schemas"
)

// lockRetry is about as long as another process holds a lock for one change.
const lockRetry = 10 * time.Millisecond

// read returns a file's bytes, or nil when there is no such file.
func (p place) read() (data []byte, err error) {
	files, err := folder.Open(p.dir)
	if err == nil {
		data, err = files.Read(p.name)
		err = errors.Join(err, files.Close())
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return data, err
}

// open is for writing.
func (p place) open() (*folder.Folder, error) {
	files, err := folder.Create(p.dir)
	if err == nil {
		jsonfile.ProtectNewer(files, func(string) bool { return true })
	}
	return files, err
}

func (p place) write(data []byte) error {
	files, err := p.open()
	if err != nil {
		return err
	}
	_, err = files.Keep(p.name, data)
	return errors.Join(err, files.Close())
}

// locked runs work once no other process is changing the file. The lock lies
// beside the file, so that workspaces which share the file share the lock.
func (p place) locked(ctx context.Context, work func() error) (err error) {
	files, err := folder.Create(p.dir)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, files.Close()) }()
	dir, err := files.Sub(path.Dir(p.name))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, dir.Close()) }()
	name := "." + path.Base(p.name) + ".lock"
	// The lock is opened by its path, so first make sure that it is no link to somewhere else.
	if dir.Exists(name) {
		if _, err := dir.Head(name, 0); err != nil {
			return fmt.Errorf("%w; delete it", err)
		}
	}
	lock := flock.New(files.Path(path.Join(path.Dir(p.name), name)), flock.SetPermissions(0o666))
	if _, err := lock.TryLockContext(ctx, lockRetry); err != nil {
		return fmt.Errorf("cannot lock %s: %w", p.path(), err)
	}
	folder.Sweep(dir, ".")
	return errors.Join(work(), lock.Close())
}

// load reads a JSON file, and returns its text too. A missing file is the zero value.
func load[T any](at place, schema string, upgrades ...jsonfile.Upgrade) (value *T, text []byte, err error) {
	data, err := at.read()
	if data == nil || err != nil {
		return new(T), nil, err
	}
	if decoded, err := textenc.DecodeJSON(data); err == nil {
		data = []byte(decoded)
	}
	file := jsonfile.Read[T](at.path(), data, schema, upgrades...)
	if len(file.Problems) == 0 {
		return file.Value, data, nil
	}
	problem := file.Problems[0]
	return nil, nil, fmt.Errorf("%s:%d:%d: %s. %s The file was left as it is", problem.File, problem.Line, problem.Column, problem.Message, problem.Remedy)
}

// save writes a file in the form of all our own.
func save[T any](at place, value *T) error {
	data, err := schemas.Encode(value)
	if err != nil {
		return err
	}
	return at.write(data)
}
