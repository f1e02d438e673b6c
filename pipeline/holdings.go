package pipeline

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"path"
	"slices"

	"paperaudit/pipeline/internal/archive"
	"paperaudit/pipeline/internal/evidence/stored"
	"paperaudit/pipeline/internal/intake"
	"paperaudit/pipeline/internal/model"
	"paperaudit/pipeline/internal/paths"
	"paperaudit/pipeline/internal/webcheck"
	"paperaudit/schemas"
)

// SnapshotFile is where a snapshot's workspace holds its [schemas.Snapshot].
const SnapshotFile = paths.Snapshot

// Prompts has the instructions that a model is given, by the name of the step.
func Prompts() map[string]string {
	prompts := model.Prompts()
	maps.Copy(prompts, webcheck.Prompts())
	return prompts
}

// Holdings are the files of a workspace that go into one snapshot.
type Holdings struct {
	// Snapshot is complete, apart from its renamed files, once [Holdings.Each] has run.
	Snapshot schemas.Snapshot
	// Unknown are the files and folders that were left out because they are of no known kind. The
	// snapshot does not name them, since they have no bearing on it and their names may be private.
	Unknown []string

	w *Workspace
	// all is set when every paper's text may be included. Otherwise open has the ids of those whose text may, and their files' hashes.
	all  bool
	open map[string]bool
	// sources are the names of the files that count as papers, and withdrawn the hashes of those that have been withdrawn.
	sources, withdrawn map[string]bool
	currentBuild       string
	screen             *archive.Screen
}

// Holdings validates the workspace, and settles whose text a snapshot may hold. The choice of sources
// is recorded, and withholds applies it to each paper. If it is "all" and none is withheld, files of no known paper go in too.
func (w *Workspace) Holdings(ctx context.Context, sources string, withholds func(*schemas.Paper) bool) (*Holdings, error) {
	created, err := createdAt()
	if err = errors.Join(err, w.validatePapers(ctx), w.saveRegistry()); err != nil {
		return nil, err
	}
	h := &Holdings{
		Snapshot: schemas.Snapshot{Program: Version, CreatedAt: created, Sources: sources},
		w:        w, all: sources == "all", open: map[string]bool{}, sources: map[string]bool{}, withdrawn: map[string]bool{},
	}
	for _, entry := range w.entries() {
		paper := schemas.SnapshotPaper{ID: entry.ID, File: entry.File, SHA256: entry.SHA256}
		if entry.Withdrawn {
			h.withdrawn[entry.SHA256] = true
		} else {
			h.settle(&paper, withholds)
		}
		h.Snapshot.Papers = append(h.Snapshot.Papers, paper)
	}
	for i := range h.Snapshot.Papers {
		paper := &h.Snapshot.Papers[i]
		paper.FullText = paper.FullText && h.isOpen(paper.ID)
	}
	if current := stored.CurrentBuild(w.files).Value; current != nil {
		h.currentBuild = path.Join(paths.Builds, current.BuildID)
	}
	found, err := intake.Scan(w.files)
	for _, source := range slices.AppendSeq(found, maps.Values(w.sources)) {
		h.sources[source.File] = true
	}
	return h, err
}

func (h *Holdings) settle(paper *schemas.SnapshotPaper, withholds func(*schemas.Paper) bool) {
	entry := h.w.registry[paper.ID]
	paper.Title, paper.DOI = entry.Title, entry.DOI
	words, _ := h.w.readWording(paper.ID) // A text that is damaged shows no licence.
	if words.paper != nil {
		paper.Licence = words.paper.Metadata.ShownLicence()
		if withholds(words.paper) {
			h.all = false
		} else {
			h.open[paper.ID], h.open[words.paper.Source.SHA256] = true, true
		}
	}
	_, atHand := h.w.sources[paper.ID]
	paper.FullText = atHand || words.paper != nil && words.standIn == nil
}

func (h *Holdings) isOpen(idOrHash string) bool { return h.all || h.open[idOrHash] }

// Each hands over the files one at a time, in the order of their names.
func (h *Holdings) Each(ctx context.Context, put func(name string, data []byte) error) error {
	names, err := h.list()
	if err != nil {
		return err
	}
	included := map[string]bool{}
	for _, name := range names {
		data, err := h.prepare(name)
		if omitted, isOmitted := errors.AsType[omissionError](err); isOmitted {
			h.Snapshot.LeftOut = append(h.Snapshot.LeftOut, schemas.SnapshotFile{File: name, Reason: string(omitted)})
			continue
		}
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		if err := put(name, data); err != nil {
			return err
		}
		included[name] = true
	}
	for _, problem := range slices.Concat(h.w.problems, h.w.strayCorrections()) {
		if !included[problem.File] {
			h.Snapshot.Problems = append(h.Snapshot.Problems, problem)
		}
	}
	return nil
}

// list returns the files of a known kind, and notes the others.
func (h *Holdings) list() ([]string, error) {
	names, err := h.w.files.List(".")
	folders, foldersErr := h.w.files.Directories(".")
	err = errors.Join(err, foldersErr)
	for _, dir := range folders {
		if !slices.Contains(archive.Folders(), dir) && dir != "public" {
			h.Unknown = append(h.Unknown, dir+"/")
		}
	}
	for _, dir := range archive.Folders() {
		// One that is a link counts among the root's files. If it leads to no folder in here, it stays there and is named as unknown.
		files, filesErr := h.filesUnder(dir)
		if at := slices.Index(names, dir); at < 0 {
			err = errors.Join(err, filesErr)
		} else if filesErr == nil {
			names = slices.Delete(names, at, at+1)
		}
		names = append(names, files...)
	}
	names = slices.AppendSeq(names, maps.Keys(h.sources))
	slices.Sort(names)
	names = slices.DeleteFunc(slices.Compact(names), func(name string) bool {
		treatment, _ := h.kindOf(name)
		if treatment == archive.Unknown {
			h.Unknown = append(h.Unknown, name)
		}
		return treatment == archive.Unknown || treatment == archive.Remade
	})
	slices.Sort(h.Unknown)
	return names, err
}

func (h *Holdings) filesUnder(dir string) (names []string, err error) {
	for pending := []string{dir}; len(pending) > 0; pending = pending[1:] {
		files, filesErr := h.w.files.List(pending[0])
		folders, foldersErr := h.w.files.Directories(pending[0])
		if err := cmp.Or(filesErr, foldersErr); err != nil {
			return nil, err
		}
		names, pending = append(names, files...), append(pending, folders...)
	}
	return names, nil
}

func (h *Holdings) kindOf(name string) (archive.Treatment, string) {
	treatment, id := archive.KindOf(name)
	switch {
	case h.sources[name]:
		return archive.Source, ""
	case treatment == archive.Screened && path.Dir(name) == h.currentBuild:
		return archive.Kept, ""
	}
	return treatment, id
}
