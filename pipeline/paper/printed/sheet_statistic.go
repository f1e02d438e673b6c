package printed

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/prose"
	"paperaudit/pipeline/paper/table"
)

var (
	// statisticHeading splits "F (1, 56)" and "t-value (df)" into a name and what is in brackets.
	statisticHeading = pattern.MustCompile(`^(.*?) ?(?:[(\[]([^()]*)[)\]])?$`)
	statisticCell    = pattern.MustCompile(`^(` + notation.Signed + `)(?: ?[(\[]([\d., ;]+)[)\]])?[a-h]?$`)
	degreesHeading   = pattern.MustCompile(`(?i)^(?:Δ ?)?(?:(?:num|den|chi|numerator|denominator|hypothesis|error)\.? ?)?` +
		`(?:d\.? ?f\.?|degrees of freedom)[ _]?(?:[12]|n|d|num|den|effect|error)?$`)
	residualLabel = pattern.MustCompile(`(?i)^(?:error|residuals?|within(?: groups)?)$`)
	// chiSquareLabel names the statistic of a row whose column is headed only "Value".
	chiSquareLabel = pattern.MustCompile(`(?i)^(?:(?:pearson|likelihood ratio|mantel-haenszel|continuity adj\.) )?(?:chi-square|χ2)[a-d]?$|` +
		`^(?:likelihood ratio|(?:χ2 )?continuity correction|linear-by-linear association)[a-d]?$`)
	// degreesInNote is "All F tests have df = 1, 82" or "F(1, 82)".
	degreesInNote = pattern.MustCompile(`(?:(?i:\bd\.?f\.?s?|degrees of freedom)(?: (?:for|of|in) [^=:.;]{1,40}?)? ?(?:=|:|are|were|is|was) ?\(?|` +
		`\b(?:[tF]|χ2) ?\(|^Residual standard error: \S+ on )(\d+(?:\.\d+)?(?:(?:, ?| and )\d+(?:\.\d+)?)?)`)
)

// RowTest is a p-value in a table, with the statistic or else the coefficient to its left.
type RowTest struct {
	Row table.Row
	// Columns are those that it was read from.
	Columns []int
	P       notation.P
	// Test is nil for a coefficient.
	Test            *notation.Test
	Coefficient, SE notation.Number
	// Name is the coefficient's heading.
	Name string
	// Note gives the degrees of freedom, if the table's cells do not.
	Note *prose.Sentence
}

// Tests lists the tests of each column of p-values.
func (t *Sheet) Tests() (columns [][]RowTest) {
	first := 0
	for p, column := range t.Columns {
		if !column.HoldsP() {
			continue
		}
		var tests []RowTest
		for _, row := range t.Rows {
			found := RowTest{Row: row}
			var ok bool
			if found.P, ok = row.Cells[p].P(); ok && (t.readTest(&found, first, p) ||
				t.readCoefficient(&found, first, p)) {
				tests = append(tests, found)
			}
		}
		columns, first = append(columns, tests), p+1
	}
	return columns
}

// readTest looks for the statistic in the columns from first up to the p-value's.
func (t *Sheet) readTest(found *RowTest, first, p int) bool {
	for c := p - 1; c >= first; c-- {
		test, ok := t.test(found.Row, c)
		if found.Columns, found.Note = []int{c, p}, nil; !ok {
			continue
		}
		if test.DF == nil && test.Degrees > 0 {
			test.DF, found.Columns = t.degrees(found.Row, first, p, test.Degrees, found.Columns)
		}
		if test.DF == nil && test.Degrees > 0 && len(found.Columns) == 2 {
			test.DF, found.Note = t.degreesInNotes(found.Row, c, test.Degrees)
		}
		if test.DF != nil || test.Distribution == notation.Normal || test.Distribution == notation.Student && test.Doubt == "" {
			found.Test = &test
			return true
		}
	}
	return false
}

