package library

import (
	"slices"

	"paperaudit/schemas"
)

func (l *Library) assignmentsFile() sharedFile[schemas.BatchAssignments] {
	return sharedFile[schemas.BatchAssignments]{
		place: l.assignments, schema: schemas.BatchAssignmentsSchema, settle: settleAssignments,
		stamp: func(state *schemas.BatchAssignments) { state.UpdatedAt = l.stamp() },
	}
}

// Assignments reads the batches that have been touched, by id.
func (l *Library) Assignments() (map[string]schemas.Batch, error) {
	state, _, err := l.assignmentsFile().load()
	if err != nil {
		return nil, err
	}
	return state.Batches, nil
}

func settleAssignments(state *schemas.BatchAssignments) {
	state.Version = 1
	if state.Batches == nil {
		state.Batches = map[string]schemas.Batch{}
	}
	for id, batch := range state.Batches {
		batch.Papers = distinct(batch.Papers)
		batch.UploadedPapers, _ = partition(distinct(batch.UploadedPapers), batch.Papers)
		state.Batches[id] = batch
	}
}

// distinct keeps the first of each. Its result is never nil.
func distinct(items []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(append([]string{}, items...), func(item string) bool {
		repeated := seen[item]
		seen[item] = true
		return repeated
	})
}

// partition splits items, in their order, by whether they are among the others. Neither result is nil.
func partition(items, others []string) (among, rest []string) {
	among, rest, isOther := []string{}, []string{}, setOf(others)
	for _, item := range items {
		if isOther[item] {
			among = append(among, item)
		} else {
			rest = append(rest, item)
		}
	}
	return among, rest
}

func setOf(items []string) map[string]bool {
	set := make(map[string]bool, len(items))
	for _, item := range items {
		set[item] = true
	}
	return set
}
