package main

import (
	"cmp"

	"paperaudit/pipeline"
	"paperaudit/pipeline/workspace"
	"paperaudit/site"
)

type removeCommand struct {
	ID   string `arg:"" name:"id" help:"The paper to withdraw."`
	Undo bool   `help:"Bring a withdrawn paper back, as of the next build."`
	Out  string `placeholder:"DIR" help:"A further site to take the paper out of, such as one that a clone of the workspace built."`
}

func (removeCommand) Help() string {
	return `Deletes the paper's pages from every site that the workspace built, or fails and names the site. Deletes its text and a record that the built-in analyst wrote. The paper's own file, and a record that anyone else wrote or edited, stay where they are; later builds leave them out, and know the paper again in any other file. Its duplicates go with it.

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
		removal, err := workspace.Remove(in.ctx, c.ID)
		if err != nil {
			return err
		}
		if err := c.takeOffSites(in, workspace, removal); err != nil {
			return err
		}
		in.warnOfLostPolicy(workspace)
		for _, file := range removal.Kept {
			in.printf("Left %s in place; builds leave it out until `paperaudit remove --undo %s`.", workspace.Folder().Path(file), c.ID)
		}
		// A synthesis that cites the paper no longer holds, which the next build would otherwise be the first to say.
		validation, err := workspace.Validate(in.ctx)
		in.diagnose(in.log, workspace, validation.WorkspaceDiagnostics)
		return err
	})
}

func (c *removeCommand) takeOffSites(in *invocation, ws *pipeline.Workspace, removal workspace.Removal) error {
	done, err := site.Withdraw(in.ctx, ws, c.ID, in.siteOptions(siteFlags{Out: c.Out}).Out)
	if err == nil && len(done.Failed) == 0 {
		in.printf("Withdrew %s.", c.ID)
	}
	for _, id := range removal.Duplicates {
		in.printf("Withdrew %s too, which is the same paper; `paperaudit remove --undo %[1]s` brings that back alone.", id)
	}
	if removal.Original != "" {
		in.printf("That was a duplicate. The paper is still published as %s; `paperaudit remove %[1]s` withdraws it.", removal.Original)
	}
	if done.Unpackaged {
		in.printf("Emptied report/final/, whose package named the paper.")
	}
	if len(done.Rebuilt)+len(done.Failed)+len(done.Gone) == 0 {
		in.notef("This workspace knows of no site. If it has one elsewhere, run this again with --out DIR.")
	}
	for _, dir := range done.Rebuilt {
		in.printf("Rebuilt %s without it.", dir)
	}
	for _, dir := range done.Gone {
		in.notef("The site that was built in %s is no longer there. If you moved it, run `paperaudit render --out` on it.", dir)
	}
	for _, failure := range done.Failed {
		in.explainBlocked(failure)
		in.notef("paperaudit: %v", failure)
		err = cmp.Or(err, errReported)
	}
	return err
}
