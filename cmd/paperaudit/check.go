package main

import (
	"fmt"
	"strings"

	"paperaudit/internal/wording"
	"paperaudit/pipeline"
	"paperaudit/pipeline/checks"
	"paperaudit/schemas"
)

type checkCommand struct {
	File string `arg:"" help:"A paper or a snippet of text; - reads standard input."`
	JSON bool   `name:"json" help:"Print a JSON list of verification checks."`
	readFlags
}

func (checkCommand) Help() string {
	var help strings.Builder
	help.WriteString("Needs no workspace and writes no file. An inconsistent statistic is a result, so the exit status is still 0.\n\n")
	for _, check := range checks.Docs() {
		fmt.Fprintf(&help, "  %-18s %s\n", check.ID, check.Title)
	}
	return help.String() + "\nExample:\n\n  echo 't(52) = 1.21, p = .031' | paperaudit check -"
}

func (c *checkCommand) Run(in *invocation) error {
	name, data, err := in.readFile(c.File)
	if err != nil {
		return err
	}
	checks, err := pipeline.Check(in.ctx, name, data, c.options())
	if err != nil {
		return err
	}
	if c.JSON {
		return printJSON(in.terminal, checks)
	}
	in.printChecks(checks)
	return nil
}

func (in *invocation) printChecks(checks []schemas.Check) {
	if len(checks) == 0 {
		in.printf("Found no statistic that can be checked. That is not a pass.")
		return
	}
	totals := map[schemas.CheckStatus]int{}
	for _, check := range checks {
		totals[check.Status]++
		status := strings.ReplaceAll(string(check.Status), "_", " ")
		if check.DecisionError {
			status += ", changes the decision"
		}
		if check.Location.Page > 0 {
			status += fmt.Sprintf(" (page %d)", check.Location.Page)
		}
		in.printf("%s %s: %s", check.ID, status, check.Reported)
		in.printf("    %s", strings.TrimSpace(check.Result+" "+check.Assumption))
	}
	in.printf("%s: %d consistent, %d inconsistent, %d not checkable.", wording.Count(len(checks), "check"),
		totals[schemas.Consistent], totals[schemas.Inconsistent], totals[schemas.NotCheckable])
}
