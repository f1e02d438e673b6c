package main

import (
	"cmp"
	"fmt"
	"strings"

	"paperaudit/pipeline/single"

	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/pipeline/checks"
	"paperaudit/render/view"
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
	checks, err := single.Check(in.ctx, name, data, c.options())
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
	for _, check := range checks {
		outcome := check.Outcome().Words()
		if check.DecisionError {
			outcome += ", changes the decision"
		}
		in.printf("%s %s%s: %s", check.ID, outcome, bracketed(check.Location), check.Reported)
		in.printf("    %s", strings.TrimSpace(check.Result+" "+check.Assumption))
		for _, step := range check.Working {
			in.printf("      %s: %s", step.Label, step.Value)
		}
		for _, place := range check.Places {
			in.printf("    %s%s: %s", view.PlaceRoles[place.Role], bracketed(place.Location), wordsOf(place))
		}
	}
	in.printf("%s: %s.", wording.Count(len(checks), "check"), schemas.CountChecks(checks))
}

// bracketed is " (page 4, Table 2, row “Deaths”)", or nothing where none of that is known.
func bracketed(at schemas.Location) string {
	page := ""
	if at.Paragraph > 0 {
		page = view.Section(at)
	}
	if at.Page > 0 {
		page = "page " + view.Optional(at.Page)
	}
	if place := wording.Join(", ", at.File, page, at.Table, view.Cell(at)); place != "" {
		return " (" + place + ")"
	}
	return ""
}

// wordsOf gives the marked words of a place, or else its whole quote.
func wordsOf(place schemas.Place) string {
	marked := lists.Map(place.Marks, func(mark schemas.Mark) string { return place.Quote[mark[0]:mark[1]] })
	return strings.ReplaceAll(cmp.Or(strings.Join(marked, "; "), place.Quote), "\t", " | ")
}
