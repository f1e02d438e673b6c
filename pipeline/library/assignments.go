package library

import (
	"paperaudit/schemas"
)

func (l *Library) assignmentsFile() sharedFile[schemas.BatchAssignments] {
	return sharedFile[schemas.BatchAssignments]{
		place: l.assignments, schema: schemas.BatchAssignmentsSchema, settle: settleAssignments,
		stamp: func(state *schemas.BatchAssignments) { state.UpdatedAt = l.stamp() },
	}
}

// assigned reads the batches that have been touched, by id.
func (l *Library) assigned() (map[string]schemas.Batch, error) {
	state, _, err := l.assignmentsFile().load()
	if err != nil {
		return nil, err
	}
	return state.Batches, nil
}

func settleAssignments(state *schemas.BatchAssignments) {
	if state.Batches == nil {
		state.Batches = map[string]schemas.Batch{}
	}
	for id, batch := range state.Batches {
		batch.Papers = distinct(batch.Papers)
		batch.UploadedPapers, _ = partition(distinct(batch.UploadedPapers), batch.Papers)
		state.Batches[id] = batch
	}
}
