package main

import (
	"cmp"
	"errors"
	"os"
	"slices"

	"paperaudit/internal/wording"
	"paperaudit/pipeline"
	"paperaudit/pipeline/database/mirror"
	"paperaudit/schemas"
	"paperaudit/site/database"
)

// databaseFlag is shared by the commands that use PostgreSQL.
type databaseFlag struct {
	DatabaseURL string `name:"database-url" placeholder:"URL" help:"The database, as postgres://USER@HOST/NAME. Default: DATABASE_URL, which other users cannot see."`
}

func (f databaseFlag) address() (string, error) {
	if address := cmp.Or(f.DatabaseURL, os.Getenv("DATABASE_URL")); address != "" {
		return address, nil
	}
	return "", errors.New("no database is named; set DATABASE_URL or give --database-url, as postgres://USER:PASSWORD@HOST/NAME")
}

type dbCommand struct {
	Sync dbSyncCommand `cmd:"" help:"Mirror the audits and the evidence into PostgreSQL."`
}

func (dbCommand) Help() string { return "Example:\n\n  paperaudit db sync" }

type dbSyncCommand struct {
	dirArgument
	databaseFlag
	Schema  string `placeholder:"NAME" help:"Keep the tables in this schema; each workspace needs its own. Default: the connection's, usually public."`
	Name    string `placeholder:"NAME" help:"What the database knows this workspace by. Default: the machine and the folder."`
	Replace bool   `help:"Take the schema over from a workspace of another name, deleting the papers that this one lacks."`
	sourcesFlag
	runFlags
}

func (dbSyncCommand) Help() string {
	return `Makes the tables if need be, writes each paper that has changed, with its corrections applied, and deletes those that are gone. Like the site, it holds a paper's full text only where --sources lets that go out. The files stay the truth: nothing is read back.

Example:

  paperaudit db sync --database-url postgres://ann@db.example.org/audits`
}

func (c *dbSyncCommand) Run(in *invocation) error {
	address, err := c.address()
	if err != nil {
		return err
	}
	return in.inWorkspace(c.Dir, c.runFlags, pipeline.Options{}, func(workspace *pipeline.Workspace) error {
		synced, err := database.Sync(in.ctx, workspace, c.Sources, mirror.Options{Address: address, Schema: c.Schema, Workspace: c.Name, Replace: c.Replace})
		if err != nil {
			return err
		}
		validation, err := workspace.Validate(in.ctx)
		if err != nil {
			return err
		}
		problems := slices.DeleteFunc(validation.Diagnostics, func(d schemas.Diagnostic) bool { return d.Severity != schemas.LevelError && !c.Strict })
		in.diagnose(in.log, workspace, problems)
		in.noteAll(synced.Notes)
		corpus := "unchanged"
		if synced.CorpusChanged {
			corpus = "replaced"
		}
		in.printf("Mirrored %s in the schema %s: %d written, %d removed; corpus evidence %s.",
			wording.Count(synced.Papers, "paper"), synced.Schema, synced.Changed, synced.Removed, corpus)
		if len(synced.Notes) > 0 {
			return errReported
		}
		return c.verdict(problems)
	})
}
