package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"paperaudit/internal/folder"
	"paperaudit/internal/paths"
	"paperaudit/pipeline"
	"paperaudit/pipeline/library"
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
	return `Builds the site and shows it on this machine only. When a paper, a record, a correction, the library or paperaudit.toml changes, it builds what is stale and reloads the page, with any errors at the top. In a workspace of up to 200 papers it watches their evidence files too. Other commands can run beside it. With a library, it also has a page for choosing papers. Ctrl-C stops it.

Example:

  paperaudit serve ~/papers`
}

func (c *serveCommand) Run(in *invocation) error {
	run := &serving{serveCommand: c, in: in}
	err := site.Serve(in.ctx, site.ServeOptions{
		Dir: in.resolve(c.Dir), Port: int(c.Port), Build: run.build,
		Library: func() (*library.Library, error) { return openLibrary(in.resolve(c.Dir), "") },
		Ready: func(site, library string) {
			if in.printf("Open %s", site); library != "" {
				in.printf("Choose papers at %s", library)
			}
		},
	})
	if run.mark != nil {
		err = errors.Join(err, run.mark.Close())
	}
	return err
}

// serving is what one build of a preview leaves to the next.
type serving struct {
	*serveCommand
	in *invocation
	// mark is the lock that tells other commands of the preview.
	mark io.Closer
	// The rest has been said already.
	diagnostics []schemas.Diagnostic
	notes       []string
	failure     string
}

func (s *serving) build(ctx context.Context) (report site.Report, notes []string, err error) {
	err = s.in.inWorkspace(s.Dir, runFlags{jobsFlag: s.jobsFlag}, s.entering(s.options()), func(workspace *pipeline.Workspace) (err error) {
		if s.mark == nil {
			s.mark, _ = workspace.Folder().TryLock(paths.Serving) // Another preview's does as well.
		}
		if err = s.in.run(workspace, pipeline.Build); err != nil {
			return err
		}
		if report, err = site.Build(ctx, workspace, site.Options{Sources: s.Sources, Library: s.Library}); err != nil {
			return err
		}
		diagnostics := report.Validation.Diagnostics
		if notes = s.in.unreadLines(workspace.Unread()); report.Written+report.Removed > 0 || !slices.Equal(diagnostics, s.diagnostics) || !slices.Equal(notes, s.notes) {
			s.in.diagnose(s.in.log, workspace, diagnostics)
			s.in.warnOfLostPolicy(workspace)
			s.in.notef("Built: %s.", tally(diagnostics))
			s.in.noteAll(notes)
			s.diagnostics, s.notes = slices.Clone(diagnostics), notes
		}
		return nil
	})
	s.explain(err)
	return report, notes, err
}

func (s *serving) explain(err error) {
	said := s.failure
	switch s.failure = fmt.Sprint(err); {
	case err == nil, s.failure == said, errors.Is(err, context.Canceled), s.in.explainBlocked(err):
	case errors.Is(err, folder.ErrLocked):
		s.in.notef(waitingNote)
	default:
		s.in.notef("paperaudit: %v", err)
	}
}
