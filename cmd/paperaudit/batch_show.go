package main

import (
	"fmt"
	"strings"

	"paperaudit/pipeline/library"
	"paperaudit/schemas"
)

type batchListCommand struct {
	ID string `arg:"" optional:"" name:"batch" help:"List this batch's papers."`
	jsonFlag
	planFlag
}

func (batchListCommand) Help() string {
	return `Lists the plan's batches and then the others, with how many of their papers have no PDF, are not in the catalogue, and are still to be uploaded.

Example:

  paperaudit batch list R1_B1`
}

func (c *batchListCommand) Run(in *invocation) error {
	if c.ID != "" {
		view, batch, err := batchArgument{c.ID, c.planFlag}.open(in)
		if err != nil {
			return err
		}
		noteUnknown(in, batch)
		return c.printPapers(in, view.Papers(batch), false)
	}
	view, err := c.view(in)
	if err != nil {
		return err
	}
	if c.JSON {
		return printJSON(in.terminal, view.Batches)
	}
	rows := [][]string{{"BATCH", "PAPERS", "NO PDF", "UNKNOWN", "TO UPLOAD", "NOTEBOOK", "TITLE"}}
	for _, batch := range view.Batches {
		row := []string{batch.ID}
		for _, keys := range [][]string{batch.Papers, batch.WithoutPDF, batch.Unknown, batch.Pending} {
			row = append(row, fmt.Sprint(len(keys)))
		}
		rows = append(rows, append(row, batch.NotebookID, batch.Title))
	}
	return in.printTable(rows)
}

func noteUnknown(in *invocation, batch library.Batch) {
	if len(batch.Unknown) > 0 {
		in.notef("Left out, since the catalogue does not have them: %s.", strings.Join(batch.Unknown, ", "))
	}
}

type batchCompareCommand struct {
	A string `arg:"" placeholder:"BATCH" help:"One batch."`
	B string `arg:"" placeholder:"BATCH" help:"Another."`
	jsonFlag
	planFlag
}

func (batchCompareCommand) Help() string {
	return `With --json, prints {both, only_a, only_b}.

Example:

  paperaudit batch compare R1_B1 R1_B2`
}

func (c *batchCompareCommand) Run(in *invocation) error {
	view, err := c.view(in)
	if err != nil {
		return err
	}
	comparison, err := view.Compare(c.A, c.B)
	if err != nil {
		return err
	}
	if c.JSON {
		return printValue(in.terminal, &comparison)
	}
	rows := [][]string{{"IN", "CITEKEY"}}
	for i, keys := range [][]string{comparison.Both, comparison.OnlyA, comparison.OnlyB} {
		for _, key := range keys {
			rows = append(rows, []string{[]string{"both", "only " + c.A, "only " + c.B}[i], key})
		}
	}
	return in.printTable(rows)
}

type batchSuggestCommand struct {
	batchArgument
	listingFlags
}

func (batchSuggestCommand) Help() string {
	return `Lists the papers outside the batch that share words with its plan and notes, best first, with those words. A batch without a plan goes by the papers that it has.

Example:

  paperaudit batch suggest R2_B1 --limit 10`
}

func (c *batchSuggestCommand) Run(in *invocation) error {
	view, batch, err := c.open(in)
	if err != nil {
		return err
	}
	found, err := view.Search(schemas.FilterSpec{SuggestFor: batch.ID})
	if err != nil {
		return err
	}
	in.noteAll(found.Notes)
	return c.printFirst(in, found.Suggestions(batch.ID), true)
}

type batchNotesCommand struct {
	batchArgument
	Text *string `arg:"" optional:"" help:"The new notes; '' clears them."`
}

func (batchNotesCommand) Help() string {
	return `The notes are free text, and their words count towards suggestions.

Example:

  paperaudit batch notes R2_B1 'Naps in adults; no animal studies'`
}

func (c *batchNotesCommand) Run(in *invocation) error {
	if c.Text == nil {
		_, batch, err := c.open(in)
		for line := range strings.Lines(batch.Notes) {
			in.printf("%s", strings.TrimRight(line, "\r\n"))
		}
		return err
	}
	view, err := c.view(in)
	if err != nil {
		return err
	}
	if err := view.SetNotes(in.ctx, c.ID, *c.Text); err != nil {
		return err
	}
	in.printf("Saved the notes of %s.", c.ID)
	return nil
}
