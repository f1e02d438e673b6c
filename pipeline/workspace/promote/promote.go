package promote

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
func (w promoter) promote(ctx context.Context, offers []offer, options Options) error {
	records, err := lake.Open(w.Folder())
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
			held[artifact] = w.Folder().Hash(artifact)
		}
		isNew := held[artifact] != o.hash
		if isNew && held[artifact] != "" && !options.Replace {
			o.doubt("the entry has another PDF, which --replace would give up for this one")
			continue
		}
		if o.Citekey, o.Status = o.entry.Citekey, Linked; !isNew && o.entry.LinkedPDF == artifact {
			o.Status = AlreadyLinked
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
	for _, source := range w.Sources {
		sources[source.File] = true
	}
	removeMoved := func(isSource bool) (err error) {
		for _, o := range offers {
			if options.Move && o.entry != nil && sources[w.portable(o.File)] == isSource && !folder.Same(o.File, w.Folder().Path(artifacts[o.Citekey])) {
				err = errors.Join(err, os.Remove(o.File))
			}
		}
		return err
	}
	// A paper's source goes sooner, or it would be found twice.
	return errors.Join(removeMoved(true), w.Rediscover(), removeMoved(false))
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
func (w promoter) storePromoted(ctx context.Context, offers []offer, artifacts map[string]string) error {
	err := w.Catalogue.Library.UpdateCatalogue(ctx, func(catalogue *library.Catalogue) error {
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

func (w promoter) copyIn(o offer, artifact string) error {
	data, err := library.ReadPDF(o.File)
	if err != nil {
		return err
	}
	if folder.Sum(data) != o.hash {
		return fmt.Errorf("%s changed while it was being read; run this again", o.File)
	}
	// The PDF that is replaced may be the only copy, if it was moved in.
	if held := w.Folder().Hash(artifact); held != "" && held != o.hash {
		if err := w.KeepCopy(artifact, func(hash string) string {
			return paths.Promoted + "/_replaced/" + strings.TrimSuffix(path.Base(artifact), ".pdf") + "." + hash[:12] + ".pdf"
		}); err != nil {
			return err
		}
		w.ForgetCopy(o.hash)
	}
	_, err = w.Folder().Keep(artifact, data)
	return err
}

// portable names a file from the workspace if it is inside, so that the record holds wherever the workspace goes.
func (w promoter) portable(file string) string {
	absolute, err := filepath.Abs(file)
	root, rootErr := filepath.Abs(w.Folder().Path("."))
	if err != nil || rootErr != nil {
		return file
	}
	if inside, err := filepath.Rel(root, absolute); err == nil && filepath.IsLocal(inside) {
		return filepath.ToSlash(inside)
	}
	return absolute
}
