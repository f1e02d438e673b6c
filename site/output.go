package site

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"

	"paperaudit/internal/folder"
	"paperaudit/internal/paths"
	"paperaudit/pipeline"
	"paperaudit/schemas"
)

// output is the folder of a site, during one build. It replaces and deletes only what its manifest lists.
type output struct {
	workspace *pipeline.Workspace
	folder    *folder.Folder
	lock      io.Closer
	sources   schemas.Sources
	library   bool
	// elsewhere is set for a site that stays, and is not the workspace's public/.
	elsewhere bool
	// earlier are the files of past builds that are not known to be gone, and marks tell what was written to them.
	earlier map[string]bool
	marks   map[string][]string
	// open readies the manifest, once, for the lines that announce each file.
	open func() error
	// isReady is set while the manifest needs nothing for that.
	isReady    bool
	saveHashes func() error
	// checkpoint is nil when there is nothing to guard.
	checkpoint *checkpoint
	// held is set while new files are staged, as they are unless the folder is empty and unguarded.
	// The folder is then the last site still, whose choice was lastSources.
	held        bool
	lastSources schemas.Sources

	mutex sync.Mutex
	// current has the hashes of this build's files, and staged those of the ones that wait. Written is how many changed.
	current, staged map[string]string
	written         int
}

func openOutput(ws *pipeline.Workspace, opts Options) (_ *output, err error) {
	o := &output{workspace: ws, sources: opts.Sources, library: opts.Library,
		earlier: map[string]bool{}, current: map[string]string{}, staged: map[string]string{}}
	o.open = sync.OnceValue(func() error {
		if o.isReady {
			return o.remember()
		}
		return errors.Join(o.writeManifest(nil), o.remember())
	})
	if opts.Out == "" {
		o.folder, err = ws.Folder().Sub(paths.Site)
	} else {
		o.folder, err = folder.Create(opts.Out)
		o.elsewhere = !folder.Same(opts.Out, ws.Folder().Path(paths.Site)) && !strings.HasSuffix(opts.Out, folder.PartialSuffix)
	}
	if err != nil {
		return nil, fmt.Errorf("opening the site's folder: %w", err)
	}
	if o.lock, err = o.folder.TryLock("."); err != nil {
		err = fmt.Errorf("%w and writing to %s; wait for it to finish, or give each workspace its own --out", err, o.folder.Path("."))
		return nil, errors.Join(err, o.folder.Close())
	}
	o.saveHashes = ws.RememberHashes("site", o.folder)
	if err = o.readManifest(); err == nil && o.elsewhere && !opts.ReplaceSite {
		err = o.refuseOthersSite()
	}
	if err != nil {
		return nil, errors.Join(err, o.folder.Close(), o.lock.Close())
	}
	o.folder.Claim()
	entries, err := os.ReadDir(o.folder.Path("."))
	o.held = len(entries) > 0 || err != nil
	return o, nil
}

func (o *output) readManifest() error {
	data, err := o.folder.Read(paths.Manifest)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if !isManifest(data) {
		return inTheWay(o.folder.Path(paths.Manifest))
	}
	last := parseManifest(data)
	if err := last.version.Check(); err != nil {
		return fmt.Errorf("%s: %w, or write the site to another folder", o.folder.Path(paths.Manifest), err)
	}
	o.lastSources, o.marks = last.sources, last.marks
	o.isReady = last.sources == o.sources && last.library == o.library && bytes.HasSuffix(data, []byte("\n"))
	for _, entry := range last.files {
		for _, name := range o.expand(entry) {
			if len(o.marks[name]) == 0 { // There is no telling an edit, so it counts as written the way it is.
				o.marks[name], o.isReady = []string{folder.Mark(o.folder.Hash(name))}, false
			}
			o.earlier[name] = true
		}
	}
	return nil
}

// expand finds the files for a manifest's entry. It is a pattern only after a killed build of the first release.
func (o *output) expand(entry string) []string {
	if !strings.Contains(entry, "*") {
		return []string{entry}
	}
	names, _ := fs.Glob(os.DirFS(o.folder.Path(".")), entry) // A damaged pattern matches nothing.
	return names
}

// batch is files that are written together. It is a [view.Output].
type batch struct {
	*output
	// hashes has the SHA-256 of each, by name.
	hashes map[string]string
}

func (o *output) newBatch() batch { return batch{o, map[string]string{}} }

