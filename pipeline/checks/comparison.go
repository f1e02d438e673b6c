package checks

import (
	"fmt"
	"strconv"

	"paperaudit/pipeline/paper/table"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/stats"
	"paperaudit/schemas"
)

var groupComparisonDoc = schemas.CheckDoc{
	ID:    "group_comparison",
	Title: "A table's two-group p-value against its means or counts",
	Doc: "Where a table compares two groups of known size and the paper names the test, recomputes p: by Student's and Welch's t from means and SDs, " +
		"or by χ² (with and without Yates's correction) and Fisher's exact test from counts. Any of these may match. " +
		"Only a p far from all of them is a mismatch, and it counts only if the table's other rows agree and the paper names no rank test or adjustment that could explain it.",
}

var (
	notAMean  = pattern.MustCompile(`(?i)\b(?:median|IQR|SEM?|range|geometric|change)\b|standard error`)
	namesASD  = pattern.MustCompile(`\bS\.?D\b|(?i:standard deviation)`)
	namesAnSE = pattern.MustCompile(`\bS\.?E\.?M?\b|(?i:standard error)`)
)

// twoGroups is the columns of one comparison.
type twoGroups struct{ first, second, p int }

func checkGroupComparisons(s *subject) (findings []finding) {
	for _, t := range s.tables {
		for _, groups := range t.comparisons() {
			var means, counts []finding
			for r := range t.Rows {
				if found, ok := t.compareCounts(s, groups, r); ok {
					counts = append(counts, found)
				} else if found, ok := t.compareMeans(s, groups, r); ok {
					means = append(means, found)
				}
			}
			findings = append(append(findings, trustIfMostAgree(means, 2)...), trustIfMostAgree(counts, 2)...)
		}
	}
	return findings
}

// comparisons finds each column of p-values that follows exactly two groups of known size.
func (t *sheet) comparisons() (all []twoGroups) {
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
		case c > 0 && sizes[c] > 1 && !totalLabel.MatchString(column.Heading) && !column.HoldsPercentages():
			groups = append(groups, c)
		}
	}
	return all
}

func (t *sheet) compareMeans(s *subject, groups twoGroups, r int) (finding, bool) {
	row := t.Rows[r]
	p, hasP := notation.ParseP(row.Cells[groups.p].Plain)
	labels := row.Label + " " + t.Columns[groups.first].Heading
	isSD := namesASD.MatchString(labels+" "+row.Group) || namesASD.MatchString(t.Notes) && !namesAnSE.MatchString(t.Notes)
	if !hasP || !p.IsProbability() || !s.stated.has(studentTest) || !isSD || notAMean.MatchString(labels) || table.NamesCounts(row.Label) {
		return finding{}, false
	}
	var samples [2]stats.Sample
	var printed [2]stats.Sample
	for i, c := range []int{groups.first, groups.second} {
		mean, sd, ok := t.Mean(row, c)
		if !ok || row.Sizes[c] < 2 || sd.Value == 0 {
			return finding{}, false
		}
		samples[i] = stats.Sample{Mean: mean.Range(), SD: sd.Range(), N: float64(row.Sizes[c])}
		printed[i] = stats.Sample{Mean: stats.Exactly(mean.Value), SD: stats.Exactly(sd.Value), N: float64(row.Sizes[c])}
	}
	found := t.groupFinding(row, groups)
	found.Assumption = "A two-tailed t-test, Student's or Welch's, on two independent groups with no data missing."
	allowed := stats.PooledP(samples[0], samples[1]).Union(stats.WelchP(samples[0], samples[1]))
	found.compareGroups(s, t, "A t-test", p, recomputedP{stats.PooledP(printed[0], printed[1]).Low, allowed, "rounding and unequal variances"})
	if s.stated.has(rankTest) {
		found.excuse("the paper also uses rank tests, and may have used one here")
	}
	return found, true
}

func (t *sheet) compareCounts(s *subject, groups twoGroups, r int) (finding, bool) {
	row := t.Rows[r]
	p, hasP := notation.ParseP(row.Cells[groups.p].Plain)
	if !hasP || !p.IsProbability() || !s.stated.has(countTest) {
		return finding{}, false
	}
	var cells [2][2]int
	for i, c := range []int{groups.first, groups.second} {
		share := t.shares[r][c]
		if share == nil || !share.fits() || !share.firm && share.base != row.Sizes[c] {
			return finding{}, false
		}
		cells[i] = [2]int{share.count, share.base - share.count}
	}
	if t.isOneOfSeveralCategories(groups, r, cells[0][1]) || cells[0][0]+cells[1][0] == 0 || cells[0][1]+cells[1][1] == 0 {
		return finding{}, false
	}
	pearson, yates := stats.TwoByTwoP(cells)
	exact := stats.FisherExactP(cells)
	found := t.groupFinding(row, groups)
	found.Assumption = "A two-tailed χ² or Fisher's exact test on this row against the rest of each group."
	found.compareGroups(s, t, "A χ² test", p, recomputedP{pearson, stats.Spanning(pearson, yates, exact), "Yates's correction and Fisher's exact test"})
	return found, true
}

// isOneOfSeveralCategories reports whether a neighbouring row shares this row's p-value, and is not simply the rest of the group.
func (t *sheet) isOneOfSeveralCategories(groups twoGroups, r, rest int) bool {
	for _, other := range []int{r + 1, r - 1} {
		if other < 0 || other >= len(t.Rows) || t.Rows[other].Cells[groups.p].Plain != "" {
			continue
		}
		if share := t.shares[other][groups.first]; share != nil {
			return share.count != rest
		}
	}
	return false
}

func (t *sheet) groupFinding(r table.Row, groups twoGroups) finding {
	found := t.finding(r, groups.first, groups.second, groups.p)
	found.input("group sizes", strconv.Itoa(r.Sizes[groups.first])+" and "+strconv.Itoa(r.Sizes[groups.second]))
	return found
}

func (f *finding) compareGroups(s *subject, t *sheet, test string, p notation.P, recomputed recomputedP) {
	f.input("p", p.Number.Text)
	if p.Relation == notation.Unknown {
		f.cannotCheck("an operator could not be read from the file")
		return
	}
	f.recomputed(recomputed.value)
	arithmetic := fmt.Sprintf("%s gives p = %s. The paper prints %s.", test, showPRange(recomputed.value, recomputed.allowed, recomputed.allowingFor), p)
	f.decide(p.Allows().Overlaps(recomputed.allowed), "%s", arithmetic)
	f.DecisionError = f.Status == schemas.Inconsistent && p.ChangesDecision(recomputed.allowed)
	switch local := statementsIn(t.Notes); {
	case roughlyAgree(p.Allows(), recomputed.allowed):
		f.excuse("a few missing values or a related test would explain so small a gap")
	case local.has(modelled | transformed | rankTest | resampling | multiplicity | weighting | missingData):
		f.excuse("the table's notes name another test, an adjustment or missing data")
	case s.stated.has(oneTailed) && roughlyAgree(p.Allows(), recomputed.times(0.5).allowed):
		f.excuse("the paper uses one-tailed tests")
	case s.stated.has(multiplicity) && p.Allows().Low > recomputed.allowed.High:
		f.excuse("the paper corrects for multiple comparisons, which makes a p larger")
	}
}
