package checks

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"paperaudit/pipeline/paper/analysis"
	"paperaudit/pipeline/paper/printed"
	"paperaudit/pipeline/paper/table"

	"paperaudit/internal/lang/notation"
)

var totalCheck = check{
	id:    "total",
	title: "A total against its parts",
	doc: "Adds up the arms, or the men and women, into which a sentence divides its sample. In a table it adds up group sizes and counts across to a " +
		"total column, and counts down to a total row. Which cells make up a total is learnt from the table: " +
		"a sum is an error only if the same sum works in most other rows or columns. A total below its parts also needs the parts not to overlap, " +
		"and a gap that rounding could make needs the cells to be counts.",
	run: checkTotals,
	meaning: Meaning{
		One: "Counts do not add up to their total", Several: "sets of counts do not add up to their totals",
		Question: "How was this total obtained?",
	},
}

func checkTotals(s *subject) (findings []finding) {
	for _, passage := range s.Passages {
		for _, split := range passage.Splits() {
			findings = append(findings, checkSplit(s, passage, split))
		}
	}
	for _, t := range s.Sheets {
		grid := t.Counts()
		for c, column := range t.Columns {
			if c > 0 && (printed.NamesTotal(column.Heading) || printed.NamesTotal(column.Leaf)) {
				findings = append(findings, checkTotalColumn(s, t, grid, c)...)
			}
		}
		for r, row := range t.Rows {
			if printed.NamesTotal(row.Label) {
				findings = append(findings, checkTotalRow(s, t, grid, r)...)
			}
		}
	}
	return findings
}

func checkSplit(s *subject, in *printed.Passage, split printed.Split) finding {
	found, line := inPassage(in, split.Span), append(slices.Clone(split.Parts), split.Total)
	parts := make([]int, len(split.Parts))
	for i := range parts {
		parts[i] = i
	}
	found.compareSum(line, len(parts), parts, "The sentence lists all of the parts.")
	rest := split.Total - int(*found.Recomputed)
	found.gross = true
	if s.Context(in).Own.Has(analysis.OwnBase | analysis.OverlappingParts) {
		found.explain("the sentence speaks of some who are missing, or counted twice")
	}
	if rest > 0 && printed.Mentions(in.Block.Text, rest) {
		found.explain(fmt.Sprintf("the paragraph also mentions %d, who may be the rest", rest))
	}
	if split.Listed && max(rest, -rest)*6 > split.Total {
		found.explain("the list may be of other things, or of only some")
	}
	if split.BySex && rest > 0 && rest <= max(2, split.Total/20) {
		found.explain("a few may have given another answer, or none")
	}
	return found
}

// sum adds the values at the indices. It is absent if any of them is.
func sum(values []int, indices []int) (total int, shown string) {
	var terms []string
	for _, i := range indices {
		if values[i] == printed.Absent {
			return printed.Absent, ""
		}
		total, terms = total+values[i], append(terms, strconv.Itoa(values[i]))
	}
	return total, strings.Join(terms, " + ")
}

// bestParts returns the stretch of two or more candidates that adds up to the total in the most lines.
func bestParts(lines [][]int, total int, candidates []int) (best []int, holdsIn int) {
	for first := range candidates {
		for last := first + 1; last < min(len(candidates), first+printed.LongestRun); last++ {
			parts, holds := candidates[first:last+1], 0
			for _, line := range lines {
				if added, _ := sum(line, parts); added > 0 && added == line[total] {
					holds++
				}
			}
			// A longer stretch wins a tie, since a part that is mostly zero still belongs to the total.
			if holds > holdsIn || holds == holdsIn && holds > 0 && len(parts) > len(best) {
				best, holdsIn = parts, holds
			}
		}
	}
	return best, holdsIn
}

func (f *finding) compareSum(line []int, total int, parts []int, assumption string) {
	added, shown := sum(line, parts)
	f.input("parts", shown)
	f.input("total", strconv.Itoa(line[total]))
	f.recomputed(float64(added))
	f.Assumption = assumption
	f.decide(added == line[total], "%s = %d. The paper gives %d.", shown, added, line[total])
}

