package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"
	"text/tabwriter"

	"paperaudit/pipeline/workspace"
	"paperaudit/schemas"
)

type statusCommand struct {
	dirArgument
	JSON bool `name:"json" help:"Print a JSON list."`
}

func (statusCommand) Help() string {
	return `Lists each paper's id, stage, analyst and file, and notes those whose source is missing or has changed. ` +
		`Then it counts the checks by their outcome, and names each file that looks like a paper and is not audited, with the reason; ` +
		`under --json, on standard error. It changes nothing.

Example:

  paperaudit status ~/papers`
}

func (c *statusCommand) Run(in *invocation) error {
	dir := in.resolve(c.Dir)
	in.convertText(dir)
	status, err := workspace.Status(dir)
	if err != nil {
		return err
	}
	for _, problem := range status.Problems {
		in.notef("%s: %s: %s. %s", filepath.Join(dir, problem.File), problem.Severity, problem.Message, problem.Remedy)
	}
	if c.JSON {
		listUnread(status.Unread, in.notef)
		return printJSON(in.terminal, status.Papers)
	}
	table := tabwriter.NewWriter(in.out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "ID\tSTAGE\tANALYST\tFILE\tNOTES")
	checks := schemas.CheckCounts{}
	for _, paper := range status.Papers {
		if paper.Checks != nil {
			checks.Add(*paper.Checks)
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\n", paper.ID, paper.Stage, inert(cmp.Or(string(paper.Analyst), "-")),
			inert(cmp.Or(paper.File, "-")), inert(strings.Join(paper.Notes, "; ")))
	}
	err = table.Flush()
	if tally := checks.String(); tally != "" {
		in.printf("Checks, as last run: %s.", tally)
	}
	listUnread(status.Unread, in.printf)
	return err
}
