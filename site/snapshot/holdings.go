package snapshot

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"path"
	"slices"

	"paperaudit/internal/clock"
	"paperaudit/internal/jsonfile"
	"paperaudit/internal/paths"
	"paperaudit/pipeline"
	"paperaudit/pipeline/audit/excerpt"
	"paperaudit/pipeline/evidence/stored"
	"paperaudit/pipeline/workspace"
	"paperaudit/pipeline/workspace/intake"
	"paperaudit/schemas"
	"paperaudit/site/guard"
	"paperaudit/site/snapshot/archive"
)

// holdings are the files of a workspace that go into one snapshot.
type holdings struct {
	// Snapshot is complete, apart from its renamed files, once [holdings.Each] has run.
	Snapshot schemas.Snapshot
	// Unknown are the files and folders that were left out because they are of no known kind, or of no paper. The
	// snapshot does not name them, since they have no bearing on it and their names may be private.
	Unknown []string

	w       *pipeline.Workspace
	library bool
	// all is set when every paper's text may be included.
	all bool
	// open says whether a paper's text may be included, by its id and by the hashes of its files. It has only the papers that stand.
	open map[string]bool
	// sources are the names of the files that count as papers, and materials those that the passport has an entry for, or that a check names.
	sources, materials map[string]bool
	// supplements says of each one's file whether it may be included, and abridged has the open papers that have one that may not.
	supplements map[string]bool
	abridged    map[string]*excerpt.StandIn
	// public has the names that files go in under, where those are not their own.
	public       map[string]string
	withdrawn    workspace.Mentions
	currentBuild string
	screen       *archive.Screen
	// evidence has the trimmed files of the paper evidenceOf, by name.
	evidence   map[string][]byte
	evidenceOf string
}

// holdingsOf follows the build of the site, and settles whose text a snapshot may hold.
func holdingsOf(ctx context.Context, w *pipeline.Workspace, g *guard.Guard, library bool) (*holdings, error) {
	created, err := clock.Stamp()
	if err = errors.Join(err, w.SaveRegistry()); err != nil {
		return nil, err
	}
	h := &holdings{
		Snapshot: schemas.Snapshot{Program: pipeline.Version, CreatedAt: created, Sources: g.Sources()},
		w:        w, library: library, all: g.Sources() == schemas.SourcesAll, withdrawn: w.WithdrawnMentions(),
		open: map[string]bool{}, sources: map[string]bool{}, materials: map[string]bool{},
		supplements: map[string]bool{}, abridged: map[string]*excerpt.StandIn{}, public: w.PublicNames(),
	}
	for _, id := range w.IDs() {
		h.Snapshot.Papers = append(h.Snapshot.Papers, h.settle(w.PublicEntry(id), g.Withholds))
		h.settleRegistrations(id)
		if err := h.settleSupplements(ctx, id, g.Withholds); err != nil {
			return nil, err
		}
	}
	if current := stored.CurrentBuild(w.Folder()).Value; current != nil {
		h.currentBuild = path.Join(paths.Builds, current.BuildID)
	}
	if passport, err := jsonfile.Load[schemas.MaterialsPassport](w.Folder(), schemas.MaterialsPassportFile); err == nil {
		for _, entry := range passport.Materials {
			h.materials[path.Join("report", entry.MaterialID)] = true
		}
	}
	found, err := intake.Scan(w.Folder(), w.Folders)
	for _, source := range found {
		// A second copy in a subfolder has no name to go in under.
		if !intake.IsNested(source.File) || h.public[source.File] != "" {
			h.sources[source.File] = true
		}
	}
	return h, err
}

func (h *holdings) settle(entry schemas.RegistryEntry, withholds pipeline.Withholds) schemas.SnapshotPaper {
	paper := schemas.SnapshotPaper{ID: entry.ID, File: entry.File, SHA256: entry.SHA256, Title: entry.Title, DOI: entry.DOI}
	words, _ := h.w.ReadWording(entry.ID) // A text that is damaged shows no licence.
	// A licence covers only the file that it was read from.
	for _, hash := range append([]string{entry.SHA256}, entry.Copies...) {
		h.open[hash] = !withholds(entry.ID, nil)
	}
	if h.open[entry.ID] = !withholds(entry.ID, words.Paper); words.Paper != nil {
		paper.Licence, h.open[words.Paper.Source.SHA256] = words.Paper.Metadata.ShownLicence(), h.open[entry.ID]
	}
	h.all = h.all && h.open[entry.ID]
	_, atHand := h.w.Sources[entry.ID]
	paper.FullText = h.open[entry.ID] && (atHand || words.Paper != nil && words.StandIn == nil)
	return paper
}

