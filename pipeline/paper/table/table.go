// Package table says what a table's headings and cells mean: which n applies to a column, what
// labels a row, and whether a cell holds a number, a count with its percentage or an interval.
//
// It only reads. Whether the numbers agree is for the checks, and what they show for the evidence.
package table

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/prose"
	"paperaudit/schemas"
)

// Table is a table block with its headings worked out. One whose cells are not known has no rows or columns.
type Table struct {
	Block *schemas.Block
	// Numeral is the "2" of "Table 2" in lower case, or empty.
	Numeral string
	Columns []Column
	// Header is the rows of headings, and Rows the others.
	Header, Rows []Row
	// Notes is the caption and the notes, in normal form.
	Notes        string
	DecimalComma bool

	remarks []remark
}

// Column is what the headings say of one column.
type Column struct {
	// Headings are the cells above it, from the top. One that spans several columns is above each.
	Headings []Cell
	// Heading is all of them in normal form, and Leaf the lowest.
	Heading, Leaf string
	// Size is the n in its headings, or zero.
	Size int
}

// Row is a line of the block's text, with a cell for each column.
type Row struct {
	prose.Sentence
	Cells []Cell
	// Label is the row's leading words, and Group those of the last row above it that has no numbers.
	Label, Group string
	// Sizes are the columns' n as they apply here: a row of group sizes changes them for the rows below.
	Sizes []int
	// Headings name the columns as they apply here: a lower panel may have its own.
	Headings []string
}

// All reads a paper's tables.
func All(paper *schemas.Paper) (tables []*Table) {
	for i := range paper.Blocks {
		if block := &paper.Blocks[i]; block.ContentKind == schemas.KindTable {
			tables = append(tables, Read(block, paper.Blocks[i+1:]))
		}
	}
	return tables
}

// Read reads one table, given the blocks after it.
func Read(block *schemas.Block, following []schemas.Block) *Table {
	notes := []string{block.Caption}
	for _, next := range following {
		if next.Role != schemas.BlockTableNote {
			break
		}
		notes = append(notes, next.Text)
	}
	t := &Table{Block: block, Numeral: NumeralOf(block.Caption), Notes: notation.Normalise(strings.Join(notes, " ")).Plain}
	if block.Text != schemas.TableText(block.Rows) || len(block.Rows) == 0 {
		return t
	}
	normal := notation.Normalise(block.Text)
	t.Columns, t.DecimalComma = make([]Column, len(block.Rows[0])), normal.DecimalComma
	start := 0
	for _, texts := range block.Rows {
		line := strings.Join(texts, "\t")
		indent := len(line) - len(strings.TrimLeft(line, "\t "))
		row := Row{Sentence: prose.Sentence{Block: block, Start: start + indent, Text: strings.TrimSpace(line)}}
		row.Cells = make([]Cell, len(t.Columns))
		offset := -indent
		for c, text := range texts[:min(len(t.Columns), len(texts))] {
			row.Cells[c] = newCell(text, max(offset, 0), normal.PointsGroup)
			offset += len(text) + 1
		}
		t.Rows, start = append(t.Rows, row), start+len(line)+1
	}
	headerRows := min(max(block.HeaderRows, 1), len(t.Rows))
	t.Header, t.Rows = t.Rows[:headerRows], t.Rows[headerRows:]
	t.readHeadings()
	t.readLabels()
	t.readPanels()
	t.readRemarks(following)
	return t
}

func (t *Table) readHeadings() {
	for r, row := range t.Header {
		for c, cell := range t.spanned(row, r) {
			column := &t.Columns[c]
			if column.Headings = append(column.Headings, cell); cell.Plain != "" {
				column.Leaf, column.Heading = cell.Plain, strings.TrimSpace(column.Heading+" "+cell.Plain)
			}
		}
	}
	for c := range t.Columns {
		if sizes := notation.SizesIn(t.Columns[c].Heading); len(sizes) > 0 {
			t.Columns[c].Size = sizes[len(sizes)-1]
		}
	}
}

