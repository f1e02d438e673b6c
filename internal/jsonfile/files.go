package jsonfile

import (
	"errors"
	"fmt"
	"io/fs"

	"paperaudit/internal/folder"
	"paperaudit/schemas"
)

// Write stores a value that can be made again, and returns the hash of its file.
func Write[T any](files *folder.Folder, name string, value *T) (hash string, err error) {
	data, err := schemas.Encode(value)
	content := folder.ContentOf(data)
	if err == nil {
		_, err = files.Put(name, content)
	}
	return content.Sum(), err
}

// Keep is for a file that cannot be made again.
func Keep[T any](files *folder.Folder, name string, value *T) error {
	data, err := schemas.Encode(value)
	if err == nil {
		_, err = files.Keep(name, data)
	}
	return err
}

// Load decodes a file of the folder, without holding it to a schema.
func Load[T any](files *folder.Folder, name string) (*T, error) {
	data, err := files.Read(name)
	if err != nil {
		return nil, err
	}
	value, err := Decode[T](data)
	if errors.Is(err, schemas.ErrNewerVersion) {
		return nil, fmt.Errorf("%s: %w", name, err)
	} else if err != nil {
		return nil, fmt.Errorf("%s is damaged: %w", name, err)
	}
	return value, nil
}

// LoadIfThere returns nil for a file that is not there.
func LoadIfThere[T any](files *folder.Folder, name string) (*T, error) {
	value, err := Load[T](files, name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return value, err
}

// Open is [Read] for a file of the folder. The error is for one that is there and cannot be read.
func Open[T any](files *folder.Folder, name, schema string) (File[T], error) {
	data, err := files.Read(name)
	if errors.Is(err, fs.ErrNotExist) {
		return File[T]{Missing: true}, nil
	} else if err != nil {
		return File[T]{}, err
	}
	return Read[T](name, data, schema), nil
}

// LoadValid refuses a file that breaks its schema, and adds what else the user may do. A missing one is nil.
func LoadValid[T any](files *folder.Folder, name, schema, otherwise string) (*T, error) {
	file, err := Open[T](files, name, schema)
	if len(file.Problems) > 0 {
		return nil, fmt.Errorf("%w %s", Refusal(files.Path(name), file.Problems[0]), otherwise)
	}
	return file.Value, err
}