func (h *holdings) isOpen(idOrHash string) bool { return h.open[idOrHash] }

// Each hands over the files one at a time, in the order of their names.
func (h *holdings) Each(ctx context.Context, put func(name string, data []byte) error) error {
	names, err := h.list()
	if err != nil {
		return err
	}
	included := map[string]bool{}
	for _, name := range names {
		data, err := h.prepare(name)
		own := name
		name = cmp.Or(h.public[name], name)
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
		included[own] = true
	}
	for _, id := range h.w.IDs() {
		for _, name := range h.w.TextOnly[id] {
			if !h.w.Folder().Exists(name) {
				h.Snapshot.LeftOut = append(h.Snapshot.LeftOut, schemas.SnapshotFile{File: name, Reason: "an earlier snapshot left it out"})
			}
		}
	}
	public, _ := h.w.SortOut(h.w.FileProblems())
	for _, problem := range public {
		if !included[problem.File] {
			h.Snapshot.Problems = append(h.Snapshot.Problems, schemas.Outgoing([]schemas.Diagnostic{problem}, h.public)...)
		}
	}
	return nil
}

// list returns the files of a known kind, and notes the others.
func (h *holdings) list() ([]string, error) {
	names, err := h.w.Folder().List(".")
	folders, foldersErr := h.w.Folder().Directories(".")
	err = errors.Join(err, foldersErr)
	for _, dir := range folders {
		if !slices.Contains(archive.Folders(), dir) && dir != "public" && !slices.Contains(h.w.Folders, dir) {
			h.Unknown = append(h.Unknown, dir+"/")
		}
	}
	for _, dir := range archive.Folders() {
		// One that is a link counts among the root's files. If it leads to no folder in here, it stays there and is named as unknown.
		files, filesErr := h.w.Folder().Walk(dir)
		if at := slices.Index(names, dir); at < 0 {
			err = errors.Join(err, filesErr)
		} else if filesErr == nil {
			names = slices.Delete(names, at, at+1)
		}
		names = append(names, files...)
	}
	names = slices.AppendSeq(slices.AppendSeq(names, maps.Keys(h.sources)), maps.Keys(h.supplements))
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

func (h *holdings) settleRegistrations(id string) {
	if !h.w.Folder().Exists(paths.Registrations) {
		return
	}
	if results, _ := jsonfile.LoadIfThere[schemas.CheckResults](h.w.Folder(), paths.Checks(id)); results != nil { // Validation reports a damaged file.
		for _, check := range results.Checks {
			if check.Source.URL != "" {
				h.materials[paths.Registration(path.Base(check.Source.URL))] = true
			}
		}
	}
}

// kindOf calls a file unknown if it is of no paper that stands, and remade if it is to stay behind without a word.
func (h *holdings) kindOf(name string) (archive.Treatment, string) {
	if _, isSupplement := h.supplements[name]; isSupplement {
		return archive.Kept, ""
	}
	treatment, id := archive.KindOf(name)
	if h.sources[name] {
		treatment, id = archive.Source, ""
	}
	switch {
	case id != "" && h.w.Registry[id].Withdrawn, treatment == archive.Library && !h.library && name != paths.Catalogue:
		return archive.Remade, ""
	case id != "" && !h.w.Stands(id), (treatment == archive.Material || treatment == archive.Registration) && !h.materials[name]:
		return archive.Unknown, ""
	case treatment == archive.Source:
		if _, known := h.open[h.w.Folder().Hash(name)]; !known {
			return archive.Unknown, ""
		}
	case treatment == archive.Screened && path.Dir(name) == h.currentBuild:
		return archive.Kept, ""
	case id == "" && h.withdrawn.In(name):
		return archive.Remade, ""
	}
	return treatment, id
}
