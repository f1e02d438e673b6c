package typed

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/pipeline/paper/arms"
	"paperaudit/pipeline/paper/phrase"
	"paperaudit/pipeline/paper/table"
	"paperaudit/schemas"
)

// Column is a column with its place in the study.
type Column struct {
	table.Column
	// Words are those of all its headings.
	Words cue.Text
	Role  schemas.ColumnRole
	// Arm is the one that the headings name, or nil.
	Arm *arms.Arm
	// N is the size in the headings or in the first row, or zero.
	N int
	// Time is as printed, or "baseline".
	Time string
}

func readColumns(t *table.Table, compared *arms.Set) []Column {
	columns := make([]Column, len(t.Columns))
	for c, read := range t.Columns {
		var wording []string
		for _, cell := range read.Headings {
			wording = append(wording, cell.Wording())
		}
		column := &columns[c]
		column.Column, column.Words, column.N = read, cue.Split(strings.Join(wording, " ")), read.Size
		if column.N == 0 {
			column.N = arms.SizeUnder(t, c)
		}
		column.Time = timeOf(read)
	}
	nameArms(t, columns, compared)
	for c := range columns {
		columns[c].Role = roleOf(t, c, columns[c])
	}
	return columns
}

// nameArms asks first the row of headings that tells most arms apart, since "Treatment group" may span them all.
func nameArms(t *table.Table, columns []Column, compared *arms.Set) {
	type naming struct {
		byColumn []*arms.Arm
		distinct int
	}
	var namings []naming
	for r := range t.Header {
		row := naming{byColumn: make([]*arms.Arm, len(columns))}
		for c := 1; c < len(columns); c++ {
			arm := compared.InHeading(columns[c].Headings[r].Printed)
			if arm != nil && !slices.Contains(row.byColumn, arm) {
				row.distinct++
			}
			row.byColumn[c] = arm
		}
		namings = append(namings, row)
	}
	slices.SortStableFunc(namings, func(a, b naming) int { return b.distinct - a.distinct })
	for _, row := range namings {
		for c, arm := range row.byColumn {
			spansOthers := row.distinct == 1 && namings[0].distinct > 1 && !slices.Contains(namings[0].byColumn[:c], arm) && slices.Contains(namings[0].byColumn, arm)
			if columns[c].Arm == nil && !spansOthers {
				columns[c].Arm = arm
			}
		}
	}
}

var (
	// AtBaseline matches a heading or a label of values from before the exposure.
	AtBaseline = cue.Of(`baseline|pre|before|preintervention|pretest|pretreatment|preoperative|t0|initial, week|day|month 0`)
	// Changes matches one of changes since then.
	Changes    = cue.Of(`change|changes|δ|delta|gain`)
	afterwards = cue.Of(`^post|after|posttest|postintervention|posttreatment|final|end|endpoint|postoperative ~2 $`)
)

func timeOf(column table.Column) string {
	for _, cell := range slices.Backward(column.Headings) {
		name := arms.GroupIn(cell.Wording())
		switch text := cue.Split(name); {
		case text.At(len(text.Words)-1) == "group":
		case AtBaseline.In(text) && !Changes.In(text) && phrase.TimeIn(name) == "":
			return "baseline"
		case phrase.TimeIn(name) != "":
			return phrase.TimeIn(name)
		case afterwards.In(text):
			return name
		}
	}
	return ""
}

var (
	sizeHeading     = cue.Of(`^n|no|number ?of ?patients|participants|subjects $, ^sample size $, ^total n $`)
	spreadHeading   = cue.Of(`^sd|se|sem|iqr|range|min|max|minimum|maximum $, ^standard|std deviation|error|dev $`)
	estimateHeading = cue.Of(`difference|differences|estimate|estimates|coefficient|coefficients|coef|β|beta|smd|es, effect size, ^b $`)
)

func roleOf(t *table.Table, c int, column Column) schemas.ColumnRole {
	leaf := cue.Split(column.Leaf)
	switch {
	case c == 0 || !isNumeric(t, c):
		return schemas.ColumnLabel
	case column.NamesP():
		return schemas.ColumnP
	case sizeHeading.In(leaf) && !strings.Contains(column.Leaf, "%") && !countsCases(t, c):
		return schemas.ColumnSize
	case spreadHeading.In(leaf) || column.HoldsErrors():
		return schemas.ColumnSpread
	case notation.NamesTest(column.Leaf) && column.Arm == nil && column.N == 0:
		return schemas.ColumnStatistic
	case column.N == 0 && (estimateHeading.In(column.Words) && column.Arm == nil || notation.ScaleIn(column.Leaf) != notation.UnknownScale):
		return schemas.ColumnEstimate
	case column.HoldsIntervals() && (column.Arm == nil && column.N == 0 || len(leaf.Words) <= len([]string{"95", "%", "ci"})):
		return schemas.ColumnInterval
	case slices.ContainsFunc(column.Headings, func(cell table.Cell) bool { return arms.Totals.In(cue.Split(arms.GroupIn(cell.Printed))) }) && column.Arm == nil:
		return schemas.ColumnTotal
	case column.Arm != nil || column.N > 0:
		return schemas.ColumnGroup
	}
	return schemas.ColumnOther
}

// countsCases tells the "n" that stands before a column of percentages.
func countsCases(t *table.Table, c int) bool {
	return c+1 < len(t.Columns) && t.Columns[c+1].HoldsPercentages()
}

// isNumeric reports whether most of a column's filled cells start with a number.
func isNumeric(t *table.Table, c int) bool {
	lead := 0
	for _, row := range t.Rows {
		if _, ok := t.Leading(row.Cells[c]); ok || row.Cells[c].IsSize() {
			lead++
		} else if len(row.Cells[c].Plain) > len("n.s.") {
			lead--
		}
	}
	return lead >= 0
}
