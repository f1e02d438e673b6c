package checks

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/prose"
	"paperaudit/schemas"
)

// table is a table block with its headings worked out.
type table struct {
	columns []column
	// header is the rows of headings, and rows the others.
	header, rows []row
	// notes is the caption and the notes, in normal form.
	notes        string
	decimalComma bool

	shares shares
	// intervals are listed by the column in which their bounds start.
	intervals [][]tableInterval
	brackets  map[string]brackets
}

// column is what the headings say of one column.
type column struct {
	// heading is all of its headings from the top, and leaf the lowest.
	heading, leaf string
	// size is the n in its headings, or zero.
	size int
}

type row struct {
	prose.Sentence
	cells []cell
	// label is the row's leading words, and group those of the last row above it that has no numbers.
	label, group string
	// sizes are the columns' n as they apply here: a row of group sizes changes them for the rows below.
	sizes []int
}

type cell struct {
	// text is as printed and plain in normal form, both without footnote marks.
	text, plain string
	// offset is where the cell starts in the row's text.
	offset int
}

var (
	footnoteMarks = pattern.MustCompile(`(?: ?(?:\^[\pL\d,]{1,5}|[*†‡§¶#‖∗⁎$⁺]+|[¹²³⁴⁵⁶⁷⁸⁹]),?)+$|([)\]%]) ?[a-h](?:, ?[a-h])*$`)
	innerMarks    = pattern.MustCompile(`\^\pL{1,2}\b|[*†‡§¶∗]+`)
	sizeInHeading = pattern.MustCompile(`(?:\b[nN]o?\.?|[a-z]\b?[nN]) ?[=:] ?(` + notation.Count + `)`)
	sizeLabel     = pattern.MustCompile(`(?i)^(?:total,? )?(?:n|no\.|number|sample size|(?:(?:no\.?|number) of )?(?:patients|participants|subjects))(?:,? \(?(?:n|no\.?)\)?)?(?: ?\(%\))?$`)
	wholeCell     = pattern.MustCompile(`^\(?(?:[nN] ?= ?)?(` + notation.Count + `)\)?$`)
	numberCell    = pattern.MustCompile(`^[$£€]?(` + notation.Signed + `) ?%?$`)
	hasWord       = pattern.MustCompile(`\pL{2}`)
)

func newCell(text string, offset int) cell {
	if bare := strings.TrimSpace(footnoteMarks.ReplaceAllString(text, "$1")); !strings.HasSuffix(bare, "χ") && !strings.HasSuffix(bare, "⁻") {
		text = bare
	}
	plain := notation.Normalise(innerMarks.ReplaceAllString(text, "")).Plain
	return cell{text, strings.TrimSpace(plain), offset}
}

func newTable(block *schemas.Block, following []schemas.Block) *table {
	notes := []string{block.Caption}
	for _, next := range following {
		if next.Role != schemas.BlockTableNote {
			break
		}
		notes = append(notes, next.Text)
	}
	t := &table{notes: notation.Normalise(strings.Join(notes, " ")).Plain, decimalComma: notation.Normalise(block.Text).DecimalComma}
	if block.Text != schemas.TableText(block.Rows) || len(block.Rows) == 0 {
		return t
	}
	width, start := len(block.Rows[0]), 0
	for _, texts := range block.Rows {
		line := strings.Join(texts, "\t")
		indent := len(line) - len(strings.TrimLeft(line, "\t "))
		next := row{Sentence: prose.Sentence{Block: block, Start: start + indent, Text: strings.TrimSpace(line)}, cells: make([]cell, width)}
		offset := -indent
		for i, text := range texts[:min(width, len(texts))] {
			next.cells[i] = newCell(text, max(offset, 0))
			offset += len(text) + 1
		}
		t.rows, start = append(t.rows, next), start+len(line)+1
	}
	headerRows := min(max(block.HeaderRows, 1), len(t.rows))
	t.header, t.rows = t.rows[:headerRows], t.rows[headerRows:]
	t.readHeadings(block.Spans, width)
	t.readLabels()
	t.shares, t.brackets = t.findShares(), map[string]brackets{}
	for c := range t.columns {
		t.intervals = append(t.intervals, t.findIntervals(c))
	}
	return t
}

func (t *table) readHeadings(spans []schemas.CellSpan, width int) {
	t.columns = make([]column, width)
	for r, row := range t.header {
		texts := make([]string, width)
		for c, cell := range row.cells {
			texts[c] = cell.plain
		}
		for _, span := range spans {
			for c := span.Column + 1; span.Row == r && span.Column >= 0 && c < min(span.Column+span.Columns, width); c++ {
				texts[c] = texts[span.Column]
			}
		}
		for c, text := range texts {
			if column := &t.columns[c]; text != "" {
				column.leaf, column.heading = text, strings.TrimSpace(column.heading+" "+text)
			}
		}
	}
	for c := range t.columns {
		if sizes := sizesIn(t.columns[c].heading); len(sizes) > 0 {
			t.columns[c].size = sizes[len(sizes)-1]
		}
	}
}

