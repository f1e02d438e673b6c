package docx

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/read/document"
	"paperaudit/schemas"
)

type cell struct {
	// lines are its paragraphs and broken lines, with the empty ones.
	lines           []string
	column, columns int
	// continues is set for the lower part of a cell that is merged downwards.
	continues bool
}

func (c cell) text() string { return words.Clean(strings.Join(c.lines, " ")) }

type row struct {
	cells    []cell
	isHeader bool
}

// within returns the rows of a table or the cells of a row, which content controls and tracked changes may wrap.
func within(n *node, name string) (found []*node) {
	for _, child := range contents(n) {
		switch {
		case child.Name != name:
			found = append(found, within(child, name)...)
		case child.Child("trPr").Child("del") == nil && child.Child("tcPr").Child("cellDel") == nil:
			found = append(found, child)
		}
	}
	return found
}

// table reads a table, with the caption and the notes that were typed in its first and last rows.
func (r *reader) table(table *node) (read []paragraph) {
	newSheet := r.newSheet
	r.framed++
	defer func() { r.framed-- }()
	if isLayout(table) {
		for _, tr := range within(table, "tr") {
			for _, tc := range within(tr, "tc") {
				read = append(read, r.blocks(tc)...)
			}
		}
		return read
	}
	rows, aside := r.rows(table)
	if kind, _ := r.fieldKind(); kind == bibliography || len(rows) == 1 {
		for _, row := range rows {
			read = append(read, textPart(schemas.KindParagraph, "", row.text()))
		}
	} else if len(rows) > 0 {
		read = captioned(rows)
	}
	if len(read) > 0 {
		read[0].newSheet, read[0].aside = newSheet, aside
	}
	return read
}

// isLayout reports whether a table only frames text, or other tables.
func isLayout(table *node) bool {
	rows := within(table, "tr")
	return !slices.ContainsFunc(rows, func(tr *node) bool { return len(within(tr, "tc")) > 1 }) ||
		slices.ContainsFunc(table.All("tbl"), func(inner *node) bool { return len(within(inner, "tr")) > 1 })
}

// rows reads the rows that have text.
func (r *reader) rows(table *node) (rows []row, aside []paragraph) {
	r.inCells++
	for _, tr := range within(table, "tr") {
		own := row{isHeader: isOn(tr.Child("trPr").Child("tblHeader"))}
		column := min(max(0, number(tr.Child("trPr").Child("gridBefore"))), document.MaxColumns-1)
		for _, tc := range within(tr, "tc") {
			properties := tc.Child("tcPr")
			c := cell{column: column, columns: min(max(1, number(properties.Child("gridSpan"))), max(1, document.MaxColumns-column))}
			c.continues = continuesMerge(properties.Child("vMerge"))
			for _, p := range r.blocks(tc) {
				c.lines, aside = append(c.lines, words.Clean(p.Text)), append(aside, p.aside...)
			}
			if last := len(own.cells) - 1; last >= 0 && (continuesMerge(properties.Child("hMerge")) || column >= document.MaxColumns) {
				own.cells[last].lines = append(own.cells[last].lines, c.lines...)
				own.cells[last].columns = min(own.cells[last].columns+c.columns, document.MaxColumns-own.cells[last].column)
			} else {
				own.cells = append(own.cells, c)
			}
			column += c.columns
		}
		if own.text() != "" {
			rows = append(rows, own.unstacked()...)
		}
	}
	r.inCells--
	return rows, aside
}

func continuesMerge(merge *node) bool { return merge != nil && merge.Attr("val") != "restart" }

func (r row) text() string {
	var texts []string
	for _, c := range r.cells {
		texts = append(texts, c.text())
	}
	return words.Clean(strings.Join(texts, " "))
}

// value matches a cell that is a figure and no label.
var value = pattern.MustCompile(`^[-−–+<>≤≥]? ?\.?\d[^\pL]*(?:\^?\pL)?$`)

