package shown

import (
	"slices"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/pipeline/paper/table"
	"paperaudit/pipeline/paper/typed"
	"paperaudit/schemas"
)

var notOfTheGroups = cue.Of(`within|intragroup|heterogeneity|baseline|paired, ^time ?effect ?p ?value $, for time $`)

// ofLater marks a caption that goes on from the baseline: "at baseline and six weeks".
var ofLater = cue.Of(`baseline|pretest|test|intervention|treatment and|to|#, and|or at baseline, outcome*|weeks|months|end`)

// readTable takes each row's tests together. A test under one arm's heading is that arm's own.
func (s *Shown) readTable(t *typed.Table) {
	if t.Kind != schemas.TableOutcome && t.Kind != schemas.TableModel ||
		s.intervenes && isOfBaseline(cue.Split(t.Block.Caption)) && !ofLater.In(cue.Split(t.Block.Caption)) {
		return
	}
	var intervals []table.Interval
	var tests []int
	for c, column := range t.Columns {
		if column.Arm != nil || notOfTheGroups.In(column.Words) {
			continue
		}
		if intervals = append(intervals, t.Intervals(c)...); column.NamesP() {
			tests = append(tests, c)
		}
	}
	scope, hasArms := Overall, slices.ContainsFunc(t.Columns, func(c typed.Column) bool { return c.Arm != nil })
	if ofSubgroups.In(cue.Split(t.Block.Caption)) {
		scope = Subgroup
	} else if slices.ContainsFunc(t.Columns, func(c typed.Column) bool { return c.Time == "baseline" }) && !hasArms {
		scope = WithinArm
	}
	for _, row := range t.Rows {
		ps, estimates := figuresIn(row, tests, intervals)
		label := cue.Split(row.Label)
		f := Finding{In: row.Sentence, Words: row.Text, Stems: s.subjectOf(label), Answer: answerOfFigures(ps, estimates), Scope: scope}
		if len(f.Stems) == 0 {
			f.Stems = s.subjectOf(cue.Split(row.Group))
		}
		f.NamesArms = hasArms
		f.HasFigures, f.HasInterval, f.NamesPrimary = true, len(estimates) > 0, namesPrimary.In(label)
		if f.Answer != Untested && (!typed.AtBaseline.In(label) || typed.Changes.In(label)) {
			s.Findings = append(s.Findings, f)
		}
	}
}

func figuresIn(row table.Row, tests []int, intervals []table.Interval) (ps []notation.P, estimates []notation.Estimate) {
	for _, c := range tests {
		if p, ok := row.Cells[c].P(); ok {
			ps = append(ps, p)
		}
	}
	for _, v := range intervals {
		if estimate, ok := v.Settled(); ok && v.Row.Start == row.Start {
			estimates = append(estimates, estimate)
		}
	}
	return ps, estimates
}
