// Package analyst turns a paper into an audit record.
//
// The built-in analyst follows rules and needs no model. It picks the paper's
// claims from its own sentences, ties each to the results that share its words
// and numbers, and joins them into an argument. Issues come from failed checks
// and from wording that goes beyond the design or the result. Ratings, scores
// and the verdict follow from those signals alone.
//
// A claim's evidence is looked for in this order: its own sentence, the passages that have its numbers, the tested clauses on
// its outcome that came out as it says, the abstract's findings (for a thesis in fresh words), and an untested result in its words.
// Outcomes are matched by words and not by meaning, so a mismatch of direction withholds a rating and never raises an issue.
//
// One rule governs every judgement: only something found in the paper can lower
// it. What the rules fail to find leaves a claim not assessed, or a score empty.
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
