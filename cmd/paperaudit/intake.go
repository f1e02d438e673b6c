package main

import (
	"strings"

	"paperaudit/internal/wording"
	"paperaudit/pipeline"
	"paperaudit/pipeline/workspace/promote"
)

type intakeCommand struct {
	Paths   []string `arg:"" optional:"" name:"path" help:"PDFs, or folders to search. Default: the workspace, its pdf/ and data/artifacts/intake/pdfs/."`
	Citekey string   `placeholder:"CITEKEY" help:"Link the one PDF to this entry, without matching."`
	Move    bool     `help:"Delete each PDF once it is linked. Default: copy."`
	Replace bool     `help:"Let a PDF take the place of one that the entry has already."`
	DryRun  bool     `help:"Say what would be linked, and change nothing."`
	JSON    bool     `name:"json" help:"Print a list of {file, status, citekey, reason, candidates}."`
	jobsFlag
	readFlags
}

func (intakeCommand) Help() string {
	return `Matches loose PDFs to the catalogue by DOI, then by title, and makes each sure match a paper of the workspace. A doubtful match is listed with its candidates, for you to settle with --citekey.

Example:

  paperaudit library intake ~/Downloads`
}

func (c *intakeCommand) Run(in *invocation) error {
	options := promote.Options{Citekey: c.Citekey, Move: c.Move, Replace: c.Replace, DryRun: c.DryRun}
	for _, path := range c.Paths {
		options.Paths = append(options.Paths, in.resolve(path))
	}
	return in.inWorkspace("", runFlags{jobsFlag: c.jobsFlag}, c.options(), func(workspace *pipeline.Workspace) error {
		results, err := promote.Intake(in.ctx, workspace.Contents, options)
		if err != nil {
			return err
		}
		counts := map[promote.Status]int{}
		for _, result := range results {
			counts[result.Status]++
		}
		if c.JSON {
			err = printJSON(in.terminal, results)
		} else {
			c.report(in, results, counts)
		}
		if err == nil && counts[promote.Failed] > 0 {
			return errReported
		}
		return err
	})
}

func (c *intakeCommand) report(in *invocation, results []promote.Result, counts map[promote.Status]int) {
	linked := "linked"
	if c.DryRun {
		linked = "would be linked"
	}
	for _, r := range results {
		switch r.Status {
		case promote.Linked:
			in.printf("%s: %s to %s, by %s", r.File, linked, r.Citekey, r.Reason)
		case promote.AlreadyLinked:
			in.printf("%s: already linked to %s", r.File, r.Citekey)
		case promote.Doubtful:
			in.printf("%s: doubtful: %s. It may be %s", r.File, r.Reason, strings.Join(r.Candidates, " or "))
		default:
			in.printf("%s: %s: %s", r.File, r.Status, r.Reason)
		}
	}
	in.printf("%s: %d %s, %d linked before, %d doubtful, %d unmatched, %d failed.", wording.Count(len(results), "PDF"), counts[promote.Linked], linked,
		counts[promote.AlreadyLinked], counts[promote.Doubtful], counts[promote.Unmatched], counts[promote.Failed])
	if counts[promote.Linked]+counts[promote.AlreadyLinked] < len(results) {
		in.printf("To link one yourself: paperaudit library intake --citekey KEY FILE")
	}
}
