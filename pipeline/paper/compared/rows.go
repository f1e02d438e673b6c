package compared

import (
	"slices"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/arms"
	"paperaudit/pipeline/paper/flow"
	"paperaudit/pipeline/paper/printed"
	"paperaudit/pipeline/paper/table"
	"paperaudit/pipeline/paper/typed"
	"paperaudit/schemas"
)

// acrossColumns reads a table with a column for each group.
func (t sheetReader) acrossColumns() (all []Series) {
	if t.SharesSubjects() {
		return nil
	}
	for _, run := range t.runs() {
		var tests Series
		for r := range t.Rows {
			if found, ok := t.tested(run, r); ok {
				tests = append(tests, found)
			}
		}
		all = append(all, tests)
		for _, c := range run.effects {
			var effects Series
			for _, v := range t.Intervals[c] {
				if found, ok := t.estimated(run, v); ok {
					effects = append(effects, found)
				}
			}
			all = append(all, effects)
		}
	}
	return all
}

// tested reads a row with a p. Its numbers may be those of the rows around it: a set of categories, or a row of means below.
func (t sheetReader) tested(run run, r int) (Comparison, bool) {
	row, p := t.Rows[r], pIn(t.Rows[r].Cells[run.p])
	if run.p == 0 || p == nil {
		return Comparison{}, false
	}
	isUntested := func(other int) bool {
		return other >= 0 && other < len(t.Rows) && t.Rows[other].Cells[run.p].Plain == ""
	}
	from := r
	if row.Cells[run.slots[0].value].Plain == "" && isUntested(r+1) {
		from++
	}
	c, figures := t.start(row, t.Rows[from], run.slots[0]), t.figuresAt(from, run.slots)
	c.P, c.PColumn, c.Doubt = p, run.p, run.doubt
	for _, s := range run.slots {
		if from == r {
			c.Columns = append(c.Columns, s.value)
		}
	}
	isCounted := func(other int) bool { return isUntested(other) && isCount(t.figuresAt(other, run.slots)[0]) }
	first, last := from, from
	for from == r && r-first < printed.LongestRun && isCounted(first-1) {
		first--
	}
	for last-from < printed.LongestRun && isCounted(last+1) {
		last++
	}
	if first < last && isCount(figures[0]) {
		if whole, rows := t.categories(run.slots, first, from, last); whole != nil {
			figures, c.Inputs = whole, rows
		} else if whole, rows := t.sharesOfRows(run.slots, from, last); whole != nil {
			figures, c.Inputs, c.Doubt = whole, rows, "the p is taken to be of these rows together"
		} else {
			c.doubt("the p may be of several rows")
		}
	}
	if len(run.effects) > 0 && run.effects[0] < run.p {
		c.doubt("the p may be that of the estimate beside it")
	}
	return c, t.finish(&c, figures)
}

func isCount(f figure) bool { return f.form == countAndPercent || f.form == countOnly }

// categories finds, between two rows, those around a third whose counts make up each group.
func (t sheetReader) categories(slots []slot, first, within, last int) (whole []figure, rows []prose.Sentence) {
	for top := within; top >= first; top-- {
		whole, rows = make([]figure, len(slots)), nil
		var read [][]figure
		for r := top; r <= last; r++ {
			read, rows = append(read, t.figuresAt(r, slots)), append(rows, t.Rows[r].Sentence)
			complete := r >= within && r > top
			for i, f := range read[len(read)-1] {
				whole[i].form, whole[i].counts = categories, append(whole[i].counts, sum(f.counts))
				total := sum(whole[i].counts)
				complete = complete && !slices.ContainsFunc(read, func(row []figure) bool { return !t.isPartOf(row[i], total) })
			}
			if complete {
				return whole, rows
			}
		}
	}
	return nil, nil
}

// sharesOfRows reads rows whose percentages add up across, so that each row is a group.
func (t sheetReader) sharesOfRows(slots []slot, first, last int) (groups []figure, rows []prose.Sentence) {
	for r := first; r <= last; r++ {
		cells := t.figuresAt(r, slots)
		group := figure{form: categories, counts: lists.Map(cells, func(f figure) int { return sum(f.counts) })}
		if slices.ContainsFunc(cells, func(f figure) bool { return f.form != countAndPercent || !t.isPartOf(f, sum(group.counts)) }) {
			return nil, nil
		}
		groups, rows = append(groups, group), append(rows, t.Rows[r].Sentence)
	}
	return groups, rows
}

