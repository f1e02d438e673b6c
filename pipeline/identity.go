package pipeline

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strconv"

	"golang.org/x/sync/errgroup"

	"paperaudit/internal/paths"
	"paperaudit/pipeline/evidence/stored"
	"paperaudit/pipeline/workspace/intake"
	"paperaudit/pipeline/workspace/match"
	"paperaudit/schemas"
)

// A file's name only hints at which paper it is. Bytes settle most files before any is read; this file settles
// the others by their headers, so that whatever hangs on an id stays with its paper.

// identify reads the papers' files, and settles which paper each is. It returns the ids that they then have.
func (w *Workspace) identify(ctx context.Context, ids []string) ([]string, error) {
	ids, err := w.settleReplaced(ctx, ids)
	if err != nil {
		return nil, err
	}
	ids, arrivals, err := w.readAndRecognise(ctx, ids)
	if err != nil {
		return nil, err
	}
	paired, err := w.settleTwins(ctx, ids)
	if err != nil {
		return nil, err
	}
	paired, more, err := w.readAndRecognise(ctx, paired)
	if err = errors.Join(err, w.markDuplicates(append(arrivals, more...))); err != nil {
		return nil, err
	}
	return w.mergeCopies(ctx, append(ids, paired...))
}

// readAndRecognise returns the ids that the papers have once they are read, and those of the papers that are new.
func (w *Workspace) readAndRecognise(ctx context.Context, ids []string) (now, arrivals []string, err error) {
	isWithdrawn := func(id string) bool { return w.registry[id].Withdrawn }
	ids = slices.DeleteFunc(ids, isWithdrawn)
	arrivals = slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return !w.isArrival(id) })
	if err := w.extractAll(ctx, ids); err != nil || len(arrivals) == 0 {
		return ids, nil, err
	}
	moved, err := w.recognise(arrivals)
	if err != nil {
		return nil, nil, err
	}
	for _, id := range ids {
		now = append(now, cmp.Or(moved[id], id))
	}
	err = w.extractAll(ctx, slices.DeleteFunc(slices.Compact(slices.Sorted(maps.Values(moved))), isWithdrawn))
	return slices.DeleteFunc(now, isWithdrawn), slices.DeleteFunc(arrivals, func(id string) bool { return moved[id] != "" }), err
}

// readDocument reads a file without storing anything. It returns nil for one that cannot be read.
func (w *Workspace) readDocument(ctx context.Context, source schemas.Source) *schemas.Paper {
	data, err := w.files.Read(source.File)
	if err != nil {
		return nil
	}
	response, err := w.workers.read(ctx, source.Format, data)
	if err != nil || response.Unreadable != nil {
		return nil
	}
	return response.Document.Paper("", source)
}

// compareAll reads, for each id, a file that is named as that paper's is, and says whether it is that paper.
func (w *Workspace) compareAll(ctx context.Context, ids []string, files map[string]schemas.Source) ([]comparison, error) {
	results := make([]comparison, len(ids))
	var group errgroup.Group
	group.SetLimit(w.options.Jobs)
	for i, id := range ids {
		group.Go(func() error {
			if paper := w.readDocument(ctx, files[id]); paper != nil {
				results[i] = comparison{readable: true, same: w.isVersionOf(id, paper), header: paper.Metadata.Header()}
			}
			return ctx.Err()
		})
	}
	return results, group.Wait()
}

type comparison struct {
	readable, same bool
	header         schemas.Header
}

// isVersionOf is for a file with the hint of a name. Where the headers leave a doubt the text decides, and a withdrawal holds.
func (c *contents) isVersionOf(id string, paper *schemas.Paper) bool {
	known := c.headerOf(id)
	relation := match.Relate(known, paper.Metadata.Header())
	if relation == match.Other || relation >= match.Likely {
		return relation != match.Other
	}
	if words, _ := c.readWording(id); words.paper != nil && !c.registry[id].Withdrawn {
		return match.SameText(words.paper.Blocks, paper.Blocks)
	}
	return relation >= match.Alike || known.Title == "" || c.registry[id].Withdrawn
}

