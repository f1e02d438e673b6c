package folder

import (
	"bytes"
	"crypto/sha256"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"sync"

	"paperaudit/internal/lists"
)

// Draft is what some work would have done to a folder, and what it relied on.
type Draft struct {
	// Seen has the [Folder.Hash] of every file that the work read, looked for or changed, as it found it.
	Seen map[string]string
	// Changes are in the order in which they were made, which may matter to a run that is cut short.
	Changes []Change
}

// Change is a file written or removed.
type Change struct {
	Name    string
	Data    []byte
	Removed bool
}

// drafting stands between a folder's users and its directory.
type drafting struct {
	mutex sync.Mutex
	base  *Folder
	draft Draft
	// latest has the place of each file's last change.
	latest map[string]int
	// sparing leaves out a change that changes nothing.
	sparing bool
}

func (f *Folder) drafted(sparing bool) *Folder {
	d := &drafting{base: f, draft: Draft{Seen: map[string]string{}}, latest: map[string]int{}, sparing: sparing}
	return &Folder{root: f.root, absolute: f.absolute, drafting: d}
}

// Overlay takes the place of a folder that cannot be written: it reads as that would, but changes stay in memory.
func (f *Folder) Overlay() *Folder { return f.drafted(true) }

// Rehearse gives work a folder that reads as this one would, but whose changes stay in memory.
// Work must neither close it nor call [Folder.Sub] or [Folder.OpenLog].
func (f *Folder) Rehearse(work func(*Folder) error) (Draft, error) {
	stage := f.drafted(false)
	err := work(stage)
	return stage.drafting.draft, err
}

// Fits reports whether the folder's files are as the draft saw them.
func (f *Folder) Fits(draft Draft) bool {
	for name, hash := range draft.Seen {
		if f.Hash(name) != hash {
			return false
		}
	}
	return true
}

// Apply makes a draft's changes.
func (f *Folder) Apply(draft Draft) (err error) {
	for _, change := range draft.Changes {
		if change.Removed {
			err = f.Remove(change.Name)
		} else {
			_, err = f.Write(change.Name, change.Data)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// look notes that the work relies on a file, and returns its latest change. Outside a rehearsal there is none.
func (d *drafting) look(name string) *Change {
	if d == nil {
		return nil
	}
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if _, seen := d.draft.Seen[name]; !seen {
		d.draft.Seen[name] = d.base.Hash(name)
	}
	if at, changed := d.latest[name]; changed {
		return new(d.draft.Changes[at])
	}
	return nil
}

func (d *drafting) digest(name string) (sum digest, readable bool) {
	if change := d.look(name); change != nil {
		return sha256.Sum256(change.Data), !change.Removed
	}
	return d.base.digest(name)
}

func (d *drafting) add(change Change) {
	if d.look(change.Name) == nil && d.sparing && change.Removed && !d.base.Exists(change.Name) {
		return
	}
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.latest[change.Name] = len(d.draft.Changes)
	d.draft.Changes = append(d.draft.Changes, change)
}

func (d *drafting) write(name string, write func(io.Writer) (digest, error)) (changed bool, err error) {
	var data bytes.Buffer
	if _, err = write(&data); err == nil {
		d.add(Change{Name: name, Data: data.Bytes()})
	}
	return err == nil, err
}

// amend brings a directory's list of files up to date.
func (d *drafting) amend(dir string, names []string) []string {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	there := lists.Set(names)
	for _, change := range d.draft.Changes {
		if change.Removed {
			delete(there, change.Name)
		} else if path.Dir(change.Name) == dir {
			there[change.Name] = true
		}
	}
	return slices.Sorted(maps.Keys(there))
}

func (f *Folder) readChange(change *Change, limit int64) ([]byte, error) {
	if change.Removed {
		return nil, f.failed("read", change.Name, fs.ErrNotExist)
	}
	return slices.Clone(change.Data[:min(int64(len(change.Data)), limit)]), nil
}
