package checks

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/analysis"
	"paperaudit/pipeline/paper/numbered"
	"paperaudit/pipeline/paper/printed"
	"paperaudit/pipeline/paper/table"
)

// weighSum judges the total in row r and column c. OfGroups is set when the table's sizes show it to count members of groups that do not overlap.
func (f *finding) weighSum(s *subject, t *printed.Sheet, r, c, total, added, parts int, ofGroups bool) {
	if !f.isOpen() {
		return
	}
	row := t.Rows[r]
	context, off := s.CellContext(t, row, c), max(total-added, added-total)
	isCount := ofGroups || t.Shares[r][c] != nil || printed.TellsOfCounts(t.Block.Caption+" "+row.Label+" "+t.Columns[c].Heading)
	if stated := context.Own.Find(analysis.OverlappingParts); stated != nil {
		f.explain("the parts may overlap, or not all be shown", stated.Sentence)
	}
	const coarsest = 5 // Counts are rounded to fives to protect privacy.
	if stated := context.Find(analysis.RoundedCounts); stated != nil && off <= coarsest*parts && (printed.TellsOfCounts(stated.Text) || !isCount) {
		f.explain("the numbers are rounded or weighted", stated.Sentence)
	}
	if stated := context.Find(analysis.EstimatedShares); stated != nil && off <= (parts+1)/2 && !ofGroups {
		f.explain("weighted counts are rounded", stated.Sentence)
	}
	if !ofGroups {
		f.questionByNote(t, row, c)
	}
	switch {
	case !isCount && off <= (parts+1)/2:
		f.explain("the cells may be rounded amounts, and not counts")
	case total < added && !ofGroups && !isTransposed(total, added) && !isConfirmed(t, r, c, added):
		f.gross = isSlip(total, added)
		f.question("something may be in more than one of the parts")
	}
}

// isConfirmed reports whether the table shows in another way that a total should be the sum of its parts:
// by its percentage, or by a grand total that works with that sum.
func isConfirmed(t *printed.Sheet, r, c, added int) bool {
	if share := t.Shares[r][c]; share != nil && share.Percent.IsShareOf(added, t.Rows[r].Sizes[c]) {
		return true
	}
	grid := t.Counts()
	across, down := slices.Clone(grid[r]), lists.Map(grid, func(line []int) int { return line[c] })
	across[c], down[r] = added, added
	endsInSum := func(line []int) bool {
		line = slices.DeleteFunc(line, func(n int) bool { return n == printed.Absent })
		total := 0
		for _, n := range line {
			total += n
		}
		return len(line) > 2 && (total == 2*line[len(line)-1] || total == 2*line[0])
	}
	isTotalRow := printed.NamesTotal(t.Rows[r].Label)
	return isTotalRow && endsInSum(across) || !isTotalRow && endsInSum(down)
}

// isSlip reports whether one wrong digit, or two in the wrong order, turn one number into the other.
func isSlip(a, b int) bool {
	return slipBetween(a, b) == numbered.OneDigit || isTransposed(a, b)
}

// isTransposed is too seldom true by chance, from three digits up, to need more proof.
func isTransposed(a, b int) bool { return a >= 100 && slipBetween(a, b) == numbered.Transposed }

func slipBetween(a, b int) numbered.Slip {
	return numbered.Figure{Number: notation.Whole(a)}.SlipTo(numbered.Figure{Number: notation.Whole(b)})
}

// isLoneSlip reports whether the only column of counts misses its total by a slip, in a table that does not say that it picks its rows.
// A row for the others shows that none is left out, so any shortfall counts there.
func isLoneSlip(t *printed.Sheet, found finding, totals []int) bool {
	total, added := slices.Max(totals), int(*found.Recomputed)
	hasRest := slices.ContainsFunc(t.Rows, func(row table.Row) bool { return strings.HasPrefix(strings.ToLower(row.Label), "other") })
	return hasRest && total > added || isSlip(total, added) && printed.TellsOfCounts(t.Block.Caption+" "+found.Location.Column) && !printed.Selects(t.Notes)
}
