package main

import (
	"paperaudit/internal/wording"
	"paperaudit/pipeline"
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
		extracted, err := workspace.Extract(in.ctx, c.IDs...)
		if err != nil {
			return err
		}
		var derived pipeline.Outcome
		err = in.withModel(workspace, c.modelFlags, c.DryRun, func(model *pipeline.Model) (err error) {
			derived, err = workspace.EvidenceBy(in.ctx, model, c.IDs...)
			return err
		})
		if err != nil || c.DryRun {
			return err
		}
		bundle, err := workspace.CorpusEvidence()
		if err != nil {
			return err
		}
		diagnostics := problemsOf(extracted, derived)
		in.diagnose(in.log, workspace, diagnostics)
		in.printf("Extracted evidence from %s; skipped %d as not primary research.", wording.Count(len(derived.Done), "paper"), len(derived.Skipped))
		if bundle != nil {
			shared := 0
			for _, group := range bundle.GeneralEvidence {
				if group.PaperCount > 1 {
					shared++
				}
			}
			in.printf("The corpus has %s, %d of them asked by more than one paper: %s", wording.Count(len(bundle.GeneralEvidence), "question"), shared, bundle.BuildID)
		}
		return c.verdict(diagnostics)
	})
}
