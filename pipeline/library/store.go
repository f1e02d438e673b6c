package library

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"

	"paperaudit/internal/folder"
	"paperaudit/internal/jsonfile"
	"paperaudit/internal/textenc"
	"paperaudit/schemas"
)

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
	dir, name := path.Split(p.name)
	lock, err := files.Lock(ctx, dir+"."+name+".lock")
	if err != nil {
		return err
	}
	files.Sweep(path.Clean(dir))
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
	return nil, nil, fmt.Errorf("%w The file was left as it is", jsonfile.Refusal(at.path(), file.Problems[0]))
}

// save writes a file in the form of all our own.
func save[T any](at place, value *T) error {
	data, err := schemas.Encode(value)
	if err != nil {
		return err
	}
	return at.write(data)
}
