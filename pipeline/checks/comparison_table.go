package checks

import (
	"slices"
	"strconv"

	"paperaudit/internal/lang/notation"
	"paperaudit/pipeline/paper/analysis"
	"paperaudit/pipeline/paper/printed"
	"paperaudit/pipeline/paper/table"
	"paperaudit/pipeline/paper/typed"
	"paperaudit/schemas"
)

// twoGroups is the columns of one comparison.
type twoGroups struct{ first, second, p int }

func checkTableComparisons(s *subject, t *printed.Sheet) (findings []finding) {
	for _, groups := range comparisons(t) {
		var means, counts []finding
		for r, row := range t.Rows {
			p, hasP := notation.ParseP(row.Cells[groups.p].Plain)
			if !hasP || !p.IsProbability() {
				continue
			}
			found, context := inCells(t, row, groups.first, groups.second, groups.p), s.CellContext(t, row, groups.first, groups.second, groups.p)
			model := context.Wider.Find(analysis.Modelled)
			if s.isBaseline(t) {
				context.Wider = context.Wider.Without(analysis.Modelled) // Models are for outcomes.
			}
			found.input("group sizes", strconv.Itoa(row.Sizes[groups.first])+" and "+strconv.Itoa(row.Sizes[groups.second]))
			if cells, ok := countsOf(t, groups, r); ok && found.compareCounts(cells, p, context) {
				found.weighRow(t, row, groups, model)
				counts = append(counts, found)
			} else if pair, ok := meansOf(t, groups, row); ok && found.compareMeans(pair, p, context) {
				found.weighRow(t, row, groups, model)
				means = append(means, found)
			}
		}
		findings = slices.Concat(findings, trustIfMostAgree(means, 2), trustIfMostAgree(counts, 2))
	}
	return findings
}

func (f *finding) weighRow(t *printed.Sheet, row table.Row, groups twoGroups, model *analysis.Statement) {
	if model != nil && f.isOpen() {
		f.question("the p may come from one of the paper's models")
		f.cite(schemas.PlaceMethod, model.Sentence)
	}
	f.questionByNote(t, row, groups.first, groups.second, groups.p)
	if printed.Narrows(row.Label) || notation.SizesIn(row.Label) != nil {
		f.question("the row may be of only some of each group")
	}
}

// comparisons finds each column of p-values that follows exactly two groups of known size.
func comparisons(t *printed.Sheet) (all []twoGroups) {
	if len(t.Rows) == 0 {
		return nil
	}
	var groups []int
	sizes := t.Rows[len(t.Rows)-1].Sizes
	for c, column := range t.Columns {
		switch {
		case column.HoldsP():
			if len(groups) == 2 && !t.Columns[c-1].HoldsIntervals() {
				all = append(all, twoGroups{groups[0], groups[1], c})
			}
			groups = nil
		case c > 0 && sizes[c] > 1 && !printed.NamesTotal(column.Heading) && !column.HoldsPercentages():
			groups = append(groups, c)
		}
	}
	return all
}

func meansOf(t *printed.Sheet, groups twoGroups, row table.Row) (pair [2]printed.Group, ok bool) {
	for i, c := range []int{groups.first, groups.second} {
		pair[i].N = row.Sizes[c]
		if pair[i].Mean, pair[i].SD, ok = t.Mean(row, c); !ok || pair[i].N < 2 || pair[i].SD.Value == 0 {
			return pair, false
		}
	}
	return pair, t.HoldsMeans(row, groups.first)
}

func countsOf(t *printed.Sheet, groups twoGroups, r int) (cells [2][2]int, ok bool) {
	for i, c := range []int{groups.first, groups.second} {
		share := t.Shares[r][c]
		if share == nil || !share.Fits() || !share.Firm && share.Base != t.Rows[r].Sizes[c] {
			return cells, false
		}
		cells[i] = [2]int{share.Count, share.Base - share.Count}
	}
	return cells, !isOneOfSeveralCategories(t, groups, r, cells[0][1])
}

// isOneOfSeveralCategories reports whether a neighbouring row shares this row's p-value, and is not simply the rest of the group.
func isOneOfSeveralCategories(t *printed.Sheet, groups twoGroups, r, rest int) bool {
	for _, other := range []int{r + 1, r - 1} {
		if other < 0 || other >= len(t.Rows) || t.Rows[other].Cells[groups.p].Plain != "" {
			continue
		}
		if share := t.Shares[other][groups.first]; share != nil {
			return share.Count != rest
		}
	}
	return false
}

func (s *subject) isBaseline(t *printed.Sheet) bool {
	return slices.ContainsFunc(s.study.TypedTables(), func(other *typed.Table) bool { return other.Table == t.Table && other.Kind == schemas.TableBaseline })
}
