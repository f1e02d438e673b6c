package pairing

import (
	"slices"

	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/paper/study"
)

// SameTitle allows for the light rewording of a new version, or of another reading.
func SameTitle(a, b string) bool {
	first, second := study.Union(words.Split(fold(a)), nil), study.Union(words.Split(fold(b)), nil)
	return slices.Equal(first, second) || 2*float64(len(study.Shared(first, second))) >= edited*float64(len(first)+len(second))
}
