// Package builtin classifies a paper, maps its results and extracts its
// findings by rule, with no model. docs/method/evidence-extraction.md gives the method.
//
// The study says what each sentence and row reports. This package decides which of them a scope holds, and turns them into records.
package builtin

import "paperaudit/pipeline/evidence"

// Steps returns the built-in steps.
func Steps() evidence.Steps {
	return evidence.Steps{Classifier: classifier{}, Mapper: mapper{}, Extractor: extractor{}}
}
