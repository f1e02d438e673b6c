package checks

import (
	"regexp"
	"strconv"
	"strings"

	"paperaudit/pipeline/internal/checks/notation"
	"paperaudit/schemas"
)

var (
	intervalHeading = regexp.MustCompile(`(?:\b|\d|%)(?:CIs?|IC|CrI|C\.I\.?|CL)(?:\b|\d)|(?i:confidence (?:interval|limit)|credible interval)`)
	spreadHeading   = regexp.MustCompile(`(?i)\bIQR\b|\brange\b|quartile|percentile|\bmin\b.*\bmax\b`)
	levelInHeading  = regexp.MustCompile(`\b(9\d(?:\.\d+)?|80) ?%|(?:CI|IC) ?(9\d)`)
	lowerHeading    = regexp.MustCompile(`(?i)\b(?:lower|LL(?:CI)?|LCL|low|inferior)\b`)
	upperHeading    = regexp.MustCompile(`(?i)\b(?:upper|UL(?:CI)?|UCL|high|superior)\b`)
	estimateHeading = regexp.MustCompile(`(?i)\b(?:estimates?|effect|mean|median|prevalence|rate|AUC|ICC)\b|%`)

	estimateAndBounds = regexp.MustCompile(`^` + boundPattern + ` ?%?[ ,]*[(\[] ?` + boundsPattern + ` ?%? ?[)\]]$`)
	boundsAlone       = regexp.MustCompile(`^[(\[]? ?` + boundsPattern + ` ?%? ?[)\]]?$`)
)

// tableInterval is an interval and the columns that it was read from.
type tableInterval struct {
	interval
	row     row
	columns []int
}

func checkTableIntervals(s *subject, t *table) (findings []finding) {
	for c := range t.columns {
		var withP, withoutP []finding
		for _, v := range t.intervals(c) {
			context := s.readings(t.columns[c].heading + " " + t.notes)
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
	return findings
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

// intervals reads the intervals whose bounds start in the column.
func (t *table) intervals(c int) (intervals []tableInterval) {
	heading, estimateColumn := t.columns[c].heading, t.estimateColumn(c)
	for _, row := range t.rows {
		// The nearest label that names either an interval or a range says what the brackets hold.
		named := ""
		for _, label := range []string{row.label, heading, row.group, t.notes} {
			if spreadHeading.MatchString(label) && !intervalHeading.MatchString(label) || label == t.notes && spreadHeading.MatchString(label) {
				break
			}
			if intervalHeading.MatchString(label) {
				named = label
				break
			}
		}
		if named == "" || c == 0 {
			continue
		}
		if v, ok := t.interval(row, c, estimateColumn, named); ok {
			intervals = append(intervals, v)
		}
	}
	return intervals
}

func (t *table) interval(r row, c, estimateColumn int, named string) (v tableInterval, ok bool) {
	v.row = r
	if match := estimateAndBounds.FindStringSubmatch(r.cells[c].plain); match != nil {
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
	if level := levelInHeading.FindStringSubmatch(named); level != nil {
		v.level, _ = strconv.ParseFloat(level[1]+level[2], 64)
	}
	for _, label := range []string{t.columns[estimateColumn].leaf, t.columns[estimateColumn].heading, named} {
		if _, scale := lastMeasure(label); v.scale == unknownScale && label != t.notes {
			v.scale = scale
		}
	}
	t.attachP(&v)
	return v, true
}

// bounds reads an interval without its estimate, from one column or from two.
func (t *table) bounds(r row, c int) (bounds [][2]notation.Number, columns []int) {
	if !intervalHeading.MatchString(t.columns[c].heading) {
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
		if inside > mostInside {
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
