package pipeline

import (
	"context"
	"errors"
	"path"
	"slices"
	"strings"

	"paperaudit/internal/paths"
	"paperaudit/pipeline/evidence/stored"
	"paperaudit/pipeline/workspace/intake"
	"paperaudit/schemas"
)

// BearsOnAudits reports whether a file or folder of a workspace is read by the stages, or holds something that is.
// A copy of just those gives the same audits. The cache is not among them, since it would be believed.
func BearsOnAudits(name string, isFolder bool) bool {
	if strings.HasPrefix(path.Base(name), ".") || path.Dir(name) == paths.Records && isFolder {
		return false
	}
	if !isFolder && path.Dir(name) == "." && (name == paths.Settings || intake.FormatOf(name) != "") {
		return true
	}
	inputs := []string{
		paths.Papers, paths.Texts, paths.Records, paths.AllCorrections, path.Dir(paths.Registry), paths.Evidence,
		paths.Catalogue, path.Dir(paths.PDFLinks), paths.Promoted,
	}
	return slices.ContainsFunc(inputs, func(read string) bool {
		return strings.HasPrefix(name+"/", read+"/") || strings.HasPrefix(read, name+"/")
	})
}

// Borrow gives a scratch copy of a workspace what the workspace in dir can add to it without changing its meaning. It writes nothing to dir.
//
// Of the files named by sources, it takes those that the copy lacks but knows by their hash. And for each paper
// whose file is the same in both, it takes the work that the stages have done, which saves reading the paper again.
func (w *Workspace) Borrow(dir string, sources func(files []string) []string) (err error) {
	files, err := openWorkspaceFolder(dir)
	if err != nil {
		return nil // It has nothing to lend.
	}
	defer func() { err = errors.Join(err, files.Close()) }()
	lender := &contents{files: files}
	if lender.discover() != nil {
		return nil
	}
	if sources != nil {
		if err := w.borrowSources(lender, sources); err != nil {
			return err
		}
	}
	journals, _ := files.List(paths.Stages) // A cache that cannot be read only costs time.
	same := map[string]bool{}
	for id, source := range w.sources {
		theirs := lender.sources[id]
		if len(journals) > 0 && source.SHA256 != "" && theirs.SHA256 == source.SHA256 && theirs.File == source.File && w.wouldReadAlike(lender, id) {
			same[id], err = true, errors.Join(err, w.borrowWork(lender, id))
		}
	}
	for _, name := range journals {
		if data, readErr := files.Read(name); readErr == nil {
			err = errors.Join(err, w.driver.Adopt(path.Base(name), data, same))
		}
	}
	return err
}

func (w *Workspace) borrowSources(lender *contents, allowed func([]string) []string) error {
	missing := map[string]bool{}
	for _, id := range w.ids() {
		if _, atHand := w.sources[id]; !atHand {
			missing[w.registry[id].SHA256] = true
		}
	}
	var names []string
	for _, source := range lender.sources {
		if source.SHA256 != "" && missing[source.SHA256] {
			names = append(names, source.File)
		}
	}
	if len(names) == 0 {
		return nil
	}
	if err := w.copyMissing(lender, allowed(names)...); err != nil {
		return err
	}
	w.problems = nil
	return w.discover()
}

// borrowWork takes only what the built-in steps made. The driver checks each cached result against the copy's own files, as ever.
func (w *Workspace) borrowWork(lender *contents, id string) error {
	names := []string{paths.Processed(id), paths.Checks(id), paths.Quotes(id), paths.Excerpts(id)}
	if lender.hasOurText(id) {
		names = append(names, paths.Text(id))
	}
	if !slices.ContainsFunc(paths.EvidenceFiles(id), w.files.Exists) && stored.Open(lender.files, id).IsAllOurs() {
		names = append(names, paths.EvidenceFiles(id)...)
	}
	return w.copyMissing(lender, names...)
}

// wouldReadAlike is false if the lender's text of a paper is not the copy's own, or took a model or an OCR that the copy would not use.
func (w *Workspace) wouldReadAlike(lender *contents, id string) bool {
	if name := paths.Processed(id); w.files.Exists(name) {
		return w.files.Hash(name) == lender.files.Hash(name)
	}
	paper, err := readJSON[schemas.Paper](lender.files, paths.Processed(id))
	return err == nil && paper.Source.SHA256 == w.sources[id].SHA256 && paper.Source.StructuredBy == "" &&
		(w.options.OCR || !slices.ContainsFunc(paper.Blocks, func(block schemas.Block) bool { return block.OCR }))
}

func (c *contents) copyMissing(lender *contents, names ...string) error {
	for _, name := range names {
		if c.files.Exists(name) {
			continue
		}
		if data, err := lender.files.Read(name); err == nil {
			if _, err := c.files.Write(name, data); err != nil {
				return err
			}
		}
	}
	return nil
}

// AnalyseMissing has the built-in analyst write a record for each paper that has none, or only one of its own about
// another file. Unlike [Workspace.Analyse], it leaves alone what an earlier version of the program wrote.
func (w *Workspace) AnalyseMissing(ctx context.Context) error {
	ids := slices.DeleteFunc(w.ids(), func(id string) bool {
		source, atHand := w.sources[id]
		if !w.files.Exists(paths.Record(id)) {
			return false
		}
		record, err := readJSON[schemas.Record](w.files, paths.Record(id))
		return err != nil || !atHand || record.Provenance.SourceSHA256 == source.SHA256
	})
	if len(ids) == 0 {
		return nil
	}
	_, err := w.Analyse(ctx, AnalyseOptions{IDs: ids})
	return err
}
