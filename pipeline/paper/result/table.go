package result

import (
	"cmp"
	"slices"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/arms"
	"paperaudit/pipeline/paper/phrase"
	"paperaudit/pipeline/paper/study"
	"paperaudit/pipeline/paper/table"
	"paperaudit/pipeline/paper/typed"
	"paperaudit/schemas"
)

// comparison is the columns that compare two arms once. Those that it lacks are -1.
type comparison struct {
	exposure, comparator, p, estimate int
	timepoint                         string
	// intervals are those of the estimate's column.
	intervals []table.Interval
	// omnibus is set when the p-value covers more than two arms.
	omnibus bool
	// mixed is set when the estimates are headed "difference or ratio".
	mixed bool
	// level is the paper's confidence level, and proven is that of [orientation].
	level  float64
	proven bool
	// values has the column of values of each arm, from the exposure to the comparator.
	values []int
}

var (
	notBetween    = cue.Of(`within|intragroup|intra|trend, time ?effect ?p ?value $, p ?value ?for time $`)
	spreadHeading = cue.Of(`sd|se|sem|range|iqr|ci|min|max|total $`)
	eitherKind    = cue.Of(`difference or ~1 ratio, ratio or ~1 difference`)
	meanHeading   = cue.Of(`mean|median|means`)
)

// Table reads a table that has a column for each arm and a row for each outcome. Other tables give nothing.
func (r Reader) Table(typedTable *typed.Table) (rows []Passage) {
	if typedTable.Kind == schemas.TableBaseline {
		return nil
	}
	t, columns := typedTable.Table, typedTable.Columns
	comparisons := findComparisons(t, columns)
	if len(comparisons) == 0 {
		return nil
	}
	for i := range comparisons {
		comparisons[i].level, comparisons[i].proven = r.level, comparisons[i].followsGaps(t)
	}
	labels := rowLabels{Reader: r, width: slices.IndexFunc(columns, func(c typed.Column) bool { return c.Arm != nil })}
	for _, row := range t.Rows {
		label, ok := labels.read(row.Cells)
		for _, compared := range comparisons {
			if found, read := compared.read(typedTable, row, label); ok && read {
				found.Timepoint = cmp.Or(label.timepoint, compared.timepoint, phrase.TimeIn(t.Block.Caption))
				rows = append(rows, Passage{found, study.Passage{Sentence: row.Sentence}})
			}
		}
	}
	return rows
}

// findComparisons gives each run of arms' columns the test and the estimate that follow it.
func findComparisons(t *table.Table, columns []typed.Column) (found []comparison) {
	var valued []int
	current := comparison{p: -1, estimate: -1}
	closeRun := func() {
		if current.choose(columns, valued) {
			found = append(found, current)
		}
		valued, current = nil, comparison{p: -1, estimate: -1}
	}
	for c, col := range columns {
		isP := col.NamesP()
		switch {
		case col.Arm != nil && !isP && (!col.HoldsIntervals() || MeasureIn(col.Heading) == ""):
			if current.p >= 0 || current.estimate >= 0 {
				closeRun()
			}
			valued = append(valued, c)
		case col.Arm != nil || notBetween.In(col.Words):
		case col.HoldsIntervals():
			current.estimate, current.intervals, current.mixed = c, t.Intervals(c), eitherKind.In(col.Words)
		case isP && current.p < 0 || isP && current.estimate > current.p:
			current.p = c
		}
	}
	closeRun()
	return found
}

// choose picks the first and the last arm's columns of values. It reports false if there are not two, or they are at baseline.
func (c *comparison) choose(columns []typed.Column, valued []int) bool {
	best := map[*arms.Arm]int{}
	var order []*arms.Arm
	for _, i := range valued {
		arm := columns[i].Arm
		known, seen := best[arm]
		if !seen {
			order = append(order, arm)
		}
		earlier := columns[known].Words
		onlySpread := spreadHeading.In(earlier) && !meanHeading.In(earlier)
		if !seen || onlySpread || !spreadHeading.In(columns[i].Words) && !typed.Changes.In(earlier) {
			best[arm] = i
		}
	}
	if len(order) < 2 {
		return false
	}
	slices.SortFunc(order, func(a, b *arms.Arm) int {
		if a.Precedes(b) {
			return -1
		}
		return +1
	})
	c.exposure, c.comparator, c.omnibus = best[order[0]], best[order[len(order)-1]], len(order) > 2
	c.values = lists.Map(order, func(arm *arms.Arm) int { return best[arm] })
	chosen := columns[c.exposure]
	c.timepoint = phrase.TimeIn(chosen.Words.Raw)
	return !typed.AtBaseline.In(chosen.Words) || typed.Changes.In(chosen.Words)
}
