package main

import (
	"paperaudit/pipeline"
	"paperaudit/render/changes"
	"paperaudit/schemas"
	"paperaudit/site/diff"
	"paperaudit/site/guard"
)

type diffCommand struct {
	Base     string `arg:"" placeholder:"REF" help:"The earlier state: a workspace, a git revision or a snapshot; or a paper's file."`
	Head     string `arg:"" placeholder:"REF" help:"The later state. For the files as they are now, a dot. After a paper, its revision."`
	Format   string `enum:"markdown,json" default:"markdown" placeholder:"FORMAT" help:"How to print the changes: markdown or json. Default: ${default}."`
	ExitCode bool   `help:"Exit with status 1 if anything differs but order and numbering."`
	jobsFlag
	readFlags
}

func (diffCommand) Help() string {
	return `Says how the audits differ: what newly goes out whole, numbers of a paper that changed, verdicts, scores, indices, ratings and severities, then new and resolved issues, then pooled estimates, and then every other change with its old and new words. Claims are paired by their place in the paper, so numbers and order count for nothing. Neither side is changed. The Markdown fits a comment on GitHub.

A revision stands for the workspace's own folder as it was then. REV:FOLDER names another, from the repository's root.

Two papers, in any formats, are compared as versions of one: each number that changed, then the issues that are new, resolved and remaining.

Examples:

  paperaudit diff main .
  paperaudit diff submitted.docx revised.pdf`
}

func (c *diffCommand) Run(in *invocation) error {
	in.maskBy(guard.MaskOf(in.dir))
	found, err := c.compare(in)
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

func (c *diffCommand) compare(in *invocation) (_ *schemas.Diff, err error) {
	base, names := in.base(&c.Base, c.jobsFlag, c.options()), []string{c.Base, c.Head}
	if !in.namesPaper(c.Base) && !in.namesPaper(c.Head) {
		return diff.Between(in.ctx, base, c.Head)
	}
	var files [2]diff.File
	for i, name := range names {
		if files[i].Path, files[i].Data, err = in.readPaper(name); err != nil {
			return nil, err
		}
	}
	return diff.Revision(in.ctx, in.resolve("."), files, base.Options)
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
