package compose

import (
	"context"
	"strings"

	"paperaudit/pipeline"
	"paperaudit/schemas"
	"paperaudit/site/guard"
	"paperaudit/site/report"
)

// Draft fills report/ in from a workspace's audits. It keeps whatever a person has edited or deleted there, and refreshes the rest.
func Draft(ctx context.Context, ws *pipeline.Workspace, options Options) (Outcome, error) {
	rules, err := guard.LoadPolicy(ws.Folder())
	if err != nil {
		return Outcome{}, err
	}
	audits, err := report.ReadAudits(ctx, ws)
	if err != nil {
		return Outcome{}, err
	}
	policy := guard.Of(rules)
	options.Audience, options.Thesis = strings.TrimSpace(options.Audience), strings.TrimSpace(options.Thesis)
	options.Title, options.Names = strings.TrimSpace(ws.Settings().Title), ws.Names()
	options.HoldsTerm = func(text string) bool { return policy.TermIn(text) > 0 }
	return Init(ws.Folder(), audits, options)
}

// Mode is the one that counts. It is empty when the route is too doubtful to stand without a person's choice.
func (o Outcome) Mode() schemas.ReportMode {
	if o.Route.UserOverride == "" && o.Route.Confidence < report.EnoughConfidence {
		return ""
	}
	return report.ModeOf(&o.Route)
}
