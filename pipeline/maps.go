package pipeline

import (
	"time"

	"paperaudit/internal/clock"
	"paperaudit/pipeline/evidence/stored"
	"paperaudit/schemas"
)

// MapVersions lists the versions of some papers' experiment maps, or with no ids those of all.
func (w *Workspace) MapVersions(ids ...string) (all []schemas.MapVersion, err error) {
	if ids, err = w.Select(ids...); err != nil {
		return nil, err
	}
	for _, id := range ids {
		paper, err := stored.Blocks(w.files, id)
		if err != nil {
			return nil, err
		}
		versions, err := stored.Open(w.files, id).MapVersions(paper)
		if err != nil {
			return nil, err
		}
		all = append(all, versions...)
	}
	return all, nil
}

// DecideOnMap records a promotion or a deprecation, which the next run of [Findings] carries out.
func (w *Workspace) DecideOnMap(id string, decision schemas.MapDecision) (schemas.MapDecision, error) {
	if _, err := w.Select(id); err != nil {
		return decision, err
	}
	paper, err := stored.Blocks(w.files, id)
	if err != nil {
		return decision, err
	}
	now, err := clock.Now()
	if err != nil {
		return decision, err
	}
	decision.Date = now.Format(time.DateOnly)
	return stored.Open(w.files, id).DecideOnMap(paper, decision)
}
