package pipeline

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strconv"

	"paperaudit/pipeline/model"

	"paperaudit/internal/folder"
	"paperaudit/internal/jsonfile"
	"paperaudit/internal/lists"
	"paperaudit/internal/paths"
	"paperaudit/pipeline/driver"
	"paperaudit/pipeline/evidence/stored"
	"paperaudit/pipeline/model/llm"
	"paperaudit/pipeline/read/document"
	"paperaudit/pipeline/read/plaintext"
	"paperaudit/pipeline/read/rights"
	"paperaudit/pipeline/workspace/intake"
	"paperaudit/pipeline/workspace/match"
	"paperaudit/schemas"
)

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

func (r *run) extractPapers(ctx context.Context, _ *llm.Client) error {
	if err := r.Refile(); err != nil {
		return err
	}
	var read []string
	// A file that is named like a supplement may prove to be a paper, which takes another round.
	for pending := r.ids; len(pending) > 0; {
		more, err := r.Identify(ctx, r.extractAll, slices.DeleteFunc(slices.Clone(pending), func(id string) bool { return r.Sources[id].File == "" }))
		if err != nil {
			return err
		}
		read, r.ids = append(read, more...), append(slices.DeleteFunc(r.ids, func(id string) bool { return !r.Stands(id) }), more...)
		r.ids = lists.SortedSet(r.ids)
		if pending, err = r.readSupplements(ctx, r.ids); err != nil {
			return err
		}
	}
	r.Diagnostics = append(r.Diagnostics, r.Problems()...)
	for _, id := range read {
		if problems := r.ReadFailure(id); len(problems)+len(r.failures[id]) > 0 {
			r.Diagnostics = append(r.Diagnostics, problems...)
		} else {
			r.Done[Extract] = append(r.Done[Extract], id)
		}
	}
	return r.SaveRegistry()
}

func (w *Workspace) extractAll(ctx context.Context, ids []string) error {
	results, err := runStage(ctx, w, driver.Stage[extraction]{
		Name: "extract", Portable: true,
		Inputs: func(id string) []string {
			return []string{w.Sources[id].File, w.Sources[id].SHA256, strconv.FormatBool(w.options.OCR)}
		},
		Run: w.extract,
		Fresh: func(e extraction) bool {
			return !e.Unreadable && e.Listing == w.Listing(e.ID, e.Header).Fingerprint() && w.unchanged(e.Files)
		},
	}, ids)
	for _, result := range results {
		if !result.Value.Unreadable {
			w.SetHeader(result.ID, result.Value.Header)
		}
	}
	return err
}

func (w *Workspace) extract(ctx context.Context, id string) (extraction, error) {
	source := w.Sources[id]
	if earlier := w.earlierReading(id); earlier != nil {
		earlier.Source.File = source.File
		w.settleRights(ctx, earlier)
		return w.store(earlier)
	}
	data, err := w.ReadSource(source)
	if err != nil {
		return w.storeFailure(id, &document.UnreadableError{
			Cause: folder.Cause(err).Error(), Remedy: "Put a readable copy of the file in the workspace; a link must stay inside it.",
		})
	}
	response, err := w.Readers.Read(ctx, source.Format, data)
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
	paper, err := jsonfile.Load[schemas.Paper](w.files, paths.Processed(id))
	if err != nil || paper.PaperID != id || paper.Source.SHA256 != w.Sources[id].SHA256 {
		return nil
	}
	if paper.Source.StructuredBy == "" && (w.options.OCR || !slices.ContainsFunc(paper.Blocks, func(block schemas.Block) bool { return block.OCR })) {
		return nil
	}
	return paper
}

func (w *Workspace) store(paper *schemas.Paper) (result extraction, err error) {
	id := paper.PaperID
	paper.Source.File = intake.PublicName(id, paper.Source.File)
	result = extraction{ID: id, Files: written{paths.ReadFailure(id): ""}, Header: match.HeaderOf(paper)}
	listed := w.Listing(id, result.Header)
	listed.OverrideHeader(&paper.Metadata)
	result.Listing = listed.Fingerprint()
	if stored.HasForeignBlocks(w.files, id) {
		if err := w.KeepCopy(paths.Processed(id), func(hash string) string { return paths.Of(id, "paper.processed."+hash[:12]+".json") }); err != nil {
			return result, err
		}
	}
	// Page-tagged text made elsewhere is somebody's source, and stays as it is. Ours goes before the blocks that vouch for it.
	if name := paths.Text(id); path.Dir(paper.Source.File) != paths.Texts && (!w.files.Exists(name) || w.HasOurText(id)) {
		text := plaintext.PageTagged(paper)
		if _, err := w.files.Write(name, text); err != nil {
			return result, err
		}
		result.Files[name] = folder.Sum(text)
	}
	if result.Files[paths.Processed(id)], err = jsonfile.Write(w.files, paths.Processed(id), paper); err != nil {
		return result, err
	}
	return result, w.files.Remove(paths.ReadFailure(id))
}

func (w *Workspace) storeFailure(id string, failure *document.UnreadableError) (extraction, error) {
	_, err := jsonfile.Write(w.files, paths.ReadFailure(id), &schemas.ReadFailure{
		PaperID: id, File: intake.PublicName(id, w.Sources[id].File), SHA256: w.Sources[id].SHA256,
		Cause: failure.Cause, Remedy: failure.Remedy,
	})
	return extraction{Unreadable: true}, err
}

// settleRights gives rights to a kept reading that has none. Its file is asked too, since blocks
// lack the margins and an XML file's permissions. Of a file that cannot be read, the blocks decide.
func (w *Workspace) settleRights(ctx context.Context, kept *schemas.Paper) {
	header := &kept.Metadata
	if header.Rights.Status != "" {
		return
	}
	if rights.Review(header, kept.Blocks); header.Rights.Status == schemas.RightsRestricted {
		return
	}
	if paper := w.ReadFile(ctx, kept.Source); paper != nil && paper.Metadata.Rights.Status != schemas.RightsUnstated {
		header.Rights = paper.Metadata.Rights
	}
}

// structurePapers leaves a paper that a model has structured as it is, for as long as its file stays.
func (r *run) structurePapers(ctx context.Context, by *llm.Client) error {
	if by == nil {
		return nil
	}
	_, err := runStage(ctx, r.Workspace, driver.Stage[written]{
		Name:   "structure",
		Inputs: func(id string) []string { return []string{r.Sources[id].SHA256} },
		Run:    func(ctx context.Context, id string) (written, error) { return r.structure(ctx, by, id) },
		Fresh:  r.unchanged,
	}, r.idsWhere(func(id string) bool {
		return r.Sources[id].File != "" && len(r.ReadFailure(id)) == 0 && r.hasBlocks(id)
	}))
	return err
}

func (w *Workspace) structure(ctx context.Context, by *llm.Client, id string) (written, error) {
	paper, err := jsonfile.Load[schemas.Paper](w.files, paths.Processed(id))
	if err != nil {
		return nil, err
	}
	if paper.Source.StructuredBy == "" {
		var batches [][]byte
		if paper, batches, err = model.Structure(ctx, by, paper); err != nil {
			return nil, err
		}
		if err := w.RemoveBatches(id); err != nil {
			return nil, err
		}
		for i, batch := range batches {
			if _, err := w.files.Write(fmt.Sprintf("%s/batch_%04d.json", paths.Batches(id), i), batch); err != nil {
				return nil, err
			}
		}
	}
	stored, err := w.store(paper)
	return stored.Files, err
}
