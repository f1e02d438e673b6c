package folder

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
)

// A scratch directory stands beside its lock, in a private one among the system's temporary files.
const (
	scratchPrefix = "paperaudit-scratch-"
	scratchFiles  = "files"
	scratchLock   = "paperaudit.lock"
)

// Scratch is a temporary directory that no run leaves for good, since it may hold a confidential paper.
type Scratch struct {
	// Dir starts empty.
	Dir  string
	lock io.Closer
}

// NewScratch first deletes those that killed runs have left.
func NewScratch() (*Scratch, error) {
	sweepScratch()
	outer, err := os.MkdirTemp("", scratchPrefix)
	if err != nil {
		return nil, err
	}
	s, err := lockScratch(outer)
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(outer))
	}
	if err := os.Mkdir(s.Dir, 0o700); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func lockScratch(outer string) (*Scratch, error) {
	f, err := Open(outer)
	if err != nil {
		return nil, err
	}
	lock, err := f.TryLock(scratchLock)
	return &Scratch{filepath.Join(outer, scratchFiles), lock}, errors.Join(err, f.Close())
}

// sweepScratch passes over what cannot be listed, locked or deleted: that is another user's, or its run is alive.
func sweepScratch() {
	entries, _ := os.ReadDir(os.TempDir())
	for _, entry := range entries {
		if !entry.IsDir() || !strings.HasPrefix(entry.Name(), scratchPrefix) {
			continue
		}
		// A run makes its files only once it has the lock, so one that is just starting is left alone too.
		outer := filepath.Join(os.TempDir(), entry.Name())
		_, noFiles := os.Lstat(filepath.Join(outer, scratchFiles))
		if _, noLock := os.Lstat(filepath.Join(outer, scratchLock)); noFiles != nil || noLock != nil {
			continue
		}
		if s, err := lockScratch(outer); err == nil {
			_ = s.Close()
		}
	}
}

// Close deletes the directory. The lock goes last, so that what a kill or a failure leaves is still known for ours.
func (s *Scratch) Close() error {
	err := errors.Join(os.RemoveAll(s.Dir), s.lock.Close())
	if err == nil {
		_ = os.RemoveAll(filepath.Dir(s.Dir)) // Another run's sweep may be at it too.
	}
	return err
}
