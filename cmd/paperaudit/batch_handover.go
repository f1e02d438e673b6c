package main

import (
	"errors"

	"paperaudit/internal/wording"
	"paperaudit/pipeline/library"
)

type batchStageCommand struct {
	batchArgument
	Copy bool `help:"Copy the PDFs instead of linking them."`
	jsonFlag
	Strict bool `help:"Fail when a paper is skipped."`
}

func (batchStageCommand) Help() string {
	return `Makes library/staged/<slug>/<citekey>.pdf for each paper whose PDF is on this machine, and removes what it made for papers that have left the batch. It never replaces or deletes any other file.

Example:

  paperaudit batch stage R2_B1 --copy`
}

func (c *batchStageCommand) Run(in *invocation) error {
	view, batch, err := c.open(in)
	if err != nil {
		return err
	}
	staged, err := view.Stage(in.ctx, batch, c.Copy)
	if err != nil {
		return err
	}
	if in.noteAll(staged.Notes()); c.JSON {
		err = printValue(in.terminal, &staged)
	} else {
		in.printf("%s", staged.Summary())
	}
	if err == nil && c.Strict && len(staged.Skipped) > 0 {
		return errReported
	}
	return err
}

type batchPlanCommand struct{ batchArgument }

func (batchPlanCommand) Help() string {
	return `Writes library/plans/<slug>_plan.json, with the batch's papers and the nodes that the plan Markdown, if there is one, gives it.

Example:

  paperaudit batch plan R2_B1`
}

func (c *batchPlanCommand) Run(in *invocation) error {
	view, batch, err := c.open(in)
	if err != nil {
		return err
	}
	plan, file, copies, err := view.WritePlan(batch)
	if in.nameCopies(copies); err != nil {
		return err
	}
	noteUnknown(in, batch)
	in.printf("Wrote %s, with %s and %s.", file, wording.Count(len(plan.PapersByCitekey), "paper"), wording.Count(plan.TotalNodes, "node"))
	return nil
}

type batchUploadCommand struct {
	batchArgument
	Citekeys []string `arg:"" optional:"" name:"citekey" sep:"none" help:"The papers that were uploaded."`
	All      bool     `help:"Every paper of the batch was uploaded."`
	Notebook string   `placeholder:"NOTEBOOK" help:"The notebook, which is remembered. Naming another forgets the uploads to the one before."`
	URL      string   `name:"url" placeholder:"URL" help:"The notebook's address."`
}

func (batchUploadCommand) Help() string {
	return `Keeps the record; it uploads nothing itself. The batch is stamped as synced when an upload leaves nothing pending.

Example:

  paperaudit batch upload R2_B1 okafor2020 --notebook nb_123`
}

func (c *batchUploadCommand) Run(in *invocation) error {
	if len(c.Citekeys) == 0 && !c.All && c.Notebook+c.URL == "" {
		return errors.New("name the papers that were uploaded, or give --all or --notebook")
	}
	view, err := c.view(in)
	if err != nil {
		return err
	}
	pending, notes, err := view.RecordUpload(in.ctx, c.ID, library.Upload{NotebookID: c.Notebook, NotebookURL: c.URL, Citekeys: c.Citekeys, All: c.All})
	if err != nil {
		return err
	}
	in.noteAll(notes)
	in.printf("%s has %s still to upload.", c.ID, wording.Count(len(pending), "paper"))
	return nil
}

type batchPendingCommand struct {
	batchArgument
	jsonFlag
}

func (batchPendingCommand) Help() string {
	return `Prints one citekey a line, in the batch's order.

Example:

  paperaudit batch pending R2_B1`
}

func (c *batchPendingCommand) Run(in *invocation) error {
	_, batch, err := c.open(in)
	if err != nil {
		return err
	}
	if c.JSON {
		return printJSON(in.terminal, batch.Pending)
	}
	for _, key := range batch.Pending {
		in.printf("%s", key)
	}
	return nil
}
