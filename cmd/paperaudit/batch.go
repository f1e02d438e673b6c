package main

import (
	"errors"
	"reflect"

	"paperaudit/pipeline/library"
)

type batchCommand struct {
	Add     batchAddCommand     `cmd:"" help:"Add papers to a batch, making it if need be."`
	Remove  batchRemoveCommand  `cmd:"" help:"Take papers out of a batch."`
	Move    batchMoveCommand    `cmd:"" help:"Move papers from one batch to another."`
	Fill    batchFillCommand    `cmd:"" help:"Add the papers that a filter or a saved query finds."`
	List    batchListCommand    `cmd:"" help:"List the batches, or the papers of one."`
	Compare batchCompareCommand `cmd:"" help:"Show which papers two batches share."`
	Suggest batchSuggestCommand `cmd:"" help:"List other papers that suit a batch."`
	Notes   batchNotesCommand   `cmd:"" help:"Print or replace a batch's notes."`
	Stage   batchStageCommand   `cmd:"" help:"Gather a batch's PDFs in one folder."`
	Plan    batchPlanCommand    `cmd:"" help:"Write a batch's plan JSON."`
	Upload  batchUploadCommand  `cmd:"" help:"Record that papers were uploaded to the batch's notebook."`
	Pending batchPendingCommand `cmd:"" help:"List the papers that are still to be uploaded."`
}

func (batchCommand) Help() string {
	return `A batch is a set of the catalogue's papers. Batches are in library/batch_assignments.json, or the file that AKMS_BATCH_STATE names.

Example:

  paperaudit batch add R1_B1 okafor2020 lindqvist2019`
}

// batchArgument is the batch that a command works on.
type batchArgument struct {
	ID string `arg:"" name:"batch" help:"The batch's id."`
	planFlag
}

// open is for commands whose batch must exist.
func (a batchArgument) open(in *invocation) (*library.View, library.Batch, error) {
	view, err := a.view(in)
	if err != nil {
		return nil, library.Batch{}, err
	}
	batch, err := view.Batch(a.ID)
	return view, batch, err
}

// change runs a change to the batch, and says what it did.
func (a batchArgument) change(in *invocation, run func(*library.View) (library.Change, error)) error {
	view, err := a.view(in)
	if err != nil {
		return err
	}
	change, err := run(view)
	if in.noteAll(change.Notes); err == nil {
		in.printf("%s", change.Of(a.ID))
	}
	return err
}

type citekeysArgument struct {
	Citekeys []string `arg:"" name:"citekey" sep:"none" help:"The papers. Put -- before a key that starts with a hyphen."`
}

type replaceFlag struct {
	Replace bool `help:"Take all other papers out of the batch."`
}

type newFlag struct {
	New bool `help:"Take a batch id that is close to another's, or a citekey that the catalogue lacks, as typed."`
}

type batchAddCommand struct {
	batchArgument
	citekeysArgument
	replaceFlag
	newFlag
}

func (batchAddCommand) Help() string {
	return `Appends the papers that the batch lacks. A citekey that the catalogue does not have, or a misspelt batch id, is an error, and nothing changes.

Example:

  paperaudit batch add R1_B1 okafor2020 lindqvist2019`
}

func (c *batchAddCommand) Run(in *invocation) error {
	return c.change(in, func(view *library.View) (library.Change, error) {
		view.AllowNew = c.New
		return view.Add(in.ctx, c.ID, c.Citekeys, c.Replace)
	})
}

type batchRemoveCommand struct {
	batchArgument
	citekeysArgument
}

func (batchRemoveCommand) Help() string {
	return `The papers leave the batch's record of uploads too. Their staged links go at the next "batch stage".

Example:

  paperaudit batch remove R1_B1 okafor2020`
}

func (c *batchRemoveCommand) Run(in *invocation) error {
	return c.change(in, func(view *library.View) (library.Change, error) {
		return view.Remove(in.ctx, c.ID, c.Citekeys)
	})
}

type batchMoveCommand struct {
	From string `arg:"" placeholder:"BATCH" help:"The batch that the papers leave."`
	To   string `arg:"" placeholder:"BATCH" help:"The batch that they join."`
	citekeysArgument
	planFlag
	newFlag
}

func (batchMoveCommand) Help() string {
	return `Changes both batches in one save.

Example:

  paperaudit batch move R1_B1 R1_B2 okafor2020`
}

func (c *batchMoveCommand) Run(in *invocation) error {
	view, err := c.view(in)
	if err != nil {
		return err
	}
	view.AllowNew = c.New
	change, err := view.Move(in.ctx, c.From, c.To, c.Citekeys)
	if in.noteAll(change.Notes); err == nil {
		in.printf("%s", change.Moved(c.From, c.To))
	}
	return err
}

type batchFillCommand struct {
	batchArgument
	Query string `placeholder:"QUERY" help:"Start from this saved query."`
	filterFlags
	All bool `help:"Take the whole catalogue, when there is no condition."`
	replaceFlag
	newFlag
	Limit     uint16 `default:"1000" placeholder:"N" help:"Take only the first N; 0 takes all. Default: ${default}."`
	Unrelated bool   `help:"When suggesting, take even the papers that share no word with the batch."`
}

func (batchFillCommand) Help() string {
	return `Takes the conditions of "library list". A saved query that suggests does so for this batch, whichever it was saved with.

Example:

  paperaudit batch fill R2_B1 --query naps --limit 20`
}

func (c *batchFillCommand) Run(in *invocation) (err error) {
	filter := c.spec()
	if c.Query != "" {
		if filter, err = c.overSaved(in, c.Query); err != nil {
			return err
		}
		if filter.SuggestFor != "" && c.SuggestFor == "" {
			filter.SuggestFor = c.ID
		}
	} else if reflect.ValueOf(c.filterFlags).IsZero() && !c.All {
		return errors.New("say which papers to add: with --query NAME, a condition such as --collection NAME, or --all")
	}
	return c.change(in, func(view *library.View) (library.Change, error) {
		view.AllowNew = c.New
		return view.Fill(in.ctx, c.ID, filter, library.FillOptions{Limit: int(c.Limit), Replace: c.Replace, Unrelated: c.Unrelated})
	})
}
