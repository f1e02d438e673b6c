// Package promote makes a library's PDFs papers of the workspace.
package promote

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"paperaudit/internal/folder"
	"paperaudit/internal/lists"
	"paperaudit/internal/paths"
	"paperaudit/internal/suggest"
	"paperaudit/pipeline/library"
	"paperaudit/pipeline/read"
	"paperaudit/pipeline/workspace"
	"paperaudit/pipeline/workspace/match"
	"paperaudit/schemas"
)

type promoter struct{ *workspace.Contents }

// Options say which loose PDFs to match with the catalogue, and what to do with them.
type Options struct {
	// Paths are files, and folders to search. None means the workspace's own PDFs, and those in data/artifacts/intake/pdfs.
	Paths []string
	// Citekey, if set, is the entry of the one file given, which is then not matched.
	Citekey string
	// Move deletes each file once it is promoted. Replace lets it take the place of an entry's other PDF.
	Move, Replace bool
	// DryRun only matches.
	DryRun bool
}

// Result is what became of one PDF.
type Result struct {
	File   string `json:"file"`
	Status Status `json:"status"`
	// Citekey is that of the entry that it surely is, if any.
	Citekey string `json:"citekey"`
	// Reason says what the match rests on, or what is in the way.
	Reason string `json:"reason"`
	// Candidates are the citekeys that a doubtful file may have.
	Candidates []string `json:"candidates"`
}

// Status is how far a PDF got.
type Status string

// The statuses. Only a linked file changes anything.
const (
	Linked        Status = "linked"
	AlreadyLinked Status = "already_linked"
	Doubtful      Status = "doubtful"
	Unmatched     Status = "unmatched"
	Failed        Status = "failed"
)

// Intake matches loose PDFs to the catalogue's entries, by DOI and then by title, and promotes each sure match to a paper of the workspace.
func Intake(ctx context.Context, contents *workspace.Contents, options Options) ([]Result, error) {
	w := promoter{contents}
	if len(w.Catalogue.Entries) == 0 {
		return nil, errors.New("there is no catalogue to match PDFs with; run `paperaudit library import FILE` first")
	}
	files, err := w.loosePDFs(options.Paths)
	if err != nil {
		return nil, err
	}
	offers := make([]offer, len(files))
	for i, file := range files {
		offers[i].File = file
	}
	if options.Citekey != "" {
		err = w.nameOffer(offers, options.Citekey)
	} else {
		err = w.matchOffers(ctx, offers)
	}
	if err == nil {
		err = w.promote(ctx, offers, options)
	}
	return lists.Map(offers, func(o offer) Result { return o.Result }), err
}

func (w promoter) loosePDFs(places []string) (files []string, err error) {
	isPDF := func(name string) bool { return read.FormatOf(name) == schemas.FormatPDF }
	if len(places) == 0 {
		for _, dir := range []string{paths.Waiting, ".", paths.Papers} {
			names, listErr := w.Folder().List(dir)
			for _, name := range names {
				// Nobody named these, so a link that leads out of the workspace is not followed.
				if _, err := w.Folder().Head(name, 0); err == nil && isPDF(name) {
					files = append(files, w.Folder().Path(name))
				}
			}
			err = errors.Join(err, listErr)
		}
	}
	for _, place := range places {
		if info, statErr := os.Stat(place); statErr != nil || !info.IsDir() {
			files, err = append(files, filepath.Clean(place)), errors.Join(err, statErr)
			continue
		}
		err = errors.Join(err, fs.WalkDir(os.DirFS(place), ".", func(name string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return fmt.Errorf("cannot search %s: %w", place, err)
			case entry.IsDir() && name != "." && (strings.HasPrefix(entry.Name(), ".") || w.holdsOurCopies(filepath.Join(place, name))):
				return fs.SkipDir
			case !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") && isPDF(name):
				files = append(files, filepath.Join(place, name))
			}
			return nil
		}))
	}
	return lists.SortedSet(files), err
}

