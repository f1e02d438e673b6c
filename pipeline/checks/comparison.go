package checks

import (
	"slices"
	"strconv"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/pipeline/paper/analysis"
	"paperaudit/pipeline/paper/compared"
	"paperaudit/pipeline/paper/printed"
	"paperaudit/schemas"
)

var groupComparisonCheck = check{
	id:    "group_comparison",
	title: "A p-value against the groups' means or counts",
	doc: "Where a table or a sentence compares groups, recomputes p: from means by Student's and Welch's t or by an analysis of variance, and from " +
		"counts, in any number of categories, by χ² (with and without Yates's correction), the likelihood ratio and Fisher's exact test. " +
		"Any of these may match. Only a p far from all of them is a mismatch. " +
		"It is an error if its sentence names the test, or the table's other rows agree, and the paper names no other test or model. " +
		"If it names one that could not move a p so far, the mismatch is a query. " +
		"Where the sizes, the test or the kind of spread had to be inferred, a mismatch is a query at most, and only in a table whose other rows agree.",
	run: checkGroupComparisons,
	meaning: Meaning{
		One: "A p-value does not match the groups’ figures", Several: "p-values do not match the groups’ figures",
		Question: "How was this p-value obtained?", TestsInference: true,
	},
}

func checkGroupComparisons(s *subject) (findings []finding) {
	for _, series := range s.tested() {
		findings = append(findings, series.findings...)
	}
	return findings
}

// testedSeries is the comparisons of one kind that were made in one way, each with its finding.
type testedSeries struct {
	compared.Series
	findings []finding
	// spread is the one under which most agree.
	spread compared.Spread
}

// testAll judges counts and means apart, since each has its own test.
func testAll(s *subject) (all []testedSeries) {
	for _, series := range s.study.Comparisons() {
		withP := lists.Filter(series, func(c compared.Comparison) bool { return c.P != nil && varies(c.Readings[0]) })
		for _, ofKind := range lists.Groups(withP, compared.Comparison.OfCounts) {
			for _, alike := range lists.Groups(ofKind, func(c compared.Comparison) compared.Spread { return c.Spread }) {
				all = append(all, testSeries(s, alike))
			}
		}
	}
	return all
}

// testSeries takes the spreads for what the paper calls them, unless exact p-values show them to be the other kind.
func testSeries(s *subject, series compared.Series) testedSeries {
	under := func(spread compared.Spread) (tested testedSeries, exact int) {
		findings := lists.Map(series, func(c compared.Comparison) finding { return testComparison(s, c, spread) })
		for i, found := range findings {
			exact += lists.OneIf(found.Status == schemas.Consistent && series[i].P.Relation == notation.Equal)
		}
		return testedSeries{series, findings, spread}, exact
	}
	named := series[0].Spread
	best, most := under(max(named, compared.Deviation))
	if _, disagree := tally(best.findings); !series[0].OfCounts() && disagree > 0 {
		other, exact := under(compared.Deviation + compared.StandardError - best.spread)
		if exact > 2*most+lists.OneIf(named != compared.Unnamed) {
			best = other
		} else if exact > 0 && len(series) == 1 {
			best.findings[0].explain("it fits if the spreads are of the other kind, standard errors or standard deviations")
		}
	}
	best.findings = weighTogether(series, best.findings)
	return best
}

// weighTogether judges a series' mismatches by their peers.
func weighTogether(series compared.Series, findings []finding) []finding {
	kept := keepIfConfirmed(findings)
	if series[0].Sheet != nil {
		trustIfMostAgree(kept, 2)
	}
	return kept
}

// startComparison starts a finding on a comparison, whose own result is in some more columns if it is a table's.
func startComparison(s *subject, c compared.Comparison, columns ...int) (found finding, context analysis.Context) {
	if c.Sheet == nil {
		found, context = inPassage(c.Passage, c.Span), s.Context(c.Passage)
	} else {
		columns = slices.Concat(c.Columns, columns)
		found, context = inCells(c.Sheet, c.Row, columns...), s.CellContext(c.Sheet, c.Row, columns...)
	}
	for _, sentence := range c.Inputs {
		found.cite(schemas.PlaceInput, sentence)
	}
	found.guess = c.Doubt
	return found, context
}

// tryReadings compares the groups under each size that they may have.
func (f *finding) tryReadings(c compared.Comparison, compare func(*finding, []compared.Group)) {
	firstThatFits(f, c.Readings, func(f *finding, groups []compared.Group) {
		f.input("group sizes", wording.List(lists.Map(groups, func(g compared.Group) string { return strconv.Itoa(g.N) })...))
		compare(f, groups)
	})
	if c.Doubt != "" {
		f.Assumption += " " + wording.Capitalised(c.Doubt) + "."
	}
}

func testComparison(s *subject, c compared.Comparison, spread compared.Spread) finding {
	found, context := startComparison(s, c, c.PColumn)
	model := context.Wider.Find(analysis.Modelled)
	if c.AtBaseline {
		context.Wider = context.Wider.Without(analysis.Modelled) // Models are for outcomes.
	}
	test := analysis.CountTest
	if !c.OfCounts() {
		test = analysis.StudentTest
	}
	found.tryReadings(c, func(f *finding, groups []compared.Group) {
		if c.OfCounts() {
			f.compareCounts(groups, *c.P, context)
		} else {
			f.compareMeans(samples(groups, spread), spread, *c.P, context)
		}
	})
	if !context.Has(test) && found.guess == "" {
		found.guess = "the paper does not name the test"
	}
	if c.Sheet != nil {
		if model != nil && found.isOpen() {
			found.question("the p may come from one of the paper's models")
			found.cite(schemas.PlaceMethod, model.Sentence)
		}
		found.questionRow(c, c.PColumn)
		return found
	}
	found.questionQualifier(c.Passage, c.PSpan)
	if found.questionByWords(c.Passage, *c.P); !context.Own.Has(test) {
		found.question("the sentence does not say which test gave the p")
	}
	return found
}

func (f *finding) questionRow(c compared.Comparison, columns ...int) {
	f.questionByNote(c.Sheet, c.Row, slices.Concat(c.Columns, columns)...)
	if printed.Narrows(c.Row.Label) || notation.SizesIn(c.Row.Label) != nil {
		f.question("the row may be of only some of each group")
	}
}
