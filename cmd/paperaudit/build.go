package main

import "paperaudit/pipeline"

type buildCommand struct {
	dirArgument
	siteFlags
	evidenceFlags
	runFlags
	readFlags
}

func (buildCommand) Help() string {
	return `Reads the papers in the folder and in its pdf/, recomputes their statistics, writes and validates a record for each, and publishes the site. It works offline, and redoes only what has changed. A paper that cannot be read costs only itself, and makes the exit status 1.

Example:

  paperaudit build ~/papers`
}

func (c *buildCommand) Run(in *invocation) error {
	return in.inWorkspace(c.Dir, c.runFlags, c.keeping(c.options()), func(workspace *pipeline.Workspace) error {
		if err := in.runStages(workspace); err != nil {
			return err
		}
		return in.publish(workspace, in.siteOptions(c.siteFlags), c.runFlags)
	})
}

// runStages brings everything but the site up to date. Validation reports what failed on the way.
func (in *invocation) runStages(workspace *pipeline.Workspace) error {
	if _, err := workspace.Extract(in.ctx); err != nil {
		return err
	}
	if _, err := workspace.Evidence(in.ctx); err != nil {
		return err
	}
	_, err := workspace.Analyse(in.ctx, pipeline.AnalyseOptions{})
	return err
}
