package main

import (
	"paperaudit/pipeline"
	"paperaudit/site"
)

type removeCommand struct {
	ID   string `arg:"" name:"id" help:"The paper to withdraw."`
	Undo bool   `help:"Bring a withdrawn paper back, as of the next build."`
	Out  string `placeholder:"DIR" help:"The site, if it was built with --out."`
}

func (removeCommand) Help() string {
	return `Deletes the paper's pages, its text and a record that the built-in analyst wrote. The paper's own file, and a record that anyone else wrote or edited, stay where they are; later builds leave them out.

Example:

  paperaudit remove smith-2020`
}

func (c *removeCommand) Run(in *invocation) error {
	return in.inWorkspace("", runFlags{}, pipeline.Options{}, func(workspace *pipeline.Workspace) error {
		if c.Undo {
			if err := workspace.Reinstate(c.ID); err != nil {
				return err
			}
			in.printf("The next build brings %s back.", c.ID)
			return nil
		}
		kept, err := workspace.Remove(in.ctx, c.ID)
		if err != nil {
			return err
		}
		in.printf("Withdrew %s.", c.ID)
		if err := site.Refresh(in.ctx, workspace, in.siteOptions(siteFlags{Out: c.Out}).Out); err != nil {
			return err
		}
		in.warnOfLostPolicy(workspace)
		for _, file := range kept {
			in.printf("Left %s in place; builds leave it out until `paperaudit remove --undo %s`.", workspace.Folder().Path(file), c.ID)
		}
		// A synthesis that cites the paper no longer holds, which the next build would otherwise be the first to say.
		validation, err := workspace.Validate(in.ctx)
		in.diagnose(in.log, workspace, validation.WorkspaceDiagnostics)
		return err
	})
}
