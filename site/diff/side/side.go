// Package side opens one side of a comparison: a workspace, a git revision or a snapshot.
//
// Each is copied to a scratch folder, where the offline stages may run. So the original
// is never written to or locked, and it does not matter which derived files it kept.
package side

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"paperaudit/internal/folder"
	"paperaudit/internal/paths"
	"paperaudit/pipeline"
	"paperaudit/pipeline/workspace"
	"paperaudit/site/snapshot"
)

// Origin is where a side's files are.
type Origin struct {
	// Label names the side without giving away a path of this machine.
	Label string
	// Folder is set for a workspace.
	Folder   string
	snapshot string
	revision *revision
}

// Find says what a name on the command line stands for. A path is relative to dir.
// A revision is of the repository that holds home, and stands for that same folder in it.
func Find(ctx context.Context, name, dir, home string) (Origin, error) {
	if name == "" {
		return Origin{}, errors.New("an empty name is no workspace, git revision or snapshot")
	}
	file := Path(name, dir)
	info, missing := os.Stat(file)
	if isPlainlyPath(name) && missing != nil {
		return Origin{}, fmt.Errorf("there is no workspace or snapshot there: %w", missing)
	}
	if !isPlainlyPath(name) {
		found, err := findRevision(ctx, home, name)
		switch {
		case missing != nil && err != nil && strings.EqualFold(filepath.Ext(name), ".zip"):
			return Origin{}, fmt.Errorf("there is no snapshot there: %w", missing)
		case missing != nil:
			return Origin{Label: name, revision: found}, err
		case err == nil:
			// A pull request could otherwise choose its own base, by adding a folder.
			return Origin{}, fmt.Errorf("%q is both a path and a git revision; write ./%[1]s for the path, or %[1]s~0 for the revision", name)
		}
	}
	origin := Origin{Label: filepath.ToSlash(filepath.Clean(name)), Folder: file}
	if origin.Label == "." {
		origin.Label = "the working files"
	} else if !filepath.IsLocal(name) {
		origin.Label = filepath.Base(name)
	}
	if !info.IsDir() {
		origin.Folder, origin.snapshot = "", file
	}
	return origin, nil
}

// Path is where name leads from dir, if it is a path.
func Path(name, dir string) string {
	if filepath.IsAbs(name) {
		return name
	}
	// Joining would make "main:../.." the path of dir itself.
	return cmp.Or(dir, ".") + string(filepath.Separator) + name
}

// isPlainlyPath is true of names that git allows no branch or tag to have.
func isPlainlyPath(name string) bool {
	return filepath.IsAbs(name) || strings.HasPrefix(name, ".") || strings.HasSuffix(name, "/")
}

// Options say how a side is opened.
type Options struct {
	Pipeline pipeline.Options
	// Lender, if set, is a workspace whose work is reused for the papers that it shares with the side.
	Lender string
	// Forgiving does without settings that cannot be read. A base must not fail the very change that mends it.
	Forgiving bool
}

// Side is a scratch copy whose papers have been read.
type Side struct {
	*folder.Scratch
	// Workspace is nil if the side has no papers.
	Workspace *pipeline.Workspace
	// SettingsIgnored is set if the side could be opened only without its settings.
	SettingsIgnored bool
}

// Open copies the side and reads its papers.
func Open(ctx context.Context, origin Origin, options Options) (_ *Side, err error) {
	s := &Side{}
	if s.Scratch, err = folder.NewScratch(); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			err = errors.Join(s.restate(err, origin), s.Close())
		}
	}()
	if err := origin.copyTo(ctx, s.Dir); err != nil {
		return nil, err
	}
	s.Workspace, err = pipeline.Open(s.Dir, options.Pipeline)
	if err != nil && options.Forgiving && !errors.Is(err, workspace.ErrNoPapers) && os.Remove(filepath.Join(s.Dir, paths.Settings)) == nil {
		s.SettingsIgnored = true
		s.Workspace, err = pipeline.Open(s.Dir, options.Pipeline)
	}
	if errors.Is(err, workspace.ErrNoPapers) {
		return s, nil
	} else if err != nil {
		return nil, err
	}
	if err := s.borrow(ctx, origin, options.Lender); err != nil {
		return nil, err
	}
	_, err = pipeline.Run(ctx, s.Workspace, pipeline.Plan{Stages: pipeline.Extract})
	return s, err
}

func (o Origin) copyTo(ctx context.Context, dir string) error {
	if o.snapshot != "" {
		return snapshot.Restore(ctx, o.snapshot, dir, 0)
	}
	if err := o.copyWanted(ctx, dir, bearsOnAudits); err != nil {
		return err
	}
	if reads, err := workspace.ReadsSubfolders(dir); !reads || err != nil {
		return err
	}
	return o.copyWanted(ctx, dir, func(name string, isFolder bool) bool {
		_, err := os.Lstat(filepath.Join(dir, name))
		return isInSubfolders(name, isFolder) && (isFolder || err != nil)
	})
}

func (o Origin) copyWanted(ctx context.Context, dir string, wanted filter) error {
	if o.revision != nil {
		return o.revision.copyTo(ctx, dir, wanted)
	}
	return copyFolder(ctx, o.Folder, dir, wanted)
}

// CopyFiles copies those of the named files that the side has into dir. It takes none from a snapshot.
func (o Origin) CopyFiles(ctx context.Context, dir string, names ...string) error {
	wanted := func(name string, _ bool) bool {
		return slices.ContainsFunc(names, func(file string) bool { return strings.HasPrefix(file+"/", name+"/") })
	}
	if o.revision == nil && o.Folder == "" {
		return nil
	}
	return o.copyWanted(ctx, dir, wanted)
}

func (s *Side) borrow(ctx context.Context, origin Origin, other string) error {
	if r := origin.revision; r != nil {
		// Papers that git is told to ignore belong to every revision that knows them by their hash.
		if err := (borrower{s.Workspace}).borrow(r.home, func(files []string) []string { return r.ignored(ctx, files) }); err != nil {
			return err
		}
	}
	for _, lender := range []string{origin.Folder, other} {
		if lender == "" {
			continue
		}
		if err := (borrower{s.Workspace}).borrow(lender, nil); err != nil {
			return err
		}
	}
	return nil
}

// restate names the side in an error, in place of the scratch folder.
func (s *Side) restate(err error, origin Origin) error {
	if errors.Is(err, context.Canceled) {
		return err
	}
	return fmt.Errorf("in %s: %s", origin.Label, strings.ReplaceAll(err.Error(), s.Dir+string(filepath.Separator), ""))
}

// Complete runs the offline stages whose results the side lacks. The records that it has stay as they are.
func (s *Side) Complete(ctx context.Context) error {
	if s.Workspace == nil {
		return nil
	}
	_, err := pipeline.Run(ctx, s.Workspace, pipeline.Plan{Stages: pipeline.Build &^ pipeline.Extract, KeepRecords: true})
	return err
}

// Close deletes the copy.
func (s *Side) Close() (err error) {
	if s.Workspace != nil {
		err = s.Workspace.Close()
	}
	return errors.Join(err, s.Scratch.Close())
}
