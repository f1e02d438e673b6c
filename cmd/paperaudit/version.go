package main

import (
	"fmt"

	"paperaudit/pipeline"
)

const versionLine = "paperaudit " + pipeline.Version

type versionCommand struct{}

func (versionCommand) Help() string { return "Example:\n\n  paperaudit version" }

func (versionCommand) Run(in *invocation) error {
	_, err := fmt.Fprintln(in.out, versionLine)
	return err
}
