package pipeline

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"paperaudit/internal/clock"
	"paperaudit/internal/folder"
	"paperaudit/internal/paths"
	"paperaudit/pipeline/library"
	"paperaudit/pipeline/library/lake"
)

// promote copies each offer that has an entry into the workspace, and records the link. A file is
// deleted last of all, so a run that is cut short loses nothing, and the next one finishes its work.
func (w *Workspace) promote(ctx context.Context, offers []offer, options IntakeOptions) error {
	records, err := lake.Open(w.files)
	now, clockErr := clock.Now()
	if err = errors.Join(err, clockErr); err != nil {
		return err
	}
	doubtRivals(offers)
	artifacts, held := map[string]string{}, map[string]string{}
	for i := range offers {
		o := &offers[i]
		if o.entry == nil {
			continue
		}
		artifact := records.Artifact(o.entry)
		if _, seen := held[artifact]; !seen {
			held[artifact] = w.files.Hash(artifact)
		}
		isNew := held[artifact] != o.hash
		if isNew && held[artifact] != "" && !options.Replace {
			o.doubt("the entry has another PDF, which --replace would give up for this one")
			continue
		}
		if o.Citekey, o.Status = o.entry.Citekey, IntakeLinked; !isNew && o.entry.LinkedPDF == artifact {
			o.Status = IntakeAlreadyLinked
		}
		artifacts[o.Citekey], held[artifact] = artifact, o.hash
		if err := records.Link(o.entry, w.portable(o.File), isNew, now.Format(time.RFC3339)); err != nil {
			return err
		}
	}
	if options.DryRun || len(artifacts) == 0 {
		return nil
	}
	if err := w.storePromoted(ctx, offers, artifacts); err != nil {
		return err
	}
	if err := records.Save(); err != nil {
		return err
	}
	sources := map[string]bool{}
	for _, source := range w.sources {
		sources[source.File] = true
	}
	removeMoved := func(isSource bool) (err error) {
		for _, o := range offers {
			if options.Move && o.entry != nil && sources[w.portable(o.File)] == isSource && !sameFile(o.File, w.files.Path(artifacts[o.Citekey])) {
				err = errors.Join(err, os.Remove(o.File))
			}
		}
		return err
	}
	// A paper's source goes sooner, or it would be found twice.
	return errors.Join(removeMoved(true), w.rediscover(), removeMoved(false))
}

// doubtRivals leaves it to a person when different files would be one entry's PDF, as a paper and its supplement may.
func doubtRivals(offers []offer) {
	hashes := map[string]map[string]bool{}
	for _, o := range offers {
		if o.entry != nil {
			if hashes[o.entry.Citekey] == nil {
				hashes[o.entry.Citekey] = map[string]bool{}
			}
			hashes[o.entry.Citekey][o.hash] = true
		}
	}
	for i, o := range offers {
		if o.entry != nil && len(hashes[o.entry.Citekey]) > 1 && o.Reason != byContent {
			offers[i].doubt("another file matches the same entry")
		}
	}
}

// storePromoted tells the catalogue first: a PDF that no entry names would get its file's hash for an id.
func (w *Workspace) storePromoted(ctx context.Context, offers []offer, artifacts map[string]string) error {
	err := library.UpdateCatalogue(ctx, w.catalogue.library, func(catalogue *library.Catalogue) error {
		for citekey, artifact := range artifacts {
			if entry := catalogue.Find(citekey); entry != nil {
				entry.LinkedPDF = artifact
			}
		}
		return nil
	})
	for _, o := range offers {
		if err = errors.Join(err, ctx.Err()); err == nil && o.entry != nil {
			err = w.copyIn(o, artifacts[o.Citekey])
		}
	}
	return err
}

func (w *Workspace) copyIn(o offer, artifact string) error {
	data, err := library.ReadPDF(o.File)
	if err != nil {
		return err
	}
	if folder.Sum(data) != o.hash {
		return fmt.Errorf("%s changed while it was being read; run this again", o.File)
	}
	// The PDF that is replaced may be the only copy, if it was moved in.
	if held := w.files.Hash(artifact); held != "" && held != o.hash {
		if err := w.keepCopy(artifact, func(hash string) string {
			return paths.Promoted + "/_replaced/" + strings.TrimSuffix(path.Base(artifact), ".pdf") + "." + hash[:12] + ".pdf"
		}); err != nil {
			return err
		}
		w.forgetCopy(o.hash)
	}
	_, err = w.files.Keep(artifact, data)
	return err
}

// forgetCopy lets a file that was left out as a copy be a paper's source.
func (c *contents) forgetCopy(hash string) {
	for id, entry := range c.registry {
		for i, copied := range entry.Copies {
			if copied == hash {
				entry.Copies = append(entry.Copies[:i:i], entry.Copies[i+1:]...)
				c.registry[id] = entry
				break
			}
		}
	}
}

// portable names a file from the workspace if it is inside, so that the record holds wherever the workspace goes.
func (w *Workspace) portable(file string) string {
	absolute, err := filepath.Abs(file)
	root, rootErr := filepath.Abs(w.files.Path("."))
	if err != nil || rootErr != nil {
		return file
	}
	if inside, err := filepath.Rel(root, absolute); err == nil && filepath.IsLocal(inside) {
		return filepath.ToSlash(inside)
	}
	return absolute
}

// rediscover looks at the files again, after some have come or gone.
func (w *Workspace) rediscover() error {
	if err := w.saveRegistry(); err != nil {
		return err
	}
	w.problems, w.findings = nil, nil
	if err := w.discover(); err != nil {
		return err
	}
	return w.saveRegistry()
}

// noteEvidence keeps the DOI registry true of the promoted papers, and with it maps their hashed ids to ours.
func (w *Workspace) noteEvidence() error {
	if !w.files.Exists(paths.Documents) {
		return nil
	}
	registry, err := lake.OpenRegistry(w.files)
	if err != nil {
		return err
	}
	for _, paper := range w.entries() {
		if entry := w.catalogue.Find(paper.Citekey); entry != nil {
			findings := paths.Of(paper.ID, paths.FindingsFile)
			if !w.files.Exists(findings) {
				findings = ""
			}
			err = errors.Join(err, registry.NoteEvidence(entry.RegisteredDOI(), findings, w.files.Exists(paths.Of(paper.ID, paths.ManifestFile))))
		}
	}
	return errors.Join(err, registry.Save())
}
