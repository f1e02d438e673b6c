// Package checks recomputes what a paper reports from the other numbers that it prints.
//
// A mismatch is an error only where the paper establishes what the numbers are. Short of that it is
// a query if it is gross, and otherwise not checkable. A method that the paper states explains only
// the results that its sentence covers, and only a gap that it could cause.
//
// A check is a value in one of the families below: add one there, and it runs on every
// paper, raises issues, and appears in the help, on the method page and in the docs.
package checks

import (
	"cmp"
	"slices"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lists"
	"paperaudit/schemas"
)

type check struct {
	// doc says, in Markdown, what is looked for, how, and where the check holds back.
	id, title, doc string
	run            func(*subject) []finding
	meaning        Meaning
	// scope is empty for a check of the paper against itself.
	scope schemas.CheckScope
}

// Meaning is what an analyst needs to know of a kind of check, to word and weigh its results.
type Meaning struct {
	// One heads an issue of an error or a concern, and Question one of a query.
	One, Question string
	// Several follows the number of findings in one table or paragraph. If it is empty, all in the paper are one issue.
	Several string
	// Category is that of the issue.
	Category string
	// Severity, Impact and Remedy are set where they do not depend on which claims rest on the numbers.
	Severity       schemas.Severity
	Impact, Remedy string
	// OfStudy is set where a finding bears on the thesis, wherever its sentence stands.
	OfStudy bool
	// Lowers is set where a claim that a finding bears on has only partial support, and Refutes where the paper's own result is against it.
	Lowers, Refutes bool
	// Biases is set where a finding on the study could by itself make a treatment seem to work.
	Biases bool
	// SizesEffect is set where a mismatch leaves the size of a result in doubt.
	SizesEffect bool
	// TestsInference is set where a match bears out an inference, and not just a percentage or a sum.
	TestsInference bool
}

// The categories of the issues that checks raise.
const (
	Reporting = "statistical_reporting"
	Methods   = "methodology"
	Overreach = "overreach"
)

// family is checks that ask one kind of question.
type family struct {
	title  string
	checks []check
}

// families has those of the internal scope first.
var families = []family{
	{"Arithmetic", []check{pValueCheck, percentageCheck, totalCheck, effectSizeCheck}},

	{"Effects from data", []check{groupComparisonCheck, effectCheck, testChoiceCheck, changeCheck, standardErrorCheck, spreadCheck, accuracyCheck, powerCheck}},

	{"Intervals", []check{intervalCheck, mirrorCheck, intervalWordsCheck, widthCheck}},

	{"One result, printed twice", []check{abstractCheck, printedTwiceCheck}},

	{"Words against numbers", []check{significanceWordsCheck, directionWordsCheck, statedResultCheck, starsCheck, spreadWordsCheck, harmsCheck, alikeCheck}},

	{"Possible values", []check{impossibleCheck, outOfRangeCheck, impossibleSDCheck, partsCheck, grimCheck, repeatCheck, balanceCheck, overallCheck}},

	{"Flow and dates", []check{flowCheck, diagramCheck, attritionCheck, shortfallCheck, periodsCheck, registrationCheck, approvalCheck}},

	{"Design, in the paper's own words", []check{
		allocationCheck, unrandomisedCheck, concealmentCheck, blindingCheck, smallSampleCheck, completersCheck,
		selectionCheck, multiplicityCheck, clusteringCheck, eventsCheck, makerCheck, uncontrolledCheck, convenienceCheck, unnamedTestsCheck,
	}},

	{"Spin", []check{nullPrimaryCheck, shiftedFocusCheck, withinArmCheck, trendCheck, missingPrimaryCheck, equivalenceCheck}},

	{"Meta-analyses", []check{poolCheck, iSquaredCheck, heterogeneityCheck}},
	{"Against the registration", []check{
		registeredOutcomeCheck, registeredTimeCheck, registeredSizeCheck, registeredArmsCheck, registeredMaskingCheck, registeredDateCheck,
	}},

	{"Against other papers of the workspace", []check{trialSizeCheck, trialBaselineCheck, sharedNumbersCheck, citedNumberCheck}},

	{"Against the raw data", []check{dataSizeCheck, dataValueCheck}},
}

var all = slices.Concat(lists.Map(families, func(f family) []check { return f.checks })...)

// Docs documents every check.
func Docs() []schemas.CheckDoc {
	var docs []schemas.CheckDoc
	for _, family := range families {
		for _, c := range family.checks {
			docs = append(docs, schemas.CheckDoc{ID: c.id, Family: family.title, Title: c.title, Problem: c.meaning.One, Doc: c.doc})
		}
	}
	return docs
}

// MeaningOf has plain words for a kind of check that is not ours.
func MeaningOf(result schemas.Check) Meaning {
	meaning := Meaning{One: "Printed numbers disagree", Several: "sets of printed numbers disagree", Question: "How was this number obtained?"}
	if i := slices.IndexFunc(all, func(c check) bool { return c.id == result.Check }); i >= 0 {
		meaning = all[i].meaning
	}
	meaning.Category = cmp.Or(meaning.Category, Reporting)
	return meaning
}

// CrossesSignificance reports whether a mismatch puts a result on the other side of 0.05.
func CrossesSignificance(check schemas.Check) bool {
	return check.Status == schemas.Inconsistent && (check.DecisionError || check.OppositeSides)
}

// LosesSignificance reports whether a result that is printed as significant recomputes as not.
func LosesSignificance(check schemas.Check) bool {
	return CrossesSignificance(check) && (check.Check == mirrorCheck.id || check.DecisionError && check.Recomputed != nil && *check.Recomputed > notation.Alpha)
}
