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

// maxCellLength, in characters, keeps within what Excel takes. It would spill the rest of a cell into the next row.
const maxCellLength = 32000

// Heading starts a table whose every line is of one paper. Excel reads UTF-8 only after a byte-order mark, which Python's csv, and R
// outside a UTF-8 locale, take for part of the first name. So the first column is a spare, and the last has the paper's id under its proper name.
// The spare's name has no quotes, since a strict reader would find them in the middle of a cell.
func Heading(idName string, columns ...string) []byte {
	return CSV("\ufeffpaper,").Text(columns...).Text(idName).end()
}

// Text quotes every cell, so that no reader splits one at a semicolon.
func (line CSV) Text(cells ...string) CSV {
	for _, cell := range cells {
		cell = wording.Shorten(wording.OneLine(Printable(cell)), maxCellLength)
		if first, _ := utf8.DecodeRuneInString(cell); strings.ContainsRune(formulaStarts, first) {
			cell = "'" + cell
		}
		line = append(append(append(line, '"'), strings.ReplaceAll(cell, `"`, `""`)...), `",`...)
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

// Of finishes the line, with its paper's id at either end.
func (line CSV) Of(paperID string) []byte {
	return append(CSV{}.Text(paperID), line...).Text(paperID).end()
}

func (line CSV) end() []byte {
	line[len(line)-1] = '\n'
	return line
}
