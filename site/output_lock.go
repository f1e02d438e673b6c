package site

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"github.com/gofrs/flock"

	"paperaudit/internal/folder"
	"paperaudit/pipeline"
)

// lockOutput keeps other workspaces out of a site's folder. The lock is on the
// directory itself, which leaves no file to publish; Windows cannot lock one.
func lockOutput(dir string) (*flock.Flock, error) {
	lock := flock.New(dir, flock.SetFlag(os.O_RDONLY))
	if runtime.GOOS == "windows" {
		absolute, err := filepath.Abs(dir)
		if err != nil {
			return nil, err
		}
		lock = flock.New(filepath.Join(os.TempDir(), "paperaudit-"+folder.Sum([]byte(absolute))+".lock"))
	}
	// An error is from a file system without such locks, as NFS is, which must still be able to hold a site.
	if locked, err := lock.TryLock(); err == nil && !locked {
		return nil, errors.Join(fmt.Errorf("%w and writing to %s; wait for it to finish, or give each workspace its own --out", pipeline.ErrLocked, dir), lock.Close())
	}
	return lock, nil
}
