package result

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/pipeline/paper/table"
	"paperaudit/pipeline/paper/typed"
	"paperaudit/schemas"
)

// summary is how some labels say that a group's values are summed up.
type summary struct{ mean, median, sd, se bool }

var (
	namesMean   = cue.Of(`mean|means|average`)
	namesMedian = cue.Of(`median|medians|mdn|iqr|interquartile`)
)

// summaryIn takes the word of the first label that names any centre or spread. One that names two says nothing.
func summaryIn(labels ...string) (s summary) {
	for _, label := range slices.Backward(labels) {
		text := cue.Split(label)
		if mean, median := namesMean.In(text), namesMedian.In(text); mean || median {
			s.mean, s.median = !median, !mean
		}
		if sd, se := notation.SpreadsIn(label); sd || se {
			s.sd, s.se = !se, !sd
		}
	}
	return s
}

// fill puts a value and its spread, which may be empty, under the names that the paper gives them.
func (s summary) fill(group *schemas.GroupValue, value, spread string, plusMinus bool) {
	switch {
	case s.median && !plusMinus:
		group.Median = value
		return
	case s.mean || plusMinus || spread != "" && (s.sd || s.se):
		group.Mean = value
	}
	if s.sd && group.Mean != "" {
		group.SD = spread
	} else if s.se && group.Mean != "" {
		group.SE = spread
	}
}

// groupInRow reads an arm's cell, with the size and the spread that the columns beside it give.
func groupInRow(t *typed.Table, row table.Row, c int) schemas.GroupValue {
	column, cell := t.Columns[c], row.Cells[c]
	group := schemas.GroupValue{Group: column.Arm.Label(), Printed: cell.Printed, N: cmp.Or(row.Sizes[c], column.N)}
	spread, labels := "", []string{row.Label, column.Heading, row.Group, t.Columns[0].Heading, t.Notes}
	for other, beside := range t.Columns {
		if beside.Arm != column.Arm || beside.Time != column.Time {
			continue
		}
		if n, ok := row.Cells[other].Whole(); ok && beside.Role == schemas.ColumnSize && other != c {
			group.N = n
		} else if number, ok := t.Number(row.Cells[other]); ok && beside.Role == schemas.ColumnSpread && other == c+1 {
			spread, labels[1] = plain(number), beside.Leaf+" "+column.Leaf
		}
	}
	_, isShare := t.Percentage(row, c)
	if count, ok := t.Count(row, c); ok && isShare {
		group.Events, group.Percent, group.N = strconv.Itoa(count.Count), plain(count.Percent), cmp.Or(count.Base, group.N)
	} else if mean, own, ok := t.Mean(row, c); ok {
		summaryIn(labels...).fill(&group, plain(mean), plain(own), strings.Contains(cell.Plain, "±"))
	} else if value, ok := t.Leading(cell); ok && !fillCount(&group, cell.Plain) {
		// Notes speak for the whole table, and so not for a bare number, which may be a count.
		if spread == "" && !strings.ContainsAny(cell.Plain, "([") {
			labels = labels[:len(labels)-1]
		}
		summaryIn(labels...).fill(&group, plain(value), spread, false)
	}
	return group
}

var (
	countInProse = pattern.MustCompile(`^(\d+)(?: ?(?:/|of|out of) ?(\d+))?(?: ?[(\[] ?([\d.]+) ?%[)\]]?)?$|^([\d.]+) ?%(?: ?[(\[](\d+) ?(?:/|of) ?(\d+)[)\]]?)?$`)
	meanInProse  = pattern.MustCompile(`^(` + notation.Signed + `)[^\d±(]*(?:(±) ?|\((?:(?:SD|SEM?)[ =:,]*)?)(` + notation.Unsigned + `)(?:[^\d]*)$`)
)

// fillCount reads "12/40", "12 of 40 (30%)" and "30% (12/40)". A bare number is no count.
func fillCount(group *schemas.GroupValue, printed string) bool {
	match := countInProse.FindStringSubmatch(printed)
	if match == nil || match[0] == match[1] {
		return false
	}
	events, _ := strconv.Atoi(match[1] + match[5])
	base, _ := strconv.Atoi(match[2] + match[6])
	if base > 0 && (events > base || group.N > 0 && events+base == group.N) {
		return true // "18/22" gives two categories.
	}
	group.Events, group.Percent, group.N = match[1]+match[5], match[3]+match[4], cmp.Or(base, group.N)
	return true
}

func (c *clause) groups(context *Context) []schemas.GroupValue {
	exposure, comparator, ok := c.sidesValues(context)
	if !ok || !c.areAlike(exposure, comparator) {
		return nil
	}
	named := summaryIn(c.Raw[c.offset(c.From):c.offset(c.To)])
	return []schemas.GroupValue{exposure.group(c.Exposure, named), comparator.group(c.Comparator, named)}
}

// areAlike reports whether two numbers are set side by side as values of one thing, which a difference and a cost are not.
func (c *clause) areAlike(a, b number) bool {
	const widestRatio = 20
	if a.start > b.start {
		a, b = b, a
	}
	low, high := min(math.Abs(a.value), math.Abs(b.value)), max(math.Abs(a.value), math.Abs(b.value))
	sameShape := a.units == b.units && strings.Contains(a.whole, "±") == strings.Contains(b.whole, "±") || a.units == ""
	return sameShape && (high <= widestRatio*low || a.whole != a.printed || versus.In(cue.Split(c.Raw[a.start:b.start]).Slice(0, 2)))
}

func (n number) group(name string, named summary) schemas.GroupValue {
	group, text := schemas.GroupValue{Group: name, Printed: n.whole}, notation.Normalise(n.whole).Plain
	if match := meanInProse.FindStringSubmatch(text); match != nil && (match[2] != "" || !strings.Contains(text, "%")) {
		named.fill(&group, match[1], match[3], match[2] != "")
	} else if !fillCount(&group, text) {
		named.fill(&group, strings.Replace(n.printed, "−", "-", 1), "", false)
	}
	return group
}
