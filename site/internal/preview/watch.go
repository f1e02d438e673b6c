package preview

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	// settle is how long files must be left alone, since an editor saves in several steps.
	settle = 150 * time.Millisecond
	// retry is the wait for a workspace that another command is using.
	retry = time.Second
)

// inputFolders are where people put and edit files, within a workspace.
var inputFolders = []string{"pdf", "text", "json", "corrections", "library", "report", "report/inputs", "report/planning", "report/citations", "report/drafts", "report/reviews"}

// Watch calls build at once, and again after each change to the workspace, until the context ends.
// A build's own writes set off one more, which finds nothing to do. If build returns true, it is tried again shortly.
func Watch(ctx context.Context, dir string, build func() (again bool)) (err error) {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return fmt.Errorf("watching %s: %w", dir, err)
	}
	defer func() { err = errors.Join(err, watcher.Close()) }()
	if err := watcher.Add(dir); err != nil {
		return fmt.Errorf("watching %s: %w", dir, err)
	}
	for due := time.NewTimer(0); ; {
		select {
		case <-ctx.Done():
			return nil
		case event := <-watcher.Events:
			if !strings.HasPrefix(filepath.Base(event.Name), ".") && event.Op != fsnotify.Chmod {
				due.Reset(settle)
			}
		case <-watcher.Errors: // Events were lost, so anything may have changed.
			due.Reset(settle)
		case <-due.C:
			for _, folder := range inputFolders {
				_ = watcher.Add(filepath.Join(dir, folder)) // One that is made later sets off a build, and is added then.
			}
			if build() {
				due.Reset(retry)
			}
		}
	}
}
