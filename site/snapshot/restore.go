package snapshot

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"paperaudit/internal/folder"
	"paperaudit/internal/paths"
	"paperaudit/pipeline/workspace"
	"paperaudit/schemas"
	"paperaudit/site/snapshot/bag"
)

// DefaultLimit is what a snapshot may unpack to, in bytes, unless its reader allows more.
// That is about a thousand papers with their PDFs.
const DefaultLimit = 4 << 30

const (
	// maxSnapshotFiles is several times what 10,000 papers come to.
	maxSnapshotFiles = 1_000_000
)

// UnsoundError is for an archive that is not as it was written, or that is not safe to unpack.
type UnsoundError struct {
	File string
	// Faults each start with "changed", "missing", "extra" or "refused", and name the file.
	Faults []string
}

func (e *UnsoundError) Error() string {
	text := fmt.Sprintf("%s is not a sound snapshot: %s", e.File, e.Faults[0])
	if len(e.Faults) > 1 {
		text += fmt.Sprintf("; `paperaudit snapshot verify` names %d more", len(e.Faults)-1)
	}
	return text
}

// Verified is a snapshot that is as it was written.
type Verified struct {
	Snapshot schemas.Snapshot
	Files    int
	// Repacked is set when another program has zipped the files again, so that only their content could be verified.
	Repacked bool
}

// Verify reads every byte of a snapshot, and unpacks nothing. A limit of zero means [DefaultLimit].
func Verify(ctx context.Context, file string, limit int64) (verified Verified, err error) {
	err = withSnapshot(ctx, file, limit, func(s *soundSnapshot) error {
		verified = s.Verified
		return nil
	})
	return verified, err
}

// Restore verifies a snapshot, and unpacks its workspace into dir, with the site in public/.
// The folder must be missing or empty, and is left so after an error. A limit of zero means [DefaultLimit].
func Restore(ctx context.Context, file, dir string, limit int64) error {
	beside, inside := filepath.Clean(dir), filepath.Join(dir, "inside")
	folder.RemovePartialsOf(beside)
	folder.RemovePartialsOf(inside)
	entries, err := os.ReadDir(dir)
	exists := err == nil
	if len(entries) > 0 || !exists && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s is not an empty folder; name a new one, since nothing is ever overwritten", dir)
	}
	return withSnapshot(ctx, file, limit, func(s *soundSnapshot) error {
		// A folder that is there may be someone's current one, or a mount, so it is filled and not replaced.
		partial := folder.PartialName(beside)
		if exists {
			partial = folder.PartialName(inside)
		}
		err := s.unpack(ctx, partial)
		if err == nil && exists {
			err = moveEntries(partial, dir)
		} else if err == nil {
			err = os.Rename(partial, dir)
		}
		return errors.Join(err, os.RemoveAll(partial))
	})
}

func moveEntries(from, to string) error {
	entries, err := os.ReadDir(from)
	for i := 0; err == nil && i < len(entries); i++ {
		if err = os.Rename(filepath.Join(from, entries[i].Name()), filepath.Join(to, entries[i].Name())); err != nil {
			for _, moved := range entries[:i] {
				err = errors.Join(err, os.RemoveAll(filepath.Join(to, moved.Name())))
			}
		}
	}
	return err
}

// soundSnapshot is an open snapshot that has been verified.
type soundSnapshot struct {
	Verified
	bag *bag.Bag
	// places has, by its name in the payload, where each file goes in a restored workspace.
	places map[string]string
}

func withSnapshot(ctx context.Context, file string, limit int64, use func(*soundSnapshot) error) (err error) {
	info, err := os.Stat(file)
	if err != nil {
		return fmt.Errorf("cannot read %s: %w", file, errors.Unwrap(err))
	}
	if !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a file; name the zip that `paperaudit snapshot create` wrote", file)
	}
	archive, err := os.Open(file)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, archive.Close()) }()

	s := &soundSnapshot{}
	var faults []bag.Fault
	limits := bag.Limits{Total: cmp.Or(limit, DefaultLimit), File: folder.MaxFileSize, Files: maxSnapshotFiles}
	if s.bag, faults = bag.Open(archive, info.Size(), limits); len(faults) == 0 {
		var sealed bool
		if faults, sealed, err = s.bag.Verify(ctx); err != nil {
			return err
		}
		s.Repacked = !sealed
	}
	if len(faults) == 0 {
		faults = s.plan()
	}
	if len(faults) == 0 {
		return use(s)
	}
	unsound := &UnsoundError{File: file}
	for _, fault := range faults {
		unsound.Faults = append(unsound.Faults, fault.String())
	}
	return unsound
}

// plan reads the snapshot's description, and gives each file its place.
func (s *soundSnapshot) plan() (faults []bag.Fault) {
	refuse := func(name, why string) []bag.Fault {
		return append(faults, bag.Fault{Kind: bag.Refused, File: "data/" + name, Detail: why})
	}
	var description bytes.Buffer
	name := workspaceFolder + "/" + paths.Snapshot
	err := cmp.Or(s.bag.Copy(&description, name), json.Unmarshal(description.Bytes(), &s.Snapshot))
	if newer := s.Snapshot.SchemaVersion.Check(); newer != nil {
		return refuse(name, newer.Error())
	} else if err != nil {
		return refuse(name, "it is missing or damaged, so this bag is no snapshot of paperaudit's")
	}
	originals := map[string]string{}
	for _, renamed := range s.Snapshot.Renamed {
		originals[renamed.KeptAs] = renamed.File
	}
	files := s.bag.Payload()
	s.Files, s.places = len(files), map[string]string{}
	for _, name := range files {
		folder, inner, _ := strings.Cut(name, "/")
		if folder != siteFolder && folder != workspaceFolder {
			continue
		}
		place := cmp.Or(originals[inner], inner)
		if folder == siteFolder {
			place = paths.Site + "/" + inner
		}
		switch s.places[name] = place; {
		case !fs.ValidPath(place) || !filepath.IsLocal(place):
			faults = refuse(name, "its path could escape the folder")
		// A cache would be believed, and git would run its hooks.
		case strings.Contains("/"+filepath.ToSlash(place), "/.") && place != paths.Site+"/"+paths.Manifest:
			faults = refuse(name, "a snapshot holds no hidden files")
		}
	}
	return faults
}

func (s *soundSnapshot) unpack(ctx context.Context, dir string) (err error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, root.Close()) }()
	for name, place := range s.places {
		if err := cmp.Or(ctx.Err(), root.MkdirAll(path.Dir(place), 0o777)); err != nil {
			return err
		}
		out, err := root.OpenFile(place, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if err != nil {
			return err
		}
		if err := errors.Join(s.bag.Copy(out, name), out.Close()); err != nil {
			return fmt.Errorf("unpacking %s: %w", place, err)
		}
	}
	if s.Snapshot.Sources != schemas.SourcesAll {
		return nil
	}
	description, err := root.ReadFile(paths.Snapshot)
	return cmp.Or(err, root.Mkdir(paths.Cache, 0o777), root.WriteFile(workspace.RestoredMark, []byte(folder.Sum(description)), 0o666))
}
