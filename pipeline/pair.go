package pipeline

import (
	"paperaudit/pipeline/internal/pairing"
	"paperaudit/schemas"
)

// PairItems recognises the claims, evidence, issues and checks of one analysis in another of the same paper:
// by their place in the paper, then by their text, and never by number or order. It returns the id that
// each has after, by the id that it had before. An item that is gone has no entry.
func PairItems(before, after *schemas.Record) map[string]string {
	return pairing.Records(before, after)
}
