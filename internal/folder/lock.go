package folder

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"time"

	"github.com/gofrs/flock"
)

// ErrLocked is for a lock that another process holds.
var ErrLocked = errors.New("another paperaudit is running")

// lockRetry is about as long as another process holds a lock for one change.
const lockRetry = 10 * time.Millisecond

// TryLock takes the system's lock on a file, which a killed run cannot leave behind. The file is made if need be.
// The name "." locks the directory itself, and so leaves no file in it.
func (f *Folder) TryLock(name string) (unlock io.Closer, err error) {
	lock, err := f.lockOn(name)
	if err != nil {
		return nil, err
	}
	switch locked, err := lock.TryLock(); {
	case err != nil && name != ".": // NFS locks no directory, and must still be able to hold a site.
		return nil, f.failed("lock", name, err)
	case err == nil && !locked:
		return nil, ErrLocked
	}
	return lock, nil
}

// Lock is [Folder.TryLock], but waits for its turn.
func (f *Folder) Lock(ctx context.Context, name string) (unlock io.Closer, err error) {
	lock, err := f.lockOn(name)
	if err != nil {
		return nil, err
	}
	if _, err := lock.TryLockContext(ctx, lockRetry); err != nil {
		return nil, f.failed("lock", name, err)
	}
	return lock, nil
}

func (f *Folder) lockOn(name string) (*flock.Flock, error) {
	switch {
	case name == "." && runtime.GOOS == "windows": // It cannot lock a directory.
		return flock.New(filepath.Join(os.TempDir(), "paperaudit-"+Sum([]byte(f.absolute))+".lock")), nil
	case name == ".":
		return flock.New(f.Path(name), flock.SetFlag(os.O_RDONLY)), nil
	}
	if err := f.makeDirectory(path.Dir(name)); err != nil {
		return nil, f.failed("create", path.Dir(name), err)
	}
	// The lock is opened by its path, so first make sure of a plain file inside the folder. That also tells whether we may write.
	if f.Exists(name) && !f.isDisposable(name) {
		if _, err := f.Head(name, 0); err != nil {
			return nil, fmt.Errorf("%w; delete it", err)
		}
	}
	file, err := f.OpenLog(name)
	if err != nil {
		return nil, err
	}
	return flock.New(f.Path(name)), file.Close()
}
