package result

import (
	"cmp"
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/pipeline/evidence/builtin/arms"
	"paperaudit/pipeline/evidence/builtin/phrase"
	"paperaudit/schemas"
)

// Row is a result and the line of its table that gives it.
type Row struct {
	Result
	Quote string
}

// column is what the headings say of one column.
type column struct {
	heading string
	words   cue.Text
	arm     *arms.Arm
}

// comparison is the columns that compare two arms once. Those that it lacks are -1.
type comparison struct {
	exposure, comparator, p, estimate int
	timepoint                         string
	// omnibus is set when the p-value covers more than two arms.
	omnibus bool
}

var (
	baselineCaption = cue.Of(`baseline|characteristics|demographic*|sociodemographic*|profile|profiles|pretreatment|preoperative|enrolment|enrollment|entry|admission`)
	outcomeCaption  = cue.Of(`outcome|outcomes|effect|effects|results|endpoint*`)
	laterCaption    = cue.Of(`change|changes|after|follow|post|postoperative|intraoperative|perioperative|week|weeks|month|months|during|end, from baseline`)
	ageOrSex        = cue.Of(`^age|sex|gender, ^mean|median age`)
	percentages     = cue.Of(`n|no|number %`)
	pHeading        = cue.Of(`p ?value|values $, p value|values, sig|significance $`)
	notBetween      = cue.Of(`within|intragroup|intra|trend, time ?effect ?p ?value $, p ?value ?for time $`)
	intervalHeading = cue.Of(`ci, confidence interval*`)
	spreadHeading   = cue.Of(`sd|se|sem|range|iqr|ci|min|max|total $`)
	changeHeading   = cue.Of(`change|changes|δ|delta|gain`)
	baselineHeading = cue.Of(`baseline|pre|before|pretest|pretreatment|preoperative|t0|initial, week|day|month 0`)
)

// Table reads a table that has a column for each arm and a row for each outcome. Other tables give nothing.
func (r Reader) Table(table *schemas.Block) (rows []Row) {
	caption := cue.Split(table.Caption)
	header := min(max(table.HeaderRows, 1), len(table.Rows))
	if len(table.Rows) == header || isBaseline(table, caption) {
		return nil
	}
	columns := r.readColumns(table, header)
	comparisons := findComparisons(columns)
	if len(comparisons) == 0 {
		return nil
	}
	labels := rowLabels{Reader: r, width: slices.IndexFunc(columns, func(c column) bool { return c.arm != nil })}
	for _, cells := range table.Rows[header:] {
		quote := strings.TrimSpace(strings.Join(cells, "\t"))
		if len(cells) != len(columns) || !strings.Contains(table.Text, quote) {
			continue
		}
		label, ok := labels.read(cells)
		for _, compared := range comparisons {
			if found, read := compared.read(columns, cells, label); ok && read {
				found.Timepoint = cmp.Or(label.timepoint, compared.timepoint, timeIn(table.Caption))
				rows = append(rows, Row{found, quote})
			}
		}
	}
	return rows
}

// isBaseline goes by the caption, and by whether the rows give age and sex.
func isBaseline(table *schemas.Block, caption cue.Text) bool {
	hasTraits := slices.ContainsFunc(table.Rows, func(row []string) bool { return len(row) > 0 && ageOrSex.In(cue.Split(row[0])) })
	if hasTraits {
		return !laterCaption.In(caption) && (baselineCaption.In(caption) || !outcomeCaption.In(caption))
	}
	return baselineCaption.In(caption) && !outcomeCaption.In(caption) && !laterCaption.In(caption)
}

func (r Reader) readColumns(table *schemas.Block, header int) []column {
	columns := make([]column, len(table.Rows[0]))
	for row, cells := range table.Rows[:header] {
		cells = slices.Clone(cells)
		for _, span := range table.Spans {
			for c := span.Column + 1; span.Row == row && span.Column >= 0 && c < min(span.Column+span.Columns, len(cells)); c++ {
				cells[c] = cells[span.Column]
			}
		}
		for c, cell := range cells[:min(len(cells), len(columns))] {
			columns[c].heading = strings.TrimSpace(columns[c].heading + " " + cell)
			if c > 0 && columns[c].arm == nil {
				columns[c].arm = r.Arms.InHeading(cell)
			}
		}
	}
	for c := range columns {
		columns[c].words = cue.Split(stripMarks(columns[c].heading))
	}
	return columns
}

// stripMarks takes away footnote marks such as "^a".
func stripMarks(cell string) string {
	fields := strings.Fields(strings.ReplaceAll(cell, "^", " ^"))
	return strings.Join(slices.DeleteFunc(fields, func(field string) bool { return field[0] == '^' }), " ")
}

// findComparisons gives each run of arms' columns the test and the estimate that follow it.
func findComparisons(columns []column) (found []comparison) {
	var valued []int
	current := comparison{p: -1, estimate: -1}
	closeRun := func() {
		if current.choose(columns, valued) {
			found = append(found, current)
		}
		valued, current = nil, comparison{p: -1, estimate: -1}
	}
	for c, col := range columns {
		isP := pHeading.In(col.words)
		switch {
		case col.arm != nil && !isP && (!intervalHeading.In(col.words) || measureIn(col.heading) == ""):
			if current.p >= 0 || current.estimate >= 0 {
				closeRun()
			}
			valued = append(valued, c)
		case col.arm != nil || notBetween.In(col.words):
		case intervalHeading.In(col.words):
			current.estimate = c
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
		if !seen || !spreadHeading.In(columns[i].words) && !changeHeading.In(columns[known].words) || spreadHeading.In(columns[known].words) && !isMeanHeading(columns[known].words) {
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
	c.timepoint = timeIn(chosen.heading)
	return !baselineHeading.In(chosen.words) || changeHeading.In(chosen.words)
}

var meanHeading = cue.Of(`mean|median|means`)

func isMeanHeading(words cue.Text) bool { return meanHeading.In(words) }

// timeIn returns the last time that a heading or a caption names, unless that is the baseline.
func timeIn(heading string) string {
	text := phrase.Read("at " + heading)
	if times := findTimes(text); len(times) == 1 && !times[0].baseline {
		return text.Printed(times[0].Match)
	}
	return ""
}
