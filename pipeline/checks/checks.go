// Package checks recomputes what a paper reports from the other numbers that it prints.
//
// A result is inconsistent only if no rounding of the printed numbers, and no
// reading that the paper states, makes it consistent. Where a mismatch has an
// innocent explanation that cannot be tested, the result is not checkable, and
// says why.
//
// A check is a value in the table below: add one there, and it runs on every
// paper, raises issues, and appears in the help, on the method page and in the docs.
package checks

import (
	"cmp"
	"slices"
	"strconv"

	"paperaudit/pipeline/paper"
	"paperaudit/schemas"
)

type check struct {
	schemas.CheckDoc
	run     func(*subject) []finding
	meaning Meaning
}

// Meaning is what an analyst needs to know of a kind of check, to word and weigh its results.
type Meaning struct {
	// One and Several head an issue about mismatches. Several follows their number.
	One, Several string
	// SizesEffect is set where a mismatch leaves the size of a result in doubt.
	SizesEffect bool
	// TestsInference is set where a match bears out an inference, and not just a percentage or a sum.
	TestsInference bool
}

var all = []check{
	{pValueDoc, checkPValues, Meaning{
		One: "A p-value does not match its test statistic", Several: "p-values do not match their test statistics", TestsInference: true,
	}},
	{intervalDoc, checkIntervals, Meaning{
		One: "An interval does not match its estimate or p-value", Several: "intervals do not match their estimates or p-values", SizesEffect: true, TestsInference: true,
	}},
	{percentageDoc, checkPercentages, Meaning{
		One: "A percentage does not match its count", Several: "percentages do not match their counts",
	}},
	{grimDoc, checkGRIM, Meaning{
		One: "A mean does not fit its sample size", Several: "means do not fit their sample sizes",
	}},
	{totalDoc, checkTotals, Meaning{
		One: "Counts do not add up to their total", Several: "sets of counts do not add up to their totals",
	}},
	{groupComparisonDoc, checkGroupComparisons, Meaning{
		One: "A p-value does not match the groups’ figures", Several: "p-values do not match the groups’ figures", TestsInference: true,
	}},
	{effectSizeDoc, checkEffectSizes, Meaning{
		One: "An effect size does not match its test statistic", Several: "effect sizes do not match their test statistics",
	}},
	{impossibleDoc, checkImpossibleValues, Meaning{
		One: "A value lies outside its possible range", Several: "values lie outside their possible ranges",
	}},
	{abstractDoc, checkAbstract, Meaning{
		One: "The abstract and the body give different numbers", Several: "numbers differ between the abstract and the body", SizesEffect: true,
	}},
}

// Docs documents every check.
func Docs() []schemas.CheckDoc {
	docs := make([]schemas.CheckDoc, len(all))
	for i, check := range all {
		docs[i] = check.CheckDoc
	}
	return docs
}

// MeaningOf has plain words for a kind of check that is not ours.
func MeaningOf(result schemas.Check) Meaning {
	if i := slices.IndexFunc(all, func(c check) bool { return c.ID == result.Check }); i >= 0 {
		return all[i].meaning
	}
	return Meaning{One: "Printed numbers disagree", Several: "sets of printed numbers disagree"}
}

// Run applies every check, and numbers the results in the order of the paper.
func Run(study *paper.Study) []schemas.Check {
	subject := newSubject(study.Source)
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
func CrossesSignificance(check schemas.Check) bool {
	return check.Status == schemas.Inconsistent && (check.DecisionError || check.OppositeSides)
}
