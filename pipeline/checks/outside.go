package checks

import (
	"slices"

	"paperaudit/schemas"
)

// Outside is what a paper is compared with, besides itself.
type Outside struct {
	// Registrations are the entries of the numbers that the paper gives as its own.
	Registrations []*schemas.RegistryStudy
}

// Internal has the checks of a paper against itself. Only those reach an analyst, so that no outside finding can move a rating.
func Internal(all []schemas.Check) []schemas.Check {
	return slices.DeleteFunc(slices.Clone(all), func(check schemas.Check) bool { return check.Scope != schemas.ScopeInternal })
}
