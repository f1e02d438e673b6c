// Package builtin classifies a paper, maps its results and extracts its
// findings by rule, with no model.
//
// The study says what each sentence and row reports. This package decides which of them a scope holds, and turns them into records.
//
// Direction is that of the measured value: "improved" is turned into it by whether the outcome is good to have, or by the groups' values.
// Significance is judged at 0.05, by the p-value, else the interval, else the words, with no regard to corrections or margins.
// The abstract, baseline tables, tables with groups in rows and tables of regression coefficients give no record.
package builtin

import "paperaudit/pipeline/evidence"

// Steps returns the built-in steps.
func Steps() evidence.Steps {
	return evidence.Steps{Classifier: classifier{}, Mapper: mapper{}, Extractor: extractor{}}
}
