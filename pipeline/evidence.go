package pipeline

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"

	"paperaudit/internal/clock"
	"paperaudit/internal/paths"
	"paperaudit/pipeline/driver"
	"paperaudit/pipeline/evidence/builtin"
	"paperaudit/pipeline/evidence/stored"
	"paperaudit/pipeline/model"
	"paperaudit/schemas"
)

// derivation is the evidence stage's result.
type derivation struct {
	Files    written
	Skipped  bool
	Problems []schemas.Diagnostic
}

// Evidence runs [Workspace.PaperEvidence] on the given papers, or all, and then
// groups the evidence of every paper into a corpus build.
func (w *Workspace) Evidence(ctx context.Context, ids ...string) (Outcome, error) {
	return w.EvidenceBy(ctx, nil, ids...)
}

// EvidenceBy is [Workspace.Evidence] with a model, if one is given, in place of the built-in steps.
// The model also words the conclusions that several papers bear on. A dry run only adds to the model's usage.
func (w *Workspace) EvidenceBy(ctx context.Context, by *Model, ids ...string) (Outcome, error) {
	if by != nil && by.client.DryRun() {
		return Outcome{}, w.rehearseEvidence(ctx, by, ids)
	}
	outcome, err := w.paperEvidence(ctx, by, ids)
	if err != nil {
		return outcome, err
	}
	return outcome, w.buildCorpus(ctx, by)
}

func (w *Workspace) rehearseEvidence(ctx context.Context, by *Model, ids []string) error {
	ids, err := w.Select(ids...)
	if err != nil {
		return err
	}
	for _, id := range ids {
		paper, err := stored.Blocks(w.files, id)
		if err == nil {
			err = stored.Open(w.files, id).Rehearse(ctx, paper, model.EvidenceSteps(by.client), builtin.Steps())
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// PaperEvidence classifies the given papers, or all, and extracts their findings.
// A classification, map or findings that someone else wrote or edited is used, and never replaced.
func (w *Workspace) PaperEvidence(ctx context.Context, ids ...string) (Outcome, error) {
	return w.paperEvidence(ctx, nil, ids)
}

func (w *Workspace) paperEvidence(ctx context.Context, by *Model, ids []string) (Outcome, error) {
	ids, err := w.Select(ids...)
	if err != nil {
		return Outcome{}, err
	}
	settings := stored.Settings{Steps: builtin.Steps(), Synonyms: w.settings.Synonyms}
	if by != nil {
		settings.Steps = model.EvidenceSteps(by.client)
	}
	if settings.CreatedAt, err = createdAt(); err != nil {
		return Outcome{}, err
	}
	w.findings = nil
	ids = slices.DeleteFunc(ids, func(id string) bool {
		return len(w.failures[id]) > 0 || !w.files.Exists(paths.Processed(id)) && !w.files.Exists(paths.Of(id, paths.FindingsFile))
	})
	results, err := runStage(ctx, w, driver.Stage[derivation]{
		Name: "evidence", Portable: by == nil,
		Inputs: func(id string) []string {
			inputs := append(w.hashes(paths.Processed(id)), w.standInInputs(id)...)
			return append(inputs, fmt.Sprintf("%q", settings.Synonyms), settings.CreatedAt, strconv.FormatBool(by != nil))
		},
		Run:   func(ctx context.Context, id string) (derivation, error) { return w.derive(ctx, id, settings) },
		Fresh: func(d derivation) bool { return w.unchanged(d.Files) },
	}, ids)

	outcome := Outcome{Diagnostics: w.stageFailures()}
	for _, result := range results {
		if outcome.Diagnostics = append(outcome.Diagnostics, result.Value.Problems...); result.Value.Skipped {
			outcome.Skipped = append(outcome.Skipped, result.ID)
		} else {
			outcome.Done = append(outcome.Done, result.ID)
		}
	}
	return outcome, err
}

func (w *Workspace) derive(ctx context.Context, id string, settings stored.Settings) (derivation, error) {
	paper, err := stored.Blocks(w.files, id)
	if err != nil {
		return derivation{}, err
	}
	var words wording
	if paper == nil {
		words, _ = w.readWording(id) // Findings can do without a text that is damaged, which validation reports.
	}
	loaded, err := words.evidence(w.files, id).Update(ctx, paper, settings)
	if err != nil {
		return derivation{}, err
	}
	result := derivation{Files: written{}, Problems: loaded.Problems}
	for _, name := range paths.EvidenceFiles(id) {
		result.Files[name] = w.files.Hash(name)
	}
	result.Skipped = result.Files[paths.Of(id, paths.SkippedFile)] != ""
	return result, nil
}

// createdAt is the time for formats that need one. A clock would make two builds differ.
func createdAt() (string, error) {
	fixed, err := clock.Fixed()
	return fixed.Format(time.RFC3339), err
}
