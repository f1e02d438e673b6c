package compared

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/printed"
	"paperaudit/pipeline/paper/table"
	"paperaudit/pipeline/paper/typed"
	"paperaudit/schemas"
)

// run is some groups' columns, and those after them that compare them.
type run struct {
	slots   []slot
	effects []int
	// p is zero if there is no such column.
	p     int
	doubt string
}

var (
	// notBetween heads a p that is not of the groups' plain numbers.
	notBetween = cue.Of(`within|intragroup|intra|trend|time|interaction|adjusted|adj|heterogeneity|ancova|baseline|paired|bonferroni|corrected|fdr, log rank`)
	notAValue  = cue.Of(`range|min|max|minimum|maximum|iqr|median|df|nnt|effect|test|statistic*|missing`)
	namesGap   = cue.Of(`difference|differences|diff|effect`)
)

// runs divides the columns. A p under one arm's heading compares that arm with itself, and is stepped over.
func (t sheetReader) runs() (all []run) {
	var current run
	var values []int
	closeRun := func() {
		if current.slots, current.doubt = t.slots(values); len(current.slots) > 1 {
			all = append(all, current)
		}
		current, values = run{}, nil
	}
	for c, column := range t.typed.Columns {
		isEffect := len(t.Intervals[c]) > 0 && (column.Role != schemas.ColumnGroup && column.N == 0 && column.Arm == nil || namesGap.In(column.Words))
		switch {
		case c == 0:
		case t.holdsP(c):
			isOwn := column.Arm != nil && t.sharesHeading(c, c-1) && len(values) > 1 && t.sharesHeading(c, values[len(values)-2])
			if !isOwn && current.p == 0 && !notBetween.In(cue.Split(column.Leaf)) && (len(current.effects) < 2 || c < current.effects[1]) {
				current.p = c
			}
		case isEffect:
			current.effects = append(current.effects, c)
		case t.holdsValues(c):
			if current.p > 0 || current.effects != nil {
				closeRun()
			}
			values = append(values, c)
		}
	}
	closeRun()
	return all
}

func (t sheetReader) holdsP(c int) bool {
	return t.Columns[c].NamesP() || slices.ContainsFunc(t.Rows, func(row table.Row) bool {
		return strings.ContainsAny(row.Cells[c].Plain, "pP") && pIn(row.Cells[c]) != nil
	})
}

func (t sheetReader) holdsValues(c int) bool {
	column := t.typed.Columns[c]
	isPercentOfCount := column.HoldsPercentages() && slices.ContainsFunc(t.Shares, func(row []*printed.Share) bool {
		return row[c-1] != nil && len(row[c-1].Columns) > 1
	})
	isOfGroup := column.Role == schemas.ColumnGroup || c+1 < len(t.Columns) && t.typed.Columns[c+1].Role == schemas.ColumnSpread && column.Arm != nil
	return (isOfGroup || column.Role == schemas.ColumnOther) && !isPercentOfCount && !printed.NamesTotal(column.Heading) &&
		(!notAValue.In(cue.Split(column.Leaf)) || strings.Contains(column.Leaf, "(") || column.Leaf == column.Heading && column.Arm != nil)
}

// sharesHeading reports whether one heading spans two columns.
func (t sheetReader) sharesHeading(a, b int) bool {
	first, second := t.Columns[a].Headings[0], t.Columns[b].Headings[0]
	return first.Plain != "" && first == second
}

// slots takes one column for each group. Where an arm has several, it is that of the change, or else the last.
func (t sheetReader) slots(values []int) (slots []slot, doubt string) {
	columns := t.typed.Columns
	if named := lists.Filter(values, func(c int) bool { return columns[c].Arm != nil || columns[c].N > 0 }); len(named) > 1 {
		values = named
	}
	groupOf := func(c int) slot { return slot{arm: columns[c].Arm, value: c * lists.OneIf(columns[c].Arm == nil)} }
	for _, same := range lists.Groups(values, groupOf) {
		changes := lists.Filter(same, func(c int) bool { return typed.Changes.In(columns[c].Words) })
		if len(same) > 1 {
			doubt = "each group has several columns, and the table does not say which were compared"
		}
		slots = append(slots, t.slotAt(append(changes, same[len(same)-1])[0]))
	}
	if slices.ContainsFunc(slots, func(s slot) bool { return columns[s.value].Time != columns[slots[0].value].Time }) {
		return nil, ""
	}
	if len(slots) > 2 && doubt == "" {
		doubt = "the p may compare only some of the groups"
	}
	return slots, doubt
}

func (t sheetReader) slotAt(c int) slot {
	columns := t.typed.Columns
	s := slot{value: c, arm: columns[c].Arm}
	after := c + 1
	if after < len(columns) && columns[after].Role == schemas.ColumnSpread && SpreadIn(columns[after].Leaf) != Unnamed {
		s.spread, after = after, after+1
	}
	// Sizes stand on the same side of every group, as they do of the first.
	first := slices.IndexFunc(columns, func(column typed.Column) bool { return column.Role == schemas.ColumnSize })
	if beside := c - 1; first > 0 {
		if first > 1 && t.holdsValues(first-1) {
			beside = after
		}
		if beside < len(columns) && columns[beside].Role == schemas.ColumnSize {
			s.size = beside
		}
	}
	return s
}
