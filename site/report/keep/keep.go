// Package keep writes generated files among files that people edit.
//
// It remembers a hash of each file, and of each entry of a merged file, as it was generated.
// What still has that hash is refreshed or withdrawn. What differs, was deleted, or was never
// generated is a person's, and stays as it is. Nothing is written before [Keeper.Commit].
package keep

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"paperaudit/internal/folder"
	"paperaudit/internal/jsonfile"
	"paperaudit/internal/lists"
	"paperaudit/internal/suggest"
	"paperaudit/schemas"
	"paperaudit/site/report"
)

// Keeper is one run of a generator.
type Keeper struct {
	files       *folder.Folder
	before, now schemas.Generated
	// renew has the files to be written anew whatever a person did, and whether each has come up.
	renew   map[string]bool
	pending map[string][]byte
	// kept has each file that was offered, and whether a person's version stays instead.
	kept map[string]bool
}

// Open reads what earlier runs generated.
func Open(files *folder.Folder, renew ...string) (*Keeper, error) {
	k := &Keeper{files: files, renew: map[string]bool{}, pending: map[string][]byte{}, kept: map[string]bool{}}
	k.now = schemas.Generated{Files: map[string]string{}, Entries: map[string]map[string]string{}, ClaimIDs: map[string]string{}}
	for _, name := range renew {
		k.renew[name] = false
	}
	before, err := jsonfile.LoadValid[schemas.Generated](files, report.GeneratedFile, schemas.GeneratedSchema, "Nothing was written")
	if err != nil {
		return nil, err
	}
	k.before = *cmp.Or(before, &k.before)
	maps.Copy(k.now.Files, k.before.Files)
	maps.Copy(k.now.Entries, k.before.Entries)
	maps.Copy(k.now.ClaimIDs, k.before.ClaimIDs)
	return k, nil
}

// ClaimIDs are stored with the hashes. The caller may add to them.
func (k *Keeper) ClaimIDs() map[string]string { return k.now.ClaimIDs }

// Sum is the hash of a text. It ignores line endings, which version control changes unasked.
func Sum(text string) string {
	const length = 24 // Ample to notice an edit.
	return folder.Sum([]byte(strings.ReplaceAll(text, "\r\n", "\n")))[:length]
}

// IsTheirs reports whether a file with this content is a person's, and so will stay.
func (k *Keeper) IsTheirs(name, content string) bool {
	_, renewed := k.renew[name]
	return !renewed && k.before.Files[name] != Sum(content)
}

// File offers the content of a whole file.
func (k *Keeper) File(name, content string) error {
	data, found, err := k.read(name)
	if err != nil {
		return err
	}
	_, known := k.before.Files[name]
	renewed := k.renewing(name, data, found && k.before.Files[name] != Sum(data) && data != content)
	switch {
	case found && Sum(data) == Sum(content):
	case !renewed && (found && k.IsTheirs(name, data) || !found && known):
		k.kept[name] = true
		return nil
	default:
		k.pending[name] = []byte(content)
	}
	k.now.Files[name], k.kept[name] = Sum(content), false
	return nil
}

// Replace is [Keeper.File] for a file that must be as offered. A person's version is set aside.
func (k *Keeper) Replace(name, content string) error {
	k.renew[name] = false
	return k.File(name, content)
}

func (k *Keeper) read(name string) (content string, found bool, err error) {
	data, err := k.files.Read(name)
	if errors.Is(err, fs.ErrNotExist) {
		return "", false, nil
	}
	return string(data), true, err
}

// renewing reports whether a file is to be written anew, and if so sets aside a person's version of it.
func (k *Keeper) renewing(name, content string, theirs bool) bool {
	if _, renewed := k.renew[name]; !renewed {
		return false
	}
	if k.renew[name] = true; theirs {
		extension := path.Ext(name)
		k.pending[path.Join(report.Replaced, strings.TrimSuffix(path.Base(name), extension)+"."+Sum(content)[:8]+extension)] = []byte(content)
	}
	return true
}

// Outcome lists files by what became of them, each in the order of the names.
type Outcome struct {
	Written, Removed []string
	// Edited and Deleted were offered, and stay as a person left them.
	Edited, Deleted []string
	// SetAside are the copies of a person's files that were written over on request.
	SetAside []string
}

// Commit writes what was offered, and removes the unedited files that were offered before and not now,
// among those that ours picks: more than one generator shares the hashes.
func (k *Keeper) Commit(ours func(name string) bool) (outcome Outcome, err error) {
	for _, name := range slices.Sorted(maps.Keys(k.renew)) {
		if !k.renew[name] {
			return Outcome{}, fmt.Errorf("cannot renew %s: no such file is generated for this report. %s", name,
				suggest.Remedy(name, slices.Sorted(maps.Keys(k.kept)), "Name one under report/, such as drafts/paper.md."))
		}
	}
	// A copy is safe before its original is written over.
	isCopy := func(name string) bool { return path.Dir(name) == report.Replaced }
	copies, others := lists.Split(slices.Sorted(maps.Keys(k.pending)), isCopy)
	for _, name := range append(copies, others...) {
		if changed, err := k.files.Keep(name, k.pending[name]); err != nil {
			return outcome, err
		} else if changed && isCopy(name) {
			outcome.SetAside = append(outcome.SetAside, name)
		} else if changed {
			outcome.Written = append(outcome.Written, name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(k.kept)) {
		if k.kept[name] && k.files.Exists(name) {
			outcome.Edited = append(outcome.Edited, name)
		} else if k.kept[name] {
			outcome.Deleted = append(outcome.Deleted, name)
		}
	}
	if outcome.Removed, err = k.removeStale(ours); err != nil {
		return outcome, err
	}
	// The hashes come last: after a run that was killed, a file that is already as offered is taken for ours.
	return outcome, jsonfile.Keep(k.files, report.GeneratedFile, &k.now)
}

func (k *Keeper) removeStale(ours func(name string) bool) (removed []string, err error) {
	for _, name := range slices.Sorted(maps.Keys(k.before.Files)) {
		if _, offered := k.kept[name]; offered || name != path.Clean(name) || !strings.HasPrefix(name, report.Root+"/") || !ours(name) {
			continue
		}
		content, found, err := k.read(name)
		if err != nil {
			return removed, err
		}
		if found && !k.IsTheirs(name, content) {
			if err := k.files.Remove(name); err != nil {
				return removed, err
			}
			removed = append(removed, name)
			delete(k.now.Files, name)
		}
	}
	return removed, nil
}
