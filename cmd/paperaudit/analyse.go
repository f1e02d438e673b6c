package main

import (
	"fmt"
	"slices"

	"paperaudit/internal/wording"
	"paperaudit/pipeline"
)

type analyseCommand struct {
	IDs   []string `arg:"" optional:"" name:"id" help:"The papers to analyse. Default: all."`
	Force bool     `help:"Also replace records that a person or a model wrote or edited. Each is kept in json/_replaced/."`
	modelFlags
	dryRunFlag
	runFlags
	readFlags
}

func (analyseCommand) Help() string {
	return `Writes json/ID.json, running the earlier stages first if need be. The built-in analyst follows rules, quotes the paper verbatim, and marks what it cannot judge as not assessed. A record that a person or a model wrote or edited is left as it is.

Example:

  paperaudit analyse --analyst ollama --model qwen3 smith-2020`
}

func (c *analyseCommand) Run(in *invocation) error {
	return in.inWorkspace("", c.runFlags, c.options(), func(workspace *pipeline.Workspace) error {
		return in.withModel(workspace, c.modelFlags, c.DryRun, func(model *pipeline.Model) error { return c.analyse(in, workspace, model) })
	})
}

func (c *analyseCommand) analyse(in *invocation, workspace *pipeline.Workspace, model *pipeline.Model) error {
	extracted, err := workspace.Extract(in.ctx, c.IDs...)
	if err != nil {
		return err
	}
	if _, err := workspace.PaperEvidence(in.ctx, c.IDs...); err != nil {
		return err
	}
	analysed, err := workspace.Analyse(in.ctx, pipeline.AnalyseOptions{IDs: c.IDs, Force: c.Force, Model: model})
	in.noteAll(analysed.Notes)
	if err != nil {
		return err
	}
	diagnostics := problemsOf(extracted, analysed)
	in.diagnose(in.log, workspace, diagnostics)
	for _, id := range analysed.Protected {
		in.notef("Kept the record of %s, which a person or a model wrote or edited; --force replaces it.", id)
	}
	// A synthesis is written once, so it waits until every paper has its record.
	if model != nil && len(c.IDs) == 0 && len(analysed.Diagnostics) == 0 {
		if err := in.synthesise(workspace, model, c.Force); err != nil {
			return err
		}
	}
	if !c.DryRun {
		in.printf("Analysed %s.", wording.Count(len(analysed.Done), "paper"))
	}
	if err := c.verdict(diagnostics); err != nil {
		return err
	}
	for _, id := range c.IDs {
		if !slices.Contains(analysed.Done, id) && !slices.Contains(analysed.Protected, id) {
			return fmt.Errorf("the text of %s is not at hand; put the paper in the workspace", id)
		}
	}
	return nil
}
