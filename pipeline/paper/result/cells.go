package result

import (
	"cmp"
	"slices"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/stance"
	"paperaudit/pipeline/paper/table"
	"paperaudit/pipeline/paper/typed"
	"paperaudit/schemas"
)

func (c comparison) read(t *table.Table, columns []typed.Column, row table.Row, label rowLabel) (Result, bool) {
	exposure, comparator := columns[c.exposure].Arm, columns[c.comparator].Arm
	found := Result{
		Contrast: Contrast{BetweenGroups, exposure.Name, comparator.Label(), exposure.Dose, true},
		Outcomes: []string{label.name}, Doubtful: exposure.Unnamed,
	}
	gap, ok := c.gap(t, row)
	if !ok {
		return found, false
	}
	add := func(name string, column int, units string) {
		quantity := schemas.Quantity{Label: name, Value: row.Cells[column].Printed, Units: schemas.OptionalString(units)}
		found.Quantities = append(found.Quantities, quantity)
	}
	add(exposure.Name, c.exposure, label.units)
	add(comparator.Name, c.comparator, label.units)
	tests, estimates := c.testsIn(row)
	if len(estimates) > 0 {
		add(estimateLabel, c.estimate, "")
	}
	if len(tests) > 0 {
		add(pLabel, c.p, "")
	}
	significant, not := countTests(tests, estimates)
	found.Tested, found.Direction = significant+not > 0, directionOf(cmp.Compare(gap, 0))
	if not > 0 {
		found.Direction = schemas.DirectionNoEffect
	} else if c.omnibus || found.Direction == schemas.DirectionUnclear {
		found.Doubtful = true
	}
	if len(estimates) == 1 && !found.Doubtful && !c.omnibus {
		o := orientation{estimates[0], MeasureIn(columns[c.estimate].Heading), found.Direction, gap, c.exposure < c.comparator}
		found.Effect = o.effect(label.units)
	}
	return found, true
}

// gap is the exposure's value less the comparator's. Counts are compared as percentages.
func (c comparison) gap(t *table.Table, row table.Row) (float64, bool) {
	if first, ok := t.Percentage(row, c.exposure); ok {
		if second, ok := t.Percentage(row, c.comparator); ok {
			return first - second, true
		}
	}
	first, hasFirst := t.Leading(row.Cells[c.exposure])
	second, hasSecond := t.Leading(row.Cells[c.comparator])
	return first.Value - second.Value, hasFirst && hasSecond
}

// testsIn takes only an estimate that is named as a ratio or a difference, and shares its cell with its interval.
func (c comparison) testsIn(row table.Row) (tests []stance.PValue, estimates []notation.Estimate) {
	if c.p >= 0 {
		if p, ok := notation.ParseP(row.Cells[c.p].Plain); ok && p.IsProbability() {
			tests = []stance.PValue{{P: p}}
		}
	}
	if i := slices.IndexFunc(c.intervals, func(v table.Interval) bool { return v.Row.Start == row.Start && v.Columns[0] == c.estimate }); i >= 0 {
		if estimate, ok := c.intervals[i].Settled(); ok && estimate.Scale != notation.UnknownScale {
			estimates = []notation.Estimate{estimate}
		}
	}
	return tests, estimates
}
