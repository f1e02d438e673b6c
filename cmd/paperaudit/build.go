package main

import (
	"paperaudit/pipeline"
	"paperaudit/site"
)

type buildCommand struct {
	dirArgument
	siteFlags
	Base  *string `placeholder:"REF" help:"Add changes.html, and mark what differs from REF: a git revision, a workspace or a snapshot."`
	Batch string  `placeholder:"BATCH" help:"Audit only the papers of this batch, bringing their PDFs in from the library."`
	evidenceFlags
	modelFlags
	dryRunFlag
	runFlags
	readFlags
	queueFlags
}

func (buildCommand) Help() string {
	return `Reads the papers in the folder and in its pdf/, recomputes their statistics, writes and validates a record for each, and publishes the site. It works offline unless --analyst names a model, and redoes only what has changed. A paper that cannot be read costs only itself, and makes the exit status 1.

Example:

  paperaudit build ~/papers`
}

func (c *buildCommand) Run(in *invocation) error {
	return in.inWorkspace(c.Dir, c.runFlags, c.keeping(c.options()), func(workspace *pipeline.Workspace) error {
		return in.withQueue(workspace, c.queueFlags, func() error { return c.build(in, workspace) })
	})
}

func (c *buildCommand) build(in *invocation, workspace *pipeline.Workspace) error {
	if err := in.checkBase(workspace, c.Base); err != nil {
		return err
	}
	err := in.withModel(workspace, c.modelFlags, c.DryRun, func(model *pipeline.Model) error { return in.runStages(workspace, model, c.Batch) })
	if err != nil || c.DryRun {
		return err
	}
	options := in.siteOptions(c.siteFlags)
	if c.Base != nil {
		options.Base = new(in.base(*c.Base, c.jobsFlag, c.options()))
		if options.Changes, err = site.Changes(in.ctx, workspace, *options.Base); err != nil {
			return err
		}
	}
	return in.publish(workspace, options, c.runFlags)
}

// runStages brings everything but the site up to date, with a model if one is given. Validation reports what failed on the way.
func (in *invocation) runStages(workspace *pipeline.Workspace, model *pipeline.Model, batch string) error {
	var ids []string
	if batch != "" {
		taken, err := workspace.TakeBatch(in.ctx, batch)
		if in.noteAll(taken.Notes); err != nil || len(taken.Done) == 0 {
			return err
		}
		ids = taken.Done
	} else if _, err := workspace.Extract(in.ctx); err != nil {
		return err
	}
	if _, err := workspace.EvidenceBy(in.ctx, model, ids...); err != nil {
		return err
	}
	analysed, err := workspace.Analyse(in.ctx, pipeline.AnalyseOptions{IDs: ids, Model: model})
	if in.noteAll(analysed.Notes); err != nil || model == nil || len(analysed.Diagnostics) > 0 {
		return err
	}
	return in.synthesise(workspace, model, false)
}
