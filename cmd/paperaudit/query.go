package main

import (
	"fmt"
	"strings"

	"paperaudit/schemas"
)

type queryCommand struct {
	Save   querySaveCommand   `cmd:"" help:"Save a filter under a name."`
	List   queryListCommand   `cmd:"" help:"List the saved queries."`
	Apply  queryApplyCommand  `cmd:"" help:"List the papers that a saved query finds."`
	Delete queryDeleteCommand `cmd:"" help:"Delete a saved query."`
}

func (queryCommand) Help() string {
	return `Saved queries are in library/saved_queries.json, or the file that AKMS_SAVED_QUERIES names.

Example:

  paperaudit query save recent-trials --collection Trials --year-from 2020`
}

type queryName struct {
	Name string `arg:"" name:"query" help:"The query's name."`
}

type querySaveCommand struct {
	queryName
	filterFlags
}

func (querySaveCommand) Help() string {
	return `Takes the conditions of "library list". A query of the same name is replaced.

Example:

  paperaudit query save naps -q nap --only-with-pdf`
}

func (c *querySaveCommand) Run(in *invocation) error {
	lib, err := in.openLibrary("")
	if err != nil {
		return err
	}
	if err := lib.SaveQuery(in.ctx, c.Name, c.spec()); err != nil {
		return err
	}
	in.printf("Saved the query %q.", c.Name)
	return nil
}

type queryListCommand struct{ jsonFlag }

func (queryListCommand) Help() string {
	return `Prints each query's name and conditions.

Example:

  paperaudit query list --json`
}

func (c *queryListCommand) Run(in *invocation) error {
	lib, err := in.openLibrary("")
	if err != nil {
		return err
	}
	queries, err := lib.Queries()
	if err != nil {
		return err
	}
	if c.JSON {
		return printJSON(in.terminal, queries)
	}
	rows := [][]string{{"NAME", "UPDATED", "FILTER"}}
	for _, query := range queries {
		rows = append(rows, []string{query.Name, query.UpdatedAt, conditions(query.Filter)})
	}
	return in.printTable(rows)
}

// conditions puts a filter into words.
func conditions(filter schemas.FilterSpec) string {
	var parts []string
	add := func(set bool, text string) {
		if set {
			parts = append(parts, text)
		}
	}
	add(filter.Q != "", fmt.Sprintf("%q", filter.Q))
	add(len(filter.Collection) > 0, "in "+strings.Join(filter.Collection, " or "))
	add(filter.YearFrom != 0, fmt.Sprint("from ", filter.YearFrom))
	add(filter.YearTo != 0, fmt.Sprint("up to ", filter.YearTo))
	add(filter.ItemType != "", filter.ItemType)
	add(filter.OnlyWithPDF, "with a PDF")
	add(filter.SuggestFor != "", "suggested for "+filter.SuggestFor)
	add(len(parts) == 0, "every paper")
	return strings.Join(parts, ", ")
}

type queryApplyCommand struct {
	queryName
	filterFlags
	listingFlags
	planFlag
}

func (queryApplyCommand) Help() string {
	return `Lists as "library list" does. A condition given here stands in for the saved one, for this run. To put the papers into a batch, use "batch fill BATCH --query NAME".

Example:

  paperaudit query apply naps --suggest-for R2_B1`
}

func (c *queryApplyCommand) Run(in *invocation) error {
	filter, err := c.overSaved(in, c.Name)
	if err != nil {
		return err
	}
	view, err := c.view(in)
	if err != nil {
		return err
	}
	return c.list(in, view, filter)
}

type queryDeleteCommand struct{ queryName }

func (queryDeleteCommand) Help() string {
	return `Batches that the query filled keep their papers.

Example:

  paperaudit query delete naps`
}

func (c *queryDeleteCommand) Run(in *invocation) error {
	lib, err := in.openLibrary("")
	if err != nil {
		return err
	}
	if err := lib.DeleteQuery(in.ctx, c.Name); err != nil {
		return err
	}
	in.printf("Deleted the query %q.", c.Name)
	return nil
}
