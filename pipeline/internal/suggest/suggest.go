// Package suggest finds the valid name that a mistyped one was meant to be.
package suggest

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the first of the candidates that are closest to name, or "" when none is close.
func Nearest(name string, candidates []string) string {
	name = strings.ToLower(name)
	nearest, limit := "", max(2, len(name)/3)+1
	for _, candidate := range candidates {
		if len(name) > len(candidate)+limit {
			continue // Comparing with a very long name would only waste time.
		}
		if distance := levenshtein.ComputeDistance(name, strings.ToLower(candidate)); distance < limit {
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
