package pipeline

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"paperaudit/internal/jsonfile"
	"paperaudit/internal/paths"
	"paperaudit/pipeline/model"
	"paperaudit/pipeline/model/llm"
	"paperaudit/schemas"
)

// synthesise has a model write json/_corpus.json from the core claims of the audited papers, if there
// are at least two. One that is there already is replaced only by force, and kept.
func (r *run) synthesise(ctx context.Context, by *llm.Client) error {
	// A synthesis is written once, so it waits until every paper has its record.
	if by == nil || len(r.plan.IDs)+len(r.stageFailures()) > 0 {
		return nil
	}
	exists := r.files.Exists(paths.Corpus)
	if exists && !r.plan.Force {
		r.Notes = append(r.Notes, "Kept the synthesis in "+paths.Corpus+"; delete it to have one written anew.")
		return nil
	}
	briefOf := func(_ context.Context, audit *schemas.Audit) (brief model.Brief, _ error) {
		if audit.Record != nil && !audit.Retracted() {
			brief = model.BriefOf(audit.Record)
		}
		return brief, nil
	}
	briefs, err := EachAudit(ctx, r.Workspace, AuditStage[model.Brief]{Name: "brief", Run: briefOf})
	if briefs = slices.DeleteFunc(briefs, func(brief model.Brief) bool { return len(brief.Claims) == 0 }); err != nil || len(briefs) < 2 {
		return err
	}
	corpus, dropped, err := model.Synthesise(ctx, by, briefs)
	if err != nil || by.DryRun() {
		return err
	}
	if dropped > 0 {
		r.Notes = append(r.Notes, fmt.Sprintf("Findings dropped from the synthesis, for citing a claim, a quotation or a number that does not exist: %d.", dropped))
	}
	if exists {
		if err := r.KeepCopy(paths.Corpus, func(hash string) string { return paths.KeptRecord(wholeCorpus, hash) }); err != nil {
			return err
		}
	}
	if err := jsonfile.Keep(r.files, paths.Corpus, corpus); err != nil {
		return err
	}
	return errors.Join(r.ForgetCitations(), r.followCitations())
}
