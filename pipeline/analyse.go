package pipeline

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"paperaudit/internal/jsonfile"
	"paperaudit/internal/paths"
	"paperaudit/pipeline/analyst"
	"paperaudit/pipeline/checks"
	"paperaudit/pipeline/driver"
	"paperaudit/pipeline/model"
	"paperaudit/pipeline/model/llm"
	"paperaudit/pipeline/workspace"
	"paperaudit/schemas"
)

// analysis is the analyse stage's result.
type analysis struct {
	Files     written
	Protected bool
	// Builtin is set when the record is one that the built-in analyst has just written.
	Builtin bool
}

// analysePapers replaces a record only if the built-in analyst wrote it and nobody has edited it since, or by force.
func (r *run) analysePapers(ctx context.Context, by *llm.Client) error {
	if err := errors.Join(r.followCitations(), r.runChecks(ctx, r.ids)); err != nil {
		return err
	}
	ids := r.idsWhere(func(id string) bool { return r.hasBlocks(id) && (!r.plan.KeepRecords || !r.hasRecordOfSource(id)) })
	var mutex sync.Mutex
	var notes []string
	report := func(id string, dropped []string) {
		mutex.Lock()
		defer mutex.Unlock()
		for _, note := range dropped {
			notes = append(notes, id+": "+note)
		}
	}
	var judge analyst.Analyst = analyst.Builtin{Version: Version}
	if by != nil {
		judge = model.Analyst{Client: by, Report: report}
	}
	results, err := runStage(ctx, r.Workspace, driver.Stage[analysis]{
		Name: "analyse", Portable: by == nil && !r.plan.Force,
		Inputs: func(id string) []string {
			return r.hashes(paths.Processed(id), paths.SupplementText(id), paths.Checks(id), paths.Of(id, paths.FindingsFile))
		},
		Run: func(ctx context.Context, id string) (analysis, error) { return r.analyse(ctx, judge, id, r.plan.Force) },
		Fresh: func(a analysis) bool {
			return (a.Builtin && by == nil || a.Protected && !r.plan.Force) && r.unchanged(a.Files)
		},
	}, ids)
	if err == nil && !isDryRun(by) {
		err = r.keepExcerpts(ctx, ids)
	}
	r.Notes = append(r.Notes, slices.Sorted(slices.Values(notes))...)
	for _, result := range results {
		if result.Value.Protected {
			r.Protected = append(r.Protected, result.ID)
		} else {
			r.Done[Analyse] = append(r.Done[Analyse], result.ID)
		}
	}
	return err
}

// hasRecordOfSource is false for a paper with no record, or with one of other files than are at hand.
func (w *Workspace) hasRecordOfSource(id string) bool {
	source, atHand := w.Sources[id]
	record, err := jsonfile.LoadIfThere[schemas.Record](w.files, paths.Record(id))
	if err != nil || record == nil {
		return err != nil
	}
	read, _ := jsonfile.LoadIfThere[schemas.Supplements](w.files, paths.SupplementText(id)) // The checks have reported any damage.
	supplements := workspace.SupplementsHash(cmp.Or(read, &schemas.Supplements{}).Supplements)
	return !atHand || record.Provenance.SourceSHA256 == source.SHA256 && record.Provenance.SupplementsSHA256 == supplements
}

func (w *Workspace) analyse(ctx context.Context, judge analyst.Analyst, id string, force bool) (analysis, error) {
	if hash := w.files.Hash(paths.Record(id)); !force && w.IsProtected(id) {
		return analysis{Files: written{paths.Record(id): hash}, Protected: true}, nil
	}
	paper, err := w.ReadPaper(id)
	if err != nil {
		return analysis{}, err
	}
	checked, err := jsonfile.Load[schemas.CheckResults](w.files, paths.Checks(id))
	if err != nil {
		return analysis{}, err
	}
	record, err := judge.Analyse(ctx, paper, checks.Internal(checked.Checks))
	asked, isModel := judge.(model.Analyst)
	if err != nil || isDryRun(asked.Client) {
		return analysis{}, err
	}
	hash, err := w.StoreRecord(record, paper)
	return analysis{Files: written{paths.Record(id): hash}, Builtin: !isModel}, err
}
