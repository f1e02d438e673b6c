package site

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/gofrs/flock"

	"paperaudit/pipeline"
	"paperaudit/render"
)

const defaultFolder = "public"

// output is the folder of a site, during one build.
type output struct {
	folder  *pipeline.Folder
	lock    *flock.Flock
	sources Sources
	// earlier are the files of past builds that are not known to be gone.
	earlier map[string]bool
	// announce lists, once, patterns for the files to come in the manifest before a new one is
	// written, so that a build that is killed leaves no page that the next cannot withdraw.
	announce   func() error
	saveHashes func() error
	// checkpoint is nil when there is nothing to guard. Until it has released the build, the folder
	// is the last site still, whose choice was lastSources.
	checkpoint  *checkpoint
	released    bool
	lastSources Sources

	mutex sync.Mutex
	// current are the files of this build, and written is how many of them changed.
	current map[string]bool
	written int
}

func openOutput(ws *pipeline.Workspace, opts Options) (*output, error) {
	ids, err := ws.Select()
	if err != nil {
		return nil, err
	}
	o := &output{sources: opts.Sources, earlier: map[string]bool{}, current: map[string]bool{}}
	o.announce = sync.OnceValue(func() error { return o.writeManifest(render.Patterns(ids)) })
	if opts.Out == "" {
		o.folder, err = ws.Folder().Sub(defaultFolder)
	} else {
		o.folder, err = pipeline.OpenFolder(opts.Out)
	}
	if err != nil {
		return nil, fmt.Errorf("opening the site's folder: %w", err)
	}
	if o.lock, err = lockOutput(o.folder.Path(".")); err != nil {
		return nil, errors.Join(err, o.folder.Close())
	}
	o.folder.Claim()
	o.saveHashes = ws.RememberHashes("site", o.folder)
	data, err := o.folder.Read(manifestFile)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, errors.Join(err, o.folder.Close(), o.lock.Close())
	}
	last := parseManifest(data)
	if err := last.version.Check(); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w, or write the site to another folder", o.folder.Path(manifestFile), err), o.folder.Close(), o.lock.Close())
	}
	o.lastSources = last.sources
	for _, entry := range last.files {
		for _, name := range o.expand(entry) {
			o.earlier[name] = true
		}
	}
	return o, nil
}

// expand finds the files for a manifest's entry. It is a pattern only after a build that was killed.
func (o *output) expand(entry string) []string {
	if !strings.Contains(entry, "*") {
		return []string{entry}
	}
	names, _ := fs.Glob(os.DirFS(o.folder.Path(".")), entry) // A damaged pattern matches nothing.
	return names
}

// batch is files that are written together. It is a [render.Output].
type batch struct {
	*output
	// hashes has the SHA-256 of each, by name.
	hashes map[string]string
}

func (o *output) newBatch() batch { return batch{o, map[string]string{}} }

func (o *output) isHeld() bool { return o.checkpoint != nil && !o.released }

func (b batch) Write(name string, data []byte) error {
	if b.isHeld() {
		hash, err := b.checkpoint.stage(name, data)
		b.note(name, hash, false)
		return err
	}
	return b.add(name, func() (bool, error) { return b.folder.Write(name, data) })
}

func (b batch) Stream(name string, write func(io.Writer) error) error {
	if b.isHeld() {
		hash, err := b.checkpoint.stageStream(name, write)
		b.note(name, hash, false)
		return err
	}
	return b.add(name, func() (bool, error) { return b.folder.Stream(name, write) })
}

func (b batch) add(name string, write func() (changed bool, err error)) error {
	if !b.earlier[name] {
		if err := b.announce(); err != nil {
			return err
		}
	}
	changed, err := write()
	if err != nil {
		return err
	}
	b.note(name, b.folder.Hash(name), changed)
	return nil
}

func (b batch) note(name, hash string, changed bool) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.current[name], b.hashes[name] = true, hash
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
func (o *output) keep(hashes map[string]string) {
	for name := range hashes {
		o.current[name] = true
	}
}

// removeStale deletes the files of earlier builds that this one has no use for.
func (o *output) removeStale() (removed int, err error) {
	for name := range o.earlier {
		if !o.current[name] && o.folder.Hash(name) != "" {
			if err := o.folder.Remove(name); err != nil {
				return removed, err
			}
			removed++
		}
		delete(o.earlier, name)
	}
	return removed, nil
}

// close writes the manifest. After a build that failed, it lists the files of both builds.
func (o *output) close() (err error) {
	switch {
	case !o.isHeld():
		err = o.writeManifest(slices.Collect(maps.Keys(o.current)))
	case o.folder.Exists(manifestFile):
		err = o.writeManifest(nil)
	}
	if o.checkpoint != nil {
		err = errors.Join(err, o.checkpoint.end())
	}
	return errors.Join(err, o.saveHashes(), o.folder.Close(), o.lock.Close())
}

// writeManifest lists the given files, and those of earlier builds that may still be there.
func (o *output) writeManifest(names []string) error {
	names = slices.AppendSeq(names, maps.Keys(o.earlier))
	slices.Sort(names)
	sources := o.sources
	if o.isHeld() {
		sources = o.lastSources
	}
	_, err := o.folder.Write(manifestFile, manifest{sources: sources, files: slices.Compact(names)}.encode())
	return err
}
