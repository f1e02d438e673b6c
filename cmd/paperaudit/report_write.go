package main

import (
	"strings"

	"paperaudit/internal/wording"
	"paperaudit/pipeline"
	"paperaudit/schemas"
	"paperaudit/site/report/compose"
	"paperaudit/site/report/keep"
)

type reportInitCommand struct {
	Audience string             `placeholder:"WHO" help:"Who must understand the report, such as executives or specialists. Default: mixed."`
	Thesis   string             `placeholder:"TEXT" help:"What the report sets out to say, in a sentence or two."`
	Mode     schemas.ReportMode `enum:",white_paper,research_paper,hybrid" default:"" placeholder:"MODE" help:"white_paper (Markdown), research_paper (LaTeX) or hybrid (both). Default: the one that suits the audience."`
	Renew    []string           `placeholder:"FILE|CLAIM" help:"Write this file under report/, or this ledger claim, anew although you changed it. Your file goes to report/replaced/."`
	jobsFlag
	readFlags
}

func (reportInitCommand) Help() string {
	return `Runs every stale stage as build does, offline, and fills report/ in from the audits: the intent, the materials and their passport, charts, a claim ledger, the references and a first draft. Running it again keeps every file and entry that you edited or deleted, and refreshes the rest.

Example:

  paperaudit report init --audience executives --thesis "Evening walks deserve a longer trial."
  paperaudit report init --renew drafts/paper.md`
}

func (c *reportInitCommand) Run(in *invocation) error {
	return in.inWorkspace("", runFlags{jobsFlag: c.jobsFlag}, c.options(), func(workspace *pipeline.Workspace) error {
		if err := in.run(workspace, pipeline.Build); err != nil {
			return err
		}
		done, err := compose.Draft(in.ctx, workspace, compose.Options{Audience: c.Audience, Thesis: c.Thesis, Mode: c.Mode, Renew: c.Renew})
		if err := in.refuseProblems(workspace, done, err); err != nil {
			return err
		}
		in.noteAll(done.Notes)
		in.noteReportFiles(done.Outcome)
		in.printf("Report: %s in the ledger; %s written, %d removed.",
			wording.Count(done.Claims, "claim"), wording.Count(len(done.Written), "file"), len(done.Removed))
		if done.Mode() == "" {
			return in.askForMode(done.Route)
		}
		in.printf("The mode is %s. Read the draft in %s, then run `paperaudit report gate`.", done.Mode(), workspace.Folder().Path("report/drafts"))
		return nil
	})
}

func (in *invocation) refuseProblems(workspace *pipeline.Workspace, done compose.Outcome, err error) error {
	if err != nil || len(done.Problems) == 0 {
		return err
	}
	in.diagnose(in.log, workspace, done.Problems)
	in.notef("Nothing was written.")
	return errReported
}

func (in *invocation) noteReportFiles(files keep.Outcome) {
	if len(files.Edited) > 0 {
		in.notef("Kept your version of %s.", strings.Join(files.Edited, ", "))
	}
	if len(files.Deleted) > 0 {
		in.notef("Left deleted: %s. `paperaudit report init --renew FILE` brings one back.", strings.Join(files.Deleted, ", "))
	}
	for _, name := range files.SetAside {
		in.notef("Your earlier version is now %s.", name)
	}
}

func (in *invocation) askForMode(route schemas.Route) error {
	in.notef("The mode is in doubt (confidence %.2f). Choose one: paperaudit report route --mode white_paper, research_paper or hybrid.", route.Confidence)
	return errReported
}

type reportRouteCommand struct {
	Mode schemas.ReportMode `enum:",white_paper,research_paper,hybrid" default:"" placeholder:"MODE" help:"Choose white_paper, research_paper or hybrid yourself."`
}

func (reportRouteCommand) Help() string {
	return `Works out from the intent and the materials whether the report is a briefing, a manuscript or both, and says why. With a confidence below 0.5 it asks for --mode, and the exit status is 1.

Example:

  paperaudit report route
  paperaudit report route --mode white_paper`
}

func (c *reportRouteCommand) Run(in *invocation) error {
	return in.inWorkspace("", runFlags{}, pipeline.Options{}, func(workspace *pipeline.Workspace) error {
		done, err := compose.Route(workspace.Folder(), c.Mode)
		if err := in.refuseProblems(workspace, done, err); err != nil {
			return err
		}
		in.printf("Selected %s, with confidence %.2f.", done.Route.SelectedMode, done.Route.Confidence)
		for _, reason := range done.Route.Reasons {
			in.printf("  %s", reason)
		}
		if done.Mode() == "" {
			return in.askForMode(done.Route)
		}
		if done.Route.UserOverride != "" {
			in.printf("You chose %s, which counts instead.", done.Mode())
		}
		if len(done.Written) > 0 {
			in.notef("If the mode has changed, `paperaudit report init` writes its draft.")
		}
		return nil
	})
}
