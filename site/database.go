package site

import (
	"context"

	"paperaudit/pipeline"
	"paperaudit/schemas"
	"paperaudit/site/guard"
	"paperaudit/site/report"
)

// SyncDatabase mirrors into PostgreSQL what may go out. A paper that the IP policy or the passport keeps back is taken out of it.
func SyncDatabase(ctx context.Context, ws *pipeline.Workspace, sources schemas.Sources, options pipeline.SyncOptions) (pipeline.Synced, error) {
	g, err := guard.Open(ws)
	if err != nil {
		return pipeline.Synced{}, err
	}
	if _, err := chooseOnce(ws, g, sources); err != nil {
		return pipeline.Synced{}, err
	}
	options.Withholds, options.Choice = g.Withholds, g.Choice()
	if !g.Idle() {
		options.Bars = func(id string, rows []byte) bool {
			return len(g.SecretPaper(id))+len(g.CheckOutput(ctx, report.RecordFile(id), rows)) > 0
		}
	}
	return ws.SyncDatabase(ctx, options)
}