func (t *Sheet) readCoefficient(found *RowTest, first, p int) bool {
	for c := first + 1; c < p; c++ {
		coefficient, isNumber := t.Number(found.Row.Cells[c-1])
		se, hasSE := t.Spread(found.Row.Cells[c])
		if name := t.Columns[c-1].Leaf; isNumber && hasSE && se.Value > 0 && t.Columns[c].HoldsErrors() && coefficientName.MatchString(name) {
			found.Columns, found.Name, found.Coefficient, found.SE = []int{c - 1, c, p}, name, coefficient, se
			return true
		}
	}
	return false
}

// degreesInNotes takes those of a cell's own footnote, or else the only ones that the caption and the notes give.
func (t *Sheet) degreesInNotes(row table.Row, c, count int) (df []notation.Number, in *prose.Sentence) {
	for _, notes := range [][]prose.Sentence{t.Footnotes(row, c), t.Remarks()} {
		given := 0
		for _, note := range notes {
			plain := notation.Normalise(note.Text).Plain
			for _, match := range degreesInNote.FindAllStringSubmatchIndex(plain, -1) {
				df, in = notation.ParseDegrees(plain[match[2]:match[3]], count), &note
				given += 1 + len(Counts(plain[match[1]:]))
			}
		}
		if given == 1 && df != nil {
			return df, in
		}
	}
	return nil, nil
}

// test reads a cell as a test statistic, named in the cell itself or in its heading.
func (t *Sheet) test(r table.Row, c int) (notation.Test, bool) {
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
	name, arguments := heading[1], heading[2]
	if name == "Value" && chiSquareLabel.MatchString(r.Label) || name == "Wald" && t.Columns[min(c+1, len(t.Columns)-1)].Leaf == "df" {
		name = "χ2"
	}
	if degreesHeading.MatchString(arguments) {
		arguments = cell[2]
	}
	number, ok := notation.ParseNumber(cell[1], t.DecimalComma)
	found, isTest := notation.Term{Name: name, Arguments: arguments, Relation: notation.Equal, Number: number}.Test()
	return found, ok && isTest
}

// degrees reads a row's degrees of freedom from their own columns, which it adds to columns.
func (t *Sheet) degrees(r table.Row, first, pColumn, count int, columns []int) ([]notation.Number, []int) {
	var texts []string
	last := 0
	for c := first; c < pColumn; c++ {
		// A difference between models has degrees of freedom of its own.
		if leaf := t.Columns[c].Leaf; degreesHeading.MatchString(leaf) && (!isChange(leaf) || isChange(t.Columns[columns[0]].Leaf)) {
			if isChange(leaf) {
				texts, columns = nil, columns[:2]
			}
			texts, columns, last = append(texts, strings.Trim(r.Cells[c].Plain, "()[]")), append(columns, c), c
		}
	}
	if t.DecimalComma && len(texts) == 1 && count == 1 {
		texts[0] = strings.Replace(texts[0], ",", ".", 1) // Welch's 34,886.
	}
	df := notation.ParseDegrees(strings.Join(texts, "; "), count)
	if df != nil || count != 2 || len(texts) != 1 {
		return df, columns
	}
	// An analysis of variance gives the second in its row of residuals.
	residual := slices.IndexFunc(t.Rows, func(other table.Row) bool { return other.Start > r.Start && residualLabel.MatchString(other.Label) })
	// An untested row above that is the error term of a nested or repeated design.
	isErrorTerm := func(other table.Row) bool {
		return other.Start > r.Start && other.Cells[last].Plain != "" && other.Cells[pColumn].Plain == ""
	}
	if residual < 0 || slices.ContainsFunc(t.Rows[:residual], isErrorTerm) {
		return nil, columns
	}
	return notation.ParseDegrees(texts[0]+"; "+t.Rows[residual].Cells[last].Plain, count), columns
}

func isChange(heading string) bool { return strings.HasPrefix(heading, "Δ") }
