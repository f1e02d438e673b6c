// Package schemas holds paperaudit's contracts: the Go type and the JSON Schema
// of every file that one stage hands to another, the diagnostic that every
// output format is made from, and the formulas of the indices.
//
// A [Paper] is what was read from a source file. A [Record] is an analyst's
// judgement of it. An [Audit] joins the two with our own checks and quote
// verification, and is all that a page or a report may read.
package schemas
