package main

import (
	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/pipeline"
	"paperaudit/schemas"
)

type evidenceCommand struct {
	IDs []string `arg:"" optional:"" name:"id" help:"The papers whose findings to extract. Default: all."`
	evidenceFlags
	modelFlags
	dryRunFlag
	runFlags
	readFlags
}

func (evidenceCommand) Help() string {
	return `Classifies each paper, maps its results and extracts its findings into data/runtime/04-evidence/ID/, reading the paper first if need be. Then it groups the findings of all papers into a corpus build under builds/. A classification, map or findings file that someone else wrote or edited is used as it is.

Example:

  paperaudit evidence --keep-builds`
}

func (c *evidenceCommand) Run(in *invocation) error {
	return in.inWorkspace("", c.runFlags, c.keeping(c.options()), func(workspace *pipeline.Workspace) error {
		stages := pipeline.Extract | pipeline.Findings | pipeline.Corpus
		outcome, err := in.runWithModel(workspace, pipeline.Plan{Stages: stages, Asked: stages, IDs: c.IDs}, c.modelFlags, c.DryRun)
		if err != nil || c.DryRun {
			return err
		}
		bundle, err := workspace.CorpusEvidence()
		if err != nil {
			return err
		}
		in.diagnose(in.log, workspace, outcome.Diagnostics)
		in.printf("Extracted evidence from %s; skipped %d as not primary research.",
			wording.Count(len(outcome.Done[pipeline.Findings]), "paper"), len(outcome.Skipped))
		if bundle != nil {
			shared := lists.Count(bundle.GeneralEvidence, func(group schemas.GeneralEvidence) bool { return group.PaperCount > 1 })
			in.printf("The corpus has %s, %d of them asked by more than one paper: %s", wording.Count(len(bundle.GeneralEvidence), "question"), shared, bundle.BuildID)
		}
		return c.verdict(outcome.Diagnostics)
	})
}