// headerOf takes the authors from the record, if the registry has none.
func (c *contents) headerOf(id string) schemas.Header {
	header := c.registry[id].Header()
	if len(header.Authors) == 0 {
		if record, err := readJSON[recordHeader](c.files, paths.Record(id)); err == nil {
			header.Authors = record.Bibliographic.Authors
		}
	}
	return header
}

func (c *contents) setHeader(id string, header schemas.Header) {
	entry := c.registry[id]
	entry.FormerTitles = withFormer(entry.FormerTitles, entry.Title, header.Title)
	entry.DOI, entry.Title, entry.Authors, entry.HeaderOf = header.DOI, header.Title, header.Authors, ""
	c.registry[id] = entry
}

// setSource makes a file the paper's, and remembers what it replaces.
func (c *contents) setSource(id string, source schemas.Source) {
	entry := c.registry[id]
	if entry.HeaderOf = cmp.Or(entry.HeaderOf, entry.SHA256); entry.HeaderOf == source.SHA256 {
		entry.HeaderOf = ""
	}
	entry.FormerFiles = withFormer(entry.FormerFiles, entry.File, source.File)
	entry.ID, entry.File, entry.SHA256 = id, source.File, source.SHA256
	c.registry[id], c.sources[id] = entry, source
}

func withFormer(former []string, was, now string) []string {
	if was == now {
		return former
	}
	return slices.DeleteFunc(append(slices.Clone(former), was), func(name string) bool { return name == "" || name == now })
}

// admit makes a paper of a file, under the id of its name or its citekey, or the next that is free.
func (c *contents) admit(source schemas.Source) string {
	id, citekey := intake.IDOf(source.File), ""
	for _, entry := range slices.Backward(c.catalogue.Entries) {
		if entry.LinkedPDF == source.File {
			id, citekey = intake.IDOfKey(entry.Citekey), entry.Citekey
		}
	}
	id = intake.FreeID(id, func(id string) bool { return c.registry[id].ID != "" })
	c.registry[id] = schemas.RegistryEntry{Citekey: citekey}
	c.setSource(id, source)
	return id
}

// isArrival reports whether nothing is known of a paper but its file.
func (c *contents) isArrival(id string) bool {
	return c.registry[id].Title == "" && !c.files.Exists(paths.Record(id))
}

// settleReplaced looks at each file that has taken the place of one of the given papers', or of a withdrawn one's.
// It returns ids with the new papers in the place of those that they have displaced.
func (w *Workspace) settleReplaced(ctx context.Context, ids []string) ([]string, error) {
	replaced := slices.DeleteFunc(slices.Concat(ids, w.Withdrawn()), func(id string) bool {
		entry := w.registry[id]
		if entry.Withdrawn {
			return w.sources[id].File == "" || entry.HeaderOf == "" && entry.Title != ""
		}
		return entry.HeaderOf == "" || w.isArrival(id)
	})
	results, err := w.compareAll(ctx, replaced, w.sources)
	for i, id := range replaced {
		switch result, entry, source := results[i], w.registry[id], w.sources[id]; {
		case err != nil || !result.readable:
		case result.same && entry.Withdrawn && entry.Title != "" && match.Relate(entry.Header(), result.header) < match.Related:
			// It is held back in doubt, so it is not to take the withdrawn paper's header.
		case result.same:
			w.setHeader(id, result.header)
		default:
			entry.FormerFiles, entry.File, entry.Citekey = withFormer(entry.FormerFiles, entry.File, ""), "", ""
			entry.SHA256, entry.HeaderOf = entry.HeaderOf, ""
			w.registry[id] = entry
			if delete(w.sources, id); !w.holdsWork(id) {
				err = w.forget(id)
			}
			ids = append(slices.DeleteFunc(ids, func(other string) bool { return other == id }), w.admit(source))
		}
	}
	return ids, err
}

