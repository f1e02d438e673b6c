package pipeline

import (
	"context"
	"slices"

	"paperaudit/internal/paths"
	"paperaudit/pipeline/model/llm"
	"paperaudit/pipeline/workspace/promote"
	"paperaudit/schemas"
)

// Stages is a set of stages.
type Stages uint

// The stages. [Workspace.Validate] follows them whenever an audit is asked for.
const (
	// Extract reads each file into text/<id>.txt and paper.processed.json, and settles which paper it is.
	Extract Stages = 1 << iota
	// Structure has a model regroup and label the blocks.
	Structure
	// Findings classifies each paper and extracts its findings, and Corpus groups those of all papers.
	Findings
	Corpus
	// Analyse runs the checks, and writes json/<id>.json.
	Analyse
	// Answers has a model answer the questions that the rules cannot.
	Answers
	// Synthesis has a model write json/_corpus.json.
	Synthesis

	// Build is what a site needs.
	Build = Extract | Findings | Corpus | Analyse | Answers | Synthesis
)

// order is the one place that says which stage follows which.
var order = []struct {
	stage Stages
	run   func(r *run, ctx context.Context, by *llm.Client) error
}{
	{Extract, (*run).extractPapers},
	{Structure, (*run).structurePapers},
	{Findings, (*run).findEvidence},
	{Corpus, (*run).groupEvidence},
	{Analyse, (*run).analysePapers},
	{Answers, (*run).answerByModel},
	{Synthesis, (*run).synthesise},
}

// Plan says what [Run] does.
type Plan struct {
	Stages Stages
	// IDs are the papers to work on; none means all. Batch names a batch of the library instead, whose PDFs are brought in.
	IDs   []string
	Batch string
	// Model, if set, does the stages in Asked. The built-in steps do the others.
	Model *llm.Client
	Asked Stages
	// Questions are those of [Answers]; nil means those of the settings.
	Questions []schemas.ReviewQuestion
	// Force replaces protected records and the synthesis too. Each is kept in json/_replaced/.
	Force bool
	// KeepRecords leaves alone what an earlier version of the built-in analyst wrote of the same file.
	KeepRecords bool
}

// Outcome is what [Run] came to.
type Outcome struct {
	// Done has, by stage, the papers that are now up to date.
	Done map[Stages][]string
	// Skipped lists the papers that give no evidence, since they are not primary research.
	Skipped []string
	// Protected lists the papers whose record was left as a person or a model wrote it.
	Protected []string
	// Notes say what a batch lacks, and what was dropped from a model's answers.
	Notes []string
	// Diagnostics say which papers and files were left out, and why.
	Diagnostics []schemas.Diagnostic
}

// run is one call of [Run].
type run struct {
	*Workspace
	Outcome
	plan Plan
	ids  []string
}

// Run takes papers through the stages, as far as they are stale.
func Run(ctx context.Context, w *Workspace, plan Plan) (_ Outcome, err error) {
	r := &run{Workspace: w, plan: plan, Outcome: Outcome{Done: map[Stages][]string{}}}
	w.findings, w.kin = nil, nil
	if plan.Batch == "" {
		r.ids, err = w.Select(plan.IDs...)
	} else if r.ids, r.Notes, err = promote.Batch(ctx, w.Contents, plan.Batch); len(r.ids) == 0 {
		return r.Outcome, err
	}
	for _, step := range order {
		if err != nil || plan.Stages&step.stage == 0 {
			continue
		}
		if plan.Asked&step.stage != 0 {
			err = step.run(r, ctx, plan.Model)
		} else {
			err = step.run(r, ctx, nil)
		}
	}
	r.Diagnostics = append(r.Diagnostics, w.stageFailures()...)
	schemas.SortDiagnostics(r.Diagnostics)
	r.Diagnostics = slices.Compact(r.Diagnostics)
	return r.Outcome, err
}

// idsWhere lists the run's papers that no stage has failed on, and that are wanted.
func (r *run) idsWhere(wanted func(id string) bool) []string {
	return slices.DeleteFunc(slices.Clone(r.ids), func(id string) bool { return len(r.failures[id]) > 0 || !wanted(id) })
}

func (w *Workspace) hasBlocks(id string) bool { return w.files.Exists(paths.Processed(id)) }

func isDryRun(by *llm.Client) bool { return by != nil && by.DryRun() }
