package main

import (
	"paperaudit/pipeline"
	"paperaudit/schemas"
)

type importCommand struct {
	ID    string `arg:"" name:"id" help:"The paper."`
	File  string `arg:"" help:"The analyst's answer; - reads standard input."`
	Force bool   `help:"Replace a record that a person or a model wrote. It is kept in json/_replaced/."`
	readFlags
}

func (importCommand) Help() string {
	return `Finds the JSON in the answer, whatever stands around it, checks every quote, id and number, and stores it as json/ID.json. If it has errors, nothing is stored: they are printed so that they can be pasted back to the analyst, and the exit status is 1.

Example:

  paperaudit import smith-2020 answer.txt`
}

func (c *importCommand) Run(in *invocation) error {
	name, answer, err := in.readFile(c.File)
	if err != nil {
		return err
	}
	return in.inWorkspace("", runFlags{}, c.options(), func(workspace *pipeline.Workspace) error {
		if err := in.run(workspace, pipeline.Extract, c.ID); err != nil {
			return err
		}
		problems, err := workspace.Import(in.ctx, c.ID, name, answer, c.Force)
		if err != nil {
			return err
		}
		to, failed := in.log, schemas.CountLevel(problems, schemas.LevelError) > 0
		if failed {
			to = in.out
			in.printf("Code checked the answer and found these problems. Please give the whole JSON again, with each one mended.")
		}
		for _, problem := range problems {
			in.linef(to, "- %s at %s (line %d, column %d): %s. %s [%s]",
				problem.Severity, "#"+problem.Pointer, problem.Line, problem.Column, problem.Message, problem.Remedy, problem.Rule)
		}
		if failed {
			in.notef("%s was not imported.", name)
			return errReported
		}
		in.printf("Stored the record of %s; `paperaudit build` publishes it.", c.ID)
		return nil
	})
}
