package table

import (
	"strconv"
	"strings"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lists"
)

var (
	intervalHeading = pattern.MustCompile(`(?:\b|\d|%)(?:CIs?|IC|CrI|C\.I\.?|CL)(?:\b|\d)|(?i:conf(?:idence|\.) (?:interval|limit)|credible interval|` +
		`^(?:lower|upper) 9\d ?%|9\d ?% (?:lower|upper)|^\[\d\d% conf\.$|^lower \.95$)|^\[0\.025$|(?:^|9\d ?%? ?)ci\b`)
	// lowerRatio is a heading as a script writes it. "hr" is more often hours.
	lowerRatio      = pattern.MustCompile(`^a?[or]r(?:$| ?\()`)
	spreadHeading   = pattern.MustCompile(`(?i)\bIQR\b|\brange\b|quartile|percentile|\bmin\b.*\bmax\b`)
	levelInHeading  = pattern.MustCompile(`\b(9\d(?:\.\d+)?|80) ?%|(?:CI|IC) ?(9\d)`)
	medianLabel     = pattern.MustCompile(`(?i)\bmedians?\b|hodges`)
	spreadColumn    = pattern.MustCompile(`(?i)^(?:s\.?d\.?|n|df|β|beta)$`)
	lowerHeading    = pattern.MustCompile(`(?i)\b(?:lower|LL(?:CI)?|LCL|low|inferior)\b|^\[(?:\d\d% conf\.|0\.025)$`)
	upperHeading    = pattern.MustCompile(`(?i)\b(?:upper|UL(?:CI)?|UCL|high|superior)\b|^(?:interval|0\.975)\]$`)
	estimateHeading = pattern.MustCompile(`(?i)\b(?:estimates?|effect|mean|median|prevalence|rate|AUC|ICC)\b|%`)
)

// Interval is an interval and the columns that it was read from: its estimate's, its bounds' and its p-value's.
type Interval struct {
	notation.Interval
	Row     Row
	Columns []int
}

// HoldsIntervals reports whether the column's headings name a confidence or credible interval.
func (c Column) HoldsIntervals() bool { return intervalHeading.MatchString(c.Heading) }

// Intervals reads the intervals whose bounds start in the column.
func (t *Table) Intervals(c int) (intervals []Interval) {
	if c == 0 {
		return nil
	}
	reader := intervalReader{Table: t, column: c, known: map[string]brackets{}}
	estimates := reader.estimateColumn()
	for _, row := range t.Rows {
		if plain := row.Cells[c].Plain; !strings.ContainsAny(plain, "0123456789") || estimates == 0 && !strings.ContainsAny(plain, "([") {
			continue
		}
		// The nearest label that names either an interval or a range says what the brackets hold.
		for _, label := range []string{row.Label, t.Columns[c].Heading, row.Group, t.Notes} {
			named := reader.bracketsNamedIn(label)
			if named.interval && (!named.spread || label != t.Notes) {
				if v, ok := reader.interval(row, estimates, label); ok {
					intervals = append(intervals, v)
				}
			}
			if named.interval || named.spread {
				break
			}
		}
	}
	return intervals
}

// intervalReader reads one column. It remembers what labels say, since every cell asks about the same few.
type intervalReader struct {
	*Table
	column int
	known  map[string]brackets
}

// brackets is what a label says of the numbers in brackets.
type brackets struct {
	interval, spread bool
	level            float64
	scale            notation.Scale
}

func (t intervalReader) bracketsNamedIn(label string) brackets {
	named, known := t.known[label]
	if !known {
		named = brackets{interval: intervalHeading.MatchString(label), spread: spreadHeading.MatchString(label), scale: notation.ScaleIn(label)}
		if lowerRatio.MatchString(label) {
			named.scale = notation.ScaleIn(strings.ToUpper(strings.TrimPrefix(label, "a")))
		}
		if level := levelInHeading.FindStringSubmatch(label); level != nil {
			named.level, _ = strconv.ParseFloat(level[1]+level[2], 64)
		}
		t.known[label] = named
	}
	return named
}

