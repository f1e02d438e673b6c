package checks

import (
	"slices"

	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/analysis"
	"paperaudit/pipeline/paper/printed"
	"paperaudit/pipeline/paper/table"
	"paperaudit/schemas"
)

// checkTableIntervals also counts the symmetric intervals, which show what method the paper uses.
func checkTableIntervals(s *subject, t *printed.Sheet) (findings []finding, centred int) {
	centres := centreCheck{tolerance: offCentreInTable, ofMeans: t.NamesMeans()}
	for _, intervals := range t.Intervals {
		var withP, withoutP []finding
		for _, v := range intervals {
			context := s.CellContext(t, v.Row, v.Columns...)
			if !context.Own.Has(uneven) {
				centres.add(len(findings)+len(withP), v.Interval, v.Row.Label+" "+t.Columns[v.Columns[0]].Heading)
			}
			found := inCells(t, v.Row, v.Columns...)
			found.compareInterval(v.Interval, context)
			if found.isOpen() && found.Recomputed != nil && fitsAnother(t, v, context) {
				found.explain("the p fits another estimate in its row")
			}
			if found.Recomputed != nil {
				found.questionByNote(t, v.Row, v.Columns...)
			}
			withP = append(withP, found)
			if v.P != nil {
				v.P, found = nil, inCells(t, v.Row, v.Columns[:max(1, len(v.Columns)-1)]...)
				found.compareInterval(v.Interval, context)
			}
			withoutP = append(withoutP, found)
		}
		findings = append(findings, chooseReading(withP, trustIfMostAgree(withoutP, 0))...)
	}
	centres.flag(findings, "the table's other intervals")
	return findings, centres.centred
}

// chooseReading keeps the comparison with a column of p-values only if it holds in most rows.
// Otherwise those p-values may test something else, and only the intervals themselves are reported.
func chooseReading(withP, withoutP []finding) []finding {
	agree, disagree := tally(lists.Filter(withP, func(f finding) bool { return f.Recomputed != nil }))
	trusted := agree >= 2 && (disagree == 1 || disagree*3 <= agree)
	for i, found := range withP {
		switch {
		case found.Recomputed == nil:
		case trusted || found.Status == schemas.Consistent:
			withoutP[i] = found
		case agree >= max(disagree, 2) && found.gross:
			withoutP[i] = found
			withoutP[i].question("the table's p-values may not come from its intervals")
		default:
			withoutP[i].Result += " The p-value beside it was not compared, since the table's p-values do not seem to come from its intervals."
		}
	}
	return withoutP
}

// fitsAnother reports whether an interval's p agrees with one of its row that has none, as a crude estimate before an adjusted one.
func fitsAnother(t *printed.Sheet, v table.Interval, context analysis.Context) bool {
	return slices.ContainsFunc(slices.Concat(t.Intervals...), func(other table.Interval) bool {
		if other.Row.Start != v.Row.Start || other.P != nil {
			return false
		}
		var trial finding
		other.P = v.P
		trial.compareInterval(other.Interval, context)
		return trial.Status == schemas.Consistent && trial.Recomputed != nil
	})
}
