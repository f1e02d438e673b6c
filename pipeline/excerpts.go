package pipeline

import (
	"context"
	"errors"
	"slices"

	"paperaudit/internal/folder"
	"paperaudit/internal/paths"
	"paperaudit/pipeline/audit/corrections"
	"paperaudit/pipeline/audit/excerpt"
	"paperaudit/pipeline/audit/validate"
	"paperaudit/pipeline/driver"
	"paperaudit/pipeline/evidence/stored"
	"paperaudit/schemas"
)

// wording is as much of a paper's words as there is to work from.
type wording struct {
	// paper is nil when there is neither the text nor anything to stand in for it.
	paper *schemas.Paper
	// standIn is set when paper holds only excerpts.
	standIn *excerpt.StandIn
	// source is the paper's file, or the one that was at hand when the excerpts were made.
	source schemas.Source
	// problems say why excerpts that are there were not used.
	problems []schemas.Diagnostic
}

// readWording returns a paper's text or, failing that, the excerpts that were made of it.
func (c *contents) readWording(id string) (words wording, err error) {
	words.source = c.sources[id]
	if words.paper, err = c.readPaper(id); words.paper != nil || err != nil {
		return words, err
	}
	standIn, err := excerpt.Load(c.files, id)
	if standIn != nil && c.isOutdated(standIn) {
		err = errors.New("they are of another version of the paper")
	}
	if err != nil {
		words.problems = append(words.problems, validate.About(validate.QuoteUnchecked, paths.Excerpts(id),
			"these excerpts and their checks were not used: "+err.Error(), "Build where the paper is at hand, which writes them anew."))
	} else if standIn != nil {
		words.paper, words.standIn = standIn.Paper, standIn
		if words.source.File == "" && standIn.Hashes.File != "" {
			words.source = schemas.Source{File: standIn.Source.File, SHA256: standIn.Hashes.File}
		}
	}
	return words, nil
}

// isOutdated reports whether the registry or the record has moved on to another text since the excerpts were made.
func (c *contents) isOutdated(standIn *excerpt.StandIn) bool {
	id, then := standIn.PaperID, standIn.Hashes
	if _, atHand := c.sources[id]; (atHand || then.File != "") && !slices.Contains([]string{"", then.File, standIn.Source.SHA256}, c.registry[id].SHA256) {
		return true
	}
	record, err := readJSON[schemas.Record](c.files, paths.Record(id))
	return err == nil && !slices.Contains([]string{"", then.Text, then.Analysed}, record.Provenance.TextSHA256)
}

// standInInputs is what decides whether excerpts stand in for a paper, as inputs of a stage.
func (c *contents) standInInputs(id string) []string {
	if c.files.Exists(paths.Processed(id)) {
		return nil
	}
	return append(c.hashes(paths.Excerpts(id), paths.Record(id), paths.Text(id)), c.registry[id].SHA256)
}

func (words wording) evidence(files *folder.Folder, id string) *stored.Directory {
	if words.standIn == nil {
		return stored.Open(files, id)
	}
	return stored.Open(files, id).StandingOn(words.standIn.Excerpts)
}

// keepExcerpts brings excerpts.json up to date for each of the papers whose text is at hand and has been checked.
func (w *Workspace) keepExcerpts(ctx context.Context, ids []string) error {
	ids = slices.DeleteFunc(slices.Clone(ids), func(id string) bool {
		return len(w.failures[id]) > 0 || !w.files.Exists(paths.Processed(id)) && !w.hasOurText(id)
	})
	_, err := runStage(ctx, w, driver.Stage[written]{
		Name: "excerpt", Portable: true,
		Inputs: func(id string) []string {
			return append(w.hashes(paths.Processed(id), paths.Text(id), paths.Record(id), paths.Checks(id), paths.Corrections(id),
				paths.Of(id, paths.ManifestFile), paths.Of(id, paths.ClassificationFile), paths.Of(id, paths.MapFile), paths.Of(id, paths.FindingsFile)),
				w.sources[id].SHA256)
		},
		Run:   w.excerpt,
		Fresh: w.unchanged,
	}, ids)
	return err
}

func (w *Workspace) excerpt(ctx context.Context, id string) (written, error) {
	paper, err := w.readPaper(id)
	if err != nil {
		return nil, err
	}
	excerpts, complete, err := w.makeExcerpts(ctx, id, paper)
	if err != nil {
		return nil, err
	}
	hash, err := writeJSON(w.files, paths.Excerpts(id), excerpts)
	if !complete {
		hash = "" // The fault may have been the machine's, so the next run is to find this stale.
	}
	return written{paths.Excerpts(id): hash}, err
}

// makeExcerpts reports too whether every picture could be drawn.
func (w *Workspace) makeExcerpts(ctx context.Context, id string, paper *schemas.Paper) (_ *schemas.Excerpts, complete bool, err error) {
	complete = true
	input := excerpt.Input{
		PaperID: id, Paper: paper, FileSHA256: w.sources[id].SHA256, TextSHA256: textHash(paper), Corrections: corrections.Load(w.files, w.registry[id]).List,
		Picture: func(check schemas.Check, anchor schemas.Anchor) ([]byte, error) {
			png, err := w.picture(ctx, id, paper, check, anchor)
			if errors.Is(err, errNotDrawn) {
				complete, err = false, nil
			}
			return png, err
		},
	}
	if input.FileSHA256 == "" {
		// Deleting a PDF should not cost the pictures that only it could give.
		if earlier, _ := excerpt.Load(w.files, id); earlier != nil && earlier.Source.SHA256 == paper.Source.SHA256 {
			input.EarlierPictures = earlier.Pictures
		}
	}
	// Validation reports a record that cannot be read, and still looks for the quotes of one with errors.
	if data, err := w.files.Read(paths.Record(id)); err == nil {
		record, err := validate.DecodeRecord(data)
		if err != nil {
			record = validate.ReadRecord(paths.Record(id), data).Value
		}
		if record != nil {
			input.Record = *record
		}
	}
	checked, err := readOptionalJSON[schemas.CheckResults](w.files, paths.Checks(id))
	if err != nil {
		return nil, false, err
	}
	if checked != nil {
		input.Checks = checked.Checks
	}
	directory := stored.Open(w.files, id)
	if loaded := directory.Load(paper); loaded.Verified {
		input.Evidence = &excerpt.Evidence{SHA256: directory.JudgementsHash(), Scopes: loaded.Scopes(), Findings: loaded.Findings, Problems: loaded.Problems}
	}
	excerpts, err := excerpt.Make(input)
	return excerpts, complete, err
}

// outgoingWording has a withheld paper's excerpts in the place of its text. It follows validation, which has kept them current.
func (w *Workspace) outgoingWording(ctx context.Context, id string, withholds Withholds) (wording, error) {
	words, err := w.readWording(id)
	if err != nil || words.paper == nil || words.standIn != nil || withholds == nil || !withholds(id, words.paper) {
		return words, err
	}
	excerpts, err := readJSON[schemas.Excerpts](w.files, paths.Excerpts(id))
	if err != nil || len(w.failures[id]) > 0 {
		if excerpts, _, err = w.makeExcerpts(ctx, id, words.paper); err != nil {
			return words, err
		}
	}
	words.standIn = excerpt.NewStandIn(excerpts)
	words.paper = words.standIn.Paper
	return words, nil
}
