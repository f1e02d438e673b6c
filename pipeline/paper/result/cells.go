package result

import (
	"cmp"
	"slices"
	"strings"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/stance"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/table"
	"paperaudit/pipeline/paper/typed"
	"paperaudit/schemas"
)

func (c comparison) read(whole *typed.Table, row table.Row, label rowLabel) (Result, bool) {
	t, columns := whole.Table, whole.Columns
	exposure, comparator := columns[c.exposure].Arm, columns[c.comparator].Arm
	found := Result{
		Contrast: Contrast{BetweenGroups, exposure.Name, comparator.Label(), exposure.Dose, true},
		Outcomes: []string{label.name}, Doubtful: exposure.Unnamed,
	}
	gap, ok := c.gap(t, row)
	if !ok {
		return found, false
	}
	found.Groups = lists.Map(c.values, func(column int) schemas.GroupValue { return groupInRow(whole, row, column) })
	add := func(name string, column int, units string) {
		quantity := schemas.Quantity{Label: name, Value: row.Cells[column].Printed, Units: schemas.OptionalString(units)}
		found.Quantities = append(found.Quantities, quantity)
	}
	add(exposure.Name, c.exposure, label.units)
	add(comparator.Name, c.comparator, label.units)
	tests, estimates := c.testsIn(row, gap)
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
		heading, units := columns[c.estimate].Heading, label.units
		o := orientation{estimates[0], MeasureIn(heading), found.Direction, gap, c.exposure < c.comparator, label.name, c.proven}
		if o.measure == "" || o.measure.IsRatio() && estimates[0].Low.Value < 0 {
			o.measure, units = o.difference(found.Groups, strings.Join([]string{heading, columns[c.exposure].Heading, row.Label}, "; "), units)
		}
		found.Effect = o.effect(units)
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

// testsIn takes only an estimate that shares its cell with its interval, and is known for a ratio or a difference.
func (c comparison) testsIn(row table.Row, gap float64) (tests []stance.PValue, estimates []notation.Estimate) {
	if c.p >= 0 {
		if p, ok := row.Cells[c.p].P(); ok {
			tests = []stance.PValue{{P: p}}
		}
	}
	if i := slices.IndexFunc(c.intervals, func(v table.Interval) bool { return v.Row.Start == row.Start && v.Columns[0] == c.estimate }); i >= 0 {
		estimate, ok := c.intervals[i].Settled()
		// A column may hold both kinds, and no ratio is negative.
		named := estimate.Scale
		if named == notation.Ratio && (c.mixed || estimate.Value.Value < 0) {
			estimate.Scale = notation.UnknownScale
		}
		spansZero := estimate.Scale == notation.UnknownScale && estimate.Low.Value < 0 && (estimate.High.Value > 0 || c.mixed)
		if spansZero || (orientation{estimate: estimate, gap: gap}).isDifference() {
			estimate.Scale = notation.Difference
		} else {
			estimate.Scale = named
		}
		if estimate.Level = cmp.Or(estimate.Level, c.level); ok && estimate.Scale != notation.UnknownScale {
			estimates = []notation.Estimate{estimate}
		}
	}
	return tests, estimates
}

// followsGaps reports whether the column's estimates, with few exceptions, point the way of the exposure's value less the comparator's.
func (c comparison) followsGaps(t *table.Table) bool {
	const fewest = 3
	with, against := 0, 0
	for _, row := range t.Rows {
		gap, ok := c.gap(t, row)
		if _, estimates := c.testsIn(row, gap); ok && len(estimates) == 1 {
			null, _ := nullValue(estimates[0])
			if product := (estimates[0].Value.Value - null) * gap; product > 0 {
				with++
			} else if product < 0 {
				against++
			}
		}
	}
	return with >= fewest*max(against, 1)
}
