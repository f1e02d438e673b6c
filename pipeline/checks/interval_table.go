package checks

import (
	"strconv"
	"strings"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/schemas"
)

var (
	intervalHeading = pattern.MustCompile(`(?:\b|\d|%)(?:CIs?|IC|CrI|C\.I\.?|CL)(?:\b|\d)|(?i:confidence (?:interval|limit)|credible interval)`)
	spreadHeading   = pattern.MustCompile(`(?i)\bIQR\b|\brange\b|quartile|percentile|\bmin\b.*\bmax\b`)
	levelInHeading  = pattern.MustCompile(`\b(9\d(?:\.\d+)?|80) ?%|(?:CI|IC) ?(9\d)`)
	lowerHeading    = pattern.MustCompile(`(?i)\b(?:lower|LL(?:CI)?|LCL|low|inferior)\b`)
	upperHeading    = pattern.MustCompile(`(?i)\b(?:upper|UL(?:CI)?|UCL|high|superior)\b`)
	estimateHeading = pattern.MustCompile(`(?i)\b(?:estimates?|effect|mean|median|prevalence|rate|AUC|ICC)\b|%`)

	estimateAndBounds = pattern.MustCompile(`^` + boundPattern + ` ?%?[ ,]*[(\[] ?` + boundsPattern + ` ?%? ?[)\]]$`)
	boundsAlone       = pattern.MustCompile(`^[(\[]? ?` + boundsPattern + ` ?%? ?[)\]]?$`)
)

// tableInterval is an interval and the columns that it was read from.
type tableInterval struct {
	interval
	row     row
	columns []int
}

// checkTableIntervals also counts the symmetric intervals, which show what method the paper uses.
func checkTableIntervals(s *subject, t *table) (findings []finding, centred int) {
	centres := centreCheck{tolerance: offCentreInTable}
	for c, intervals := range t.intervals {
		if intervals == nil {
			continue
		}
		context := s.readings(t.columns[c].heading + " " + t.notes)
		var withP, withoutP []finding
		for _, v := range intervals {
			if !context.local.has(unusualInterval | resampling | transformed) {
				centres.add(len(findings)+len(withP), v.interval, v.row.label+" "+t.columns[v.columns[0]].heading)
			}
			found := t.finding(v.row, v.columns...)
			found.compareInterval(v.interval, context)
			withP = append(withP, found)

			if v.p != nil {
				v.p, found = nil, t.finding(v.row, v.columns[:len(v.columns)-1]...)
				found.compareInterval(v.interval, context)
			}
			withoutP = append(withoutP, found)
		}
		findings = append(findings, chooseReading(withP, trustIfMostAgree(withoutP, 0))...)
	}
	centres.flag(findings, "the table's other intervals")
	return findings, centres.centred
}

// chooseReading keeps the comparison with a column of p-values only if it holds in most rows.
// Otherwise those p-values test something else, and only the intervals themselves are reported.
func chooseReading(withP, withoutP []finding) []finding {
	var compared []finding
	for _, found := range withP {
		if found.Recomputed != nil {
			compared = append(compared, found)
		}
	}
	agree, disagree := tally(compared)
	trusted := agree >= 2 && disagree*3 <= agree
	for i, found := range withP {
		if found.Recomputed != nil && (trusted || found.Status == schemas.Consistent) {
			withoutP[i] = found
		} else if found.Recomputed != nil {
			withoutP[i].Result += " The p-value beside it was not compared, since the table's p-values do not seem to come from its intervals."
		}
	}
	return withoutP
}