// unstacked makes rows of one whose cells each list several lines, a label beside its values. A cell of one line stays in the first.
func (r row) unstacked() []row {
	labels := r.cells[0].lines
	isStack := func(c cell) bool {
		return len(c.lines) == len(labels) && !slices.ContainsFunc(c.lines, func(text string) bool { return text != "" && !value.MatchString(text) })
	}
	isOther := func(c cell) bool { return !isStack(c) && len(c.lines) > 1 && c.text() != "" }
	hasValues := func(c cell) bool { return isStack(c) && c.text() != c.lines[0] }
	if r.isHeader || len(labels) < 2 || !slices.ContainsFunc(r.cells[1:], hasValues) || slices.ContainsFunc(r.cells[1:], isOther) ||
		slices.ContainsFunc(labels, func(label string) bool { return label == "" || label[0] == '(' }) {
		return []row{r}
	}
	rows := make([]row, len(labels))
	for i := range rows {
		for _, c := range r.cells {
			c.lines = c.lines[min(i, len(c.lines)):min(i+1, len(c.lines))]
			rows[i].cells = append(rows[i].cells, c)
		}
	}
	return rows
}

// captioned returns the table of rows, after its caption and before its notes if it holds them.
func captioned(rows []row) (read []paragraph) {
	isAcross := func(r row) bool { return r.cells[0].text() == r.text() }
	if isAcross(rows[0]) && document.IsCaption(rows[0].text()) {
		read, rows = append(read, textPart(schemas.KindParagraph, "", rows[0].text())), rows[1:]
	}
	end := len(rows)
	for end > 1 && len(rows[end-1].cells) == 1 {
		end--
	}
	var table paragraph
	table.Block = grid(rows[:end])
	read = append(read, table)
	for _, note := range rows[end:] {
		read = append(read, textPart(schemas.KindCaption, schemas.BlockTableNote, note.text()))
	}
	return read
}

// grid lays the rows out. It has only the columns in which some cell starts, since Word adds one wherever two borders fail to meet.
func grid(rows []row) schemas.Block {
	var starts []int
	for _, r := range rows {
		for _, c := range r.cells {
			if at, found := slices.BinarySearch(starts, c.column); !found && (c.column == 0 || c.text() != "" || c.columns == 1) {
				starts = slices.Insert(starts, at, c.column)
			}
		}
	}
	texts := make([][]string, len(rows))
	var spans []schemas.CellSpan
	above := map[int]int{} // for a column, the index in spans of its last cell
	for i, r := range rows {
		texts[i] = make([]string, len(starts))
		for _, c := range r.cells {
			column, _ := slices.BinarySearch(starts, c.column)
			end, _ := slices.BinarySearch(starts, c.column+c.columns)
			switch at, found := above[column]; {
			case column == end:
			case c.continues && found && c.text() == "" && spans[at].Row+spans[at].Rows == i:
				spans[at].Rows++
			default:
				texts[i][column], above[column] = c.text(), len(spans)
				spans = append(spans, schemas.CellSpan{Row: i, Column: column, Rows: 1, Columns: end - column})
			}
		}
	}
	spans = slices.DeleteFunc(spans, func(s schemas.CellSpan) bool { return s.Rows == 1 && s.Columns == 1 })
	block := document.TableBlock(texts, headerRows(rows, texts, spans))
	block.Spans = spans
	return block
}

// headerRows counts those marked to repeat on each page. Few authors mark any, so a row without values under a merged heading is one too.
func headerRows(rows []row, texts [][]string, spans []schemas.CellSpan) int {
	const most = 5
	hasValues := func(i int) bool { return slices.ContainsFunc(texts[i][min(1, len(texts[i])):], value.MatchString) }
	count := 0
	for count < len(rows) && rows[count].isHeader {
		count++
	}
	isMarked := 0 < count && count < len(rows) && count <= most
	if !isMarked {
		count = 1
	}
	for ; count < min(most, len(rows)-1) && !hasValues(count) && rows[count].cells[0].text() != rows[count].text(); count++ {
		reaches := func(s schemas.CellSpan) bool { return s.Row < count && s.Row+s.Rows > count }
		heads := func(s schemas.CellSpan) bool { return s.Row+s.Rows == count && s.Columns > 1 }
		if !slices.ContainsFunc(spans, reaches) && (isMarked || texts[count][0] != "" && !slices.ContainsFunc(spans, heads)) {
			break
		}
	}
	return count
}
