package compared

import (
	"cmp"
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/pipeline/paper/arms"
	"paperaudit/pipeline/paper/printed"
	"paperaudit/pipeline/paper/table"
	"paperaudit/pipeline/paper/typed"
	"paperaudit/schemas"
)

type sheetReader struct {
	reader
	*printed.Sheet
	typed *typed.Table
}

// slot is the columns of one group. Those that it lacks are zero.
type slot struct {
	value, size, spread int
	arm                 *arms.Arm
}

var (
	// meanAndMore may go on to give a range.
	meanAndMore = pattern.MustCompile(`^(` + notation.Signed + `)(?: ?[\pL%/]{1,6})? ?\(?± ?(` + notation.Unsigned + `)`)
	slashed     = pattern.MustCompile(`^\d+(?: ?[/:] ?\d+)+(?:$| ?\()`)
	notAMean    = cue.Of(`median|medians|mdn|iqr|interquartile|geometric|adjusted|ls|lsm, least squares`)
	namesMean   = cue.Of(`mean|means|average`)
)

// figureAt reads a group's cell in row r, whose size is n if that is not zero.
func (t sheetReader) figureAt(r int, s slot, n int) figure {
	row, c := t.Rows[r], s.value
	plain, share := row.Cells[c].Plain, t.Shares[r][c]
	f := figure{n: n, arm: s.arm}
	if own, ok := row.Cells[s.size].Whole(); ok && s.size > 0 {
		f.n = own
	}
	number, isNumber := t.Number(row.Cells[c])
	_, isShare := t.Percentage(row, c)
	interval := slices.IndexFunc(t.Intervals[c], func(v table.Interval) bool { return v.Row.Start == row.Start && v.Columns[0] == c })
	switch labels := row.Label + " " + row.Headings[c]; {
	case interval >= 0 && !notAMean.In(cue.Split(labels)) && namesMean.In(cue.Split(labels+" "+row.Group+" "+t.Notes)):
		f.readInterval(t.Intervals[c][interval].Interval)
	case share != nil && (isShare || share.Base > 0):
		f.form, f.counts, f.percent, f.n = countAndPercent, []int{share.Count}, share.Percent, cmp.Or(share.Base, f.n)
	case slashed.MatchString(plain):
		f.readSlashed(slashed.FindString(plain), strings.ContainsAny(row.Label, "/:"))
	case notAMean.In(cue.Split(labels)) && !strings.Contains(plain, "±") || table.NamesCounts(row.Label) && !isNumber && plain != "":
		f.readCount(t, row, c)
	case isNumber && s.spread > 0:
		if spread, ok := t.Spread(row.Cells[s.spread]); ok {
			f.form, f.mean, f.spread = meanAndSpread, number, spread
		}
	case isNumber && (strings.HasSuffix(plain, "%") || strings.Contains(labels, "%") && !table.NamesCounts(labels)) && !row.IsContinuous():
		f.form, f.percent = percentOnly, number
	case isNumber && number.IsWhole() && number.Value >= 0 && !row.IsContinuous() && !row.GivesSizes():
		f.form, f.counts = countOnly, []int{int(number.Value)}
	default:
		f.readMean(t, row, c)
	}
	return f
}

// readSlashed reads "12/40" and "18/22". The second is two categories if they make up the group, or the label has a slash too.
func (f *figure) readSlashed(text string, labelledSo bool) {
	for _, part := range strings.FieldsFunc(text, func(r rune) bool { return r < '0' || r > '9' }) {
		count, _ := notation.ParseCount(part)
		f.counts = append(f.counts, count)
	}
	switch {
	case sum(f.counts) == f.n || labelledSo && f.counts[1] != f.n:
		f.form = categories
	case len(f.counts) == 2 && strings.Contains(text, "/"):
		f.form, f.n, f.counts = countOnly, f.counts[1], f.counts[:1]
	}
}

// readInterval takes a mean's standard error from its 95% interval.
func (f *figure) readInterval(v notation.Interval) {
	if e, ok := v.Settled(); ok && cmp.Or(e.Level, 95) == 95 && e.Low.Range().Union(e.High.Range()).Middle().Overlaps(e.Value.Range()) {
		const errorsWide = 4
		f.form, f.mean, f.fromInterval = meanAndSpread, e.Value, true
		f.spread = notation.Number{Value: (e.High.Value - e.Low.Value) / errorsWide, Unit: 2 * e.Low.Unit / errorsWide}
	}
}

func (f *figure) readCount(t sheetReader, row table.Row, c int) {
	if count, ok := t.Count(row, c); ok && !row.IsContinuous() {
		f.form, f.counts, f.percent = countAndPercent, []int{count.Count}, count.Percent
	}
}

func (f *figure) readMean(t sheetReader, row table.Row, c int) {
	mean, spread, ok := t.Mean(row, c)
	if match := meanAndMore.FindStringSubmatch(row.Cells[c].Plain); match != nil {
		mean, _ = notation.ParseNumber(match[1], t.DecimalComma)
		spread, ok = notation.ParseNumber(match[2], t.DecimalComma)
	} else if mean.IsWhole() && !namesMean.In(cue.Split(row.Label+" "+row.Group+" "+row.Headings[c])) && !t.HoldsMeans(row, c) {
		f.readCount(t, row, c) // "12 (30)" is likelier a count.
		return
	}
	if ok {
		f.form, f.mean, f.spread = meanAndSpread, mean, spread
	}
}

func (t sheetReader) figuresAt(r int, slots []slot) (figures []figure) {
	for _, s := range slots {
		figures = append(figures, t.figureAt(r, s, cmp.Or(t.Rows[r].Sizes[s.value], t.typed.Columns[s.value].N)))
	}
	return figures
}

// start begins a comparison in a row, whose numbers are read from that row or another.
func (t sheetReader) start(row, numbers table.Row, s slot) Comparison {
	c := Comparison{Sheet: t.Sheet, Row: row, AtBaseline: t.typed.Kind == schemas.TableBaseline}
	c.Spread = SpreadIn(numbers.Label, t.Columns[s.spread].Leaf, numbers.Headings[s.value], numbers.Group, t.Columns[0].Heading, t.Notes)
	if numbers.Start != row.Start {
		c.Inputs = append(c.Inputs, numbers.Sentence)
	}
	return c
}

// finish reads the figures, and notes what the table does not say of them.
func (t sheetReader) finish(c *Comparison, figures []figure) bool {
	if !t.read(c, figures) {
		return false
	}
	switch {
	case c.OfCounts():
		c.Spread = Unnamed
	case figures[0].fromInterval:
		c.Spread = StandardError
		c.doubt("each standard error is taken to be a quarter of the width of its interval")
	case c.Spread == Unnamed:
		c.Spread = t.usualSpread
		c.doubt("the table does not say what its spreads are")
	}
	if slices.ContainsFunc(figures, func(f figure) bool { return f.form == countOnly }) && !strings.Contains(c.Row.Text, "/") {
		c.doubt("the numbers are taken to be counts of subjects")
	}
	return true
}

// pIn reads a cell that is a p-value, or ends in one.
func pIn(cell table.Cell) *notation.P {
	plain := cell.Plain
	if at := strings.LastIndexAny(plain, "pP"); at > 0 && strings.Count(strings.ToLower(plain), "p") == 1 {
		plain = plain[at:]
	}
	if p, ok := notation.ParseP(plain); ok && p.IsProbability() {
		return &p
	}
	return nil
}
