package checks

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
)

var (
	// statisticHeading splits "F (1, 56)" and "t-value (df)" into a name and what is in brackets.
	statisticHeading = pattern.MustCompile(`^(.*?) ?(?:[(\[]([^()]*)[)\]])?$`)
	statisticCell    = pattern.MustCompile(`^(` + notation.Signed + `)(?: ?[(\[]([\d., ;]+)[)\]])?$`)
	degreesHeading   = pattern.MustCompile(`(?i)^(?:(?:num|den|numerator|denominator|hypothesis|error)\.? ?)?(?:d\.? ?f\.?|degrees of freedom)[ _]?(?:[12]|n|d|num|den|effect|error)?$`)
	errorHeading     = pattern.MustCompile(`(?i)^\(?(?:s\.? ?e\.?(?: ?\(?b\)?)?|std\.? err(?:or|\.)?|standard error)\)?$`)
	residualLabel    = pattern.MustCompile(`(?i)^(?:error|residuals?|within(?: groups)?)$`)
)

// checkTablePValues pairs each column of p-values with the statistic to its left.
func checkTablePValues(s *subject, t *table) (findings []finding) {
	first := 0
	for p, column := range t.columns {
		if !column.holdsP() {
			continue
		}
		var found []finding
		for _, row := range t.rows {
			if next, ok := checkRowPValue(s, t, row, first, p); ok {
				found = append(found, next)
			}
		}
		findings, first = append(findings, trustIfMostAgree(found, 0)...), p+1
	}
	return findings
}

// checkRowPValue looks for the statistic in the columns from first up to the p-value's.
func checkRowPValue(s *subject, t *table, r row, first, pColumn int) (finding, bool) {
	p, ok := t.p(r.cells[pColumn])
	if !ok || !p.isProbability() {
		return finding{}, false
	}
	context := func() readings { return s.readings(t.columns[pColumn].heading + " " + t.notes) }
	for c := pColumn - 1; c >= first; c-- {
		test, ok := t.test(r, c)
		if !ok {
			continue
		}
		columns := []int{c, pColumn}
		if test.df == nil && test.degrees > 0 {
			test.df, columns = t.degrees(r, first, pColumn, test.degrees, columns)
		}
		found := t.finding(r, columns...)
		if test.df != nil || test.distribution == normal {
			found.compareTest(test, p, context())
			return found, true
		}
		if test.distribution == student && test.doubt == "" {
			found.compareBareT(test, p, context())
			return found, true
		}
	}
	for c := first + 1; c < pColumn; c++ {
		coefficient, isNumber := t.number(r.cells[c-1])
		se, hasSE := t.number(newCell(strings.Trim(r.cells[c].plain, "()"), 0))
		if name := t.columns[c-1].leaf; isNumber && hasSE && se.Value > 0 && errorHeading.MatchString(t.columns[c].leaf) && coefficientName.MatchString(name) {
			found := t.finding(r, c-1, c, pColumn)
			found.compareCoefficient(name, coefficient, se, p, context())
			return found, true
		}
	}
	return finding{}, false
}

// test reads a cell as a test statistic, named in the cell itself or in its heading.
func (t *table) test(r row, c int) (test, bool) {
	plain := r.cells[c].plain
	if strings.Count(plain, "=") == 1 {
		if terms := notation.Normalise(plain).Terms(); len(terms) == 1 {
			return testOf(terms[0])
		}
	}
	cell := statisticCell.FindStringSubmatch(plain)
	if cell == nil {
		return test{}, false
	}
	heading := statisticHeading.FindStringSubmatch(t.columns[c].leaf)
	arguments := heading[2]
	if degreesHeading.MatchString(arguments) {
		arguments = cell[2]
	}
	number, ok := notation.ParseNumber(cell[1], t.decimalComma)
	found, isTest := testOf(notation.Term{Name: heading[1], Arguments: arguments, Relation: notation.Equal, Number: number})
	return found, ok && isTest
}

// degrees reads a row's degrees of freedom from their own columns, which it adds to columns.
func (t *table) degrees(r row, first, pColumn, count int, columns []int) ([]notation.Number, []int) {
	var texts []string
	last := 0
	for c := first; c < pColumn; c++ {
		if degreesHeading.MatchString(t.columns[c].leaf) {
			texts, columns, last = append(texts, strings.Trim(r.cells[c].plain, "()[]")), append(columns, c), c
		}
	}
	df := parseDegrees(strings.Join(texts, "; "), count)
	if df != nil || count != 2 || len(texts) != 1 {
		return df, columns
	}
	// An analysis of variance gives the second in its row of residuals.
	residual := slices.IndexFunc(t.rows, func(other row) bool { return other.Start > r.Start && residualLabel.MatchString(other.label) })
	if residual < 0 {
		return nil, columns
	}
	return parseDegrees(texts[0]+"; "+t.rows[residual].cells[last].plain, count), columns
}
