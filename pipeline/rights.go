package pipeline

import (
	"context"

	"paperaudit/pipeline/read/rights"
	"paperaudit/schemas"
)

// settleRights gives rights to a kept reading that has none. Its file is asked too, since blocks
// lack the margins and an XML file's permissions. Of a file that cannot be read, the blocks decide.
func (w *Workspace) settleRights(ctx context.Context, kept *schemas.Paper) {
	header := &kept.Metadata
	if header.Rights.Status != "" {
		return
	}
	rights.Review(header, kept.Blocks)
	data, err := w.files.Read(kept.Source.File)
	if err != nil || header.Rights.Status == schemas.RightsRestricted {
		return
	}
	response, err := w.workers.read(ctx, kept.Source.Format, data)
	if found := response.Document.Metadata.Rights; err == nil && response.Unreadable == nil && found.Status != schemas.RightsUnstated {
		header.Rights = found
	}
}
