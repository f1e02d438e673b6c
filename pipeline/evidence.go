package pipeline

import (
	"context"
	"fmt"
	"strconv"
	"time"

	"paperaudit/internal/clock"
	"paperaudit/internal/paths"
	"paperaudit/pipeline/driver"
	"paperaudit/pipeline/evidence/builtin"
	"paperaudit/pipeline/evidence/stored"
	"paperaudit/pipeline/model"
	"paperaudit/pipeline/model/llm"
	"paperaudit/pipeline/workspace"
	"paperaudit/schemas"
)

// derivation is the evidence stage's result.
type derivation struct {
	Files    written
	Skipped  bool
	Problems []schemas.Diagnostic
}

// findEvidence uses, and never replaces, a classification, map or findings that someone else wrote or edited.
func (r *run) findEvidence(ctx context.Context, by *llm.Client) (err error) {
	if isDryRun(by) {
		return r.rehearseEvidence(ctx, by)
	}
	settings := stored.Settings{Steps: builtin.Steps(), Synonyms: r.Settings().Synonyms}
	if by != nil {
		settings.Steps = model.EvidenceSteps(by)
	}
	if settings.CreatedAt, err = clock.Stamp(); err != nil {
		return err
	}
	results, err := runStage(ctx, r.Workspace, driver.Stage[derivation]{
		Name: "evidence", Portable: by == nil,
		Inputs: func(id string) []string {
			inputs := append(r.hashes(paths.Processed(id), paths.MapDecisions(id)), r.standInInputs(id)...)
			return append(inputs, fmt.Sprintf("%q", settings.Synonyms), settings.CreatedAt, strconv.FormatBool(by != nil))
		},
		Run:   func(ctx context.Context, id string) (derivation, error) { return r.derive(ctx, id, settings) },
		Fresh: func(d derivation) bool { return r.unchanged(d.Files) },
	}, r.idsWhere(func(id string) bool { return r.hasBlocks(id) || r.files.Exists(paths.Of(id, paths.FindingsFile)) }))
	for _, result := range results {
		if r.Diagnostics = append(r.Diagnostics, result.Value.Problems...); result.Value.Skipped {
			r.Skipped = append(r.Skipped, result.ID)
		} else {
			r.Done[Findings] = append(r.Done[Findings], result.ID)
		}
	}
	return err
}

// rehearseEvidence only adds to the model's usage.
func (r *run) rehearseEvidence(ctx context.Context, by *llm.Client) error {
	for _, id := range r.ids {
		paper, err := stored.Blocks(r.files, id)
		if err == nil {
			err = stored.Open(r.files, id).Rehearse(ctx, paper, model.EvidenceSteps(by), builtin.Steps())
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (w *Workspace) derive(ctx context.Context, id string, settings stored.Settings) (derivation, error) {
	paper, err := stored.Blocks(w.files, id)
	if err != nil {
		return derivation{}, err
	}
	var words workspace.Wording
	if paper == nil {
		words, _ = w.ReadWording(id) // Findings can do without a text that is damaged, which validation reports.
	}
	loaded, err := words.Evidence(w.files, id).Update(ctx, paper, settings)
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

// MapVersions lists the versions of some papers' experiment maps, or with no ids those of all.
func (w *Workspace) MapVersions(ids ...string) (all []schemas.MapVersion, err error) {
	if ids, err = w.Select(ids...); err != nil {
		return nil, err
	}
	for _, id := range ids {
		paper, err := stored.Blocks(w.files, id)
		if err != nil {
			return nil, err
		}
		versions, err := stored.Open(w.files, id).MapVersions(paper)
		if err != nil {
			return nil, err
		}
		all = append(all, versions...)
	}
	return all, nil
}

// DecideOnMap records a promotion or a deprecation, which the next run of [Findings] carries out.
func (w *Workspace) DecideOnMap(id string, decision schemas.MapDecision) (schemas.MapDecision, error) {
	if _, err := w.Select(id); err != nil {
		return decision, err
	}
	paper, err := stored.Blocks(w.files, id)
	if err != nil {
		return decision, err
	}
	now, err := clock.Now()
	if err != nil {
		return decision, err
	}
	decision.Date = now.Format(time.DateOnly)
	return stored.Open(w.files, id).DecideOnMap(paper, decision)
}