// findIntervals reads the intervals whose bounds start in the column.
func (t *table) findIntervals(c int) (intervals []tableInterval) {
	heading, estimateColumn := t.columns[c].heading, t.estimateColumn(c)
	for _, row := range t.rows {
		if plain := row.cells[c].plain; c == 0 || !strings.ContainsAny(plain, "0123456789") || estimateColumn == 0 && !strings.ContainsAny(plain, "([") {
			continue
		}
		// The nearest label that names either an interval or a range says what the brackets hold.
		for _, label := range []string{row.label, heading, row.group, t.notes} {
			named := t.bracketsNamedIn(label)
			if named.interval && (!named.spread || label != t.notes) {
				if v, ok := t.interval(row, c, estimateColumn, label); ok {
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

// brackets is what a label says of the numbers in brackets.
type brackets struct {
	interval, spread bool
	level            float64
	scale            scale
}

// bracketsNamedIn remembers its answers, since every cell asks about the same few labels.
func (t *table) bracketsNamedIn(label string) brackets {
	named, known := t.brackets[label]
	if !known {
		named = brackets{interval: intervalHeading.MatchString(label), spread: spreadHeading.MatchString(label)}
		if level := levelInHeading.FindStringSubmatch(label); level != nil {
			named.level, _ = strconv.ParseFloat(level[1]+level[2], 64)
		}
		_, named.scale = lastMeasure(label)
		t.brackets[label] = named
	}
	return named
}

func (t *table) interval(r row, c, estimateColumn int, named string) (v tableInterval, ok bool) {
	v.row = r
	if match := estimateAndBounds.FindStringSubmatch(r.cells[c].plain); match != nil && estimateColumn == 0 {
		estimateColumn = c
		v.estimate, ok = notation.ParseNumber(match[1]+match[2], t.decimalComma)
		v.bounds, v.columns = readBounds([5]string(match[3:]), t.decimalComma), []int{c}
		if v.estimate.IsWhole() && strings.Contains(t.columns[c].heading+r.label, "%") && named != t.columns[c].heading && named != r.label {
			v.doubt = "the number before the bracket may be a count"
		}
	} else if v.bounds, v.columns = t.bounds(r, c); v.bounds != nil && estimateColumn > 0 {
		v.estimate, ok = t.number(r.cells[estimateColumn])
		v.columns = append([]int{estimateColumn}, v.columns...)
	}
	if !ok || v.bounds == nil {
		return v, false
	}
	v.level = t.bracketsNamedIn(named).level
	for _, label := range []string{t.columns[estimateColumn].leaf, t.columns[estimateColumn].heading, named} {
		if v.scale == unknownScale && label != t.notes {
			v.scale = t.bracketsNamedIn(label).scale
		}
	}
	t.attachP(&v)
	return v, true
}

// bounds reads an interval without its estimate, from one column or from two.
func (t *table) bounds(r row, c int) (bounds [][2]notation.Number, columns []int) {
	if !t.bracketsNamedIn(t.columns[c].heading).interval {
		return nil, nil
	}
	if c+1 < len(t.columns) && lowerHeading.MatchString(t.columns[c].leaf) && upperHeading.MatchString(t.columns[c+1].leaf) {
		low, lowOK := t.number(r.cells[c])
		if high, highOK := t.number(r.cells[c+1]); lowOK && highOK {
			return [][2]notation.Number{{low, high}}, []int{c, c + 1}
		}
	}
	if _, single := t.number(r.cells[c]); single {
		return nil, nil
	}
	if match := boundsAlone.FindStringSubmatch(r.cells[c].plain); match != nil {
		return readBounds([5]string(match[1:]), t.decimalComma), []int{c}
	}
	return nil, nil
}

// estimateColumn finds the column that an interval's column belongs to, or 0: of those
// just before it that name an estimate, the one whose values it holds most often.
func (t *table) estimateColumn(c int) (best int) {
	const reach = 5 // "B, SE, β, t, p, 95% CI"
	if !intervalHeading.MatchString(t.columns[c].heading) {
		return 0
	}
	mostInside := 0
	for candidate := c - 1; candidate >= max(1, c-reach); candidate-- {
		column := t.columns[candidate]
		if _, scale := lastMeasure(column.leaf); scale == unknownScale && !estimateHeading.MatchString(column.leaf) || column.holdsP() {
			continue
		}
		inside := 0
		for _, other := range t.rows {
			value, isNumber := t.number(other.cells[candidate])
			if bounds, _ := t.bounds(other, c); isNumber && bounds != nil && bounds[0][0].Range().Union(bounds[0][1].Range()).Contains(value.Value) {
				inside++
			}
		}
		if inside*2 > mostInside*3 { // A nearer column keeps its place despite a slip or two.
			best, mostInside = candidate, inside
		}
	}
	return best
}

// attachP takes the p-value in the column that follows the interval, or that stands between it and its estimate.
func (t *table) attachP(v *tableInterval) {
	last := v.columns[len(v.columns)-1]
	for c := v.columns[0] + 1; c < len(t.columns) && c <= last+2; c++ {
		if t.columns[c].holdsP() {
			if p, ok := t.p(v.row.cells[c]); ok && p.isProbability() {
				v.p, v.columns = &p, append(v.columns, c)
			}
			return
		}
		if _, _, isTest := symbolOf(t.columns[c].leaf); c > last && !isTest && !errorHeading.MatchString(t.columns[c].leaf) && t.columns[c].heading != "" {
			return
		}
	}
}
