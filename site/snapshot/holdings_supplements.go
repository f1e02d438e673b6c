package snapshot

import (
	"context"

	"paperaudit/internal/jsonfile"
	"paperaudit/internal/paths"
	"paperaudit/pipeline"
	"paperaudit/pipeline/audit/excerpt"
	"paperaudit/schemas"
	"paperaudit/site/snapshot/archive"
)

// settleSupplements opens the files of those that go out whole, and keeps a stand-in for a paper that has others.
func (h *holdings) settleSupplements(ctx context.Context, id string, withholds pipeline.Withholds) error {
	for _, file := range h.w.Supplements[id] {
		h.supplements[file.File] = false
	}
	if !h.open[id] || !h.w.Folder().Exists(paths.SupplementText(id)) {
		return nil
	}
	words, err := h.w.OutgoingWording(ctx, id, withholds)
	if err != nil || words.Paper == nil || words.StandIn != nil {
		return err
	}
	for _, s := range words.Paper.Supplements {
		if file := h.w.SupplementFile(id, s); file.File != "" {
			h.supplements[file.File] = !s.Abridged
		}
	}
	if words.Abridged != nil {
		h.abridged[id], h.all = words.Abridged, false
	}
	return nil
}

// trimAbridged takes the words of an open paper's withheld supplements out of one of its files.
func (h *holdings) trimAbridged(treatment archive.Treatment, standIn *excerpt.StandIn) ([]byte, error) {
	checked, err := jsonfile.Load[schemas.CheckResults](h.w.Folder(), paths.Checks(standIn.PaperID))
	if err != nil {
		return nil, errWithheld
	}
	if treatment == archive.Checks {
		checked.Checks = standIn.TrimChecks(checked.Checks)
		return schemas.Encode(checked)
	}
	return schemas.Encode(standIn.Supplements(checked.Checks))
}
