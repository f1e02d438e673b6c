// Package checks recomputes what a paper reports from the other numbers that it prints.
//
// A mismatch is an error only where the paper establishes what the numbers are. Short of that it is
// a query if it is gross, and otherwise not checkable. A method that the paper states explains only
// the results that its sentence covers, and only a gap that it could cause.
//
// A check is a value in the table below: add one there, and it runs on every
// paper, raises issues, and appears in the help, on the method page and in the docs.
package checks

import (
	"cmp"
	"slices"
	"strconv"
	"sync"

	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper"
	"paperaudit/pipeline/paper/printed"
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
		One: "An interval does not match its estimate or p-value", Several: "intervals do not match their estimates or p-values",
		SizesEffect: true, TestsInference: true,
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

// subject is what every check is given.
type subject struct {
	*printed.Statistics
	// bases are the numbers that the paper shows to be sizes of groups.
	bases func() map[int]prose.Sentence
	study *paper.Study
}

// Run applies every check, and numbers the results in the order of the paper.
func Run(study *paper.Study) []schemas.Check {
	s := &subject{study.Printed(), sync.OnceValue(func() map[int]prose.Sentence { return knownBases(study) }), study}
	var findings []finding
	for _, check := range all {
		for _, found := range check.run(s) {
			// Other people's sound arithmetic is no credit to this paper.
			if found.Check.Check = check.ID; found.Status != schemas.Consistent || !found.isBackground() {
				findings = append(findings, found)
			}
		}
	}
	slices.SortStableFunc(findings, func(a, b finding) int {
		return cmp.Or(cmp.Compare(a.in.Block.Order, b.in.Block.Order), cmp.Compare(a.in.Start+a.offset, b.in.Start+b.offset))
	})
	for i := range findings {
		findings[i].ID, findings[i].Scope = "V"+strconv.Itoa(i+1), schemas.ScopeInternal
		findings[i].spareTheAuthors()
		findings[i].settle()
	}
	joinByCause(findings)
	return lists.Map(findings, func(f finding) schemas.Check { return f.Check })
}

// CrossesSignificance reports whether a mismatch puts a result on the other side of 0.05.
func CrossesSignificance(check schemas.Check) bool {
	return check.Status == schemas.Inconsistent && (check.DecisionError || check.OppositeSides)
}
