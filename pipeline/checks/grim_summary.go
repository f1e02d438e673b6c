package checks

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/stats"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/printed"
	"paperaudit/pipeline/paper/summary"
	"paperaudit/schemas"
)

// checkWholeSummaries tests the means whose names suggest whole numbers, a table or a paragraph at a time.
func checkWholeSummaries(all []summary.Summary) (findings []finding) {
	testable := lists.Filter(all, func(v summary.Summary) bool {
		isDone := v.Passage != nil && slices.ContainsFunc(v.Passage.Means, func(m printed.WholeMean) bool { return m.Span.Overlaps(v.Span) })
		return v.Mean != nil && v.N > 2 && float64(v.N)*v.Mean.Unit < 1 && !isDone && v.IsOfWholeNumbers()
	})
	for _, block := range lists.Groups(testable, func(v summary.Summary) *schemas.Block { return v.In().Block }) {
		var failures []finding
		isWorthAsking, beyondMissing := false, false
		for _, v := range block {
			found, sd := inSummary(v), v.Spread
			if !v.IsSD {
				sd = nil
			}
			if found.compareMean(*v.Mean, sd, v.N, 1); found.Status == schemas.Consistent {
				findings = append(findings, found)
			} else if found.isOpen() {
				beyondMissing = beyondMissing || !fitsFewer(*v.Mean, sd, v.N)
				isWorthAsking = isWorthAsking || v.IsSaidToBeWhole() || failures != nil && beyondMissing
				found.gross = true
				found.question("some values may be missing, or may not be whole numbers")
				failures = append(failures, found)
			}
		}
		if isWorthAsking {
			findings = append(findings, failures...)
		}
	}
	return findings
}

// fitsFewer reports whether a few missing values would make a mean and its SD possible.
func fitsFewer(mean notation.Number, sd *notation.Number, n int) bool {
	for fewer := n - 1; fewer >= n-max(1, n/10); fewer-- {
		if wholeNumbersGive(mean, sd, fewer) {
			return true
		}
	}
	return false
}

func wholeNumbersGive(mean notation.Number, sd *notation.Number, n int) bool {
	spread := stats.Range{High: math.Inf(1)}
	if sd != nil {
		spread = sd.LooseRange()
	}
	return stats.WholeNumbersGive(mean.LooseRange(), spread, n)
}

// checkBinarySummaries holds the SD of a variable coded 0 or 1 to its mean (DEBIT).
func checkBinarySummaries(all []summary.Summary) (findings []finding) {
	const fewest, slack = 10, 0.02
	for _, v := range all {
		if !v.IsSD || v.Mean.Value <= 0 || v.Mean.Value >= 1 || !v.IsBinary() {
			continue
		}
		sd := func(p float64) float64 { return math.Sqrt(max(0, p*(1-p))) }
		allowed := v.Mean.Range().Map(sd).Union(stats.Exactly(stats.LargestSD(v.Mean.Range(), stats.Range{High: 1}, float64(max(2, cmp.Or(v.N, fewest))))))
		found := inSummary(v)
		found.input("mean", v.Mean.String())
		found.input("SD", v.Spread.String())
		if v.N > 0 {
			found.input("n", strconv.Itoa(v.N))
		}
		found.Assumption, found.Sanity = "Every value is 0 or 1.", true
		found.recomputed(sd(v.Mean.Value))
		found.decide(allowed.Overlaps(v.Spread.LooseRange()), "Values of 0 and 1 with a mean of %s have an SD of about %s; the paper prints %s.", v.Mean,
			notation.Format(sd(v.Mean.Value), v.Spread.Decimals()), v.Spread)
		found.gross = v.Spread.Value < allowed.Low-slack || v.Spread.Value > allowed.High+slack
		if found.question("the values may be weighted, imputed or averaged within groups"); found.gross || !found.isOpen() {
			findings = append(findings, found)
		}
	}
	return findings
}
