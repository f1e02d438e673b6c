// Package checks recomputes what a paper reports from the other numbers that it prints.
//
// A result is inconsistent only if no rounding of the printed numbers, and no
// reading that the paper states, makes it consistent. Where a mismatch has an
// innocent explanation that cannot be tested, the result is not checkable, and
// says why.
//
// A check is a value in the table below: add one there, and it runs on every
// paper and appears in the help, on the method page and in the docs.
package checks

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"paperaudit/schemas"
)

type check struct {
	schemas.CheckDoc
	run func(*subject) []finding
}

var all = []check{
	{pValueDoc, checkPValues},
	{intervalDoc, checkIntervals},
	{percentageDoc, checkPercentages},
	{grimDoc, checkGRIM},
	{totalDoc, checkTotals},
	{groupComparisonDoc, checkGroupComparisons},
	{effectSizeDoc, checkEffectSizes},
	{impossibleDoc, checkImpossibleValues},
	{abstractDoc, checkAbstract},
}

// Docs documents every check.
func Docs() []schemas.CheckDoc {
	docs := make([]schemas.CheckDoc, len(all))
	for i, check := range all {
		docs[i] = check.CheckDoc
	}
	return docs
}

// Run applies every check, and numbers the results in the order of the paper.
func Run(paper *schemas.Paper) []schemas.Check {
	subject := newSubject(paper)
	var findings []finding
	for _, check := range all {
		for _, found := range check.run(subject) {
			// Other people's sound arithmetic is no credit to this paper.
			if found.Check.Check = check.ID; found.Status != schemas.Consistent || !found.isBackground() {
				findings = append(findings, found)
			}
		}
	}
	slices.SortStableFunc(findings, func(a, b finding) int {
		return cmp.Or(cmp.Compare(a.in.Block.Order, b.in.Block.Order), cmp.Compare(a.in.Start+a.offset, b.in.Start+b.offset))
	})
	results := make([]schemas.Check, len(findings))
	for i, found := range findings {
		found.spareTheAuthors()
		found.ID, found.Scope = "V"+strconv.Itoa(i+1), schemas.ScopeInternal
		found.Quote, found.Location = found.in.Text, found.in.Location()
		results[i] = found.Check
	}
	return results
}

// CrossesSignificance reports whether a mismatch puts a result on the other side of 0.05.
// Between an interval and its p that is no decision error, since either may be the right one.
func CrossesSignificance(check schemas.Check) bool {
	return check.Status == schemas.Inconsistent && (check.DecisionError || strings.Contains(check.Result, oppositeSides))
}
