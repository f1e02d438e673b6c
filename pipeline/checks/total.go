package checks

import (
	"slices"
	"strconv"
	"strings"

	"paperaudit/pipeline/paper/table"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/schemas"
)

var totalDoc = schemas.CheckDoc{
	ID:    "total",
	Title: "A table's totals against their parts",
	Doc: "Adds up group sizes and counts across to a total column, and counts down to a total row. Which cells make up a total is learnt from the table: " +
		"a sum is inconsistent only if the same sum works in most other rows or columns.",
}

var totalLabel = pattern.MustCompile(`(?i)^(?:total|all|overall|whole|entire|combined|both|full sample|sum)\b`)

// counts has a table's whole numbers by row and column, and absent where a cell has none.
type counts [][]int

const absent = -1

func (t *sheet) counts() counts {
	grid := make(counts, len(t.Rows))
	for r, row := range t.Rows {
		grid[r] = slices.Repeat([]int{absent}, len(t.Columns))
		for c := 1; c < len(t.Columns); c++ {
			if share := t.shares[r][c]; share != nil {
				grid[r][c] = share.count
			} else if count, ok := row.Cells[c].Whole(); ok && !row.IsContinuous() && !strings.Contains(t.Columns[c].Leaf, "%") {
				grid[r][c] = count
			}
		}
	}
	return grid
}

func checkTotals(s *subject) (findings []finding) {
	for _, t := range s.tables {
		grid := t.counts()
		for c, column := range t.Columns {
			if c > 0 && (totalLabel.MatchString(column.Heading) || totalLabel.MatchString(column.Leaf)) {
				findings = append(findings, t.checkTotalColumn(grid, c)...)
			}
		}
		for r, row := range t.Rows {
			if totalLabel.MatchString(row.Label) {
				findings = append(findings, t.checkTotalRow(grid, r)...)
			}
		}
	}
	return findings
}

// sum adds the values at the indices. It is absent if any of them is.
func sum(values []int, indices []int) (total int, shown string) {
	var terms []string
	for _, i := range indices {
		if values[i] == absent {
			return absent, ""
		}
		total, terms = total+values[i], append(terms, strconv.Itoa(values[i]))
	}
	return total, strings.Join(terms, " + ")
}

// bestParts returns the stretch of two or more candidates that adds up to the total in the most lines.
func bestParts(lines [][]int, total int, candidates []int) (best []int, holdsIn int) {
	for first := range candidates {
		for last := first + 1; last < min(len(candidates), first+longestRun); last++ {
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
	f.decide(added == line[total], "%s = %d. The table gives %d.", shown, added, line[total])
}

func (t *sheet) checkTotalColumn(grid counts, total int) (findings []finding) {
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
			sizes[c] = absent
		}
	}
	if added, _ := sum(sizes, parts); added != absent && sizes[total] != absent {
		at := slices.IndexFunc(t.Header, func(r table.Row) bool { return len(notation.SizesIn(r.Cells[total].Plain)) > 0 })
		found := t.finding(t.Header[max(at, 0)], append([]int{total}, parts...)...)
		found.compareSum(sizes, total, parts, assumption)
		if added < sizes[total] {
			found.excuse("some of the total may belong to no group")
		}
		if at >= 0 {
			findings = append(findings, found)
		}
	}
	for r, line := range grid {
		added, _ := sum(line, parts)
		if added == absent || line[total] == absent {
			continue
		}
		// A total that lies among its parts is a mean or a median of them.
		isAverage := line[total] <= maxAt(line, parts)
		if added != line[total] && isAverage && (t.shares[r][total] == nil || !t.shares[r][total].marked) {
			continue
		}
		found := t.finding(t.Rows[r], append([]int{total}, parts...)...)
		found.compareSum(line, total, parts, assumption)
		if added < line[total] && sumOrZero(sizes, parts) < sizes[total] {
			found.excuse("some of the total may belong to no group")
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

func (t *sheet) checkTotalRow(grid counts, total int) (findings []finding) {
	// The parts run up from the total to a row without counts, or to an earlier total.
	var parts []int
	for r := total - 1; r >= 0 && slices.Max(grid[r]) != absent && !totalLabel.MatchString(t.Rows[r].Label); r-- {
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
			found := t.finding(t.Rows[total], c)
			found.compareSum(line, total, parts, "The total row is the sum of the rows above it.")
			findings = append(findings, found)
		}
	}
	if agree, _ := tally(findings); agree == 0 || len(findings) < 2 {
		return nil // Nothing shows that the rows do not overlap, and are all of the parts.
	}
	return trustIfMostAgree(findings, 1)
}
