package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"paperaudit/internal/jsonfile"
	"paperaudit/internal/paths"
	"paperaudit/pipeline/analyst"
	"paperaudit/pipeline/audit"
	"paperaudit/pipeline/audit/corrections"
	"paperaudit/pipeline/audit/excerpt"
	"paperaudit/pipeline/audit/validate"
	"paperaudit/pipeline/checks"
	"paperaudit/pipeline/driver"
	"paperaudit/pipeline/read/supplement"
	"paperaudit/pipeline/webcheck"
	"paperaudit/pipeline/workspace"
	"paperaudit/schemas"
)

// Withholds says whether a paper's file and full text must stay in the workspace. The paper is nil if it has not been read.
// It is asked of each supplement too, as [schemas.Paper.Part] gives it.
type Withholds func(id string, paper *schemas.Paper) bool

// AuditStage is a step that follows validation, such as writing a paper's pages.
// Its result should be small, and must survive a round trip through JSON.
type AuditStage[T any] struct {
	// Name labels the stage's progress and its cache files.
	Name string
	// Settings is everything besides the audit that the result depends on.
	Settings string
	// Withholds, if set, picks the papers whose audit is to hold only their excerpts.
	Withholds Withholds
	// Run is called for several papers at once.
	Run func(context.Context, *schemas.Audit) (T, error)
	// Fresh, if set, reports whether a cached result still holds, above all that its files are as written.
	Fresh func(T) bool
	// Fatal, if set, is an error that every other paper would meet too.
	Fatal error
}

// EachAudit runs a stage on every paper's audit and returns the results in the
// order of the ids. A paper on which it fails has none; [Workspace.Validate] then reports that.
func EachAudit[T any](ctx context.Context, w *Workspace, stage AuditStage[T]) ([]T, error) {
	if err := w.validatePapers(ctx); err != nil {
		return nil, err
	}
	if stage.Fatal != nil {
		w.driver.Fatal = append(w.driver.Fatal, stage.Fatal)
	}
	w.Readers.Release() // They have read the papers and drawn the pictures, and their memory is wanted now.
	ids := slices.DeleteFunc(w.IDs(), func(id string) bool { return w.findings[id].State == "" })
	results, err := runStage(ctx, w, driver.Stage[T]{
		Name:   stage.Name,
		Inputs: func(id string) []string { return []string{w.findings[id].seal, stage.Settings} },
		Run: func(ctx context.Context, id string) (result T, err error) {
			words, err := w.OutgoingWording(ctx, id, stage.Withholds)
			if err != nil {
				return result, err
			}
			merged, err := w.auditOf(id, w.findings[id], words)
			if err != nil {
				return result, err
			}
			return stage.Run(ctx, merged)
		},
		Fresh: stage.Fresh,
	}, ids)
	values := make([]T, len(results))
	for i, result := range results {
		values[i] = result.Value
	}
	return values, err
}

// CorpusStage is a step that takes in every audit at once, such as writing the pages about them all.
// Its fields are as those of [AuditStage].
type CorpusStage[T any] struct {
	Name     string
	Settings string
	Run      func(context.Context) (T, error)
	Fresh    func(T) bool
}

// OverAllAudits runs a stage that depends on its settings, the audits, their validation and the corpus
// evidence, unless none of those has changed since it last ran.
func OverAllAudits[T any](ctx context.Context, w *Workspace, stage CorpusStage[T]) (result T, err error) {
	if err := w.validatePapers(ctx); err != nil {
		return result, err
	}
	public, _ := w.workspaceDiagnostics()
	inputs := append(w.hashes(paths.Corpus, paths.CurrentBuild), fmt.Sprint(public, w.citations, w.SynthesisNamesWithdrawn()))
	for _, paper := range w.Entries() {
		inputs = append(inputs, paper.ID, w.findings[paper.ID].seal)
	}
	w.Readers.Release()
	return stage.run(ctx, w, inputs...)
}

func (stage CorpusStage[T]) run(ctx context.Context, w *Workspace, inputs ...string) (T, error) {
	return runOnce(ctx, w, driver.Stage[T]{
		Name: stage.Name, Inputs: func(string) []string { return append(inputs, stage.Settings) },
		Run: func(ctx context.Context, _ string) (T, error) { return stage.Run(ctx) }, Fresh: stage.Fresh,
	})
}

