package table

import (
	"strings"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/wording"
)

// Cell is one cell in three forms.
type Cell struct {
	// Printed is all of it. Text is without the footnote marks that end it, and Plain in normal form without any.
	Printed, Text, Plain string
	// Offset is where the cell starts in the row's text.
	Offset int
}

var (
	footnoteMarks = pattern.MustCompile(`(?: ?(?:\^[\pL\d,]{1,5}|[*†‡§¶#‖∗⁎$⁺]+|[¹²³⁴⁵⁶⁷⁸⁹]),?)+$|([)\]%]) ?[a-h](?:, ?[a-h])*$`)
	innerMarks    = pattern.MustCompile(`\^\pL{1,2}\b|[*†‡§¶∗]+`)
	raisedLetters = pattern.MustCompile(`\^\S*`)
	leadingNumber = pattern.MustCompile(`^[^\pL\d]*?(` + notation.Signed + `)`)
	sizeCell      = pattern.MustCompile(`^[(\[]?[nN] ?[=:] ?\d`)
	wholeCell     = pattern.MustCompile(`^\(?(?:[nN] ?= ?)?(` + notation.Count + `)\)?$`)
	numberCell    = pattern.MustCompile(`^[$£€]?(` + notation.Signed + `) ?%?$`)
	meanCell      = pattern.MustCompile(`^(` + notation.Signed + `) ?(?:± ?(` + notation.Unsigned + `)|\((?:± ?|SD ?=? ?)?(` + notation.Unsigned + `)\))$`)
)

func newCell(printed string, offset int, pointsGroup bool) Cell {
	text := strings.TrimSpace(footnoteMarks.ReplaceAllString(printed, "$1"))
	if strings.HasSuffix(text, "χ") || strings.HasSuffix(text, "⁻") {
		text = printed // What was cut is an exponent.
	}
	normal := notation.Normalise(innerMarks.ReplaceAllString(text, ""))
	if pointsGroup {
		normal = normal.WithoutPoints()
	}
	return Cell{strings.TrimSpace(printed), text, strings.TrimSpace(normal.Plain), offset}
}

// Wording is the cell for naming things by. Unlike Text it keeps the superscript of "kg/m²".
func (c Cell) Wording() string {
	return wording.OneLine(raisedLetters.ReplaceAllString(c.Printed, ""))
}

// IsSize reports whether the cell starts with "n = 40".
func (c Cell) IsSize() bool { return sizeCell.MatchString(c.Plain) }

// size reads a cell that gives its column's n, or returns zero.
func (c Cell) size(row Row) int {
	if !strings.Contains(c.Plain, "=") && !row.GivesSizes() {
		return 0
	}
	size, ok := c.Whole()
	if match := countCell.FindStringSubmatch(c.Plain); !ok && match != nil {
		size, _ = notation.ParseCount(match[1])
	}
	return size
}

// Whole reads a cell that holds only a count.
func (c Cell) Whole() (int, bool) {
	if match := wholeCell.FindStringSubmatch(c.Plain); match != nil {
		return notation.ParseCount(match[1])
	}
	return 0, false
}

// Number reads a cell that holds only a number.
func (t *Table) Number(c Cell) (notation.Number, bool) {
	if match := numberCell.FindStringSubmatch(c.Plain); match != nil {
		return notation.ParseNumber(match[1], t.DecimalComma)
	}
	return notation.Number{}, false
}

// Spread is [Table.Number] for a cell that may complete the one before it: "(1.2)" or "± 1.2".
func (t *Table) Spread(c Cell) (notation.Number, bool) {
	return t.Number(Cell{Plain: strings.Trim(c.Plain, "()± ")})
}

// P reads a cell of a column of p-values. It is false for a number that is no probability.
func (c Cell) P() (notation.P, bool) {
	p, ok := notation.ParseP(c.Plain)
	return p, ok && p.IsProbability()
}

// Leading reads the number with which a cell starts, whatever spread or unit follows it.
func (t *Table) Leading(c Cell) (notation.Number, bool) {
	if match := leadingNumber.FindStringSubmatch(c.Plain); match != nil {
		return notation.ParseNumber(match[1], t.DecimalComma)
	}
	return notation.Number{}, false
}

// Mean reads "4.1 ± 1.2" or "4.1 (1.2)". Only the labels can say what kind of spread that is.
func (t *Table) Mean(row Row, c int) (mean, spread notation.Number, ok bool) {
	match := meanCell.FindStringSubmatch(row.Cells[c].Plain)
	if match == nil {
		return mean, spread, false
	}
	mean, _ = notation.ParseNumber(match[1], t.DecimalComma)
	spread, _ = notation.ParseNumber(match[2]+match[3], t.DecimalComma)
	isShare := match[2] == "" && mean.IsWhole() && spread.IsShareOf(int(mean.Value), row.Sizes[c])
	return mean, spread, !isShare
}
