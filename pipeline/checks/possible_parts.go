package checks

import (
	"fmt"
	"slices"
	"strings"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/printed"
	"paperaudit/pipeline/paper/study"
	"paperaudit/pipeline/paper/summary"
	"paperaudit/pipeline/paper/table"
	"paperaudit/schemas"
)

var partsCheck = check{
	id:    "exceeds_whole",
	title: "Parts against their whole",
	doc: "A count of people cannot exceed the n of its column, nor a share of them 100%. Categories that exclude each other (the sexes, bands of age, " +
		"stages, never, former and current) cannot add up to far more than everyone. Counts of events are left alone. Only mismatches are listed.",
	run: checkParts,
	meaning: Meaning{
		One: "Parts exceed their whole", Several: "sets of parts exceed their wholes",
		Question: "What is this a part of?",
	},
}

// farAbove is the sum of percentages that neither rounding nor one person counted twice would reach.
const farAbove = 103

func checkParts(s *subject) (findings []finding) {
	for _, passage := range s.Passages {
		for _, excess := range summary.Excesses(passage) {
			if excess.Percent > farAbove || excess.Percent > 100 && !excess.IsSum {
				found := inPassage(passage, excess.Span)
				found.recomputed(excess.Percent)
				found.Assumption, found.gross = "The numbers are shares of one group of people.", true
				found.decide(false, "This comes to %s%% of the group.", notation.Format(excess.Percent, 1))
				found.question(excess.Doubt)
				findings = append(findings, found)
			}
		}
	}
	for _, t := range s.Sheets {
		found := slices.Concat(overfullCells(t), overfullCategories(t))
		if found == nil {
			continue
		}
		known := slices.Concat(checkTablePercentages(s, t), checkTotals(s))
		found = slices.DeleteFunc(found, func(f finding) bool {
			return slices.ContainsFunc(known, func(other finding) bool {
				return other.isOpen() && (other.doubt == "" || other.gross) && other.sharesCell(&f)
			})
		})
		questionIfCommon(found)
		findings = append(findings, found...)
	}
	return findings
}

// ofOtherThings may make a row's counts those of something that one person can have several of.
var ofOtherThings = pattern.MustCompile(`(?i)events|episodes|total|number of|no\.? of|\bAEs\b|lesions|visits|doses|samples|eyes|teeth|cycles|screened|` +
	`enrolled|randomi|eligible|invited|target|planned|expected`)

func overfullCells(t *printed.Sheet) (findings []finding) {
	for c := range t.Columns {
		var over []finding
		fitting := 0
		for r, row := range t.Rows {
			cell, n := t.Shares[r][c], row.Sizes[c]
			if cell == nil || n == 0 || cell.Firm {
				continue
			}
			fitting += lists.OneIf(cell.Base == n)
			if cell.Count <= max(n, t.Columns[c].Size) || cell.Base > 0 || !cell.Marked && !t.HoldsOnlyCounts(c) || ofOtherThings.MatchString(row.Label+" "+row.Group) {
				continue
			}
			found := inCells(t, row, cell.Columns...)
			found.Assumption, found.gross = "The row counts members of the column's group.", true
			found.decide(false, "The count, %d, exceeds the column's n of %d.", cell.Count, n)
			found.questionByNote(t, row, cell.Columns...)
			if !cell.Marked || cell.Percent.Value <= 100 {
				found.question("the row may count something that one person can have several of")
			}
			over = append(over, found)
		}
		if fitting >= len(over) {
			findings = append(findings, over...)
		}
	}
	return findings
}

func overfullCategories(t *printed.Sheet) (findings []finding) {
	for _, rows := range summary.ExclusiveRows(t.Table) {
		// One person may have events of several grades, but has only one stage at the start.
		for c := 1; c < len(t.Columns) && (study.IsBaseline(t.Table) || summary.AreSexes(t.Rows[rows[0]].Label)); c++ {
			sum, counted, ok := sumOfShares(t, rows, c)
			if !ok || sum <= farAbove {
				continue
			}
			first := t.Rows[rows[0]]
			found := inCells(t, first, c)
			for _, r := range rows[1:] {
				found.cite(schemas.PlaceInput, t.Rows[r].Sentence)
				found.Reported += "; " + t.Rows[r].Cells[c].Text
			}
			found.recomputed(sum)
			found.Assumption, found.gross = "Nobody is in two of these categories.", true
			found.decide(false, "These %d categories exclude each other, but add up to %s%%.", len(rows), notation.Format(sum, 1))
			if counted > 0 {
				found.Result += fmt.Sprintf(" They count %d in a column of %d.", counted, first.Sizes[c])
			} else {
				found.question("each percentage may be of its own row")
			}
			if found.questionByNote(t, first, c); !summary.AreSexes(first.Label) {
				found.question("one person may be counted in several of them")
			}
			findings = append(findings, found)
		}
	}
	return findings
}

// sumOfShares adds up percentages that are shown to be of the column: by their counts, or by a label in a table of the sample's make-up.
func sumOfShares(t *printed.Sheet, rows []int, c int) (sum float64, counted int, ok bool) {
	for _, r := range rows {
		row, cell := t.Rows[r], t.Shares[r][c]
		percent, isNumber := t.Number(row.Cells[c])
		switch {
		case cell != nil && cell.Base > 0 && cell.Base == row.Sizes[c]:
			sum, counted = sum+cell.Percent.Value, counted+cell.Count
		case cell == nil && isNumber && t.Shares[r][c-1] == nil && isPercentOfSample(t, row, t.Rows[max(0, rows[0]-1)].Label, c):
			sum += percent.Value
		default:
			return 0, 0, false
		}
	}
	return sum, counted, true
}

// classifies heads rows that divide the sample, and do not give a rate within each category.
var classifies = pattern.MustCompile(`(?i)^(?:sex|gender|age|marital|education|smoking|stage|residence|employment|BMI)`)

func isPercentOfSample(t *printed.Sheet, row table.Row, above string, c int) bool {
	labels := row.Label + " " + above + " " + t.Columns[c].Leaf + row.Cells[c].Plain
	return row.Sizes[c] > 0 && strings.Contains(labels, "%") && !table.NamesCounts(labels) && classifies.MatchString(above)
}
