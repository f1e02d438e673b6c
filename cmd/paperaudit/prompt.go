package main

import "paperaudit/pipeline"

type promptCommand struct {
	ID string `arg:"" name:"id" help:"The paper."`
	readFlags
}

func (promptCommand) Help() string {
	return `Prints the analyst guide, the record's schema, the study as it was read, what the checks found, the criteria for its design, and the paper's text. Give it to any model or person, and their answer to "paperaudit import".

Example:

  paperaudit prompt smith-2020 > prompt.md`
}

func (c *promptCommand) Run(in *invocation) error {
	return in.inWorkspace("", runFlags{}, c.options(), func(workspace *pipeline.Workspace) error {
		if err := in.run(workspace, pipeline.Extract, c.ID); err != nil {
			return err
		}
		return workspace.Prompt(in.ctx, c.ID, in.out)
	})
}
