package pipeline

import (
	"context"
	"path"
	"slices"
	"strconv"

	"paperaudit/internal/folder"
	"paperaudit/internal/paths"
	"paperaudit/pipeline/driver"
	"paperaudit/pipeline/evidence/stored"
	"paperaudit/pipeline/read/document"
	"paperaudit/pipeline/read/plaintext"
	"paperaudit/schemas"
)

// Outcome is what a stage came to.
type Outcome struct {
	// Done lists the papers that are now up to date.
	Done []string
	// Skipped lists the papers that give no evidence, since they are not primary research.
	Skipped []string
	// Protected lists the papers whose record was left as a person or a model wrote it.
	Protected []string
	// Notes say what was dropped from a model's answers.
	Notes []string
	// Diagnostics say which papers and files were left out, and why.
	Diagnostics []schemas.Diagnostic
}

// extraction is the extract stage's result.
type extraction struct {
	Files written
	ID    string
	// Header is as read. Listing is the fingerprint of what the catalogue put over it.
	Header  schemas.Header
	Listing string
	// Unreadable papers are tried again on each run: a limit, a permission or a missing program may have changed.
	Unreadable bool
}

// Extract reads the given papers, or all, into text/<id>.txt and paper.processed.json.
func (w *Workspace) Extract(ctx context.Context, ids ...string) (Outcome, error) {
	ids, err := w.Select(ids...)
	if err != nil {
		return Outcome{}, err
	}
	w.findings = nil
	ids = slices.DeleteFunc(ids, func(id string) bool { return w.sources[id].File == "" })
	if ids, err = w.identify(ctx, ids); err != nil {
		return Outcome{}, err
	}

	outcome := Outcome{Diagnostics: w.workspaceProblems()}
	for _, id := range ids {
		problems := slices.Concat(w.readFailure(id), w.failures[id])
		if outcome.Diagnostics = append(outcome.Diagnostics, problems...); len(problems) == 0 {
			outcome.Done = append(outcome.Done, id)
		}
	}
	schemas.SortDiagnostics(outcome.Diagnostics)
	return outcome, w.saveRegistry()
}

func (w *Workspace) extractAll(ctx context.Context, ids []string) error {
	results, err := runStage(ctx, w, driver.Stage[extraction]{
		Name: "extract", Portable: true,
		Inputs: func(id string) []string {
			return []string{w.sources[id].File, w.sources[id].SHA256, strconv.FormatBool(w.options.OCR)}
		},
		Run: w.extract,
		Fresh: func(e extraction) bool {
			return !e.Unreadable && e.Listing == w.listing(e.ID, e.Header).fingerprint() && w.unchanged(e.Files)
		},
	}, ids)
	for _, result := range results {
		if !result.Value.Unreadable {
			w.setHeader(result.ID, result.Value.Header)
		}
	}
	return err
}

func (w *Workspace) extract(ctx context.Context, id string) (extraction, error) {
	source := w.sources[id]
	if earlier := w.earlierReading(id); earlier != nil {
		earlier.Source.File = source.File
		w.settleRights(ctx, earlier)
		return w.store(earlier)
	}
	data, err := w.files.Read(source.File)
	if err != nil {
		return w.storeFailure(id, &document.UnreadableError{
			Cause: folder.Cause(err).Error(), Remedy: "Put a readable copy of the file in the workspace; a link must stay inside it.",
		})
	}
	response, err := w.workers.read(ctx, source.Format, data)
	switch {
	case err != nil:
		return extraction{}, err
	case response.Unreadable != nil:
		return w.storeFailure(id, response.Unreadable)
	}
	return w.store(response.Document.Paper(id, source))
}

// earlierReading returns what OCR or a model once made of this very file, so that a run without them does not lose it.
func (w *Workspace) earlierReading(id string) *schemas.Paper {
	paper, err := readJSON[schemas.Paper](w.files, paths.Processed(id))
	if err != nil || paper.PaperID != id || paper.Source.SHA256 != w.sources[id].SHA256 {
		return nil
	}
	if paper.Source.StructuredBy == "" && (w.options.OCR || !slices.ContainsFunc(paper.Blocks, func(block schemas.Block) bool { return block.OCR })) {
		return nil
	}
	return paper
}

func (w *Workspace) store(paper *schemas.Paper) (result extraction, err error) {
	id := paper.PaperID
	result = extraction{ID: id, Files: written{paths.ReadFailure(id): ""}, Header: paper.Metadata.Header()}
	listed := w.listing(id, result.Header)
	listed.overrideHeader(&paper.Metadata)
	result.Listing = listed.fingerprint()
	if stored.HasForeignBlocks(w.files, id) {
		if err := w.keepCopy(paths.Processed(id), func(hash string) string { return paths.Of(id, "paper.processed."+hash[:12]+".json") }); err != nil {
			return result, err
		}
	}
	// Page-tagged text made elsewhere is somebody's source, and stays as it is. Ours goes before the blocks that vouch for it.
	if name := paths.Text(id); path.Dir(paper.Source.File) != paths.Texts && (!w.files.Exists(name) || w.hasOurText(id)) {
		text := plaintext.PageTagged(paper)
		if _, err := w.files.Write(name, text); err != nil {
			return result, err
		}
		result.Files[name] = folder.Sum(text)
	}
	if result.Files[paths.Processed(id)], err = writeJSON(w.files, paths.Processed(id), paper); err != nil {
		return result, err
	}
	return result, w.files.Remove(paths.ReadFailure(id))
}

func (w *Workspace) storeFailure(id string, failure *document.UnreadableError) (extraction, error) {
	_, err := writeJSON(w.files, paths.ReadFailure(id), &schemas.ReadFailure{
		PaperID: id, File: w.sources[id].File, SHA256: w.sources[id].SHA256,
		Cause: failure.Cause, Remedy: failure.Remedy,
	})
	return extraction{Unreadable: true}, err
}
