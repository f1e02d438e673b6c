package view

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"paperaudit/internal/wording"
)

// formulaStarts are the characters at which a spreadsheet may take a cell for a formula.
const formulaStarts = "=+-@＝＋－＠"

// CSV is a line of a table, as far as it has been written.
type CSV []byte

// Text quotes every cell, so that no reader splits one at a semicolon.
func (line CSV) Text(cells ...string) CSV {
	for _, cell := range cells {
		cell = wording.OneLine(Printable(cell))
		if first, _ := utf8.DecodeRuneInString(cell); strings.ContainsRune(formulaStarts, first) {
			cell = "'" + cell
		}
		line = append(line, `"`+strings.ReplaceAll(cell, `"`, `""`)+`",`...)
	}
	return line
}

// Numbers leaves a minus sign as it is. Whatever is no number is empty.
func (line CSV) Numbers(cells ...string) CSV {
	for _, cell := range cells {
		if _, err := strconv.ParseFloat(cell, 64); err == nil && strings.Trim(cell, "0123456789.-+e") == "" {
			line = append(line, cell...)
		}
		line = append(line, ',')
	}
	return line
}

// End finishes the line.
func (line CSV) End() []byte {
	line[len(line)-1] = '\n'
	return line
}
