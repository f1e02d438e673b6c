package main

import (
	"strconv"

	"paperaudit/internal/wording"
	"paperaudit/pipeline"
	"paperaudit/schemas"
)

type mapsCommand struct {
	List      mapsListCommand      `cmd:"" help:"List the versions of each paper's map."`
	Promote   mapsPromoteCommand   `cmd:"" help:"Put a version in use, and keep it there."`
	Deprecate mapsDeprecateCommand `cmd:"" help:"Mark a version as one that should not be used."`
}

func (mapsCommand) Help() string {
	return `An experiment map groups a paper's blocks into the scopes from which its findings are read. One that is regenerated is kept beside the new one.

Example:

  paperaudit maps list smith-2020`
}

type mapsListCommand struct {
	IDs []string `arg:"" optional:"" name:"id" help:"The papers whose maps to list. Default: all."`
	jsonFlag
}

func (mapsListCommand) Help() string {
	return `Says which version is in use, and what was last decided of each.

Example:

  paperaudit maps list --json`
}

func (c *mapsListCommand) Run(in *invocation) error {
	return in.inWorkspace("", runFlags{}, pipeline.Options{AllowReadOnly: true}, func(workspace *pipeline.Workspace) error {
		versions, err := workspace.MapVersions(c.IDs...)
		if err != nil {
			return err
		} else if c.JSON {
			return printJSON(in.terminal, versions)
		}
		rows := [][]string{{"PAPER", "MAP", "SCOPES", "STATE", "REASON"}}
		for _, v := range versions {
			state := wording.Join(", ", map[bool]string{true: "in use"}[v.InUse], string(v.Status), map[bool]string{false: "not of today's text"}[v.FitsText])
			rows = append(rows, []string{v.PaperID, v.ExperimentMapID, strconv.Itoa(v.Scopes), state, v.Reason})
		}
		return in.printTable(rows)
	})
}

type mapChoice struct {
	ID     string `arg:"" name:"id" help:"The paper."`
	Map    string `arg:"" name:"map" help:"The version's id, or the start of its hash."`
	Reason string `placeholder:"TEXT" help:"Why, for those who come after."`
}

func (c mapChoice) decide(in *invocation, status schemas.MapStatus) error {
	return in.inWorkspace("", runFlags{}, pipeline.Options{}, func(workspace *pipeline.Workspace) error {
		decision, err := workspace.DecideOnMap(c.ID, schemas.MapDecision{ExperimentMapID: c.Map, Status: status, Reason: c.Reason})
		if err != nil {
			return err
		}
		in.printf("%s is now %s. Run `paperaudit build` to publish what follows from that.", decision.ExperimentMapID, status)
		return in.run(workspace, pipeline.Findings, c.ID)
	})
}

type mapsPromoteCommand struct{ mapChoice }

func (mapsPromoteCommand) Help() string {
	return `The paper's findings are read anew from this version. It stays in use until another is promoted, it is deprecated, or the paper loses a block that it names.

Example:

  paperaudit maps promote smith-2020 3fa9c1 --reason "It keeps the two experiments apart."`
}

func (c *mapsPromoteCommand) Run(in *invocation) error { return c.decide(in, schemas.MapPromoted) }

type mapsDeprecateCommand struct{ mapChoice }

func (mapsDeprecateCommand) Help() string {
	return `The version's file stays. If it was promoted, the built-in map takes its place.

Example:

  paperaudit maps deprecate smith-2020 3fa9c1 --reason "It merges two cohorts."`
}

func (c *mapsDeprecateCommand) Run(in *invocation) error { return c.decide(in, schemas.MapDeprecated) }
