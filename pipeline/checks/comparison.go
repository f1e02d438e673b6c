package checks

import (
	"math"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/stats"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/analysis"
	"paperaudit/pipeline/paper/printed"
)

var groupComparisonCheck = check{
	id:    "group_comparison",
	title: "A two-group p-value against its means or counts",
	doc: "Where a table or a sentence compares two groups of known size and the paper names the test, recomputes p: by Student's and Welch's t from " +
		"means and SDs, " +
		"or by χ² (with and without Yates's correction) and Fisher's exact test from counts. Any of these may match. Only a p far from all of them is " +
		"a mismatch. " +
		"It is an error if its sentence names the test, or the table's other rows agree, and the paper names no other test or model. " +
		"If it names one that could not move a p so far, the mismatch is a query.",
	run: checkGroupComparisons,
	meaning: Meaning{
		One: "A p-value does not match the groups’ figures", Several: "p-values do not match the groups’ figures",
		Question: "How was this p-value obtained?", TestsInference: true,
	},
}

func checkGroupComparisons(s *subject) (findings []finding) {
	for _, passage := range s.Passages {
		if v, ok := passage.Comparison(); ok {
			if found, named := checkComparison(s, passage, v); named {
				findings = append(findings, found)
			}
		}
	}
	for _, t := range s.Sheets {
		findings = append(findings, checkTableComparisons(s, t)...)
	}
	return findings
}

func checkComparison(s *subject, in *printed.Passage, v printed.Comparison) (found finding, named bool) {
	found, context, test := inPassage(in, v.Span), s.Context(in), analysis.CountTest
	if v.Counts != nil {
		named = found.compareCounts(*v.Counts, v.P, context)
	} else {
		named, test = found.compareMeans(*v.Groups, v.P, context), analysis.StudentTest
		asErrors := lists.Map(v.Groups[:], func(g printed.Group) stats.Sample {
			return stats.Sample{Mean: g.Mean.Range(), SD: g.SD.Range().Times(math.Sqrt(float64(g.N))), N: float64(g.N)}
		})
		if (gap{v.P, stats.PooledP(asErrors[0], asErrors[1])}).fits() {
			found.explain("it fits if the spreads are standard errors")
		}
	}
	found.questionQualifier(in, v.PSpan)
	if found.questionByWords(in, v.P); !context.Own.Has(test) {
		found.question("the sentence does not say which test gave the p")
	}
	return found, named
}

// compareMeans does nothing, and is false, unless the paper names a t test.
func (f *finding) compareMeans(groups [2]printed.Group, p notation.P, context analysis.Context) bool {
	if !context.Has(analysis.StudentTest) {
		return false
	}
	var rounded [2]stats.Sample
	for i, g := range groups {
		rounded[i] = stats.Sample{Mean: g.Mean.Range(), SD: g.SD.Range(), N: float64(g.N)}
	}
	se, df := stats.PooledError(rounded[0].N, groups[0].SD.Value, rounded[1].N, groups[1].SD.Value)
	difference := groups[0].Mean.Value - groups[1].Mean.Value
	f.Assumption = "A two-tailed t-test, Student's or Welch's, on two independent groups with no data missing."
	f.step("standard error", "%s, from the pooled SD", show(se))
	f.step("statistic", "t(%g) = %s / %s = %s", df, show(difference), show(se), show(difference/se))
	welch := tolerance{"unequal variances, by Welch's test", stats.WelchP(rounded[0], rounded[1])}
	recomputed := recomputedP{stats.StudentP(difference/se, df), stats.PooledP(rounded[0], rounded[1]), []tolerance{welch}}
	f.compareGroups("A t-test", p, recomputed, context)
	const others = analysis.RankTest | analysis.Transformed
	f.weigh(gap{p, recomputed.allowed()}, context, cause{others, "the paper also uses rank tests or transforms its values, and may have done so here",
		gap.reordered, gap.reordered})
	if context.Has(others) {
		f.doubt = "the p may be that of a rank test or of transformed values, though that would hardly move it so far"
	}
	return true
}

// compareCounts does nothing, and is false, unless the paper names a test of counts and both outcomes occur.
func (f *finding) compareCounts(cells [2][2]int, p notation.P, context analysis.Context) bool {
	if !context.Has(analysis.CountTest) || cells[0][0]+cells[1][0] == 0 || cells[0][1]+cells[1][1] == 0 {
		return false
	}
	pearson, yates := stats.TwoByTwo(cells)
	f.Assumption = "A two-tailed χ² or Fisher's exact test on these counts against the rest of each group."
	f.step("table", "%d and %d against %d and %d", cells[0][0], cells[0][1], cells[1][0], cells[1][1])
	f.step("statistic", "χ²(1) = %s", show(pearson))
	others := []tolerance{{"Yates's correction", stats.Exactly(stats.ChiSquareP(yates, 1))}, {"Fisher's exact test", stats.Exactly(stats.FisherExactP(cells))}}
	f.compareGroups("A χ² test", p, recomputedP{stats.ChiSquareP(pearson, 1), stats.Exactly(stats.ChiSquareP(pearson, 1)), others}, context)
	return true
}

// adjusted is how far covariates or pairing can move a p: they take out most of the noise, or most of the effect.
func adjusted(g gap) bool { return g.within(3, 2) }

var groupCauses = []cause{
	{analysis.Modelled | analysis.EstimatedShares, "the paper adjusts, pairs or weights its comparisons", adjusted, adjusted},
	{analysis.ResampledP | analysis.OwnBase, "the table's notes name another test or missing data", gap.reordered, nil},
	anotherNull,
	corrections,
}

func (f *finding) compareGroups(test string, p notation.P, recomputed recomputedP, context analysis.Context) {
	f.input("p", p.Number.Text)
	if p.Relation == notation.Unknown {
		f.cannotCheck("an operator could not be read from the file")
		return
	}
	g := gap{p, recomputed.allowed()}
	f.decide(g.fits(), "%s gives p = %s. The paper prints %s.", test, recomputed, p)
	f.showWorking(p, recomputed)
	f.DecisionError, f.gross = !g.fits() && g.crosses(), g.gross()
	if g.near() {
		f.explain("a few missing values or a related test would explain so small a gap")
	}
	if stated := context.Find(analysis.OneTailed); stated != nil && (gap{p, recomputed.times(0.5).allowed()}).near() {
		f.explain("the paper uses one-tailed tests", stated.Sentence)
	}
	f.weigh(g, context, groupCauses...)
	if context.Has(analysis.Modelled) {
		f.question("the p may come from one of the paper's models, though that would hardly move it so far")
	} else if !f.gross || g.larger() && context.Has(analysis.OwnBase) {
		f.question("some values may be missing, or the test may be another")
	}
}
