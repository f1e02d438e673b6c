package printed

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/table"
)

// Metric is a measure of how well a test or a classifier does, or one of the four counts behind it.
type Metric int

// The metrics. Recall is sensitivity, and precision the positive predictive value.
const (
	TruePositives Metric = iota
	FalsePositives
	FalseNegatives
	TrueNegatives
	Sensitivity
	Specificity
	PositiveValue
	NegativeValue
	Accuracy
	F1
	PositiveRatio
	NegativeRatio
	Youden
)

var metricNames = []string{
	`TPs?|true[ -]positives?`, `FPs?|false[ -]positives?`, `FNs?|false[ -]negatives?`, `TNs?|true[ -]negatives?`,
	`sensitivity|recall|sens\.?|rec\.|TPR`, `specificity|spec\.?|TNR`,
	`PPV|positive predictive value|precision|prec\.?`, `NPV|negative predictive value`, `(?:overall |diagnostic )?accuracy|acc\.?`,
	`F-?1(?:[ -](?:score|measure))?|F[ -](?:score|measure)`,
	`LR ?\(?\+\)?|\+ ?LR|PLR|positive (?:likelihood ratio|LR)`, `LR ?\(-\)|LR ?-|- ?LR|NLR|negative (?:likelihood ratio|LR)`, `youden(?:'s)?(?: index| J)?`,
}

// Rating is a metric as printed.
type Rating struct {
	notation.Number
	// Span places it in a passage, and Row and Column in a table.
	Span   notation.Span
	Row    table.Row
	Column int
}

// Ratings are the metrics of one test.
type Ratings map[Metric]Rating

var (
	anyMetric   = `(?:(` + strings.Join(metricNames, `)|(`) + `))`
	metricLabel = pattern.MustCompile(`(?i)^` + anyMetric + `(?:,? ?(?:\((?:%|n|[A-Z]{2,3}|95 ?% CI|%, 95 ?% CI)\)|%|↑|\[95 ?% CI\]))*$`)
	// shortLabels are metrics only in this case, and among other metrics.
	shortLabels  = map[string]Metric{"P": PositiveValue, "R": Sensitivity, "Se": Sensitivity, "Sp": Specificity}
	ratingCell   = pattern.MustCompile(`^(\d*[.,]?\d+) ?%?(?:$| ?[(\[±])`)
	metricInText = pattern.MustCompile(`(?i)(?:^|[ (])` + anyMetric + `(?: \(\+?[A-Z]{2,3}[+-]?\))?(?:[ ,;:=)]|\.?$)`)
	valueInText  = pattern.MustCompile(`(?:^|[ (=:])(\d*\.?\d+)(?: ?%)?`)
	inBrackets   = pattern.MustCompile(`[(\[][^()\[\]=]*\d ?%? ?(?:[-,/]|to|of) ?\d[^()\[\]=]*[)\]]|95 ?% ?CI[ ,:=]*[\d.]+ ?%? ?(?:[-,]|to) ?[\d.]+%?|` +
		`± ?[\d.]+`)
	nameToValue  = pattern.MustCompile(`^(?:[ :=]|\b(?:of|was|were|is|are|reached|at|score|value|rate)\b)*\(?$`)
	inAList      = pattern.MustCompile(`^[ ,]*(?:and )?(?:the )?$`)
	listToValues = pattern.MustCompile(`^[^\d]*\b(?:were|was|of|are) $`)
)

func metricOf(match []int) Metric {
	return Metric(slices.IndexFunc(match[2:], func(at int) bool { return at >= 0 }) / 2)
}

func metricIn(label string) (Metric, bool) {
	if match := metricLabel.FindStringSubmatchIndex(label); match != nil {
		return metricOf(match), true
	}
	metric, ok := shortLabels[strings.TrimRight(label, " (%)")]
	return metric, ok
}

// metricSets divides labels into sets of metrics, each by its index. A set ends where a metric recurs.
func metricSets(labels []string, starts func(i int) bool) (sets []map[Metric]int) {
	set := map[Metric]int{}
	for i, label := range labels {
		metric, ok := metricIn(label)
		if at, recurs := set[metric]; ok && recurs && at == i-1 {
			return nil // Each metric has several columns, in an order that is not known.
		} else if ok && recurs || starts(i) {
			sets, set = append(sets, set), map[Metric]int{}
		}
		if ok {
			set[metric] = i
		}
	}
	return slices.DeleteFunc(append(sets, set), func(set map[Metric]int) bool { return len(set) < 3 })
}

