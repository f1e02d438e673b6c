package compared

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/printed"
	"paperaudit/pipeline/paper/table"
	"paperaudit/pipeline/paper/typed"
)

// Change is a value before and after, with the change that is printed for it.
type Change struct {
	Before, After, By notation.Number
	// Passage and Span place a change in prose, and the rest one in a table.
	Passage *printed.Passage
	Span    notation.Span
	Sheet   *printed.Sheet
	// Rows has one row, or those of the change, of before and of after. Columns has the change's first.
	Rows    []table.Row
	Columns []int
}

const amount = `(` + notation.Signed + `)(?: ?(?:\pL[\pL/]*|%))?(?: ?± ?[\d.]+| \((?:SD )?[\d.]+\))?(?: \pL[\pL/]*)?`

var (
	fromTo = pattern.MustCompile(`\bfrom ` + amount + `(?: at baseline)? to ` + amount + `(?: at [\pL\d ]{3,16}?)?[ ,;(]+(?:an? )?(?:mean |absolute )?` +
		`(?:change|difference|reduction|increase|decrease|fall|rise|gain|drop|Δ)(?: of|[ ,:=]+) ?(` + notation.Signed + `)(?:$|[^\d%]{2}|[^\d% ])`)
	// notPlain marks a change that is no mere subtraction.
	notPlain = cue.Of(`%|percent*|relative|fold|median|medians|adjusted|ls|geometric|estimated|iqr, least squares`)
)

// Changes lists the changes of each table, and those of the prose one by one.
func Changes(statistics *printed.Statistics) (all [][]Change) {
	for _, p := range statistics.Passages {
		if !strings.Contains(p.Normal.Plain, "from ") {
			continue
		}
		for _, at := range fromTo.FindAllStringSubmatchIndex(p.Normal.Plain, -1) {
			number := func(i int) notation.Number {
				n, _ := notation.ParseNumber(p.Normal.Plain[at[2*i]:at[2*i+1]], p.Normal.DecimalComma)
				return n
			}
			if !notPlain.In(cue.Split(strings.ReplaceAll(p.Normal.Plain, "%", ""))) {
				all = append(all, []Change{{Before: number(1), After: number(2), By: number(3), Passage: p, Span: notation.Span{Start: at[0], End: at[7]}}})
			}
		}
	}
	for _, t := range statistics.Sheets {
		all = append(all, slices.Concat(changesAcross(t), changesDown(t)))
	}
	return all
}

// stepsBack finds, for the label of a change, the baseline and the one later time just before it. It returns -1 if they are not there.
func stepsBack(labels []string, at int) (before int) {
	isChange := func(i int) bool { return typed.Changes.In(cue.Split(labels[i])) }
	if at < 2 || !isChange(at) || notPlain.In(cue.Split(labels[at])) || isChange(at-1) || isChange(at-2) ||
		!typed.AtBaseline.In(cue.Split(labels[at-2])) || typed.AtBaseline.In(cue.Split(labels[at-1])) {
		return -1
	}
	return at - 2
}

func changesAcross(t *printed.Sheet) (changes []Change) {
	leaves := lists.Map(t.Columns, func(c table.Column) string { return c.Leaf })
	for c := range leaves {
		before := stepsBack(leaves, c)
		for _, row := range t.Rows {
			if change, ok := changeIn(t, before > 0 && !notAMean.In(cue.Split(row.Label)), func(i int) table.Cell { return row.Cells[before+i] }); ok {
				change.Rows, change.Columns = []table.Row{row}, []int{c, before, before + 1}
				changes = append(changes, change)
			}
		}
	}
	return changes
}

func changesDown(t *printed.Sheet) (changes []Change) {
	labels := lists.Map(t.Rows, func(r table.Row) string { return r.Label })
	for r := range labels {
		before := stepsBack(labels, r)
		for c := 1; c < len(t.Columns); c++ {
			isValue := before >= 0 && !t.Columns[c].NamesP() && strings.ContainsAny(t.Rows[r].Cells[c].Plain, "(±") && !t.Columns[c].HoldsIntervals()
			if change, ok := changeIn(t, isValue, func(i int) table.Cell { return t.Rows[before+i].Cells[c] }); ok {
				change.Rows, change.Columns = []table.Row{t.Rows[r], t.Rows[before], t.Rows[before+1]}, []int{c}
				changes = append(changes, change)
			}
		}
	}
	return changes
}

// changeIn reads three cells, if they are wanted.
func changeIn(t *printed.Sheet, wanted bool, cell func(int) table.Cell) (change Change, ok bool) {
	change.Sheet, ok = t, wanted
	for i, number := range []*notation.Number{&change.Before, &change.After, &change.By} {
		if ok {
			*number, ok = t.Leading(table.Cell{Plain: strings.Replace(cell(i).Plain, "- ", "-", 1)})
		}
	}
	return change, ok
}
