package main

import (
	"paperaudit/pipeline"
	"paperaudit/site/diff"
)

type buildCommand struct {
	Dir string `arg:"" optional:"" help:"The workspace, or one paper's file. Default: the current folder."`
	siteFlags
	Base  *string `placeholder:"REF" help:"Add changes.html, and mark what differs from REF: a git revision, a workspace or a snapshot."`
	Batch string  `placeholder:"BATCH" help:"Audit only the papers of this batch, bringing their PDFs in from the library."`
	evidenceFlags
	modelFlags
	dryRunFlag
	runFlags
	readFlags
	recursiveFlag
	queueFlags
}

func (buildCommand) Help() string {
	return `Reads the papers in the folder and in its pdf/, recomputes their statistics, writes and validates a record for each, and publishes the site. It works offline unless --analyst names a model, and redoes only what has changed. A paper that cannot be read costs only itself, and makes the exit status 1.

Given a file, it audits just that paper and its supplements, and writes one page that can be mailed: NAME.audit.html beside it, or what --out names.

Examples:

  paperaudit build ~/papers
  paperaudit build manuscript.docx`
}

func (c *buildCommand) Run(in *invocation) error {
	if in.namesPaper(c.Dir) {
		return c.buildFile(in)
	}
	return in.inWorkspace(c.Dir, c.runFlags, c.entering(c.keeping(c.options())), func(workspace *pipeline.Workspace) error {
		return in.withQueue(workspace, c.queueFlags, func() error { return c.build(in, workspace) })
	})
}

func (c *buildCommand) build(in *invocation, workspace *pipeline.Workspace) (err error) {
	base := in.base(c.Base, c.jobsFlag, c.options())
	if err := in.checkBase(workspace, base); err != nil {
		return err
	}
	plan := pipeline.Plan{Stages: pipeline.Build, Asked: pipeline.Build, Batch: c.Batch}
	if _, err := in.runWithModel(workspace, plan, c.modelFlags, c.DryRun); err != nil || c.DryRun {
		return err
	}
	options := in.siteOptions(c.siteFlags)
	if base != nil {
		base.Sources = options.Sources
		if options.Changes, err = diff.Changes(in.ctx, workspace, base); err != nil {
			return err
		}
		if options.Guard, err = base.Guard(in.ctx, workspace); err != nil {
			return err
		}
	}
	return in.publish(workspace, options, c.runFlags)
}