// sizesIn lists each "n = 40" of a text.
func sizesIn(text string) (sizes []int) {
	if !strings.ContainsAny(text, "=:") {
		return nil
	}
	for _, match := range sizeInHeading.FindAllStringSubmatch(text, -1) {
		if size, ok := notation.ParseCount(match[1]); ok && size > 0 {
			sizes = append(sizes, size)
		}
	}
	return sizes
}

func (t *table) readLabels() {
	sizes, group := make([]int, len(t.columns)), ""
	for c, column := range t.columns {
		sizes[c] = column.size
	}
	for r := range t.rows {
		row := &t.rows[r]
		labelCells := min(1, len(row.cells))
		for labelCells < len(row.cells) && labelCells < 3 && (row.cells[labelCells-1].plain == "" || hasWord.MatchString(row.cells[labelCells].plain)) && !countCell.MatchString(row.cells[labelCells].plain) {
			labelCells++
		}
		for _, cell := range row.cells[:labelCells] {
			row.label = strings.TrimSpace(row.label + " " + cell.plain)
		}
		sizes = slices.Clone(sizes)
		for c, cell := range row.cells {
			if size := cell.size(row.label); size > 0 && c > 0 {
				sizes[c] = size
			}
		}
		if !slices.ContainsFunc(row.cells[labelCells:], func(c cell) bool { return strings.ContainsAny(c.plain, "([%±") }) {
			group = row.label
		}
		row.group, row.sizes = group, sizes
	}
}

// size reads a cell that gives its column's n, or returns zero.
func (c cell) size(label string) int {
	if !strings.Contains(c.plain, "=") && !sizeLabel.MatchString(label) {
		return 0
	}
	size, ok := c.whole()
	if match := countCell.FindStringSubmatch(c.plain); !ok && match != nil {
		size, _ = notation.ParseCount(match[1])
	}
	return size
}

// whole reads a cell that holds only a count.
func (c cell) whole() (int, bool) {
	if match := wholeCell.FindStringSubmatch(c.plain); match != nil {
		return notation.ParseCount(match[1])
	}
	return 0, false
}

// number reads a cell that holds only a number.
func (t *table) number(c cell) (notation.Number, bool) {
	if match := numberCell.FindStringSubmatch(c.plain); match != nil {
		return notation.ParseNumber(match[1], t.decimalComma)
	}
	return notation.Number{}, false
}

var (
	pHeading = pattern.MustCompile(`(?:^|[ ,(])(?:[pP](?:[ -]{0,3}[vV]al(?:ue|or)?s?)?|[sS]ig(?:\.|nificance)?|Pr ?\(>.*\)|[vV]alor[ -](?:de )?p)[a-d]?\)?$`)
	pCell    = pattern.MustCompile(`^(?:[pP] ?)?([=<>≤≥\x{FFFD}]?) ?(` + notation.Signed + `) ?[a-h]?$`)
	// otherP marks a p that answers another question than the numbers beside it.
	otherP = pattern.MustCompile(`(?i)trend|interaction|heterogen|\bhet\b|overall|global|egger|begg|hwe|inferior|bonferroni|holm|fdr|corrected|log[ -]?rank`)
)

// holdsP reports whether the column gives plain p-values.
func (c column) holdsP() bool {
	return pHeading.MatchString(c.heading) && !otherP.MatchString(c.heading)
}

// p reads a cell of a column of p-values.
func (t *table) p(c cell) (printedP, bool) {
	if strings.EqualFold(strings.ReplaceAll(c.plain, ".", ""), "ns") {
		return notSignificant, true
	}
	match := pCell.FindStringSubmatch(c.plain)
	if match == nil {
		return printedP{}, false
	}
	number, ok := notation.ParseNumber(match[2], true)
	return printedP{relation: notation.ParseRelation(match[1]), number: number}, ok
}

// finding starts a finding on some cells of a row. The first of them names the column.
func (t *table) finding(r row, columns ...int) finding {
	found := finding{in: r.Sentence, offset: r.cells[columns[0]].offset}
	if r.label != "" {
		found.input("row", r.label)
	}
	if heading := t.columns[columns[0]].heading; heading != "" {
		found.input("column", heading)
	}
	var texts []string
	for _, c := range slices.Compact(slices.Sorted(slices.Values(columns))) {
		texts = append(texts, r.cells[c].text)
	}
	found.Reported = strings.Join(texts, "; ")
	return found
}

// tally counts the findings that agree and that do not.
func tally(findings []finding) (agree, disagree int) {
	for _, found := range findings {
		switch found.Status {
		case schemas.Consistent:
			agree++
		case schemas.Inconsistent:
			disagree++
		}
	}
	return agree, disagree
}

// trustIfMostAgree excuses the mismatches of one column unless they are exceptions.
// Slips are rare: when many rows fail alike, it is our reading of the column that is wrong.
func trustIfMostAgree(findings []finding, fewestAgreeing int) []finding {
	if agree, disagree := tally(findings); agree < fewestAgreeing || disagree > 1 && disagree*2 > agree {
		for i := range findings {
			findings[i].excuse("too few other rows confirm that the table's columns belong together in this way")
		}
	}
	return findings
}
