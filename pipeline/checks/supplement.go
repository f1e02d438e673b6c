package checks

import (
	"math"
	"slices"
	"strconv"

	"paperaudit/internal/lang/pattern"
	"paperaudit/pipeline/paper"
	"paperaudit/pipeline/paper/analysis"
	"paperaudit/schemas"
)

// ofSupplements are the checks that need only the numbers beside each other. A supplement has other samples, other models
// and other people's templates, so none of it is held against the paper's results, its flow or its design.
var ofSupplements = []check{
	pValueCheck, percentageCheck, totalCheck, effectSizeCheck, groupComparisonCheck, effectCheck, changeCheck, standardErrorCheck, accuracyCheck,
	intervalCheck, mirrorCheck, intervalWordsCheck, significanceWordsCheck, starsCheck,
	impossibleCheck, outOfRangeCheck, impossibleSDCheck, partsCheck, grimCheck, overallCheck, poolCheck, iSquaredCheck,
}

// methodsIn are what some supplements say of the analysis under a heading of methods, which covers the paper too.
func methodsIn(supplements []*paper.Study) (stated analysis.Statements) {
	for _, s := range supplements {
		stated = append(stated, s.Printed().Analysis...)
	}
	return slices.DeleteFunc(stated, func(s analysis.Statement) bool { return s.Block.SectionType != schemas.SectionMethods })
}

// appendSupplements checks each supplement by itself, under the methods that the paper states. A sentence or a row that
// an earlier file has too is checked once.
func appendSupplements(results []schemas.Check, study *paper.Study) []schemas.Check {
	type printing struct{ check, reported, quote string }
	met, from := map[printing]bool{}, 0
	for _, s := range study.Annexes {
		for _, earlier := range results[from:] {
			met[printing{earlier.Check, earlier.Reported, earlier.Quote}] = true
		}
		from = len(results)
		if name := s.Source.Source.File; study.Whole.Supplement(name).Abridged {
			results = append(results, slices.DeleteFunc(slices.Clone(study.Whole.KeptChecks), func(c schemas.Check) bool { return c.Location.File != name })...)
			continue
		}
		found := apply(ofSupplements, s, slices.Concat(study.Printed().Analysis, methodsIn(study.Annexes)), Outside{})
		results = append(results, settled(slices.DeleteFunc(found, func(f finding) bool { return met[printing{f.Check.Check, f.Reported, f.Quote}] }))...)
	}
	return results
}

var unrounded = pattern.MustCompile(`\d*\.\d{7,}(?:[eE][-+]?\d+)?`)

// allowForUnrounded accepts a number that a spreadsheet holds in full if it agrees to four digits. Beyond those, two programs may differ.
func (f *finding) allowForUnrounded() {
	if f.Status != schemas.Inconsistent || f.Recomputed == nil {
		return
	}
	for _, printed := range unrounded.FindAllString(f.Reported, -1) {
		if value, _ := strconv.ParseFloat(printed, 64); math.Abs(value-math.Abs(*f.Recomputed)) <= 1e-4*value {
			f.Status, f.DecisionError = schemas.Consistent, false
		}
	}
}
