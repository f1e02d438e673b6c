package pipeline

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path"

	"paperaudit/internal/folder"
	"paperaudit/internal/paths"
)

// programID identifies the code that runs the stages. Go puts a hash of a program's content near its start, so the rest need not be read.
func programID() (string, error) {
	name, err := os.Executable()
	if err != nil {
		return "", err
	}
	program, err := os.Open(name)
	if err != nil {
		return "", err
	}
	start := make([]byte, 64<<10)
	_, readErr := io.ReadFull(program, start)
	size, err := program.Seek(0, io.SeekEnd)
	return folder.Sum(fmt.Append(start, size)), errors.Join(readErr, err, program.Close())
}

// RememberHashes lets a folder tell unchanged files without reading them, from one run to the next. What it
// learns is kept in the workspace's cache, under the given name, when save is called.
func (w *Workspace) RememberHashes(name string, files *folder.Folder) (save func() error) {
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

// AdoptCache takes over what another workspace's cache has for the given papers. Each result is still checked before it is used.
func (w *Workspace) AdoptCache(other *folder.Folder, ids map[string]bool) (err error) {
	journals, _ := other.List(paths.Stages) // A cache that cannot be read only costs time.
	for _, name := range journals {
		if data, readErr := other.Read(name); readErr == nil {
			err = errors.Join(err, w.driver.Adopt(path.Base(name), data, ids))
		}
	}
	return err
}
