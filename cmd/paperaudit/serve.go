package main

import (
	"context"
	"errors"
	"slices"

	"paperaudit/pipeline"
	"paperaudit/schemas"
	"paperaudit/site"
)

type serveCommand struct {
	dirArgument
	Port uint16 `default:"7420" placeholder:"N" help:"The port on 127.0.0.1; 0 takes any that is free. Default: ${default}."`
	publicFlags
	jobsFlag
	readFlags
	recursiveFlag
}

func (serveCommand) Help() string {
	return `Builds the site and shows it on this machine only. When a paper, a record, a correction, the library or paperaudit.toml changes, it builds what is stale and reloads the page, with any errors at the top. In a workspace of up to 200 papers it watches their evidence files too. Ctrl-C stops it.

Example:

  paperaudit serve ~/papers`
}

func (c *serveCommand) Run(in *invocation) error {
	var reported []schemas.Diagnostic
	build := func(context.Context) (report site.Report, err error) {
		err = in.inWorkspace(c.Dir, runFlags{jobsFlag: c.jobsFlag}, c.entering(c.options()), func(workspace *pipeline.Workspace) (err error) {
			if err = in.run(workspace, pipeline.Build); err != nil {
				return err
			}
			if report, err = site.Build(in.ctx, workspace, site.Options{Sources: c.Sources, Library: c.Library}); err != nil {
				return err
			}
			if diagnostics := report.Validation.Diagnostics; report.Written+report.Removed > 0 || !slices.Equal(diagnostics, reported) {
				in.diagnose(in.log, workspace, diagnostics)
				in.warnOfLostPolicy(workspace)
				in.notef("Built: %s.", tally(diagnostics))
				reported = slices.Clone(diagnostics)
			}
			return nil
		})
		if err != nil && !errors.Is(err, context.Canceled) && !in.explainBlocked(err) {
			in.notef("paperaudit: %v", err)
		}
		return report, err
	}
	return site.Serve(in.ctx, site.ServeOptions{
		Dir: in.resolve(c.Dir), Port: int(c.Port), Build: build,
		Ready: func(url string) { in.printf("Open %s", url) },
	})
}