// interval reads a row's interval, given the column of estimates, if there is one, and the label that calls it an interval.
func (t intervalReader) interval(row Row, estimates int, named string) (v Interval, ok bool) {
	heading := t.Columns[t.column].Heading
	if estimates == 0 {
		estimates, v.Columns = t.column, []int{t.column}
		v.Interval, ok = notation.ParseInterval(row.Cells[t.column].Plain, t.DecimalComma)
		if v.Estimate.IsWhole() && strings.Contains(heading+row.Label, "%") && named != heading && named != row.Label {
			v.Doubt = "the number before the bracket may be a count"
		}
	} else if v.Bounds, v.Columns = t.bounds(row); v.Bounds != nil {
		v.Estimate, ok = t.Number(row.Cells[estimates])
		v.Columns = append([]int{estimates}, v.Columns...)
	}
	if !ok {
		return v, false
	}
	v.Row, v.Level = row, t.bracketsNamedIn(named).level
	for _, label := range []string{t.Columns[estimates].Leaf, t.Columns[estimates].Heading, named} {
		if v.Scale == notation.UnknownScale && label != t.Notes {
			v.Scale = t.bracketsNamedIn(label).scale
		}
	}
	if v.Scale == notation.Difference && medianLabel.MatchString(t.Columns[estimates].Heading+" "+row.Label) {
		v.Scale, v.Doubt = notation.UnknownScale, notation.MediansDoubt
	}
	if v.P == nil {
		t.attachP(&v)
	}
	return v, true
}

// bounds reads an interval without its estimate, from one column or from two.
func (t intervalReader) bounds(row Row) (bounds [][2]notation.Number, columns []int) {
	c := t.column
	low, isNumber := t.Number(row.Cells[c])
	if !isNumber {
		return notation.ParseBounds(row.Cells[c].Plain, t.DecimalComma), []int{c}
	}
	if c+1 < len(t.Columns) && lowerHeading.MatchString(t.Columns[c].Leaf) && upperHeading.MatchString(t.Columns[c+1].Leaf) {
		if high, ok := t.Number(row.Cells[c+1]); ok {
			return [][2]notation.Number{{low, high}}, []int{c, c + 1}
		}
	}
	return nil, nil
}

// estimateColumn finds the column that the intervals belong to, or 0: of those
// just before theirs that name an estimate, the one whose values they hold most often.
func (t intervalReader) estimateColumn() (best int) {
	const reach = 5 // "B, SE, β, t, p, 95% CI"
	if !t.Columns[t.column].HoldsIntervals() {
		return 0
	}
	mostInside := 0
	for candidate := t.column - 1; candidate >= max(1, t.column-reach); candidate-- {
		column := t.Columns[candidate]
		// What stands just before an interval needs no name that we know.
		isNamed := t.bracketsNamedIn(column.Leaf).scale != notation.UnknownScale || estimateHeading.MatchString(column.Leaf)
		isOther := notation.NamesTest(column.Leaf) || spreadColumn.MatchString(column.Leaf)
		if !isNamed && (candidate < t.column-1 || isOther) || column.HoldsP() || column.HoldsErrors() {
			continue
		}
		inside := 0
		for _, row := range t.Rows {
			value, isNumber := t.Number(row.Cells[candidate])
			if bounds, _ := t.bounds(row); isNumber && bounds != nil && bounds[0][0].Range().Union(bounds[0][1].Range()).Contains(value.Value) {
				inside++
			}
		}
		if inside*2 > mostInside*3 && (isNamed || inside > 1 && 4*inside >= 3*t.filled()) { // A nearer column keeps its place despite a slip or two.
			best, mostInside = candidate, inside
		}
	}
	return best
}

// attachP takes the p-value in the column that follows the interval, or that stands between it and its estimate.
func (t *Table) attachP(v *Interval) {
	last := v.Columns[len(v.Columns)-1]
	for c := v.Columns[0] + 1; c < len(t.Columns) && c <= last+2; c++ {
		column := t.Columns[c]
		if column.HoldsP() {
			if p, ok := v.Row.Cells[c].P(); ok {
				v.P, v.Columns = &p, append(v.Columns, c)
			}
			return
		}
		if c > last && column.Heading != "" && !notation.NamesTest(column.Leaf) && !column.HoldsErrors() {
			return
		}
	}
}

// filled counts the rows that have bounds.
func (t intervalReader) filled() int {
	return lists.Count(t.Rows, func(row Row) bool { bounds, _ := t.bounds(row); return bounds != nil })
}