// Ratings lists the tests of a table that has metrics in its columns or in its rows.
func (t *Sheet) Ratings() (all []Ratings) {
	add := func(set map[Metric]int, cell func(at int) (table.Row, int)) {
		found := Ratings{}
		for metric, at := range set {
			row, c := cell(at)
			if match := ratingCell.FindStringSubmatch(row.Cells[c].Plain); match != nil && !countFirst.MatchString(row.Cells[c].Plain) {
				number, _ := notation.ParseNumber(match[1], t.DecimalComma || metric > TrueNegatives)
				found[metric] = Rating{Number: number, Row: row, Column: c}
			}
		}
		all = append(all, found)
	}
	above := func(c int) string { return strings.TrimSuffix(t.Columns[c].Heading, t.Columns[c].Leaf) }
	for _, set := range metricSets(lists.Map(t.Columns, func(c table.Column) string { return c.Leaf }),
		func(c int) bool { return c > 0 && above(c) != "" && above(c) != above(c-1) }) {
		for _, row := range t.Rows {
			add(set, func(c int) (table.Row, int) { return row, c })
		}
	}
	for _, set := range metricSets(lists.Map(t.Rows, func(r table.Row) string { return r.Label }),
		func(r int) bool { return len(t.Columns) > 1 && t.Rows[r].Text == t.Rows[r].Cells[0].Printed }) {
		for c := 1; c < len(t.Columns); c++ {
			if column := t.Columns[c]; !column.NamesP() && !ofNoTest.MatchString(column.Leaf) {
				add(set, func(r int) (table.Row, int) { return t.Rows[r], c })
			}
		}
	}
	return all
}

var (
	countFirst = pattern.MustCompile(`^\d+ ?\([\d.]+ ?%?\)$`)
	ofNoTest   = pattern.MustCompile(`(?i)differ|Δ|gain|improv|lower|upper|\b(?:SD|SE|std|min|max)\b|^95`)
)

// Ratings reads a sentence that gives each metric once: "a recall of 0.8", "80% recall", or a list of names and then one of values.
func (p *Passage) Ratings() Ratings {
	plain := inBrackets.ReplaceAllStringFunc(p.Normal.Plain, func(aside string) string { return strings.Repeat(" ", len(aside)) })
	if !hintsAtMetrics.MatchString(plain) {
		return nil
	}
	names, values := metricInText.FindAllStringSubmatchIndex(plain, -1), valueInText.FindAllStringSubmatchIndex(plain, -1)
	found := Ratings{}
	for i, name := range names {
		metric := metricOf(name)
		at := valueOf(plain, names, values, i)
		if _, recurs := found[metric]; recurs {
			return nil
		}
		if at >= 0 {
			number, _ := notation.ParseNumber(plain[values[at][2]:values[at][3]], false)
			span := notation.Span{Start: min(name[2+2*metric], values[at][2]), End: max(name[3+2*metric], values[at][1])}
			found[metric] = Rating{Number: number, Span: span}
		}
	}
	return found
}

var hintsAtMetrics = pattern.MustCompile(`(?i)specificity|recall|sensitivity|false.positive|\bFP\b`)

// valueOf finds which of the values is that of the i-th name, or returns -1.
func valueOf(plain string, names, values [][]int, i int) int {
	between := func(from, to int) string { return plain[min(from, to):to] }
	before := func(name []int) int {
		return slices.IndexFunc(values, func(v []int) bool { return v[1] == name[0] })
	}
	if at := before(names[i]); at >= 0 && (before(names[0]) >= 0 || metricOf(names[i]) <= TrueNegatives) {
		return at
	}
	first, last := i, i
	for first > 0 && (before(names[first-1]) < 0 || metricOf(names[first-1]) > TrueNegatives) && inAList.MatchString(between(names[first-1][1], names[first][0]+1)) {
		first--
	}
	for last+1 < len(names) && inAList.MatchString(between(names[last][1], names[last+1][0]+1)) {
		last++
	}
	next := slices.IndexFunc(values, func(v []int) bool { return v[2] >= names[last][1] })
	if next < 0 || next+last-first >= len(values) {
		return -1
	}
	if link := between(names[last][1]-1, values[next][2]); !nameToValue.MatchString(link) && !listToValues.MatchString(link) ||
		last+1 < len(names) && names[last+1][0] < values[next][0] {
		return -1
	}
	for at := next; at < next+last-first; at++ {
		if !inAList.MatchString(between(values[at][1], values[at+1][2])) {
			return -1
		}
	}
	// A further value makes a range, or a list of several tests.
	if end := next + last - first; end+1 < len(values) && furtherValue.MatchString(plain[values[end][1]:]) {
		return -1
	}
	return next + i - first
}

var furtherValue = pattern.MustCompile(`^[ ,]*(?:-|to|and|vs\.?|versus|,) ?\d*\.?\d`)
