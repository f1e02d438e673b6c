package main

import (
	"errors"
	"os/exec"

	"paperaudit/pipeline"
)

type workerCommand struct {
	dirArgument
	databaseFlag
	jobsFlag
	readFlags
}

func (workerCommand) Help() string {
	return `Takes papers from each "build --queue" of this workspace until it is stopped. It must be the same paperaudit as the build's, and see the same folder, at any path. It only reads the folder, and never asks a model. Without --ocr it takes no papers to read from a build with --ocr.

Example:

  DATABASE_URL=postgres://ann@db.example.org/audits paperaudit worker /mnt/papers`
}

func (c *workerCommand) Run(in *invocation) error {
	where, err := in.queueAt(c.databaseFlag)
	if err != nil {
		return err
	}
	if _, err := exec.LookPath("tesseract"); c.OCR && err != nil {
		return errors.New("--ocr needs Tesseract on PATH; install it, or leave scans to another worker")
	}
	options := c.options()
	options.Jobs = int(c.Jobs)
	return pipeline.ServeQueue(in.ctx, in.resolve(c.Dir), where, options)
}

// queueFlags let a build use workers.
type queueFlags struct {
	Queue bool `help:"Leave the work on each paper to \"paperaudit worker\" processes, through PostgreSQL. A model is still asked from here."`
	databaseFlag
}

func (in *invocation) queueAt(flag databaseFlag) (pipeline.QueueOptions, error) {
	address, err := flag.address()
	return pipeline.QueueOptions{DatabaseURL: address, Notify: func(line string) { in.notef("%s", line) }}, err
}

// withQueue runs work with workers, if the flags ask for them.
func (in *invocation) withQueue(workspace *pipeline.Workspace, flags queueFlags, work func() error) error {
	if !flags.Queue {
		if flags.DatabaseURL != "" {
			return errors.New("--database-url does nothing for a build without --queue; to fill the database, run `paperaudit db sync`")
		}
		return work()
	}
	where, err := in.queueAt(flags.databaseFlag)
	if err != nil {
		return err
	}
	return workspace.WithQueue(in.ctx, where, work)
}
