package checks

import (
	"slices"
	"strings"

	"paperaudit/pipeline/paper/table"
	"paperaudit/schemas"
)

// sheet is a table with the readings that several checks share.
type sheet struct {
	*table.Table
	shares shares
	// intervals are listed by the column in which their bounds start.
	intervals [][]table.Interval
}

func newSheet(read *table.Table) *sheet {
	t := &sheet{Table: read}
	t.shares = t.findShares()
	for c := range t.Columns {
		t.intervals = append(t.intervals, t.Intervals(c))
	}
	return t
}

// finding starts a finding on some cells of a row. The first of them names the column.
func (t *sheet) finding(r table.Row, columns ...int) finding {
	found := finding{in: r.Sentence, offset: r.Cells[columns[0]].Offset}
	if r.Label != "" {
		found.input("row", r.Label)
	}
	if heading := t.Columns[columns[0]].Heading; heading != "" {
		found.input("column", heading)
	}
	var texts []string
	for _, c := range slices.Compact(slices.Sorted(slices.Values(columns))) {
		texts = append(texts, r.Cells[c].Text)
	}
	found.Reported = strings.Join(texts, "; ")
	return found
}

// tally counts the findings that agree and that do not.
func tally(findings []finding) (agree, disagree int) {
	for _, found := range findings {
		switch found.Status {
		case schemas.Consistent:
			agree++
		case schemas.Inconsistent:
			disagree++
		}
	}
	return agree, disagree
}

// trustIfMostAgree excuses the mismatches of one column unless they are exceptions.
// Slips are rare: when many rows fail alike, it is our reading of the column that is wrong.
func trustIfMostAgree(findings []finding, fewestAgreeing int) []finding {
	if agree, disagree := tally(findings); agree < fewestAgreeing || disagree > 1 && disagree*2 > agree {
		for i := range findings {
			findings[i].excuse("too few other rows confirm that the table's columns belong together in this way")
		}
	}
	return findings
}
