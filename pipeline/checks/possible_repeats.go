package checks

import (
	"strings"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/pipeline/paper/printed"
	"paperaudit/pipeline/paper/summary"
	"paperaudit/schemas"
)

var repeatCheck = check{
	id:    "repeated_value",
	title: "A value that repeats another in every digit",
	doc: "An SD that equals its mean in four or more digits, or a row of a table whose means and spreads all equal those of a row with another name, " +
		"may have been pasted into the wrong place. Chance can do the same, so this is only ever a query.",
	run:     checkRepeats,
	meaning: Meaning{Question: "Was this value entered twice?", Several: "values repeat others"},
}

const enteredTwice = "the two may be equal by chance, or one may have been pasted in the place of the other"

func checkRepeats(s *subject) (findings []finding) {
	const fewestDigits = 4
	var inTables []summary.Summary
	for _, v := range s.summaries() {
		if v.Spread != nil && v.Spread.String() == v.Mean.String() && v.Mean.Digits() >= fewestDigits {
			found := inSummary(v)
			found.ask(enteredTwice, "The mean and its spread are both %s.", v.Mean)
			findings = append(findings, found)
		}
		if v.Sheet != nil && (v.Spread != nil || v.Range != nil || v.Quartiles != nil) {
			inTables = append(inTables, v)
		}
	}
	for _, cells := range lists.Groups(inTables, func(v summary.Summary) *printed.Sheet { return v.Sheet }) {
		findings = append(findings, repeatedRows(cells)...)
	}
	return findings
}

// mayRepeat names a row that is of the same people as another: a total, a population for analysis, or a value from before any treatment.
var mayRepeat = pattern.MustCompile(`(?i)\b(?:total|all|overall|ITT|PP|protocol|intention|LOCF|model|adjusted|unadjusted|crude|control|baseline|pre|per)\b`)

func repeatedRows(cells []summary.Summary) (findings []finding) {
	const fewestDigits = 11
	seen := map[string]summary.Summary{}
	for _, row := range lists.Groups(cells, func(v summary.Summary) int { return v.Row.Start }) {
		var columns []int
		var texts []string
		digits, distinct := 0, map[string]bool{}
		for _, v := range row {
			text := strings.Join(lists.Map(v.Columns, func(c int) string { return v.Row.Cells[c].Plain }), " ")
			for _, number := range notation.NumbersIn(text) {
				digits += number.Digits() * lists.OneIf(!distinct[text])
			}
			columns, texts, distinct[text] = append(columns, v.Columns...), append(texts, text), true
		}
		this, key := row[0], strings.Join(texts, "|")
		earlier, repeats := seen[key]
		if seen[key] = this; !repeats || len(distinct) < 2 || digits < fewestDigits || earlier.Name == this.Name || earlier.Name == "" || this.Name == "" ||
			mayRepeat.MatchString(this.Name+" "+earlier.Name) {
			continue
		}
		found := inCells(this.Sheet, this.Row, columns...)
		found.ask(enteredTwice, "The %d summaries of this row equal, in every digit, those of the row “%s”.", len(row), wording.Shorten(earlier.Name, 40))
		found.cite(schemas.PlaceConflict, earlier.In())
		findings = append(findings, found)
	}
	return findings
}
