package workspace

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"paperaudit/internal/folder"
	"paperaudit/internal/jsonfile"
	"paperaudit/internal/paths"
	"paperaudit/pipeline/workspace/intake"
	"paperaudit/schemas"
)

// ErrNoPapers is wrapped by the error for a folder with neither papers nor records.
var ErrNoPapers = errors.New("no papers")

// Inspect finds the papers in dir, for a caller that writes nothing and so needs no lock. It must close the folder.
func Inspect(dir string) (*Contents, error) {
	files, err := OpenFolder(dir)
	if err != nil {
		return nil, err
	}
	c := New(files)
	if err := c.Discover(); err != nil {
		return nil, errors.Join(err, files.Close())
	}
	return c, nil
}

// OpenFolder fails before anything is written to a folder that is no workspace.
func OpenFolder(dir string) (*folder.Folder, error) {
	if info, err := os.Stat(dir); err == nil && info.Mode().IsRegular() {
		return nil, fmt.Errorf("cannot open the folder %s: it is a file. Name the folder that holds the papers, or give one paper to `paperaudit build` or `paperaudit check`", dir)
	}
	files, err := folder.Open(dir)
	if err != nil {
		return nil, fmt.Errorf("cannot open the folder %s: %w", dir, folder.Cause(err))
	}
	folders := intake.Folders(files, false)
	sources, err := intake.Scan(files, folders)
	signs := []string{paths.Registry, paths.Catalogue, paths.Promoted, paths.Waiting, path.Dir(schemas.IntentFile)}
	if err == nil && len(sources) == 0 && !slices.ContainsFunc(signs, files.Exists) {
		records, recordsErr := recordFiles(files)
		stored, storedErr := evidenceDirectories(files)
		if err = errors.Join(recordsErr, storedErr); err == nil && len(records)+len(stored) == 0 {
			folders = intake.Folders(files, true)
			sources, err = intake.Scan(files, folders)
		}
		if err == nil && len(records)+len(stored)+len(sources) == 0 {
			err = fmt.Errorf("%w in %s: put PDF, Word, JATS XML, text or Markdown files in it or in %s, and run this again%s",
				ErrNoPapers, describeFolder(dir), filepath.Join(dir, paths.Papers)+string(filepath.Separator), passedOverIn(files, folders))
		}
	}
	if err != nil {
		return nil, errors.Join(err, files.Close())
	}
	jsonfile.ProtectNewer(files, isStored)
	return files, nil
}

// isStored is false for the report's package, which copies the user's own files, and for a site inside the workspace.
func isStored(name string) bool {
	top, _, _ := strings.Cut(name, "/")
	return slices.Contains([]string{paths.Records, paths.AllCorrections, "data", "report"}, top) && !strings.HasPrefix(name, "report/final/")
}

func describeFolder(dir string) string {
	if filepath.Clean(dir) == "." {
		return "this folder"
	}
	return dir
}

func recordFiles(files *folder.Folder) ([]string, error) {
	names, err := files.List(paths.Records)
	return slices.DeleteFunc(names, func(name string) bool {
		return !strings.EqualFold(path.Ext(name), ".json") || strings.HasPrefix(path.Base(name), "_")
	}), err
}

// evidenceDirectories lists those that hold a paper's blocks or findings, which may be all that there is of it.
func evidenceDirectories(files *folder.Folder) ([]string, error) {
	dirs, err := files.Directories(paths.Evidence)
	return slices.DeleteFunc(dirs, func(dir string) bool {
		return !files.Exists(dir+"/"+paths.ProcessedFile) && !files.Exists(dir+"/"+paths.FindingsFile)
	}), err
}
