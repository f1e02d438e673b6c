package main

import "paperaudit/pipeline"

type extractCommand struct {
	IDs []string `arg:"" optional:"" name:"id" help:"The papers to read. Default: all."`
	runFlags
	readFlags
}

func (extractCommand) Help() string {
	return `Reads each PDF, JATS XML, text or Markdown file into text/ID.txt and data/runtime/04-evidence/ID/paper.processed.json.

Example:

  paperaudit extract --ocr smith-1987`
}

func (c *extractCommand) Run(in *invocation) error {
	return in.inWorkspace("", c.runFlags, c.options(), func(workspace *pipeline.Workspace) error {
		outcome, err := workspace.Extract(in.ctx, c.IDs...)
		if err != nil {
			return err
		}
		in.diagnose(in.log, workspace, outcome.Diagnostics)
		in.printf("Read %s.", count(len(outcome.Done), "paper"))
		return c.verdict(outcome.Diagnostics)
	})
}
