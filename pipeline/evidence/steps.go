// Package evidence takes one paper from its blocks to its findings:
//
//	classify → trim → map scopes → packets → extract → verify
//
// Three of those steps need judgement, and sit behind interfaces. Whatever
// they return, this package gives it its ids and holds it to the paper's words.
package evidence

import (
	"context"

	"paperaudit/pipeline/paper"
	"paperaudit/schemas"
)

// Steps are the steps that need judgement. Each is safe for concurrent use, and is
// given the whole paper for context, since the arms of a trial are often named only in its abstract.
type Steps struct {
	Classifier Classifier
	Mapper     Mapper
	Extractor  Extractor
	// Paid steps are not run for a judgement that is there already, and the built-in ones never replace what they write.
	Paid bool
}

// Classifier says what kind of paper this is.
type Classifier interface {
	Classify(ctx context.Context, paper *paper.Study, input schemas.BlockSet) (schemas.Classification, error)
}

// Mapper groups the trimmed blocks (methods, results, discussion, conclusion) around the paper's results.
// Ids that it leaves empty are filled in, and blocks that it leaves out are listed as unmapped.
type Mapper interface {
	MapScopes(ctx context.Context, paper *paper.Study, class schemas.Classification, trimmed schemas.BlockSet) ([]schemas.Scope, error)
}

// Extractor reads the paper's own findings. It returns one entry for each
// packet, whose findings quote only that packet's blocks.
type Extractor interface {
	Extract(ctx context.Context, paper *paper.Study, packets []schemas.Packet) ([]schemas.Findings, error)
}
