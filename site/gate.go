package site

import (
	"context"
	"fmt"

	"paperaudit/pipeline"
	"paperaudit/schemas"
	"paperaudit/site/report"
	"paperaudit/site/report/gate"
)

// Gates documents the gates of a report, in the order in which they run.
func Gates() []schemas.GateDoc { return gate.Docs() }

// Gate holds the workspace's report to every gate, and writes its safety report.
// If the last round of review scored lower than an earlier one, that round's draft is restored first.
func Gate(ctx context.Context, ws *pipeline.Workspace) (*schemas.GateResults, error) {
	if !ws.Folder().Exists(report.Root) {
		return nil, fmt.Errorf("there is no %s; `paperaudit report init` starts a report, or move an existing one's files there", ws.Folder().Path(report.Root))
	}
	audits, err := report.ReadAudits(ctx, ws)
	if err != nil {
		return nil, err
	}
	return gate.Run(ctx, ws, audits)
}

// Review is a round of review that was recorded, or the reasons why it was not.
type Review struct {
	schemas.ReviewRound
	// Folder is the path where the round's scorecard and draft are kept.
	Folder string
	// Problems name their files as the user would type them.
	Problems []schemas.Diagnostic
}

// RecordReview keeps a scorecard, the content of the named file, with the drafts as they are. If it scores
// lower than an earlier round, that round's drafts are restored.
func RecordReview(ws *pipeline.Workspace, name string, scorecard []byte) (review Review, err error) {
	review.ReviewRound, review.Problems, err = gate.Review(ws.Folder(), name, scorecard)
	review.Folder = ws.Folder().Path(gate.RoundFolder(review.Round))
	return review, err
}

// Acknowledge clears for publication the sensitive metrics on one line of a file of the report, or in all of it if
// line is 0, and returns them. The file is relative to the workspace.
func Acknowledge(ws *pipeline.Workspace, file string, line int, by, reason string) ([]string, error) {
	return gate.Acknowledge(ws, file, line, by, reason)
}