func checkTotalColumn(s *subject, t *printed.Sheet, grid [][]int, total int) (findings []finding) {
	var candidates []int
	for c := 1; c < len(t.Columns); c++ {
		if c != total && slices.ContainsFunc(grid, func(row []int) bool { return row[c] > 1 }) {
			candidates = append(candidates, c)
		}
	}
	parts, holdsIn := bestParts(grid, total, candidates)
	if holdsIn < 2 {
		return nil
	}
	const assumption = "The total column is the sum of these columns, as it is in the table's other rows."
	sizes := make([]int, len(t.Columns))
	for c, column := range t.Columns {
		if sizes[c] = column.Size; column.Size == 0 {
			sizes[c] = printed.Absent
		}
	}
	at := slices.IndexFunc(t.Header, func(r table.Row) bool { return len(notation.SizesIn(r.Cells[total].Plain)) > 0 })
	if added, _ := sum(sizes, parts); added != printed.Absent && sizes[total] != printed.Absent && at >= 0 {
		found := inCells(t, t.Header[at], append([]int{total}, parts...)...)
		if found.compareSum(sizes, total, parts, assumption); added < sizes[total] {
			found.explain("some of the total may belong to no group")
		}
		findings = append(findings, found)
	}
	for r, line := range grid {
		added, _ := sum(line, parts)
		if added == printed.Absent || line[total] == printed.Absent {
			continue
		}
		// A total that lies among its parts is a mean or a median of them.
		isAverage := line[total] <= maxAt(line, parts)
		if added != line[total] && isAverage && (t.Shares[r][total] == nil || !t.Shares[r][total].Marked) {
			continue
		}
		found := inCells(t, t.Rows[r], append([]int{total}, parts...)...)
		found.compareSum(line, total, parts, assumption)
		found.weighSum(s, t, r, total, line[total], added, len(parts), sumOrZero(sizes, parts) == sizes[total] && line[total] <= sizes[total])
		if added < line[total] && sumOrZero(sizes, parts) < sizes[total] {
			found.explain("some of the total may belong to no group")
		}
		findings = append(findings, found)
	}
	return trustIfMostAgree(findings, 2)
}

func maxAt(values, indices []int) (largest int) {
	for _, i := range indices {
		largest = max(largest, values[i])
	}
	return largest
}

func sumOrZero(values, indices []int) int {
	total, _ := sum(values, indices)
	return max(total, 0)
}

func checkTotalRow(s *subject, t *printed.Sheet, grid [][]int, total int) (findings []finding) {
	// The parts run up from the total to a row without counts, or to an earlier total.
	var parts []int
	for r := total - 1; r >= 0 && slices.Max(grid[r]) != printed.Absent && !printed.NamesTotal(t.Rows[r].Label); r-- {
		parts = append(parts, r)
	}
	if slices.Reverse(parts); len(parts) < 2 {
		return nil
	}
	for c := 1; c < len(t.Columns); c++ {
		line := make([]int, total+1)
		for r := range line {
			line[r] = grid[r][c]
		}
		if added, _ := sum(line, parts); added > 0 && line[total] > maxAt(line, parts) {
			found := inCells(t, t.Rows[total], c)
			found.compareSum(line, total, parts, "The total row is the sum of the rows above it.")
			found.weighSum(s, t, total, c, line[total], added, len(parts), line[total] == t.Columns[c].Size)
			findings = append(findings, found)
		}
	}
	if len(findings) == 1 && len(parts) > 2 && isLoneSlip(t, findings[0], grid[total]) {
		return findings
	}
	if agree, _ := tally(findings); agree == 0 || len(findings) < 2 {
		return nil // Nothing shows that the rows do not overlap, and are all of the parts.
	}
	return trustIfMostAgree(findings, 1)
}
