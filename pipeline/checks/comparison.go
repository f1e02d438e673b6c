package checks

import (
	"math"
	"strconv"

	"paperaudit/pipeline/paper/analysis"
	"paperaudit/pipeline/paper/printed"
	"paperaudit/pipeline/paper/table"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/stats"
	"paperaudit/schemas"
)

var groupComparisonDoc = schemas.CheckDoc{
	ID:    "group_comparison",
	Title: "A table's two-group p-value against its means or counts",
	Doc: "Where a table compares two groups of known size and the paper names the test, recomputes p: by Student's and Welch's t from means and SDs, " +
		"or by χ² (with and without Yates's correction) and Fisher's exact test from counts. Any of these may match. " +
		"Only a p far from all of them is a mismatch. It is an error if the table's other rows agree and the paper names no other test or model. " +
		"If it names one that could not move a p so far, the mismatch is a query.",
}

// twoGroups is the columns of one comparison.
type twoGroups struct{ first, second, p int }

func checkGroupComparisons(s *subject) (findings []finding) {
	for _, t := range s.Sheets {
		for _, groups := range comparisons(t) {
			var means, counts []finding
			for r := range t.Rows {
				if found, ok := compareCounts(t, s, groups, r); ok {
					counts = append(counts, found)
				} else if found, ok := compareMeans(t, s, groups, r); ok {
					means = append(means, found)
				}
			}
			findings = append(append(findings, trustIfMostAgree(means, 2)...), trustIfMostAgree(counts, 2)...)
		}
	}
	return findings
}

// comparisons finds each column of p-values that follows exactly two groups of known size.
func comparisons(t *printed.Sheet) (all []twoGroups) {
	if len(t.Rows) == 0 {
		return nil
	}
	var groups []int
	sizes := t.Rows[len(t.Rows)-1].Sizes
	for c, column := range t.Columns {
		switch {
		case column.HoldsP():
			if len(groups) == 2 && !t.Columns[c-1].HoldsIntervals() {
				all = append(all, twoGroups{groups[0], groups[1], c})
			}
			groups = nil
		case c > 0 && sizes[c] > 1 && !printed.NamesTotal(column.Heading) && !column.HoldsPercentages():
			groups = append(groups, c)
		}
	}
	return all
}

func compareMeans(t *printed.Sheet, s *subject, groups twoGroups, r int) (finding, bool) {
	row := t.Rows[r]
	p, hasP := notation.ParseP(row.Cells[groups.p].Plain)
	if !hasP || !p.IsProbability() || !t.HoldsMeans(row, groups.first) {
		return finding{}, false
	}
	var samples [2]stats.Sample
	var exact [2]stats.Sample
	for i, c := range []int{groups.first, groups.second} {
		mean, sd, ok := t.Mean(row, c)
		if !ok || row.Sizes[c] < 2 || sd.Value == 0 {
			return finding{}, false
		}
		samples[i] = stats.Sample{Mean: mean.Range(), SD: sd.Range(), N: float64(row.Sizes[c])}
		exact[i] = stats.Sample{Mean: stats.Exactly(mean.Value), SD: stats.Exactly(sd.Value), N: float64(row.Sizes[c])}
	}
	found := groupFinding(t, row, groups)
	found.Assumption = "A two-tailed t-test, Student's or Welch's, on two independent groups with no data missing."
	context := s.CellContext(t, row, groups.first, groups.second, groups.p)
	a, b := exact[0], exact[1]
	se := math.Sqrt(((a.N-1)*a.SD.Low*a.SD.Low + (b.N-1)*b.SD.Low*b.SD.Low) / (a.N + b.N - 2) * (1/a.N + 1/b.N))
	found.step("standard error", "%s, from the pooled SD", show(se))
	found.step("statistic", "t(%g) = %s / %s = %s", a.N+b.N-2, show(a.Mean.Low-b.Mean.Low), show(se), show((a.Mean.Low-b.Mean.Low)/se))
	welch := tolerance{"unequal variances, by Welch's test", stats.WelchP(samples[0], samples[1])}
	found.compareGroups("A t-test", p, recomputedP{stats.PooledP(a, b).Low, stats.PooledP(samples[0], samples[1]), []tolerance{welch}}, context)
	if found.isOpen() {
		g := gap{p, stats.PooledP(samples[0], samples[1])}
		found.weigh(g, context, cause{analysis.RankTest | analysis.Transformed, otherTest, gap.reordered, gap.reordered})
		if context.Has(analysis.RankTest | analysis.Transformed) {
			found.question("the p may be that of a rank test or of transformed values, though that would hardly move it so far")
		}
	}
	return found, context.Has(analysis.StudentTest)
}

const otherTest = "the paper also uses rank tests or transforms its values, and may have done so here"

func compareCounts(t *printed.Sheet, s *subject, groups twoGroups, r int) (finding, bool) {
	row := t.Rows[r]
	p, hasP := notation.ParseP(row.Cells[groups.p].Plain)
	if !hasP || !p.IsProbability() {
		return finding{}, false
	}
	var cells [2][2]int
	for i, c := range []int{groups.first, groups.second} {
		share := t.Shares[r][c]
		if share == nil || !share.Fits() || !share.Firm && share.Base != row.Sizes[c] {
			return finding{}, false
		}
		cells[i] = [2]int{share.Count, share.Base - share.Count}
	}
	if isOneOfSeveralCategories(t, groups, r, cells[0][1]) || cells[0][0]+cells[1][0] == 0 || cells[0][1]+cells[1][1] == 0 {
		return finding{}, false
	}
	pearson, yates := stats.TwoByTwoP(cells)
	exact := stats.FisherExactP(cells)
	found := groupFinding(t, row, groups)
	found.Assumption = "A two-tailed χ² or Fisher's exact test on this row against the rest of each group."
	context := s.CellContext(t, row, groups.first, groups.second, groups.p)
	found.step("table", "%d and %d against %d and %d", cells[0][0], cells[0][1], cells[1][0], cells[1][1])
	found.step("statistic", "χ²(1) = %s", show(math.Pow(stats.NormalCritical(max(pearson, 1e-15)), 2)))
	others := []tolerance{{"Yates's correction", stats.Exactly(yates)}, {"Fisher's exact test", stats.Exactly(exact)}}
	found.compareGroups("A χ² test", p, recomputedP{pearson, stats.Exactly(pearson), others}, context)
	return found, context.Has(analysis.CountTest)
}

// isOneOfSeveralCategories reports whether a neighbouring row shares this row's p-value, and is not simply the rest of the group.
func isOneOfSeveralCategories(t *printed.Sheet, groups twoGroups, r, rest int) bool {
	for _, other := range []int{r + 1, r - 1} {
		if other < 0 || other >= len(t.Rows) || t.Rows[other].Cells[groups.p].Plain != "" {
			continue
		}
		if share := t.Shares[other][groups.first]; share != nil {
			return share.Count != rest
		}
	}
	return false
}

func groupFinding(t *printed.Sheet, r table.Row, groups twoGroups) finding {
	found := inCells(t, r, groups.first, groups.second, groups.p)
	found.input("group sizes", strconv.Itoa(r.Sizes[groups.first])+" and "+strconv.Itoa(r.Sizes[groups.second]))
	return found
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
	} else if !f.gross {
		f.question("some values may be missing, or the test may be another")
	}
}
