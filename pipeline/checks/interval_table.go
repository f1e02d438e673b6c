package checks

import "paperaudit/schemas"

// checkTableIntervals also counts the symmetric intervals, which show what method the paper uses.
func checkTableIntervals(s *subject, t *sheet) (findings []finding, centred int) {
	centres := centreCheck{tolerance: offCentreInTable}
	for c, intervals := range t.intervals {
		if intervals == nil {
			continue
		}
		context := s.readings(t.Columns[c].Heading + " " + t.Notes)
		var withP, withoutP []finding
		for _, v := range intervals {
			if !context.local.has(unusualInterval | resampling | transformed) {
				centres.add(len(findings)+len(withP), v.Interval, v.Row.Label+" "+t.Columns[v.Columns[0]].Heading)
			}
			found := t.finding(v.Row, v.Columns...)
			found.compareInterval(v.Interval, context)
			withP = append(withP, found)

			if v.P != nil {
				v.P, found = nil, t.finding(v.Row, v.Columns[:max(1, len(v.Columns)-1)]...)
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
// Otherwise those p-values test something else, and only the intervals themselves are reported.
func chooseReading(withP, withoutP []finding) []finding {
	var compared []finding
	for _, found := range withP {
		if found.Recomputed != nil {
			compared = append(compared, found)
		}
	}
	agree, disagree := tally(compared)
	trusted := agree >= 2 && disagree*3 <= agree
	for i, found := range withP {
		if found.Recomputed != nil && (trusted || found.Status == schemas.Consistent) {
			withoutP[i] = found
		} else if found.Recomputed != nil {
			withoutP[i].Result += " The p-value beside it was not compared, since the table's p-values do not seem to come from its intervals."
		}
	}
	return withoutP
}
