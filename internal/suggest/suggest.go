// Package suggest finds the valid name that a mistyped one was meant to be.
package suggest

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// shortestStart is how much of a name must be given for the rest to be guessed.
const shortestStart = 3

// Nearest returns the first of the candidates that are closest to name, or "" when none is close.
// The start of a candidate is as close to it as one slip.
func Nearest(name string, candidates []string) string {
	name = strings.ToLower(name)
	nearest, limit := "", max(2, len(name)/3)+1
	for _, candidate := range candidates {
		if len(name) > len(candidate)+limit {
			continue // Comparing with a very long name would only waste time.
		}
		lower := strings.ToLower(candidate)
		distance := levenshtein.ComputeDistance(name, lower)
		if len(name) >= shortestStart && strings.HasPrefix(lower, name) {
			distance = min(distance, 1)
		}
		if distance < limit {
			nearest, limit = candidate, distance
		}
	}
	return nearest
}

// Remedy asks whether the nearest candidate was meant, or returns the fallback when none is close.
func Remedy(name string, candidates []string, fallback string) string {
	if nearest := Nearest(name, candidates); nearest != "" {
		return fmt.Sprintf("Did you mean %q?", nearest)
	}
	return fallback
}
