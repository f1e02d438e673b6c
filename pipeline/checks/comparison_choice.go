package checks

import (
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/stats"
	"paperaudit/pipeline/paper/analysis"
	"paperaudit/pipeline/paper/compared"
)

var testChoiceCheck = check{
	id:    "test_choice",
	title: "Significance that depends on the test",
	doc: "Asks about a result that is printed as significant, and is so by χ² but not by Fisher's exact test, where a cell expects fewer than 5. " +
		"The same goes for one that is significant by Student's t and has a p above 0.07 by Welch's, which does not assume equal variances. " +
		"Baseline tables are left alone.",
	run:     checkTestChoices,
	meaning: Meaning{Question: "Does significance depend on the test that was chosen?", Several: "results"},
}

func checkTestChoices(s *subject) (findings []finding) {
	for _, series := range s.study.Comparisons() {
		for _, c := range series {
			if c.P == nil || !c.P.Significant() || c.AtBaseline || len(c.Readings) > 1 || len(c.Readings[0]) > 2 || !varies(c.Readings[0]) {
				continue
			}
			found, context := startComparison(s, c, c.PColumn)
			if c.OfCounts() {
				found.askOfFewCounts(c)
			} else if c.Doubt == "" && c.Spread != compared.Unnamed && !context.Has(analysis.RankTest|analysis.Transformed|analysis.Modelled) {
				found.askOfUnequalSpreads(c)
			}
			if found.Status != "" && !context.Own.Has(analysis.Modelled|analysis.OneTailed) {
				findings = append(findings, found)
			}
		}
	}
	return findings
}

func (f *finding) askOfFewCounts(c compared.Comparison) {
	const fewestExpected = 5
	table := contingency(c.Readings[0])
	pearson := stats.ChiSquareP(table.Pearson(), table.DF())
	if table.DF() > 1 || table.LeastExpected() >= fewestExpected || pearson >= notation.Alpha || !(gap{*c.P, stats.Exactly(pearson)}).near() {
		return
	}
	if exact, ok := table.ExactP(); ok && exact > notation.Alpha {
		a, b := c.Readings[0][0], c.Readings[0][1]
		f.recomputed(exact)
		f.step("smallest expected count", "%s", show(table.LeastExpected()))
		f.ask("the test may have been fixed in advance, and Fisher's is conservative",
			"The paper prints %s for %d of %d against %d of %d. A χ² test gives p = %s, but is unreliable with so few events. Fisher's exact test gives %s.",
			c.P, a.Counts[0], a.N, b.Counts[0], b.N, showP(pearson), showP(exact))
	}
}

func (f *finding) askOfUnequalSpreads(c compared.Comparison) {
	const plainlyAbove = 0.07
	pair := samples(c.Readings[0], c.Spread)
	if pooled, welch := stats.PooledP(pair[0], pair[1]), stats.WelchP(pair[0], pair[1]); c.P.Allows().Overlaps(pooled) && welch.Low > plainlyAbove {
		f.recomputed(welch.Centre())
		f.ask("the test may have been fixed in advance",
			"The paper prints %s, which fits Student's t-test. The groups differ in size and spread, and Welch's test gives p = %s.", c.P, showPs(welch))
	}
}

var spreadCheck = check{
	id:      "spread_kind",
	title:   "Standard deviations against standard errors",
	doc:     "Asks whether a table's SDs are standard errors, or the reverse, when two or more of its exact p-values fit only so, and over twice as many as fit its label.",
	run:     checkSpreads,
	meaning: Meaning{Question: "Are these spreads standard deviations or standard errors?"},
}

func checkSpreads(s *subject) (findings []finding) {
	names := map[compared.Spread]string{compared.Deviation: "standard deviations", compared.StandardError: "standard errors"}
	for _, series := range s.tested() {
		first := series.Series[0]
		if first.Spread == compared.Unnamed || first.Spread == series.spread || first.Sheet == nil || first.Doubt != "" {
			continue
		}
		agreeing, _ := tally(series.findings)
		if found, _ := startComparison(s, first, first.PColumn); 2*agreeing > len(series.Series) {
			found.ask("only the label may be wrong", "The paper calls these spreads %s, but %d of the table's %d p-values follow if they are %s.",
				names[first.Spread], agreeing, len(series.Series), names[series.spread])
			findings = append(findings, found)
		}
	}
	return findings
}