func (b batch) Write(name string, data []byte) error {
	if b.held {
		hash, err := b.stage(name, data)
		b.note(name, hash, false)
		return err
	}
	content := folder.ContentOf(data)
	if err := b.announce(name, content.Sum()); err != nil {
		return err
	}
	changed, err := b.folder.Put(name, content)
	if err == nil {
		b.note(name, content.Sum(), changed)
	}
	return err
}

func (b batch) Stream(name string, write func(io.Writer) error) error {
	if b.held {
		hash, err := b.stageStream(name, write)
		b.note(name, hash, false)
		return err
	}
	hash := sha256.New()
	changed, err := b.folder.Stream(name, func(file io.Writer) error {
		if err := write(io.MultiWriter(file, hash)); err != nil {
			return err
		}
		return b.announce(name, hex.EncodeToString(hash.Sum(nil)))
	})
	if err == nil {
		b.note(name, hex.EncodeToString(hash.Sum(nil)), changed)
	}
	return err
}

// announce lists a file before it is put in place, so that a killed build leaves none that the next takes for someone else's.
func (o *output) announce(name, hash string) error {
	if err := errors.Join(o.rescue(name), o.open()); err != nil {
		return err
	}
	return o.folder.Append(paths.Manifest, []byte(markLine(name, folder.Mark(hash))))
}

// rescue copies a file of ours that someone has edited to the workspace, before it is replaced or deleted.
func (o *output) rescue(name string) error {
	if hash := o.folder.Hash(name); hash == "" || slices.Contains(o.marks[name], folder.Mark(hash)) {
		return nil
	}
	data, err := o.folder.Read(name)
	if err != nil || folder.IsMarked(data, o.marks[name]...) {
		return err
	}
	return o.workspace.Folder().SetAside(o.folder.Path(name), paths.Site+"/"+name, data)
}

// discard deletes a file of an earlier build, and reports whether it was there.
func (o *output) discard(name string) (found bool, err error) {
	if found = o.folder.Hash(name) != ""; found {
		if err = o.rescue(name); err == nil {
			err = o.folder.Remove(name)
		}
	}
	if err == nil {
		delete(o.earlier, name)
	}
	return found && err == nil, err
}

func (b batch) note(name, hash string, changed bool) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.current[name], b.hashes[name] = hash, hash
	if changed {
		b.written++
	}
}

// holds reports whether each file is there with the given hash.
func (o *output) holds(hashes map[string]string) bool {
	for name, want := range hashes {
		if o.folder.Hash(name) != want {
			return false
		}
	}
	return true
}

// keep counts files as part of this build, whether or not it wrote them.
func (o *output) keep(hashes map[string]string) { maps.Copy(o.current, hashes) }

// removeStale deletes the files of earlier builds that this one has no use for.
func (o *output) removeStale() (removed int, err error) {
	for name := range o.earlier {
		if _, stays := o.current[name]; stays {
			delete(o.earlier, name)
		} else if found, err := o.discard(name); err != nil {
			return removed, err
		} else if found {
			removed++
		}
	}
	return removed, nil
}

// close writes the manifest. After a build that failed, it lists the files of both builds.
func (o *output) close() (err error) {
	switch {
	case !o.held:
		err = errors.Join(o.writeManifest(o.current), o.remember())
	case o.checkpoint != nil && o.checkpoint.withdrawn > 0 && o.folder.Exists(paths.Manifest):
		err = errors.Join(o.writeManifest(nil), o.remember())
	}
	if o.checkpoint != nil {
		err = errors.Join(err, o.checkpoint.save())
	}
	return errors.Join(err, o.clearStaging(), o.saveHashes(), o.folder.Close(), o.lock.Close())
}

// writeManifest lists the files with the given hashes, and those of earlier builds that may still be there.
func (o *output) writeManifest(hashes map[string]string) error {
	m := manifest{sources: o.sources, library: o.library && !o.held, marks: map[string][]string{}}
	if o.held {
		m.sources, o.isReady = o.lastSources, false
	}
	for name := range o.earlier {
		m.marks[name] = o.marks[name]
	}
	for name, hash := range hashes {
		if mark := folder.Mark(hash); !slices.Contains(m.marks[name], mark) {
			m.marks[name] = append(m.marks[name], mark)
		}
	}
	m.files = slices.Sorted(maps.Keys(m.marks))
	_, err := o.folder.Write(paths.Manifest, m.encode())
	return err
}
