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
	recursiveFlag
}

func (extractCommand) Help() string {
	return `Reads each PDF, Word, JATS XML, text or Markdown file into text/ID.txt and data/runtime/04-evidence/ID/paper.processed.json. With --analyst, a model then regroups and labels the blocks; it cannot change their words.

Example:

  paperaudit extract --ocr smith-1987`
}

func (c *extractCommand) Run(in *invocation) error {
	return in.inWorkspace("", c.runFlags, c.entering(c.options()), func(workspace *pipeline.Workspace) error {
		stages := pipeline.Extract | pipeline.Structure
		outcome, err := in.runWithModel(workspace, pipeline.Plan{Stages: stages, Asked: stages, IDs: c.IDs}, c.modelFlags, false)
		if err != nil {
			return err
		}
		in.diagnose(in.log, workspace, outcome.Diagnostics)
		in.printf("Read %s.", wording.Count(len(outcome.Done[pipeline.Extract]), "paper"))
		return c.verdict(outcome.Diagnostics)
	})
}
