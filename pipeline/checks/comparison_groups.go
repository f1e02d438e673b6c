package checks

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/stats"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/analysis"
	"paperaudit/pipeline/paper/compared"
)

// varies reports whether there is anything to test.
func varies(groups []compared.Group) bool {
	if groups[0].Counts != nil {
		return contingency(groups).DF() > 0
	}
	return !slices.ContainsFunc(groups, func(g compared.Group) bool { return g.Spread.Value == 0 })
}

func contingency(groups []compared.Group) stats.Contingency {
	return stats.NewContingency(lists.Map(groups, func(g compared.Group) []int { return g.Counts }))
}

func samples(groups []compared.Group, spread compared.Spread) []stats.Sample {
	return lists.Map(groups, func(g compared.Group) stats.Sample {
		sample := stats.Sample{Mean: g.Mean.Range(), SD: g.Spread.Range(), N: float64(g.N)}
		if spread == compared.StandardError {
			sample.SD = sample.SD.Times(math.Sqrt(sample.N))
		}
		return sample
	})
}

// asPrinted takes the rounding away.
func asPrinted(s stats.Sample) stats.Sample {
	return stats.Sample{Mean: stats.Exactly(s.Mean.Centre()), SD: stats.Exactly(s.SD.Centre()), N: s.N}
}

func (f *finding) compareMeans(groups []stats.Sample, spread compared.Spread, p notation.P, context analysis.Context) {
	exact := lists.Map(groups, asPrinted)
	if f.Assumption = "The spreads are standard deviations."; spread == compared.StandardError {
		f.Assumption = "The spreads are standard errors."
		f.step("SDs", "%s", strings.Join(lists.Map(exact, func(g stats.Sample) string { return show(g.SD.Low) }), "; "))
	}
	var recomputed recomputedP
	test := "A t-test"
	if a, b := exact[0], exact[1]; len(groups) == 2 {
		se, df := stats.PooledError(a.N, a.SD.Low, b.N, b.SD.Low)
		difference := a.Mean.Low - b.Mean.Low
		f.Assumption = "A two-tailed t-test, Student's or Welch's, on two independent groups with no data missing. " + f.Assumption
		f.step("standard error", "%s, from the pooled SD", show(se))
		f.step("statistic", "t(%g) = %s / %s = %s", df, show(difference), show(se), show(difference/se))
		welch := tolerance{"unequal variances, by Welch's test", stats.WelchP(groups[0], groups[1])}
		recomputed = recomputedP{stats.StudentP(difference/se, df), stats.PooledP(groups[0], groups[1]), []tolerance{welch}}
	} else {
		ratio, between, within := stats.OneWay(exact)
		ratios, _, _ := stats.OneWay(groups)
		pOf := func(ratio float64) float64 { return stats.FisherP(ratio, between, within) }
		f.Assumption = "A one-way analysis of variance of independent groups with no data missing. " + f.Assumption
		f.step("statistic", "F(%g, %g) = %s", between, within, show(ratio.Low))
		test, recomputed = "An analysis of variance", recomputedP{value: pOf(ratio.Low), rounding: ratios.Map(pOf)}
	}
	f.compareGroups(test, p, recomputed, context)
	reach := gap.reordered
	if !slices.ContainsFunc(exact, func(g stats.Sample) bool { return 3*g.SD.Low > g.Mean.Low }) {
		reach = func(g gap) bool { return g.within(1.2, 0.4) } // Values three SDs above zero have little room to be skewed.
	}
	f.weighRanks(gap{p, recomputed.allowed()}, context, analysis.RankTest|analysis.Transformed, reach)
}

func (f *finding) weighRanks(g gap, context analysis.Context, others analysis.Topic, reach func(gap) bool) {
	f.weigh(g, context, cause{others, "the paper also uses rank tests or transforms its values, and may have done so here", reach, reach})
	if context.Has(others) {
		f.doubt = "the p may be that of a rank test or of transformed values, though that would hardly move it so far"
	}
}

func (f *finding) compareCounts(groups []compared.Group, p notation.P, context analysis.Context) {
	table := contingency(groups)
	pOf := func(statistic float64) stats.Range { return stats.Exactly(stats.ChiSquareP(statistic, table.DF())) }
	f.Assumption = "A two-tailed χ² or Fisher's exact test of independent groups."
	f.step("table", "%s", strings.Join(lists.Map(groups, func(g compared.Group) string { return strings.Trim(fmt.Sprint(g.Counts), "[]") }), " against "))
	f.step("statistic", "χ²(%g) = %s", table.DF(), show(table.Pearson()))
	recomputed := recomputedP{value: pOf(table.Pearson()).Low, rounding: pOf(table.Pearson())}
	if table.DF() == 1 {
		recomputed.others = append(recomputed.others, tolerance{"Yates's correction", pOf(table.Yates())})
	}
	if exact, ok := table.ExactP(); ok {
		recomputed.others = append(recomputed.others, tolerance{"Fisher's exact test", stats.Exactly(exact)})
	}
	recomputed.others = append(recomputed.others, tolerance{"the likelihood-ratio test", pOf(table.LikelihoodRatio())})
	f.compareGroups("A χ² test", p, recomputed, context)
	if len(groups[0].Counts) > 2 {
		f.weighRanks(gap{p, recomputed.allowed()}, context, analysis.RankTest, gap.reordered)
		f.question("the categories may have been merged, or tested for a trend")
	}
	// No test of any kind tells identical groups apart.
	const oneTailed = 0.5
	f.gross = f.gross || table.Pearson() == 0 && p.Allows().High < oneTailed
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
