package plaintext

import (
	"slices"
	"strings"
	"unicode/utf8"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/read/document"
	"paperaudit/schemas"
)

// isRule reports whether a line is only drawn: an underline or a table's border.
func isRule(text string) bool {
	return strings.Trim(text, " \t-=_+|:─━═┼") == "" && strings.ContainsAny(text, "-=_─━═") && len(strings.TrimSpace(text)) >= 3
}

// alignedCell matches words that are no more than one space apart.
var alignedCell = pattern.MustCompile(`\S+(?: \S+)*`)

// readTable reads the table that lines start with, and returns how many lines it has: none if there is no table.
func readTable(lines []line) (table schemas.Block, length int) {
	var rows [][]string
	switch first := strings.TrimSpace(lines[0].text); {
	case strings.Contains(first, "|"):
		rows, length = delimitedRows(lines, "|")
	case strings.Contains(first, "\t"):
		rows, length = delimitedRows(lines, "\t")
	case strings.Contains(first, "  "):
		rows, length = alignedRows(lines)
	}
	if len(rows) < 2 {
		return schemas.Block{}, 0
	}
	table = document.TableBlock(rows, 1)
	table.Page = schemas.OptionalInt(lines[0].page)
	return table, length
}

// readSpacedTable is [readTable] for a table with a blank line after each row.
func readSpacedTable(lines []line) (table schemas.Block, length int) {
	const mostRows = 200
	var printed []line
	for i := 0; i < min(len(lines), 2*mostRows) && (i == 0 || lines[i-1].blank()); i += 2 {
		printed = append(printed, lines[i])
	}
	table, length = readTable(printed)
	return table, max(0, 2*length-1)
}

func delimitedRows(lines []line, delimiter string) (rows [][]string, length int) {
	for ; length < len(lines); length++ {
		text := strings.Trim(lines[length].text, " ")
		if isRule(text) {
			continue
		}
		if delimiter == "|" {
			text = strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(text), "|"), "|")
		}
		cells := strings.Split(text, delimiter)
		if len(cells) < 2 || lines[length].blank() {
			break
		}
		// A tab after "1." only indents a list.
		if delimiter == "\t" && len(cells) == 2 && listItem.MatchString(text) {
			break
		}
		rows = append(rows, cleanCells(cells))
	}
	return rows, length
}

func cleanCells(cells []string) []string {
	for i, cell := range cells {
		cells[i] = words.Clean(cell)
	}
	return cells
}

// cell is text between two character columns.
type cell struct {
	text        string
	left, right int
}

func alignedCells(text string) []cell {
	var cells []cell
	left, done := 0, 0
	for _, at := range alignedCell.FindAllStringIndex(text, -1) {
		left += utf8.RuneCountInString(text[done:at[0]])
		cells = append(cells, cell{words.Clean(text[at[0]:at[1]]), left, left + utf8.RuneCountInString(text[at[0]:at[1]])})
		done = at[0]
	}
	return cells
}

// longestValue, in characters, tells a table's values from sentences that are two spaces apart.
const longestValue = 30

// isAlignedRow reports whether cells are a label and values.
func isAlignedRow(cells []cell) bool {
	return len(cells) >= 2 && !slices.ContainsFunc(cells[1:], func(c cell) bool { return c.right-c.left > longestValue }) &&
		!slices.ContainsFunc(cells[:len(cells)-1], func(c cell) bool { return prose.EndsSentence(c.text) && c.right-c.left > longestValue })
}

// alignedRows reads columns set with spaces. The row with the most cells defines them.
func alignedRows(lines []line) (rows [][]string, length int) {
	var found [][]cell
	var columns []cell
	numeric := 0
	for ; length < len(lines); length++ {
		if isRule(lines[length].text) {
			continue
		}
		cells := alignedCells(lines[length].text)
		groupLabel := length > 0 && len(cells) == 1 && length+1 < len(lines) && isAlignedRow(alignedCells(lines[length+1].text))
		if !groupLabel && !isAlignedRow(cells) {
			break
		}
		if len(cells) > len(columns) {
			columns = cells
		}
		if !groupLabel && strings.ContainsAny(cells[len(cells)-1].text+cells[1].text, "0123456789") {
			numeric++
		}
		found = append(found, cells)
	}
	if numeric == 0 && len(found) < 3 {
		return nil, 0
	}
	for _, cells := range found {
		rows = append(rows, intoColumns(cells, columns))
	}
	return rows, length
}

// intoColumns puts each cell in the nearest column that leaves room for those after it.
func intoColumns(cells, columns []cell) []string {
	row := make([]string, len(columns))
	next := 0
	for i, c := range cells {
		distance := func(column cell) int { return max(column.left-c.right, c.left-column.right) }
		best := next
		for j := next; j <= len(columns)-(len(cells)-i); j++ {
			if distance(columns[j]) < distance(columns[best]) {
				best = j
			}
		}
		row[best], next = c.text, best+1
	}
	return row
}