// holdsOurCopies keeps a search of the workspace from taking, and perhaps moving, the PDFs that were put there on purpose.
func (w promoter) holdsOurCopies(dir string) bool {
	return slices.ContainsFunc([]string{paths.Promoted, paths.Staged, paths.Site}, func(ours string) bool { return folder.Same(dir, w.Folder().Path(ours)) })
}

func (w promoter) nameOffer(offers []offer, citekey string) error {
	if len(offers) != 1 {
		return fmt.Errorf("a citekey names one PDF, and there are %d; give the file", len(offers))
	}
	if offers[0].entry, offers[0].Reason = w.Catalogue.Find(citekey), "your word"; offers[0].entry == nil {
		return fmt.Errorf("the catalogue has no %q. %s", citekey, suggest.Remedy(citekey, w.Catalogue.Keys(), "`paperaudit library list` gives the citekeys."))
	}
	offers[0].read()
	return nil
}

func (w promoter) matchOffers(ctx context.Context, offers []offer) error {
	defer w.Readers.Release()
	linked, headers := map[string]*schemas.CatalogueEntry{}, map[string]schemas.Header{}
	for i, entry := range w.Catalogue.Entries {
		linked[w.Catalogue.LinkedHashes[entry.LinkedPDF]] = &w.Catalogue.Entries[i]
	}
	for _, paper := range w.Registry {
		if paper.Title != "" && w.Sources[paper.ID].File != "" && w.ReadFailure(paper.ID) == nil && w.IsExtracted(paper.ID) {
			headers[paper.SHA256] = schemas.Header{DOI: paper.DOI, Title: paper.Title}
		}
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(w.Jobs)
	for i := range offers {
		group.Go(func() error { return w.matchOffer(ctx, &offers[i], linked, headers) })
	}
	return group.Wait()
}

// matchOffer reads the file unless its hash is known. A file that cannot be read is that offer's failure, and no error.
func (w promoter) matchOffer(ctx context.Context, o *offer, linked map[string]*schemas.CatalogueEntry, headers map[string]schemas.Header) error {
	data := o.read()
	if data == nil {
		return nil
	}
	if o.entry, o.Reason = linked[o.hash], byContent; o.entry != nil {
		return nil
	}
	if header, known := headers[o.hash]; known {
		o.settle(w.Catalogue.Index.Find(header))
		return nil
	}
	response, err := w.Readers.Read(ctx, schemas.FormatPDF, data)
	switch {
	case err != nil:
		return err
	case response.Unreadable != nil:
		o.Status, o.Reason = Failed, response.Unreadable.Cause
	default:
		o.settle(w.Catalogue.Index.Find(schemas.Header{DOI: response.Document.Metadata.DOI, Title: response.Document.Metadata.Title}))
	}
	return nil
}

// byContent is the reason for a match with a PDF that is linked already.
const byContent = "its content"

// offer is a PDF on its way in.
type offer struct {
	Result
	// entry is nil unless the file is surely its PDF.
	entry *schemas.CatalogueEntry
	hash  string
}

// read returns the file's bytes, or nil after noting why not.
func (o *offer) read() []byte {
	data, err := library.ReadPDF(o.File)
	if err != nil {
		o.entry, o.Status, o.Reason = nil, Failed, folder.Cause(err).Error()
		return nil
	}
	o.hash = folder.Sum(data)
	return data
}

func (o *offer) settle(result match.Result) {
	o.entry, o.Reason, o.Status = result.Entry, result.Reason, Unmatched
	for _, candidate := range result.Candidates {
		o.Status, o.Candidates = Doubtful, append(o.Candidates, candidate.Citekey)
	}
}

func (o *offer) doubt(reason string) {
	o.Status, o.Reason, o.Candidates, o.entry = Doubtful, reason, []string{o.entry.Citekey}, nil
}
