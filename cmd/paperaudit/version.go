package main

import "paperaudit/pipeline"

const versionLine = "paperaudit " + pipeline.Version

type versionCommand struct{}

func (versionCommand) Help() string { return "Example:\n\n  paperaudit version" }

func (versionCommand) Run(in *invocation) error {
	in.printf("%s", versionLine)
	return nil
}
