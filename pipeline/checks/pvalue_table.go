package checks

import (
	"slices"
	"strings"

	"paperaudit/pipeline/paper/table"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
)

var (
	// statisticHeading splits "F (1, 56)" and "t-value (df)" into a name and what is in brackets.
	statisticHeading = pattern.MustCompile(`^(.*?) ?(?:[(\[]([^()]*)[)\]])?$`)
	statisticCell    = pattern.MustCompile(`^(` + notation.Signed + `)(?: ?[(\[]([\d., ;]+)[)\]])?$`)
	degreesHeading   = pattern.MustCompile(`(?i)^(?:(?:num|den|numerator|denominator|hypothesis|error)\.? ?)?(?:d\.? ?f\.?|degrees of freedom)[ _]?(?:[12]|n|d|num|den|effect|error)?$`)
	residualLabel    = pattern.MustCompile(`(?i)^(?:error|residuals?|within(?: groups)?)$`)
)

// checkTablePValues pairs each column of p-values with the statistic to its left.
func checkTablePValues(s *subject, t *sheet) (findings []finding) {
	first := 0
	for p, column := range t.Columns {
		if !column.HoldsP() {
			continue
		}
		var found []finding
		for _, row := range t.Rows {
			if next, ok := checkRowPValue(s, t, row, first, p); ok {
				found = append(found, next)
			}
		}
		findings, first = append(findings, trustIfMostAgree(found, 0)...), p+1
	}
	return findings
}

// checkRowPValue looks for the statistic in the columns from first up to the p-value's.
func checkRowPValue(s *subject, t *sheet, r table.Row, first, pColumn int) (finding, bool) {
	p, ok := notation.ParseP(r.Cells[pColumn].Plain)
	if !ok || !p.IsProbability() {
		return finding{}, false
	}
	context := func() readings { return s.readings(t.Columns[pColumn].Heading + " " + t.Notes) }
	for c := pColumn - 1; c >= first; c-- {
		test, ok := t.test(r, c)
		if !ok {
			continue
		}
		columns := []int{c, pColumn}
		if test.DF == nil && test.Degrees > 0 {
			test.DF, columns = t.degrees(r, first, pColumn, test.Degrees, columns)
		}
		found := t.finding(r, columns...)
		if test.DF != nil || test.Distribution == notation.Normal {
			found.compareTest(test, p, context())
			return found, true
		}
		if test.Distribution == notation.Student && test.Doubt == "" {
			found.compareBareT(test, p, context())
			return found, true
		}
	}
	for c := first + 1; c < pColumn; c++ {
		coefficient, isNumber := t.Number(r.Cells[c-1])
		se, hasSE := t.Number(table.Cell{Plain: strings.Trim(r.Cells[c].Plain, "()")})
		if name := t.Columns[c-1].Leaf; isNumber && hasSE && se.Value > 0 && t.Columns[c].HoldsErrors() && coefficientName.MatchString(name) {
			found := t.finding(r, c-1, c, pColumn)
			found.compareCoefficient(name, coefficient, se, p, context())
			return found, true
		}
	}
	return finding{}, false
}

// test reads a cell as a test statistic, named in the cell itself or in its heading.
func (t *sheet) test(r table.Row, c int) (notation.Test, bool) {
	plain := r.Cells[c].Plain
	if strings.Count(plain, "=") == 1 {
		if terms := notation.Normalise(plain).Terms(); len(terms) == 1 {
			return terms[0].Test()
		}
	}
	cell := statisticCell.FindStringSubmatch(plain)
	if cell == nil {
		return notation.Test{}, false
	}
	heading := statisticHeading.FindStringSubmatch(t.Columns[c].Leaf)
	arguments := heading[2]
	if degreesHeading.MatchString(arguments) {
		arguments = cell[2]
	}
	number, ok := notation.ParseNumber(cell[1], t.DecimalComma)
	found, isTest := notation.Term{Name: heading[1], Arguments: arguments, Relation: notation.Equal, Number: number}.Test()
	return found, ok && isTest
}

// degrees reads a row's degrees of freedom from their own columns, which it adds to columns.
func (t *sheet) degrees(r table.Row, first, pColumn, count int, columns []int) ([]notation.Number, []int) {
	var texts []string
	last := 0
	for c := first; c < pColumn; c++ {
		if degreesHeading.MatchString(t.Columns[c].Leaf) {
			texts, columns, last = append(texts, strings.Trim(r.Cells[c].Plain, "()[]")), append(columns, c), c
		}
	}
	df := notation.ParseDegrees(strings.Join(texts, "; "), count)
	if df != nil || count != 2 || len(texts) != 1 {
		return df, columns
	}
	// An analysis of variance gives the second in its row of residuals.
	residual := slices.IndexFunc(t.Rows, func(other table.Row) bool { return other.Start > r.Start && residualLabel.MatchString(other.Label) })
	if residual < 0 {
		return nil, columns
	}
	return notation.ParseDegrees(texts[0]+"; "+t.Rows[residual].Cells[last].Plain, count), columns
}
