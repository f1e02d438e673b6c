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
		return c.analyse(in, workspace)
	})
}

func (c *analyseCommand) analyse(in *invocation, workspace *pipeline.Workspace) error {
	plan := pipeline.Plan{Stages: pipeline.Build &^ pipeline.Corpus, Asked: pipeline.Analyse | pipeline.Synthesis, IDs: c.IDs, Force: c.Force}
	outcome, err := in.runWithModel(workspace, plan, c.modelFlags, c.DryRun)
	if err != nil {
		return err
	}
	in.diagnose(in.log, workspace, outcome.Diagnostics)
	for _, id := range outcome.Protected {
		in.notef("Kept the record of %s, which a person or a model wrote or edited; --force replaces it.", id)
	}
	if !c.DryRun {
		in.printf("Analysed %s.", wording.Count(len(outcome.Done[pipeline.Analyse]), "paper"))
	}
	if err := c.verdict(outcome.Diagnostics); err != nil {
		return err
	}
	for _, id := range c.IDs {
		if !slices.Contains(outcome.Done[pipeline.Analyse], id) && !slices.Contains(outcome.Protected, id) {
			return fmt.Errorf("the text of %s is not at hand; put the paper in the workspace", id)
		}
	}
	return nil
}
