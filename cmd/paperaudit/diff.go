package main

import (
	"paperaudit/pipeline"
	"paperaudit/render/changes"
	"paperaudit/site/diff"
	"paperaudit/site/guard"
)

type diffCommand struct {
	Base     string `arg:"" placeholder:"REF" help:"The earlier state: a workspace, a git revision or a snapshot."`
	Head     string `arg:"" placeholder:"REF" help:"The later state. For the files as they are now, a dot."`
	Format   string `enum:"markdown,json" default:"markdown" placeholder:"FORMAT" help:"How to print the changes: markdown or json. Default: ${default}."`
	ExitCode bool   `help:"Exit with status 1 if more differs than wording."`
	jobsFlag
	readFlags
}

func (diffCommand) Help() string {
	return `Says how the audits differ in meaning: verdicts, scores, indices, ratings and severities, then new and resolved issues, then the consensus and the synthesis of the corpus, and why. Claims are paired by their place in the paper, so numbers and order count for nothing. Neither side is changed. The Markdown fits a comment on GitHub.

A revision stands for the workspace's own folder as it was then. REV:FOLDER names another, from the repository's root.

Example:

  paperaudit diff main .`
}

func (c *diffCommand) Run(in *invocation) error {
	in.maskBy(guard.MaskOf(in.dir))
	found, err := diff.Between(in.ctx, in.base(&c.Base, c.jobsFlag, c.options()), c.Head)
	if err != nil {
		return err
	}
	if in.clearBar(); c.Format == "json" {
		err = printValue(in.terminal, found)
	} else {
		_, err = in.out.Write(changes.Markdown(found))
	}
	if err == nil && c.ExitCode && found.Changed {
		return errReported
	}
	return err
}

// base is a state of the workspace that was named on the command line, or nil if none was.
func (in *invocation) base(name *string, jobs jobsFlag, options pipeline.Options) *diff.Base {
	if name == nil {
		return nil
	}
	options.Jobs = int(jobs.Jobs)
	if in.interactive { // In a log, the stages of a scratch copy would pass for the workspace's own.
		options.Progress = in.progress
	}
	return &diff.Base{Name: *name, Dir: in.dir, Options: options}
}

// checkBase fails for a --base that cannot be found, before any long work is done. Its terms are masked from then on.
func (in *invocation) checkBase(workspace *pipeline.Workspace, base *diff.Base) error {
	if base == nil {
		return nil
	}
	g, err := base.Guard(in.ctx, workspace)
	switch {
	case err == nil:
		in.maskBy(g.Mask, nil)
	case guard.Blocked(err) != nil: // Publishing or validating says what is damaged.
		in.maskBy(nil, err)
	default:
		return err
	}
	return nil
}
