// Package analyst turns a paper into an audit record.
//
// The built-in analyst follows rules and needs no model. It only ever quotes
// the paper, and what its rules cannot judge it marks as not assessed.
package analyst

import (
	"context"

	"paperaudit/schemas"
)

// Analyst judges one paper, given our own checks of it. It leaves the
// provenance's hashes and seal to the caller, and is safe for concurrent use.
type Analyst interface {
	Analyse(ctx context.Context, paper *schemas.Paper, checks []schemas.Check) (*schemas.Record, error)
}
