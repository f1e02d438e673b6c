package pipeline

import "paperaudit/pipeline/internal/suggest"

// Suggest asks whether the known name nearest to a mistyped one was meant, or returns the fallback when none is close.
func Suggest(mistyped string, known []string, fallback string) string {
	return suggest.Remedy(mistyped, known, fallback)
}
