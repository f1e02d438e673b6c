package main

import (
	"fmt"
	"path"
	"strings"

	"paperaudit/cmd/paperaudit/internal/github"
	"paperaudit/pipeline"
	"paperaudit/schemas"
	"paperaudit/site"
)

type validateCommand struct {
	dirArgument
	Format string  `enum:"text,json,sarif,github" default:"text" help:"How to print the problems: text, json, sarif, or github for annotations in a workflow."`
	Base   *string `placeholder:"REF" help:"Report, and fail for, only the problems that REF does not have: a git revision, a workspace or a snapshot."`
	runFlags
	readFlags
}

func (validateCommand) Help() string {
	var help strings.Builder
	help.WriteString("Holds every record and the corpus synthesis to their schemas and to the rules below, reading a paper first if need be. The exit status is 1 if there is an error.\n\n")
	for _, rule := range pipeline.Rules() {
		fmt.Fprintf(&help, "  %-26s %-8s %s\n", rule.ID, rule.Level, rule.Doc)
	}
	return help.String() + "\nExample:\n\n  paperaudit validate --format json --strict\n  paperaudit validate --base main --format github"
}

func (c *validateCommand) Run(in *invocation) error {
	return in.inWorkspace(c.Dir, c.runFlags, c.options(), func(workspace *pipeline.Workspace) error {
		if err := in.checkBase(workspace, c.Base); err != nil {
			return err
		}
		if _, err := workspace.Extract(in.ctx); err != nil {
			return err
		}
		validation, err := workspace.Validate(in.ctx)
		if err != nil {
			return err
		}
		var known map[string]bool
		if c.Base != nil {
			if known, err = site.KnownProblems(in.ctx, workspace, in.base(*c.Base, c.jobsFlag, c.options())); err != nil {
				return err
			}
		}
		var diagnostics []schemas.Diagnostic
		var problems []github.Problem
		_, folder, _ := github.Locate(workspace.Folder().Path("."))
		for i, fingerprint := range workspace.Fingerprints(validation.Diagnostics) {
			if d := validation.Diagnostics[i]; !known[fingerprint] {
				diagnostics = append(diagnostics, d)
				d.File = path.Join(folder, d.File)
				problems = append(problems, github.Problem{Diagnostic: d, Fingerprint: fingerprint})
			}
		}
		summary := fmt.Sprintf("Validated %s: %s", count(validation.Records, "record"), tally(diagnostics))
		if c.Base != nil {
			summary += fmt.Sprintf(", besides %s that the base has too", count(len(validation.Diagnostics)-len(diagnostics), "problem"))
		}
		if err := c.print(in, workspace, diagnostics, problems, summary+"."); err != nil {
			return err
		}
		return c.verdict(diagnostics)
	})
}

func (c *validateCommand) print(in *invocation, workspace *pipeline.Workspace, diagnostics []schemas.Diagnostic, problems []github.Problem, summary string) error {
	noteLeftOut := func(n int) {
		if n > 0 {
			in.notef("Left out %s, to keep within GitHub's limits; --format text lists them all.", count(n, "more problem"))
		}
	}
	switch c.Format {
	case "json":
		return printJSON(in.terminal, diagnostics)
	case "sarif":
		log, leftOut := github.SARIF(pipeline.Version, pipeline.Rules(), problems)
		noteLeftOut(leftOut)
		return printValue(in.terminal, log)
	case "github":
		lines, leftOut := github.Annotations(problems)
		for _, line := range lines {
			in.printf("%s", line)
		}
		noteLeftOut(leftOut)
		in.notef("%s", summary)
	default:
		in.diagnose(in.out, workspace, diagnostics)
		in.printf("%s", summary)
	}
	return nil
}