// holdsWork reports whether anything that a person or a model has done hangs on the id.
func (c *contents) holdsWork(id string) bool {
	synthesis, _ := c.files.Read(paths.Corpus)
	return c.registry[id].Withdrawn || c.isProtected(id) || c.files.Exists(paths.Corrections(id)) || c.files.Exists(schemas.MaterialsPassportFile) ||
		stored.HasForeignBlocks(c.files, id) || !stored.Open(c.files, id).IsAllOurs() || bytes.Contains(synthesis, []byte(strconv.Quote(id)))
}

// forget takes out of the workspace a paper that [contents.holdsWork] is false of.
func (w *Workspace) forget(id string) error {
	err := errors.Join(w.removeDerived(id), w.files.Remove(paths.Record(id)))
	delete(w.registry, id)
	delete(w.sources, id)
	delete(w.twins, id)
	delete(w.failures, id)
	return err
}

// settleTwins reads the second file of each pair of a PDF and an XML file. It returns the papers that have a new source for that.
func (w *Workspace) settleTwins(ctx context.Context, ids []string) (changed []string, err error) {
	paired := slices.DeleteFunc(slices.Concat(ids, w.Withdrawn()), func(id string) bool { return w.twins[id].File == "" })
	results, err := w.compareAll(ctx, paired, w.twins)
	if err != nil {
		return nil, err
	}
	for i, id := range paired {
		twin, own := w.twins[id], w.sources[id]
		switch delete(w.twins, id); {
		case !results[i].same && (results[i].readable || !w.registry[id].Withdrawn):
			changed = append(changed, w.admit(twin))
		case w.readFailure(id) != nil && w.isArrival(id):
			w.registry[id] = schemas.RegistryEntry{ID: id}
			w.setSource(id, twin)
			changed = append(changed, id, w.admit(own))
		case w.pair(id, twin):
			changed = append(changed, id)
		}
	}
	return changed, nil
}

// pair gives a paper a second file. The PDF is the one to read, and it reports whether that is the new one.
func (c *contents) pair(id string, second schemas.Source) (replaces bool) {
	if replaces = second.Format == schemas.FormatPDF; replaces {
		first := c.sources[id]
		c.setSource(id, second)
		second = first
	}
	entry := c.registry[id]
	entry.Copies = append(entry.Copies, second.SHA256)
	c.registry[id], c.copies[second.File] = entry, id
	return replaces
}

// recognise gives each paper that has just been read for the first time to a known one that it is: one that has lost
// its file, the XML of this PDF, or one that has been withdrawn. It returns the id that each of those has now.
func (w *Workspace) recognise(arrivals []string) (moved map[string]string, err error) {
	moved, isNew := map[string]string{}, map[string]bool{}
	for _, id := range arrivals {
		isNew[id] = true
	}
	index, withdrawn := w.headerIndex(func(id string) bool { return !isNew[id] }), w.Withdrawn()
	for _, id := range arrivals {
		header, source := w.registry[id].Header(), w.sources[id]
		same := slices.DeleteFunc(index.near(header), func(known string) bool { return match.Relate(w.headerOf(known), header) < match.Likely })
		vacant := slices.IndexFunc(same, func(known string) bool { return w.sources[known].File == "" })
		if twin, paired := w.twins[id]; paired && vacant >= 0 {
			w.twins[same[vacant]] = twin
		}
		switch {
		case vacant >= 0:
			moved[id], err = same[vacant], errors.Join(err, w.forget(id))
			w.setSource(same[vacant], source)
			w.setHeader(same[vacant], header)
		case len(same) > 0 && source.Format == schemas.FormatPDF && w.sources[same[0]].Format == schemas.FormatJATS:
			moved[id], err = same[0], errors.Join(err, w.forget(id))
			w.pair(same[0], source)
		case len(same) > 0 && !w.registry[same[0]].Withdrawn:
		case slices.ContainsFunc(withdrawn, func(known string) bool { return match.Relate(w.headerOf(known), header) >= match.Related }):
			moved[id], err = id, errors.Join(err, w.withdraw(id))
		}
	}
	return moved, err
}
