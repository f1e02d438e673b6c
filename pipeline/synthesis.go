package pipeline

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"paperaudit/internal/paths"
	"paperaudit/pipeline/model"
	"paperaudit/schemas"
)

// Synthesise has a model write json/_corpus.json from the core claims of the audited papers, if there
// are at least two. One that is there already is replaced only by force, and kept. The notes say what was left out or alone.
func (w *Workspace) Synthesise(ctx context.Context, by *Model, force bool) (notes []string, err error) {
	exists := w.files.Exists(paths.Corpus)
	if exists && !force {
		return []string{"Kept the synthesis in " + paths.Corpus + "; delete it to have one written anew."}, nil
	}
	briefs, err := EachAudit(ctx, w, AuditStage[model.Brief]{Name: "brief", Run: func(_ context.Context, audit *schemas.Audit) (brief model.Brief, _ error) {
		if audit.Record != nil && !slices.ContainsFunc(audit.Notices, func(notice schemas.Notice) bool { return notice.Retracts }) {
			brief = model.BriefOf(audit.Record)
		}
		return brief, nil
	}})
	if briefs = slices.DeleteFunc(briefs, func(brief model.Brief) bool { return len(brief.Claims) == 0 }); err != nil || len(briefs) < 2 {
		return nil, err
	}
	corpus, dropped, err := model.Synthesise(ctx, by.client, briefs)
	if err != nil || by.client.DryRun() {
		return nil, err
	}
	if dropped > 0 {
		notes = append(notes, fmt.Sprintf("Findings dropped from the synthesis, for citing a claim, a quotation or a number that does not exist: %d.", dropped))
	}
	if exists {
		if err := w.keepCopy(paths.Corpus, func(hash string) string { return paths.KeptRecord(wholeCorpus, hash) }); err != nil {
			return nil, err
		}
	}
	if err := keepJSON(w.files, paths.Corpus, corpus); err != nil {
		return nil, err
	}
	return notes, errors.Join(w.forgetCitations(), w.followCitations())
}