// spanned repeats each cell of the block's row r in the columns that it spans.
func (t *Table) spanned(row Row, r int) []Cell {
	cells := slices.Clone(row.Cells)
	for _, span := range t.Block.Spans {
		for c := span.Column + 1; span.Row == r && span.Column >= 0 && c < min(span.Column+span.Columns, len(cells)); c++ {
			cells[c] = cells[span.Column]
		}
	}
	return cells
}

func (t *Table) readLabels() {
	sizes, group := make([]int, len(t.Columns)), ""
	for c, column := range t.Columns {
		sizes[c] = column.Size
	}
	for r := range t.Rows {
		row := &t.Rows[r]
		width := labelWidth(row.Cells)
		for _, cell := range row.Cells[:width] {
			row.Label = strings.TrimSpace(row.Label + " " + cell.Plain)
		}
		sizes = slices.Clone(sizes)
		for c, cell := range row.Cells {
			if size := cell.size(*row); size > 0 && c > 0 {
				sizes[c] = size
			}
		}
		if !slices.ContainsFunc(row.Cells[width:], func(c Cell) bool { return strings.ContainsAny(c.Plain, "([%±") }) {
			group = row.Label
		}
		row.Group, row.Sizes = group, sizes
	}
}

var hasWord = pattern.MustCompile(`\pL{2}`)

var figureWithBracket = pattern.MustCompile(`^-?\d+[.,]\d+ ?[(\[]-?\d`)

// labelWidth is how many of a row's first cells label it.
func labelWidth(cells []Cell) int {
	const widest = 3
	width := min(1, len(cells))
	for ; width < min(len(cells), widest); width++ {
		if next := cells[width].Plain; cells[width-1].Plain != "" && !hasWord.MatchString(next) || countCell.MatchString(next) ||
			figureWithBracket.MatchString(next) {
			break
		}
	}
	return width
}

var (
	sizeLabel = pattern.MustCompile(`(?i)^(?:total,? )?(?:n|no\.|number|sample size|(?:(?:no\.?|number) of )?(?:patients|participants|subjects))` +
		`(?:,? \(?(?:n|no\.?)\)?)?(?: ?\(%\))?$`)
	pHeading = pattern.MustCompile(`(?:^|[ ,(])(?:[pP](?:[ -]{0,3}[vV]al(?:ue|or)?s?)?|[sS]ig(?:\.|nificance)?|P[rR] ?\(>.*\)|P(?:r|rob)? ?> ?\S+|^Prob|` +
		`[sS]ig(?:\.|nificance)? \((?:2|two)-(?:tailed|sided)\)|[vV]alor[ -](?:de )?p)[a-d]?\)?$`)
	pValue = pattern.MustCompile(`(?i)\bp[ -]*values?\b|\bp\W*$`)
	// otherP marks a p that answers another question than the numbers beside it.
	otherP = pattern.MustCompile(`(?i)trend|interaction|heterogen|\bhet\b|overall|global|egger|begg|hwe|inferior|bonferroni|holm|fdr|corrected|` +
		`log[ -]?rank`)
	errorHeading = pattern.MustCompile(`(?i)^\(?(?:s\.? ?e\.?(?: ?\(?b\)?)?|std\.? ?err(?:or|\.)?(?: mean| difference)?|standard error)\)?$`)
)

// GivesSizes reports whether the row is labelled as that of the groups' sizes.
func (r Row) GivesSizes() bool { return sizeLabel.MatchString(r.Label) }

// NamesP reports whether the column gives p-values of any test.
func (c Column) NamesP() bool {
	return pHeading.MatchString(c.Heading) || pValue.MatchString(c.Heading)
}

// HoldsP reports whether the column gives plain p-values.
func (c Column) HoldsP() bool {
	return pHeading.MatchString(c.Heading) && !otherP.MatchString(c.Heading)
}

// HoldsErrors reports whether the column gives standard errors.
func (c Column) HoldsErrors() bool { return errorHeading.MatchString(c.Leaf) }
