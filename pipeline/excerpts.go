package pipeline

import (
	"bytes"
	"context"
	"slices"

	"paperaudit/internal/jsonfile"
	"paperaudit/internal/paths"
	"paperaudit/pipeline/audit/corrections"
	"paperaudit/pipeline/audit/excerpt"
	"paperaudit/pipeline/audit/validate"
	"paperaudit/pipeline/driver"
	"paperaudit/pipeline/evidence/stored"
	"paperaudit/pipeline/read/supplement"
	"paperaudit/pipeline/workspace"
	"paperaudit/schemas"
)

// standInInputs is what decides whether excerpts stand in for a paper, as inputs of a stage.
func (w *Workspace) standInInputs(id string) []string {
	if w.files.Exists(paths.Processed(id)) {
		return nil
	}
	return append(w.hashes(paths.Excerpts(id), paths.Record(id), paths.Text(id)), w.Registry[id].SHA256)
}

// withText keeps the papers whose text is at hand, and that no stage has failed on.
func (w *Workspace) withText(ids []string) []string {
	return slices.DeleteFunc(slices.Clone(ids), func(id string) bool {
		return len(w.failures[id]) > 0 || !w.files.Exists(paths.Processed(id)) && !w.HasOurText(id)
	})
}

// keepExcerpts brings excerpts.json up to date for each of the papers whose text is at hand and has been checked.
// It asks the questions first, since the excerpts hold the replies.
func (w *Workspace) keepExcerpts(ctx context.Context, ids []string) error {
	if err := w.askQuestions(ctx, ids); err != nil {
		return err
	}
	_, err := runStage(ctx, w, driver.Stage[written]{
		Name: "excerpt", Portable: !w.hasQuestions(),
		Inputs: func(id string) []string {
			return append(w.hashes(paths.Processed(id), paths.Text(id), paths.Record(id), paths.Checks(id), paths.Study(id), paths.Corrections(id), paths.SupplementText(id),
				paths.Of(id, paths.ManifestFile), paths.Of(id, paths.ClassificationFile), paths.Of(id, paths.MapFile), paths.Of(id, paths.FindingsFile)),
				append(w.answerInputs(id), w.Sources[id].SHA256)...)
		},
		Run:   w.excerpt,
		Fresh: w.unchanged,
	}, w.withText(ids))
	return err
}

func (w *Workspace) excerpt(ctx context.Context, id string) (written, error) {
	paper, err := w.ReadPaper(id)
	if err != nil {
		return nil, err
	}
	excerpts, complete, err := w.makeExcerpts(ctx, id, paper)
	if err != nil {
		return nil, err
	}
	hash, err := jsonfile.Write(w.files, paths.Excerpts(id), excerpts)
	if !complete {
		hash = "" // The fault may have been the machine's, so the next run is to find this stale.
	}
	return written{paths.Excerpts(id): hash}, err
}

// makeExcerpts reports too whether every picture could be drawn.
func (w *Workspace) makeExcerpts(ctx context.Context, id string, paper *schemas.Paper) (_ *schemas.Excerpts, complete bool, err error) {
	complete = true
	input := excerpt.Input{
		PaperID: id, Paper: paper, FileSHA256: w.Sources[id].SHA256, TextSHA256: workspace.TextHash(paper),
		Corrections: corrections.Load(w.files, w.Registry[id]).List, Replies: w.replies[id], MissingSupplements: supplement.Missing(paper),
		Draw: func(flags []excerpt.Flag) (pngs [][]byte, err error) {
			pngs, complete, err = w.draw(ctx, id, paper, flags)
			return pngs, err
		},
	}
	// Validation reports a record that cannot be read, and still looks for the quotes of one with errors.
	data, err := w.files.Read(paths.Record(id))
	if input.FileSHA256 == "" || mayHaveStubs(paper, data) {
		input.Earlier = w.excerptsOf(id, paper) // Deleting a PDF should not cost the pictures that only it could give.
	}
	if err == nil {
		record, err := validate.DecodeRecord(data)
		if err != nil {
			record = validate.ReadRecord(paths.Record(id), data).Value
		}
		if record != nil {
			input.Record = *record
		}
	}
	checked, err := jsonfile.LoadIfThere[schemas.CheckResults](w.files, paths.Checks(id))
	if err != nil {
		return nil, false, err
	}
	if checked != nil {
		input.Checks = checked.Checks
	}
	if input.Study, err = jsonfile.LoadIfThere[schemas.Study](w.files, paths.Study(id)); err != nil {
		return nil, false, err
	}
	directory := stored.Open(w.files, id)
	if loaded := directory.Load(paper); loaded.Verified {
		input.Evidence = &excerpt.Evidence{SHA256: directory.JudgementsHash(), Scopes: loaded.Scopes(), Findings: loaded.Findings, Problems: loaded.Problems}
	}
	excerpts, err := excerpt.Make(input)
	return excerpts, complete, err
}

// mayHaveStubs reports whether a record has cut quotes, or there are only excerpts of some supplement, as in a restored snapshot.
func mayHaveStubs(paper *schemas.Paper, record []byte) bool {
	return bytes.Contains(record, []byte(schemas.CutMark)) || slices.ContainsFunc(paper.Supplements, func(s schemas.Supplement) bool { return s.Abridged })
}

// excerptsOf is nil unless sound ones were made of the paper's file.
func (w *Workspace) excerptsOf(id string, paper *schemas.Paper) *excerpt.StandIn {
	if stored, _ := excerpt.Load(w.files, id); stored != nil && stored.Source.SHA256 == paper.Source.SHA256 {
		return stored
	}
	return nil
}

// OutgoingWording has excerpts in the place of a withheld paper's text, or of a withheld supplement's. It follows validation, which has kept them current.
func (w *Workspace) OutgoingWording(ctx context.Context, id string, withholds Withholds) (workspace.Wording, error) {
	words, err := w.ReadWording(id)
	if err != nil || words.Paper == nil || words.StandIn != nil {
		return words, err
	}
	if withholds == nil {
		withholds = func(string, *schemas.Paper) bool { return false }
	}
	isOpen, withheld := !withholds(id, words.Paper), withheldSupplements(id, words.Paper, withholds)
	if isOpen && len(withheld) == 0 {
		return words, nil
	}
	excerpts, err := jsonfile.Load[schemas.Excerpts](w.files, paths.Excerpts(id))
	if err != nil || len(w.failures[id]) > 0 {
		if excerpts, _, err = w.makeExcerpts(ctx, id, words.Paper); err != nil {
			return words, err
		}
	}
	if standIn := excerpt.NewStandIn(excerpts); isOpen {
		words.Abridged = standIn.Abridge(words.Paper, withheld)
		words.Paper = words.Abridged.Paper
	} else {
		words.StandIn, words.Paper = standIn, standIn.Paper
	}
	return words, nil
}
