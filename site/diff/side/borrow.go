package side

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"paperaudit/internal/jsonfile"
	"paperaudit/internal/paths"
	"paperaudit/pipeline"
	"paperaudit/pipeline/evidence/stored"
	"paperaudit/pipeline/read"
	"paperaudit/pipeline/workspace"
	"paperaudit/pipeline/workspace/intake"
	"paperaudit/schemas"
)

// bearsOnAudits reports whether a file or folder of a workspace is read by the stages, or holds something that is.
// A copy of just those gives the same audits. The cache is not among them, since it would be believed.
func bearsOnAudits(name string, isFolder bool) bool {
	if strings.HasPrefix(path.Base(name), ".") || path.Dir(name) == paths.Records && isFolder {
		return false
	}
	if !isFolder && path.Dir(name) == "." && (name == paths.Settings || isPaperOrSupplement(name)) {
		return true
	}
	inputs := []string{
		paths.Papers, paths.Supplements, paths.Texts, paths.Records, paths.AllCorrections, path.Dir(paths.Registry), paths.Evidence,
		paths.Catalogue, path.Dir(paths.PDFLinks), paths.Promoted, paths.Registrations, "report",
	}
	return slices.ContainsFunc(inputs, func(read string) bool {
		return strings.HasPrefix(name+"/", read+"/") || strings.HasPrefix(read, name+"/")
	})
}

func isPaperOrSupplement(name string) bool {
	return read.FormatOf(name) != "" || intake.MayBeSupplement(name)
}

// isInSubfolders is [bearsOnAudits] for the subfolders of a workspace that reads them.
func isInSubfolders(name string, isFolder bool) bool {
	if isFolder {
		return !isHidden(path.Base(name)) && intake.MayHoldPapers(name)
	}
	return intake.IsSignOfOthers(name) || !isHidden(path.Base(name)) && isPaperOrSupplement(name)
}

type borrower struct{ *pipeline.Workspace }

// borrow gives a scratch copy of a workspace what the workspace in dir can add to it without changing its meaning. It writes nothing to dir.
//
// Of the files named by sources, it takes those that the copy lacks but knows by their hash. And for each paper
// whose file is the same in both, it takes the work that the stages have done, which saves reading the paper again.
func (w borrower) borrow(dir string, sources func(files []string) []string) (err error) {
	lender, err := workspace.Inspect(dir)
	if err != nil {
		return nil // It has nothing to lend.
	}
	defer func() { err = errors.Join(err, lender.Folder().Close()) }()
	if sources != nil {
		if err := w.borrowSources(lender, sources); err != nil {
			return err
		}
	}
	same, hasCache := map[string]bool{}, lender.Folder().Exists(paths.Stages)
	for id, source := range w.Sources {
		theirs := lender.Sources[id]
		if hasCache && source.SHA256 != "" && theirs.SHA256 == source.SHA256 && theirs.File == source.File && w.wouldReadAlike(lender, id) {
			same[id], err = true, errors.Join(err, w.borrowWork(lender, id))
		}
	}
	return errors.Join(err, w.AdoptCache(lender.Folder(), same))
}

func (w borrower) borrowSources(lender *workspace.Contents, allowed func([]string) []string) error {
	missing := map[string]bool{}
	for _, id := range w.IDs() {
		if _, atHand := w.Sources[id]; !atHand {
			missing[w.Registry[id].SHA256] = true
		}
	}
	var names []string
	for _, source := range lender.Sources {
		if source.SHA256 != "" && missing[source.SHA256] {
			names = append(names, cmp.Or(intake.SetOf(source.File), source.File))
		}
	}
	if len(names) == 0 {
		return nil
	}
	if err := w.copyMissing(lender, allowed(names)...); err != nil {
		return err
	}
	return w.Discover()
}

// borrowWork takes only what the built-in steps made. The driver checks each cached result against the copy's own files, as ever.
func (w borrower) borrowWork(lender *workspace.Contents, id string) error {
	names := []string{paths.Processed(id), paths.Checks(id), paths.Quotes(id), paths.Excerpts(id)}
	if len(w.Supplements[id]) > 0 && fmt.Sprint(w.Supplements[id]) == fmt.Sprint(lender.Supplements[id]) {
		names = append(names, paths.SupplementText(id), paths.SupplementData(id))
	}
	if lender.HasOurText(id) {
		names = append(names, paths.Text(id))
	}
	if !slices.ContainsFunc(paths.EvidenceFiles(id), w.Folder().Exists) && stored.Open(lender.Folder(), id).IsAllOurs() {
		names = append(names, paths.EvidenceFiles(id)...)
	}
	return w.copyMissing(lender, names...)
}

// wouldReadAlike is false if the lender's text of a paper is not the copy's own, or took a model or an OCR that the copy would not use.
func (w borrower) wouldReadAlike(lender *workspace.Contents, id string) bool {
	if name := paths.Processed(id); w.Folder().Exists(name) {
		return w.Folder().Hash(name) == lender.Folder().Hash(name)
	}
	paper, err := jsonfile.Load[schemas.Paper](lender.Folder(), paths.Processed(id))
	return err == nil && paper.Source.SHA256 == w.Sources[id].SHA256 && paper.Source.StructuredBy == "" &&
		(w.Readers.OCR || !slices.ContainsFunc(paper.Blocks, func(block schemas.Block) bool { return block.OCR }))
}

func (w borrower) copyMissing(lender *workspace.Contents, names ...string) error {
	for _, name := range names {
		if w.Folder().Exists(name) {
			continue
		}
		if data, err := lender.Folder().Read(name); err == nil {
			if _, err := w.Folder().Write(name, data); err != nil {
				return err
			}
		}
	}
	return nil
}
