package checks

import (
	"math"
	"slices"

	"paperaudit/internal/lang/stats"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/printed"
	"paperaudit/pipeline/paper/study"
	"paperaudit/pipeline/paper/summary"
	"paperaudit/schemas"
)

var balanceCheck = check{
	id:    "baseline_balance",
	title: "The baseline means of a randomised trial, taken together",
	doc: "After simple randomisation the p-values of baseline differences are spread evenly. Those of six or more means in a table of two arms are " +
		"recomputed and combined by Stouffer's method (Carlisle's test), each at the end of its rounding that is least surprising. " +
		"Stratification, related variables and mislabelled standard errors all upset the test, so it is only a query, and only below 1 in 100,000.",
	run:     checkBalance,
	meaning: Meaning{Question: "How were the arms' baseline values obtained?", Category: Methods},
}

func checkBalance(s *subject) (findings []finding) {
	const fewestRows, threshold = 6, 1e-5
	if layout, _ := s.study.Layout(); s.study.Design.Kind != study.RandomisedTrial || s.study.SharesSubjects() || layout.Name == study.Cluster {
		return nil
	}
	for _, t := range s.study.TypedTables() {
		at := slices.IndexFunc(s.Sheets, func(sheet *printed.Sheet) bool { return sheet.Table == t.Table })
		if at < 0 || t.Kind != schemas.TableBaseline {
			continue
		}
		cells := lists.Filter(summary.InSheet(s.Sheets[at]), func(v summary.Summary) bool {
			return t.Columns[v.Columns[0]].Arm != nil && v.IsSD && v.N > 2 && v.Spread.Value > 0
		})
		rows := lists.Filter(lists.Groups(cells, func(v summary.Summary) int { return v.Row.Start }), func(row []summary.Summary) bool {
			return len(row) == 2 && t.Columns[row[0].Columns[0]].Arm != t.Columns[row[1].Columns[0]].Arm
		})
		if len(rows) < fewestRows {
			continue
		}
		var lowest, highest []float64
		for _, row := range rows {
			pair := lists.Map(row, func(v summary.Summary) stats.Sample {
				return stats.Sample{Mean: v.Mean.Range(), SD: v.Spread.Range(), N: float64(v.N)}
			})
			p := stats.PooledP(pair[0], pair[1])
			lowest, highest = append(lowest, 1-p.Low), append(highest, p.High)
		}
		alike, apart := stats.Stouffer(lowest), stats.Stouffer(highest)
		if math.Min(alike, apart) >= threshold {
			continue
		}
		first := rows[0][0]
		found := inCells(first.Sheet, first.Row, slices.Concat(first.Columns, rows[0][1].Columns)...)
		how, innocent := "closer together", "the allocation may have been stratified or minimised, or the variables closely related"
		if apart < alike {
			how, innocent = "further apart", "the spreads may be standard errors, or the variables closely related"
		}
		found.recomputed(min(alike, apart))
		found.Assumption = "Allocation was simple, and the variables are independent."
		found.ask(innocent, "Over %d baseline means the arms are %s than chance would usually leave them (combined p = %s).", len(rows), how,
			showP(min(alike, apart)))
		for _, row := range rows[1:] {
			found.cite(schemas.PlaceInput, row[0].In())
		}
		findings = append(findings, found)
	}
	return findings
}
