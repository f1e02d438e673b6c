package main

import (
	"paperaudit/internal/wording"
	"paperaudit/pipeline"
)

type extractCommand struct {
	IDs []string `arg:"" optional:"" name:"id" help:"The papers to read. Default: all."`
	modelFlags
	runFlags
	readFlags
}

func (extractCommand) Help() string {
	return `Reads each PDF, JATS XML, text or Markdown file into text/ID.txt and data/runtime/04-evidence/ID/paper.processed.json. With --analyst, a model then regroups and labels the blocks; it cannot change their words.

Example:

  paperaudit extract --ocr smith-1987`
}

func (c *extractCommand) Run(in *invocation) error {
	return in.inWorkspace("", c.runFlags, c.options(), func(workspace *pipeline.Workspace) error {
		outcome, err := workspace.Extract(in.ctx, c.IDs...)
		if err != nil {
			return err
		}
		var structured pipeline.Outcome
		err = in.withModel(workspace, c.modelFlags, false, func(model *pipeline.Model) (err error) {
			if model != nil {
				structured, err = workspace.Structure(in.ctx, model, c.IDs...)
			}
			return err
		})
		if err != nil {
			return err
		}
		diagnostics := problemsOf(outcome, structured)
		in.diagnose(in.log, workspace, diagnostics)
		in.printf("Read %s.", wording.Count(len(outcome.Done), "paper"))
		return c.verdict(diagnostics)
	})
}
