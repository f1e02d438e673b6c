package result

import (
	"cmp"
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/pipeline/paper/arms"
	"paperaudit/pipeline/paper/phrase"
	"paperaudit/pipeline/paper/table"
)

// Row is a result and the line of its table that gives it.
type Row struct {
	Result
	Quote string
}

// column adds to a table's column the arm that it is about, if any.
type column struct {
	table.Column
	words cue.Text
	arm   *arms.Arm
}

// comparison is the columns that compare two arms once. Those that it lacks are -1.
type comparison struct {
	exposure, comparator, p, estimate int
	timepoint                         string
	// intervals are those of the estimate's column.
	intervals []table.Interval
	// omnibus is set when the p-value covers more than two arms.
	omnibus bool
}

var (
	baselineCaption = cue.Of(`baseline|characteristics|demographic*|sociodemographic*|profile|profiles|pretreatment|preoperative|enrolment|enrollment|entry|admission`)
	outcomeCaption  = cue.Of(`outcome|outcomes|effect|effects|results|endpoint*`)
	laterCaption    = cue.Of(`change|changes|after|follow|post|postoperative|intraoperative|perioperative|week|weeks|month|months|during|end, from baseline`)
	ageOrSex        = cue.Of(`^age|sex|gender, ^mean|median age`)
	notBetween      = cue.Of(`within|intragroup|intra|trend, time ?effect ?p ?value $, p ?value ?for time $`)
	spreadHeading   = cue.Of(`sd|se|sem|range|iqr|ci|min|max|total $`)
	meanHeading     = cue.Of(`mean|median|means`)
	changeHeading   = cue.Of(`change|changes|δ|delta|gain`)
	baselineHeading = cue.Of(`baseline|pre|before|pretest|pretreatment|preoperative|t0|initial, week|day|month 0`)
)

// Table reads a table that has a column for each arm and a row for each outcome. Other tables give nothing.
func (r Reader) Table(t *table.Table) (rows []Row) {
	if isBaseline(t) {
		return nil
	}
	columns := r.readColumns(t)
	comparisons := findComparisons(t, columns)
	if len(comparisons) == 0 {
		return nil
	}
	labels := rowLabels{Reader: r, width: slices.IndexFunc(columns, func(c column) bool { return c.arm != nil })}
	for _, row := range t.Rows {
		label, ok := labels.read(row.Cells)
		for _, compared := range comparisons {
			if found, read := compared.read(t, columns, row, label); ok && read {
				found.Timepoint = cmp.Or(label.timepoint, compared.timepoint, timeIn(t.Block.Caption))
				rows = append(rows, Row{found, row.Text})
			}
		}
	}
	return rows
}

// isBaseline goes by the caption, and by whether the rows give age and sex.
func isBaseline(t *table.Table) bool {
	caption := cue.Split(t.Block.Caption)
	hasTraits := slices.ContainsFunc(t.Block.Rows, func(row []string) bool { return len(row) > 0 && ageOrSex.In(cue.Split(row[0])) })
	if hasTraits {
		return !laterCaption.In(caption) && (baselineCaption.In(caption) || !outcomeCaption.In(caption))
	}
	return baselineCaption.In(caption) && !outcomeCaption.In(caption) && !laterCaption.In(caption)
}

func (r Reader) readColumns(t *table.Table) []column {
	columns := make([]column, len(t.Columns))
	for c, read := range t.Columns {
		var wording []string
		for _, cell := range read.Headings {
			if wording = append(wording, cell.Wording()); c > 0 && columns[c].arm == nil {
				columns[c].arm = r.Arms.InHeading(cell.Printed)
			}
		}
		columns[c].Column, columns[c].words = read, cue.Split(strings.Join(wording, " "))
	}
	return columns
}

// findComparisons gives each run of arms' columns the test and the estimate that follow it.
func findComparisons(t *table.Table, columns []column) (found []comparison) {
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
		case col.arm != nil && !isP && (!col.HoldsIntervals() || measureIn(col.Heading) == ""):
			if current.p >= 0 || current.estimate >= 0 {
				closeRun()
			}
			valued = append(valued, c)
		case col.arm != nil || notBetween.In(col.words):
		case col.HoldsIntervals():
			current.estimate, current.intervals = c, t.Intervals(c)
		case isP && current.p < 0 || isP && current.estimate > current.p:
			current.p = c
		}
	}
	closeRun()
	return found
}

// choose picks the first and the last arm's columns of values. It reports false if there are not two, or they are at baseline.
func (c *comparison) choose(columns []column, valued []int) bool {
	best := map[*arms.Arm]int{}
	var order []*arms.Arm
	for _, i := range valued {
		arm := columns[i].arm
		known, seen := best[arm]
		if !seen {
			order = append(order, arm)
		}
		earlier := columns[known].words
		onlySpread := spreadHeading.In(earlier) && !meanHeading.In(earlier)
		if !seen || onlySpread || !spreadHeading.In(columns[i].words) && !changeHeading.In(earlier) {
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
	chosen := columns[c.exposure]
	c.timepoint = timeIn(chosen.words.Raw)
	return !baselineHeading.In(chosen.words) || changeHeading.In(chosen.words)
}

// timeIn returns the last time that a heading or a caption names, unless that is the baseline.
func timeIn(heading string) string {
	text := phrase.Read(heading)
	if times := timesInLabel(text); len(times) == 1 && !times[0].baseline {
		return text.Printed(times[0].Match)
	}
	return ""
}