// isPartOf reports whether a cell shows that its group has this size. An empty one shows nothing against it.
func (r reader) isPartOf(f figure, total int) bool {
	switch {
	case f.form == countAndPercent:
		return f.percent.IsShareOf(f.counts[0], total)
	case f.form == countOnly && f.counts[0] > 0:
		return f.n == total || f.n == 0 && slices.ContainsFunc(r.sizes[f.arm], func(size flow.Size) bool { return size.N == total })
	}
	return f.form == noFigure || f.form == countOnly
}

var reference = cue.Of(`^ref|reference|referent, ^1|1.0|1.00|1.000 ?ref|reference|referent $`)

// estimated reads a row with an effect. Where a row nearby is marked as the reference, the two rows are the groups.
func (t sheetReader) estimated(run run, v table.Interval) (Comparison, bool) {
	r := slices.IndexFunc(t.Rows, func(row table.Row) bool { return row.Start == v.Row.Start })
	c, figures := t.start(v.Row, v.Row, run.slots[0]), t.figuresAt(r, run.slots)
	c.Doubt, c.Columns = run.doubt, lists.Map(run.slots, func(s slot) int { return s.value })
	if other := t.referenceOf(r, v.Columns[0]); other >= 0 && len(run.slots) == 2 && v.Scale == notation.Ratio {
		c.Inputs = append(c.Inputs, t.Rows[other].Sentence)
		figures = lists.Map([][]figure{figures, t.figuresAt(other, run.slots)}, func(row []figure) figure {
			if !isCount(row[0]) || !isCount(row[1]) {
				return figure{}
			}
			return figure{form: categories, counts: []int{row[0].counts[0], row[1].counts[0]}}
		})
	}
	if len(figures) != 2 || !t.finish(&c, figures) || len(c.Readings[0][0].Counts) > 2 {
		return c, false
	}
	if c.Effect = effectOf(v.Interval, v.Row.Headings[v.Columns[0]]+" "+v.Row.Cells[v.Columns[0]].Plain, c.OfCounts()); c.Effect != nil {
		c.Effect.Columns = slices.DeleteFunc(slices.Clone(v.Columns), t.holdsP)
	}
	return c, c.Effect != nil
}

// referenceOf finds the row that an estimate is against, among the rows with estimates around it, or returns -1.
func (t sheetReader) referenceOf(r, c int) int {
	for _, step := range []int{-1, 1} {
		for other := r + step; other >= 0 && other < len(t.Rows) && t.Rows[other].Cells[c].Plain != ""; other += step {
			if reference.In(cue.Split(t.Rows[other].Cells[c].Plain)) {
				return other
			}
		}
	}
	return -1
}

var (
	pRow         = cue.Of(`^p ?value|values $`)
	statisticRow = cue.Of(`^t|f|z|χ|χ2|x2|x|chi|statistic* ~3 $`)
)

// downRows reads a table with a row for each group, and a row of p-values below them.
func (t sheetReader) downRows() (all []Series) {
	const mostGroups = 4
	size := max(0, slices.IndexFunc(t.typed.Columns, func(column typed.Column) bool { return column.Role == schemas.ColumnSize }))
	var groups []int
	var tests Series
	for r, row := range t.Rows {
		switch label := cue.Split(row.Label); {
		case statisticRow.In(label) || printed.NamesTotal(row.Label):
		case !pRow.In(label):
			if groups = append(groups, r); !arms.HasDigits(row) {
				groups = nil
			}
		case len(groups) <= mostGroups && !t.SharesSubjects():
			tests = append(tests, t.testedBelow(groups, row, size)...)
			fallthrough
		default:
			groups = nil
		}
	}
	return []Series{tests}
}

func (t sheetReader) testedBelow(groups []int, row table.Row, size int) (tests Series) {
	for column := 1; column < len(t.Columns); column++ {
		c, s := t.start(row, row, slot{value: column}), slot{value: column, size: size}
		c.P, c.PColumn = pIn(row.Cells[column]), column
		figures := lists.Map(groups, func(r int) figure {
			s.arm, c.Inputs = t.Arms.InHeading(t.Rows[r].Label), append(c.Inputs, t.Rows[r].Sentence)
			return t.figureAt(r, s, append(notation.SizesIn(t.Rows[r].Label), 0)[0])
		})
		if len(figures) > 0 && figures[0].form != meanAndSpread {
			c.doubt("the p may be of several columns")
		}
		isTime := func(r int) bool { return typed.AtBaseline.In(cue.Split(t.Rows[r].Label)) }
		if c.P != nil && !slices.ContainsFunc(groups, isTime) && t.finish(&c, figures) {
			tests = append(tests, c)
		}
	}
	return tests
}
