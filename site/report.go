package site

import (
	"context"
	"fmt"
	"strings"

	"paperaudit/pipeline"
	"paperaudit/schemas"
	"paperaudit/site/guard"
	"paperaudit/site/report"
	"paperaudit/site/report/compose"
)

// DraftOptions say what report to write. What is empty stays as the intent has it, or gets a default.
type DraftOptions struct {
	Audience, Thesis string
	Mode             schemas.ReportMode
	// Renew names files under report/, and ids of ledger claims, to be written anew whatever a person did to them.
	Renew []string
}

// ReportFiles says what became of the files under report/. Names are relative to the workspace.
type ReportFiles struct {
	Written, Removed []string
	// Edited and Deleted would have been written, and stay as a person left them.
	Edited, Deleted []string
	// SetAside are the copies of a person's files that had to be written over.
	SetAside []string
}

// Drafted says what [DraftReport] or [RouteReport] did. When there are Problems, it did nothing.
type Drafted struct {
	ReportFiles
	Route schemas.Route
	// Mode is the one that counts. It is empty when the route is too doubtful to stand without a person's choice.
	Mode schemas.ReportMode
	// Claims counts those of the ledger.
	Claims int
	// Notes tell of papers that were left out, and of claims that the audits no longer bear out.
	Notes    []string
	Problems []schemas.Diagnostic
}

// DraftReport fills report/ in from the audits. It keeps whatever a person has edited or deleted there, and refreshes the rest.
// A damaged IP policy is a [*BlockedError].
func DraftReport(ctx context.Context, ws *pipeline.Workspace, opts DraftOptions) (Drafted, error) {
	if err := checkMode(opts.Mode); err != nil {
		return Drafted{}, err
	}
	rules, err := guard.LoadPolicy(ws.Folder())
	if err != nil {
		return Drafted{}, err
	}
	policy := guard.Of(rules)
	audits, err := report.ReadAudits(ctx, ws)
	if err != nil {
		return Drafted{}, err
	}
	return drafted(compose.Init(ws.Folder(), audits, compose.Options{
		Audience: strings.TrimSpace(opts.Audience), Thesis: strings.TrimSpace(opts.Thesis), Mode: opts.Mode, Renew: opts.Renew,
		Title:     strings.TrimSpace(ws.Settings().Title),
		Names:     ws.Names(),
		HoldsTerm: func(text string) bool { return policy.TermIn(text) > 0 },
	}))
}

// RouteReport works out the report's mode from its intent and materials, and stores it. A mode, if given, overrides that from now on.
func RouteReport(ws *pipeline.Workspace, mode schemas.ReportMode) (Drafted, error) {
	if err := checkMode(mode); err != nil {
		return Drafted{}, err
	}
	return drafted(compose.Route(ws.Folder(), mode))
}

func checkMode(mode schemas.ReportMode) error {
	switch mode {
	case "", schemas.ModeWhitePaper, schemas.ModeResearchPaper, schemas.ModeHybrid:
		return nil
	default:
		return fmt.Errorf("the mode must be one of white_paper, research_paper and hybrid, not %q", mode)
	}
}

func drafted(outcome compose.Outcome, err error) (Drafted, error) {
	done := Drafted{ReportFiles: ReportFiles(outcome.Outcome), Route: outcome.Route, Claims: outcome.Claims, Notes: outcome.Notes, Problems: outcome.Problems}
	if done.Route.UserOverride != "" || done.Route.Confidence >= report.EnoughConfidence {
		done.Mode = report.ModeOf(&done.Route)
	}
	return done, err
}
