package main

import (
	"fmt"
	"strings"

	"paperaudit/pipeline"
)

type validateCommand struct {
	dirArgument
	Format string `enum:"text,json" default:"text" help:"How to print the problems: text or json."`
	runFlags
	readFlags
}

func (validateCommand) Help() string {
	var help strings.Builder
	help.WriteString("Holds every record and the corpus synthesis to their schemas and to the rules below, reading a paper first if need be. The exit status is 1 if there is an error.\n\n")
	for _, rule := range pipeline.Rules() {
		fmt.Fprintf(&help, "  %-26s %-8s %s\n", rule.ID, rule.Level, rule.Doc)
	}
	return help.String() + "\nExample:\n\n  paperaudit validate --format json --strict"
}

func (c *validateCommand) Run(in *invocation) error {
	return in.inWorkspace(c.Dir, c.runFlags, c.options(), func(workspace *pipeline.Workspace) error {
		if _, err := workspace.Extract(in.ctx); err != nil {
			return err
		}
		validation, err := workspace.Validate(in.ctx)
		if err != nil {
			return err
		}
		if c.Format == "json" {
			if err := printJSON(in.terminal, validation.Diagnostics); err != nil {
				return err
			}
		} else {
			in.diagnose(in.out, workspace, validation.Diagnostics)
			in.printf("Validated %s: %s.", count(validation.Records, "record"), tally(validation.Diagnostics))
		}
		return c.verdict(validation.Diagnostics)
	})
}
