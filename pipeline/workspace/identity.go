package workspace

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strconv"

	"golang.org/x/sync/errgroup"

	"paperaudit/internal/jsonfile"
	"paperaudit/internal/lists"
	"paperaudit/internal/paths"
	"paperaudit/pipeline/evidence/stored"
	"paperaudit/pipeline/workspace/intake"
	"paperaudit/pipeline/workspace/match"
	"paperaudit/schemas"
)

// A file's name only hints at which paper it is. Bytes settle most files before any is read; this file settles
// the others by their headers, so that whatever hangs on an id stays with its paper.

// Extract reads and stores papers, and gives each its header with [Contents.SetHeader].
type Extract func(ctx context.Context, ids []string) error

// Identify reads the papers' files, and settles which paper each is. It returns the ids that they then have.
func (c *Contents) Identify(ctx context.Context, extract Extract, ids []string) ([]string, error) {
	ids, err := c.settleReplaced(ctx, ids)
	if err != nil {
		return nil, err
	}
	ids, arrivals, err := c.readAndRecognise(ctx, extract, ids)
	if err != nil {
		return nil, err
	}
	paired, err := c.settleTwins(ctx, ids)
	if err != nil {
		return nil, err
	}
	paired, more, err := c.readAndRecognise(ctx, extract, paired)
	if err = errors.Join(err, c.markDuplicates(ctx, append(arrivals, more...))); err != nil {
		return nil, err
	}
	return c.mergeCopies(ctx, extract, append(ids, paired...))
}

// readAndRecognise returns the ids that the papers have once they are read, and those of the papers that are new.
func (c *Contents) readAndRecognise(ctx context.Context, extract Extract, ids []string) (now, arrivals []string, err error) {
	isWithdrawn := func(id string) bool { return c.Registry[id].Withdrawn }
	ids = slices.DeleteFunc(ids, isWithdrawn)
	arrivals = slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return !c.isArrival(id) })
	if err := extract(ctx, ids); err != nil || len(arrivals) == 0 {
		return ids, nil, err
	}
	moved, err := c.recognise(arrivals)
	if err != nil {
		return nil, nil, err
	}
	for _, id := range ids {
		now = append(now, cmp.Or(moved[id], id))
	}
	err = extract(ctx, slices.DeleteFunc(slices.Compact(slices.Sorted(maps.Values(moved))), isWithdrawn))
	return slices.DeleteFunc(now, isWithdrawn), slices.DeleteFunc(arrivals, func(id string) bool { return moved[id] != "" }), err
}

// ReadFile reads a file without storing anything. It returns nil for one that cannot be read.
func (c *Contents) ReadFile(ctx context.Context, source schemas.Source) *schemas.Paper {
	data, err := c.ReadSource(source)
	if err != nil {
		return nil
	}
	response, err := c.Readers.Read(ctx, source.Format, data)
	if err != nil || response.Unreadable != nil {
		return nil
	}
	return response.Document.Paper("", source)
}

