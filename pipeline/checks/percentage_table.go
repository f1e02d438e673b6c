package checks

import (
	"slices"
	"strings"

	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/analysis"
	"paperaudit/pipeline/paper/printed"
)

func checkTablePercentages(s *subject, t *printed.Sheet) (findings []finding) {
	for c := range t.Columns {
		var printedBases []finding
		for r, row := range t.Rows {
			cell := t.Shares[r][c]
			if cell == nil {
				continue
			}
			found := inCells(t, row, cell.Columns...)
			switch {
			case cell.Firm && (cell.Fits() || cell.Marked || strings.Contains(t.Columns[c].Heading+row.Label+row.Group, "%")):
				if found.compareFraction(cell.Fraction, ""); found.isOpen() {
					found.weighPrintedBase(s, t, cell)
				}
				printedBases = append(printedBases, found)
			case cell.Firm:
			case cell.Base > 0:
				found.compareFraction(cell.Fraction, cell.Source)
				findings = append(findings, found)
			case found.judgeMisfit(s, t, cell):
				findings = append(findings, found)
			}
		}
		findings = append(findings, trustIfMostAgree(printedBases, 0)...)
	}
	return findings
}

func (f *finding) weighPrintedBase(s *subject, t *printed.Sheet, cell *printed.Share) {
	context := s.CellContext(t, t.Rows[cell.Row], cell.Columns...)
	if f.weighEstimate(cell.Fraction, context); matesOf(t, cell).fitting == 0 {
		f.weighSurvival(cell.Fraction, context)
	}
	if cell.Percent.IsShareOf(cell.Count, cell.Base+cell.Count) {
		f.explain("the two numbers may be two groups, and the percentage the first one's share of both")
	}
	f.weighForced(t, cell, cell.Fraction)
}

func (f *finding) weighForced(t *printed.Sheet, cell *printed.Share, v printed.Fraction) {
	for _, categories := range t.Shares.RunsAround(cell) {
		if isForced(v, lists.Map(categories, func(other *printed.Share) printed.Fraction { return other.Fraction })) {
			f.explain(forcedReason)
		}
	}
}

// judgeMisfit decides on a cell that fits no base of the table. It returns false if the table gives no base to hold it to.
func (f *finding) judgeMisfit(s *subject, t *printed.Sheet, cell *printed.Share) bool {
	row, v := t.Rows[cell.Row], cell.Fraction
	if row.GivesSizes() {
		return false
	}
	mates := matesOf(t, cell)
	source := "that of the other categories, which it must complete"
	v.Base = baseOfCategories(t, cell)
	completes := v.Base > 0
	if !completes {
		isCount := cell.Marked || mates.fitting > 0 || mates.zero > 0 && mates.all == 0 || t.HoldsOnlyCounts(cell.Columns[0])
		if v.Base, source = usualBase(t, cell, mates.fitting); v.Base == 0 || !isCount {
			return false
		}
	}
	if f.compareFraction(v, source); !f.isOpen() {
		return true
	}
	context := s.CellContext(t, row, cell.Columns...)
	f.weighForced(t, cell, v)
	if mates.fitting == 0 {
		f.weighEstimate(v, context)
		f.weighSurvival(v, context)
	} else {
		// Beside plain shares, what the table says of estimates reaches no further than what the methods say.
		f.weighEstimate(v, analysis.Context{Wider: slices.Concat(context.Own, context.Wider)})
	}
	for _, note := range slices.Concat(t.Footnotes(row, cell.Columns...), t.Remarks()) {
		f.explainByBase(v, "which the table's notes give", printed.Counts(note.Text), note)
	}
	for _, passage := range s.Passages {
		for _, other := range passage.Fractions {
			if other.Count == v.Count && other.Percent.Value == v.Percent.Value {
				f.explainByBase(v, "which the text gives with the same count and percentage", []int{other.Base}, passage.Sentence)
			}
		}
	}
	if !completes && (!f.gross || !isSwapped(t, cell, v.Base)) {
		f.weighOwnBase(t, cell, v, mates, context)
	}
	return true
}

// mates counts the other cells of a row whose counts say anything of their base, those of them that have one, and the zeros, which fit any.
type mates struct{ all, fitting, zero int }

func matesOf(t *printed.Sheet, cell *printed.Share) (m mates) {
	for _, other := range t.Shares[cell.Row] {
		if other != nil && other != cell && other.Count > 0 {
			base := other.Base
			if base == 0 {
				base, _ = usualBase(t, other, 0)
			}
			m.all, m.fitting = m.all+1, m.fitting+lists.OneIf(other.Percent.IsShareOf(other.Count, base))
		} else if other != nil && other != cell && other.Percent.Value == 0 {
			m.zero++
		}
	}
	return m
}

// weighOwnBase asks whether the cell, or its row, may have another base than its column. The row's other cells are what shows that it has not.
func (f *finding) weighOwnBase(t *printed.Sheet, cell *printed.Share, v printed.Fraction, m mates, context analysis.Context) {
	row, c := t.Rows[cell.Row], cell.Columns[0]
	const given = "which the table also gives"
	total := 0
	for _, size := range row.Sizes {
		total += size
	}
	f.explainByBase(v, given, append(slices.Clone(row.Sizes), total), row.Sentence)
	for r, line := range t.Counts() {
		isNear := r >= cell.Row-printed.LongestRun || t.Shares[r][c] == nil
		if r < cell.Row && isNear && (m.fitting < m.all || m.all == 0 || r == cell.Row-1) {
			f.explainByBase(v, given, line[c:c+1], t.Rows[r].Sentence)
		}
	}
	// Data are seldom missing from just one group in bulk, unless the paper speaks of it.
	smaller, stated := smallerBase(v), context.Own.Find(analysis.OwnBase)
	switch {
	case lacks(v, smaller, mostMissing/float64(max(m.fitting, 1))):
		f.explain(missingData(smaller))
	case smaller > 0 && stated != nil && (m.fitting < max(m.all, 1) || lacks(v, smaller, mostMissingIfStated)):
		f.explain(missingData(smaller), stated.Sentence)
	case m.all > 0 && m.fitting == 0:
		f.explain("no cell of its row fits, so the row seems to have a base of its own")
	case smaller > 0 && m.all > 0 && 2*m.fitting <= m.all || lacks(v, smaller, mostMissing) && m.fitting < m.all:
		f.explain(missingData(smaller))
	}
	if stated != nil && printed.CountsEvents(stated.Text) && v.Percent.Value < shareOf(v) {
		f.explain("the count may be of events, and the percentage of those who had one", stated.Sentence)
	}
	if m.fitting == 0 || row.Cells[c].Text != row.Cells[c].Printed || stated != nil && m.fitting < 2 {
		f.questionByNote(t, row, cell.Columns...)
	}
	if m.all == 0 && (printed.Narrows(row.Label+" "+row.Group) || smaller > 0 && 2*smaller < v.Base) {
		f.question("the row may have a base of its own")
	}
}

// isSwapped reports whether the cell and another of its row each have the other's percentage.
func isSwapped(t *printed.Sheet, cell *printed.Share, base int) bool {
	return slices.ContainsFunc(t.Shares[cell.Row], func(other *printed.Share) bool {
		return other != nil && other != cell && !cell.Percent.IsWhole() && other.Percent.IsShareOf(cell.Count, base) &&
			cell.Percent.IsShareOf(other.Count, t.Rows[cell.Row].Sizes[other.Columns[0]])
	})
}
