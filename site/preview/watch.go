package preview

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"paperaudit/internal/lists"
	"paperaudit/internal/paths"
)

const (
	// settle is how long files must be left alone, since an editor saves in several steps.
	settle = 150 * time.Millisecond
	// retry is the wait for a workspace that another command is using.
	retry = time.Second
	// mostPapersWatched bounds the evidence folders, since macOS keeps each watched file open.
	mostPapersWatched = 200
	// mostFoldersWatched bounds those of papers and supplements, likewise.
	mostFoldersWatched = 2000
)

// inputFolders are where people put and edit files, within a workspace.
var inputFolders = []string{
	paths.Papers, paths.Texts, paths.Records, paths.AllCorrections, paths.Library, paths.Registrations, path.Dir(paths.Registry), paths.Evidence,
	"report", "report/inputs", "report/planning", "report/citations", "report/figures", "report/drafts", "report/reviews",
}

// watchInputs ignores a folder that is not there, which is added once a build has made it or it has set one off.
func watchInputs(watcher *fsnotify.Watcher, dir string, folders []string) {
	folders = slices.Clone(folders)
	_ = fs.WalkDir(os.DirFS(dir), paths.Supplements, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			folders = append(folders, name)
		}
		return nil
	})
	for _, folder := range slices.Concat([]string{paths.Site}, inputFolders, lists.First(folders, mostFoldersWatched)) {
		_ = watcher.Add(filepath.Join(dir, folder))
	}
	entries, _ := os.ReadDir(filepath.Join(dir, paths.Evidence))
	papers := slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return !entry.IsDir() || entry.Name() == "builds" })
	if len(papers) <= mostPapersWatched {
		for _, paper := range papers {
			_ = watcher.Add(filepath.Join(dir, paths.Evidence, paper.Name()))
		}
	}
}

// Watch calls build at once, and again after each change to the workspace, until the context ends.
// A build's own writes set off one more, which finds nothing to do. Build returns the folders that it read papers
// from, and whether to try again shortly. When the site is written it calls only reload, since a build would undo another command's.
func Watch(ctx context.Context, dir string, build func() (folders []string, again bool), reload func()) (err error) {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return fmt.Errorf("watching %s: %w", dir, err)
	}
	defer func() { err = errors.Join(err, watcher.Close()) }()
	if err := watcher.Add(dir); err != nil {
		return fmt.Errorf("watching %s: %w", dir, err)
	}
	for due, written := time.NewTimer(0), time.NewTimer(settle); ; {
		select {
		case <-ctx.Done():
			return nil
		case event := <-watcher.Events:
			if filepath.Dir(event.Name) == filepath.Join(dir, paths.Site) {
				written.Reset(settle)
			} else if !strings.HasPrefix(filepath.Base(event.Name), ".") && event.Op != fsnotify.Chmod {
				due.Reset(settle)
			}
		case <-watcher.Errors: // Events were lost, so anything may have changed.
			due.Reset(settle)
		case <-written.C:
			reload()
		case <-due.C:
			watchInputs(watcher, dir, nil)
			watched := len(watcher.WatchList())
			folders, again := build()
			if watchInputs(watcher, dir, folders); again {
				due.Reset(retry)
			} else if len(watcher.WatchList()) > watched { // The build made folders, which nothing watched until now.
				due.Reset(settle)
			}
		}
	}
}
