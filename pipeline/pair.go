package pipeline

import (
	"paperaudit/pipeline/internal/corrections"
	"paperaudit/pipeline/internal/pairing"
	"paperaudit/schemas"
)

// PairItems recognises the claims, evidence, issues and checks of one analysis in another of the same paper:
// by their numbers and what they say, and never by id or order. It returns the id that
// each has after, by the id that it had before. An item that is gone has no entry.
func PairItems(before, after *schemas.Record) map[string]string {
	return pairing.Records(before, after)
}

// TargetOf describes the claim, issue or check with the given id in a way that outlasts the numbering.
func TargetOf(record *schemas.Record, id string) (schemas.Target, error) {
	return corrections.Describe(record, id)
}

// FindTarget returns the id that a claim, an issue or a check has in the record, or "" if it is not surely there.
func FindTarget(record *schemas.Record, target schemas.Target) string {
	return pairing.NewFinder(record).Find(target)
}