// compareAll reads, for each id, a file that is named as that paper's is, and says whether it is that paper.
func (c *Contents) compareAll(ctx context.Context, ids []string, files map[string]schemas.Source) ([]comparison, error) {
	results := make([]comparison, len(ids))
	var group errgroup.Group
	group.SetLimit(c.Jobs)
	for i, id := range ids {
		group.Go(func() error {
			if paper := c.ReadFile(ctx, files[id]); paper != nil {
				results[i] = comparison{readable: true, same: c.isVersionOf(id, paper), header: match.HeaderOf(paper)}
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
func (c *Contents) isVersionOf(id string, paper *schemas.Paper) bool {
	known := c.headerOf(id)
	relation := match.Relate(known, match.HeaderOf(paper))
	if relation == match.Other || relation >= match.Likely {
		return relation != match.Other
	}
	if words, _ := c.ReadWording(id); words.Paper != nil && !c.Registry[id].Withdrawn {
		return match.SameText(words.Paper.Main().Blocks, paper.Blocks)
	}
	return relation >= match.Alike || known.Title == "" || c.Registry[id].Withdrawn
}

// headerOf takes the authors from the record, if the registry has none. A withdrawn paper's record may have been overwritten with another's.
func (c *Contents) headerOf(id string) schemas.Header {
	header := c.Registry[id].Header()
	if len(header.Authors) == 0 {
		record, err := jsonfile.Load[recordHeader](c.files, paths.Record(id))
		if err == nil && (!c.Registry[id].Withdrawn || match.TitlesAgree(header.Title, record.Bibliographic.Title)) {
			header.Authors = record.Bibliographic.Authors
		}
	}
	return header
}

// SetHeader notes what was read from a paper's file, and remembers a title that this replaces.
func (c *Contents) SetHeader(id string, header schemas.Header) {
	entry := c.Registry[id]
	entry.FormerTitles = withFormer(entry.FormerTitles, entry.Title, header.Title)
	entry.DOI, entry.Title, entry.Authors, entry.Sketch, entry.HeaderOf = header.DOI, header.Title, header.Authors, header.Sketch, ""
	c.Registry[id] = entry
}

// setSource makes a file the paper's, and remembers what it replaces.
func (c *Contents) setSource(id string, source schemas.Source) {
	entry := c.Registry[id]
	if entry.HeaderOf = cmp.Or(entry.HeaderOf, entry.SHA256); entry.HeaderOf == source.SHA256 {
		entry.HeaderOf = ""
	}
	entry.FormerFiles = withFormer(entry.FormerFiles, entry.File, source.File)
	entry.ID, entry.File, entry.SHA256, entry.RecordSHA256 = id, source.File, source.SHA256, ""
	c.Registry[id], c.Sources[id] = entry, source
}

func withFormer(former []string, was, now string) []string {
	if was == now {
		return former
	}
	return slices.DeleteFunc(append(slices.Clone(former), was), func(name string) bool { return name == "" || name == now })
}

// admit makes a paper of a file, under the id of its name or its citekey, or the next that is free.
func (c *Contents) admit(source schemas.Source) string {
	id, citekey := intake.IDOf(source.File), ""
	for _, entry := range slices.Backward(c.Catalogue.Entries) {
		if entry.LinkedPDF == source.File {
			id, citekey = intake.IDOfKey(entry.Citekey), entry.Citekey
		}
	}
	id = intake.FreeID(id, func(id string) bool { return c.Registry[id].ID != "" })
	c.Registry[id] = schemas.RegistryEntry{Citekey: citekey}
	c.setSource(id, source)
	return id
}

// isArrival reports whether nothing is known of a paper but its file.
func (c *Contents) isArrival(id string) bool {
	return c.Registry[id].Title == "" && !c.files.Exists(paths.Record(id))
}

// settleReplaced looks at each file that has taken the place of one of the given papers', or of a withdrawn one's.
// It returns ids with the new papers in the place of those that they have displaced.
func (c *Contents) settleReplaced(ctx context.Context, ids []string) ([]string, error) {
	replaced := slices.DeleteFunc(slices.Concat(ids, c.Withdrawn()), func(id string) bool {
		entry := c.Registry[id]
		if entry.Withdrawn {
			return c.Sources[id].File == "" || entry.HeaderOf == "" && entry.Sketch != ""
		}
		return entry.HeaderOf == "" || c.isArrival(id)
	})
	results, err := c.compareAll(ctx, replaced, c.Sources)
	for i, id := range replaced {
		switch result, entry, source := results[i], c.Registry[id], c.Sources[id]; {
		case err != nil || !result.readable:
		case result.same && entry.HeaderOf != "" && entry.Withdrawn && entry.Title != "" && match.Relate(entry.Header(), result.header) < match.Related:
			// It is held back in doubt, so it is not to take the withdrawn paper's header.
		case result.same, entry.HeaderOf == "":
			c.SetHeader(id, result.header)
		default:
			entry.FormerFiles, entry.File, entry.Citekey = withFormer(entry.FormerFiles, entry.File, ""), "", ""
			entry.SHA256, entry.HeaderOf = entry.HeaderOf, ""
			c.Registry[id] = entry
			if delete(c.Sources, id); !c.holdsWork(id) {
				err = c.forget(id)
			}
			ids = append(slices.DeleteFunc(ids, func(other string) bool { return other == id }), c.admit(source))
		}
	}
	return ids, err
}

// holdsWork reports whether anything that a person or a model has done hangs on the id.
func (c *Contents) holdsWork(id string) bool {
	synthesis, _ := c.files.Read(paths.Corpus)
	return c.Registry[id].Withdrawn || c.IsProtected(id) || c.files.Exists(paths.Corrections(id)) || c.files.Exists(schemas.MaterialsPassportFile) ||
		stored.HasForeignBlocks(c.files, id) || !stored.Open(c.files, id).IsAllOurs() || bytes.Contains(synthesis, []byte(strconv.Quote(id)))
}

// forget takes out of the workspace a paper that [Contents.holdsWork] is false of.
func (c *Contents) forget(id string) error {
	err := errors.Join(c.removeDerived(id), c.files.Remove(paths.Record(id)))
	delete(c.Registry, id)
	delete(c.Sources, id)
	delete(c.twins, id)
	return err
}

// settleTwins reads the second file of each pair of a PDF and an XML file. It returns the papers that have a new source for that.
func (c *Contents) settleTwins(ctx context.Context, ids []string) (changed []string, err error) {
	paired := slices.DeleteFunc(slices.Concat(ids, c.Withdrawn()), func(id string) bool { return c.twins[id].File == "" })
	results, err := c.compareAll(ctx, paired, c.twins)
	if err != nil {
		return nil, err
	}
	for i, id := range paired {
		twin, own := c.twins[id], c.Sources[id]
		switch delete(c.twins, id); {
		case !results[i].same && (results[i].readable || !c.Registry[id].Withdrawn):
			changed = append(changed, c.admit(twin))
		case c.ReadFailure(id) != nil && c.isArrival(id):
			c.Registry[id] = schemas.RegistryEntry{ID: id}
			c.setSource(id, twin)
			changed = append(changed, id, c.admit(own))
		case c.pair(id, twin):
			changed = append(changed, id)
		}
	}
	return changed, nil
}

// pair gives a paper a second file. The PDF is the one to read, and it reports whether that is the new one.
func (c *Contents) pair(id string, second schemas.Source) (replaces bool) {
	if replaces = second.Format == schemas.FormatPDF; replaces {
		first := c.Sources[id]
		c.setSource(id, second)
		second = first
	}
	entry := c.Registry[id]
	entry.Copies = append(entry.Copies, second.SHA256)
	c.Registry[id], c.copies[second.File] = entry, id
	return replaces
}

// recognise gives each paper that has just been read for the first time to a known one that it is: one that has lost
// its file, the XML of this PDF, or one that has been withdrawn. It returns the id that each of those has now.
func (c *Contents) recognise(arrivals []string) (moved map[string]string, err error) {
	moved, isNew := map[string]string{}, lists.Set(arrivals)
	index, withdrawn := c.headerIndex(func(id string) bool { return !isNew[id] }), c.Withdrawn()
	for _, id := range arrivals {
		header, source := c.Registry[id].Header(), c.Sources[id]
		same := slices.DeleteFunc(index.near(header), func(known string) bool { return match.Relate(c.headerOf(known), header) < match.Likely })
		vacant := slices.IndexFunc(same, func(known string) bool { return c.Sources[known].File == "" })
		if twin, paired := c.twins[id]; paired && vacant >= 0 {
			c.twins[same[vacant]] = twin
		}
		switch {
		case vacant >= 0:
			moved[id], err = same[vacant], errors.Join(err, c.forget(id))
			c.setSource(same[vacant], source)
			c.SetHeader(same[vacant], header)
		case len(same) > 0 && source.Format == schemas.FormatPDF && c.Sources[same[0]].Format == schemas.FormatJATS:
			moved[id], err = same[0], errors.Join(err, c.forget(id))
			c.pair(same[0], source)
		case len(same) > 0 && !c.Registry[same[0]].Withdrawn:
		case slices.ContainsFunc(withdrawn, func(known string) bool { return match.Relate(c.headerOf(known), header) >= match.Related }):
			moved[id], err = id, errors.Join(err, c.withdraw(id))
		}
	}
	return moved, err
}