// OutgoingAudit is one paper's audit as a page is made of it, with its outline.
func (w *Workspace) OutgoingAudit(ctx context.Context, id string, withholds Withholds) (*schemas.Audit, error) {
	if _, err := w.Audit(ctx, id); err != nil {
		return nil, err
	}
	words, err := w.OutgoingWording(ctx, id, withholds)
	if err != nil {
		return nil, err
	}
	merged, err := w.auditOf(id, w.findings[id], words)
	if err != nil {
		return nil, err
	}
	return merged, w.AddOutline(merged)
}

func (w *Workspace) readAudit(id string) (*schemas.Audit, error) {
	return w.mergeAudit(id, w.findings[id])
}

func (w *Workspace) mergeAudit(id string, found findings) (*schemas.Audit, error) {
	words, err := w.ReadWording(id)
	if err != nil {
		return nil, err
	}
	return w.auditOf(id, found, words)
}

func (w *Workspace) auditOf(id string, found findings, words workspace.Wording) (merged *schemas.Audit, err error) {
	merged = &schemas.Audit{ID: id, State: found.State, SourceFile: w.Sources[id].File, Rules: found.Outcomes.Unpack()}
	merged.Diagnostics = schemas.Outgoing(found.Diagnostics, w.PublicNamesOf(id))
	merged.Paper, merged.Excerpted = words.Paper, words.StandIn != nil
	parts := audit.Parts{Web: webcheck.Load(w.files, id, merged.Paper).Results, Question: func(c schemas.Check) string { return checks.MeaningOf(c).Question }}
	if merged.Evidence = words.Evidence(w.files, id).Summary(merged.Paper); found.State != schemas.StateAudited {
		audit.MergeNotices(merged, parts.Web)
		return merged, nil
	}
	data, err := w.files.Read(paths.Record(id))
	if err != nil {
		return nil, err
	}
	if parts.Record, err = validate.DecodeRecord(data); err != nil {
		return nil, err
	}
	if merged.Paper != nil {
		if parts.Quotes, err = jsonfile.Load[schemas.QuoteResults](w.files, paths.Quotes(id)); err != nil {
			return nil, err
		}
	}
	if parts.Checks, err = jsonfile.LoadIfThere[schemas.CheckResults](w.files, paths.Checks(id)); err != nil {
		return nil, err
	}
	validate.DropImpossibleDetails(&parts.Record.Bibliographic)
	w.Listing(id, w.Registry[id].Header()).OverrideRecord(&parts.Record.Bibliographic)
	merged.RecordEdited = parts.Record.Provenance.Analyst.Kind == schemas.AnalystBuiltin && !workspace.IsSealed(data)
	if merged.Record = parts.Record; merged.IsByRules() {
		parts.Reconsider = analyst.Reconsider
	}
	parts.Corrections, merged.Answers = corrections.Load(w.files, w.Registry[id]).List, w.answersOf(id, words)
	standIn := cmp.Or(words.StandIn, words.Abridged)
	if standIn != nil {
		standIn.Trim(parts.Record)
		parts.Excerpts, parts.Checks = standIn, &schemas.CheckResults{Checks: standIn.TrimChecks(cmp.Or(parts.Checks, &schemas.CheckResults{}).Checks)}
		merged.MissingSupplements = standIn.MissingSupplements
	} else if merged.Paper != nil {
		merged.MissingSupplements = supplement.Missing(merged.Paper)
	}
	if audit.Merge(merged, parts); standIn != nil {
		standIn.Withhold(merged)
	}
	return merged, nil
}

// AddOutline gives an audit what was understood of its study. That of a withheld paper has come with its excerpts.
func (w *Workspace) AddOutline(audit *schemas.Audit) error {
	if audit.Excerpted || audit.Record == nil || audit.Paper == nil {
		return nil
	}
	study, err := jsonfile.LoadIfThere[schemas.Study](w.files, paths.Study(audit.ID))
	if study != nil && err == nil {
		audit.Outline = excerpt.Outline(study, audit.Paper)
	}
	return err
}

// Seal changes whenever anything in a paper's audit does. It is empty for a paper that has not been validated.
func (w *Workspace) Seal(id string) string { return w.findings[id].seal }

// Failures are the stages that could not finish a paper since the workspace was opened.
func (w *Workspace) Failures(id string) []schemas.Diagnostic { return w.failures[id] }
