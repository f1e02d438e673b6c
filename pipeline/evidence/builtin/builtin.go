// Package builtin classifies a paper, maps its results and extracts its
// findings by rule, with no model. docs/method/evidence-extraction.md gives the method.
//
// Its subpackages each answer one question: arms, what was compared with what;
// result, what one sentence or table row says of an outcome; and phrase, what to
// call it. This package decides which text to ask about, and turns the answers into records.
package builtin

import "paperaudit/pipeline/evidence"

// Steps returns the built-in steps.
func Steps() evidence.Steps {
	return evidence.Steps{Classifier: classifier{}, Mapper: mapper{}, Extractor: extractor{}}
}
