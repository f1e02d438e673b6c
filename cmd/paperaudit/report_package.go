package main

import (
	"paperaudit/internal/wording"
	"paperaudit/pipeline"
	"paperaudit/site/report/bundle"
)

type reportPackageCommand struct {
	jobsFlag
	readFlags
}

func (reportPackageCommand) Help() string {
	return `Runs the gates and, if none fails, writes the files of the report's mode to report/final/ and zips them. The same report gives the same bytes. Your own files in that folder stay, and are not zipped.

Example:

  paperaudit report package`
}

func (c *reportPackageCommand) Run(in *invocation) error {
	return in.inWorkspace("", runFlags{jobsFlag: c.jobsFlag}, c.options(), func(workspace *pipeline.Workspace) error {
		if err := in.readPapers(workspace); err != nil {
			return err
		}
		done, err := bundle.Package(in.ctx, workspace)
		if err != nil {
			return err
		}
		in.warnOfLostPolicy(workspace)
		in.noteReportFiles(done.Outcome)
		if err := in.printGates(workspace, done.Gates); err != nil {
			in.notef("Nothing was packaged.")
			if len(done.Removed) > 0 {
				in.notef("The last package was withdrawn, since it may break the IP policy too.")
			}
			return err
		}
		in.printf("Packaged %s in %s", wording.Count(len(done.Contents), "file"), workspace.Folder().Path(done.Bundle))
		return nil
	})
}
