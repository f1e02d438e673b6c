package sheet

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/read/document"
	"paperaudit/pipeline/read/rights"
	"paperaudit/pipeline/read/supplement"
	"paperaudit/schemas"
)

const (
	maxHeaderRows = 3
	// maxProseRows is how many lone cells may be a sheet of notes. More are one variable of raw data.
	maxProseRows = 20
)

var figure = pattern.MustCompile(`^[-−+<>≤≥=(\[ ]*[.,]?\d`)

// grid is a sheet's cells. Its rows may differ in length.
type grid [][]string

func (g grid) at(row, column int) string {
	if row < len(g) && column < len(g[row]) {
		return g[row][column]
	}
	return ""
}

// area is some rows and columns of a grid, by their indices.
type area struct{ rows, columns []int }

func (g grid) cells(row int, columns []int) []string {
	return lists.Map(columns, func(c int) string { return g.at(row, c) })
}

func (g grid) filled(row int, columns []int) []string {
	return slices.DeleteFunc(g.cells(row, columns), func(cell string) bool { return cell == "" })
}

// reading gathers the sheets of one file.
type reading struct {
	doc document.Document
	// lines are the cells that stand alone, where a licence would.
	lines []string
}

func (r *reading) document() (document.Document, error) {
	if len(r.doc.Blocks)+len(r.doc.Data) == 0 {
		return r.doc, &document.UnreadableError{Cause: "it is empty", Remedy: "Save the table in it, or remove the file."}
	}
	lines := rights.At(rights.Imprint, r.lines...)
	rights.Settle(&r.doc.Metadata, nil, lines)
	rights.AsSupplement(&r.doc.Metadata, nil, lines)
	return r.doc, nil
}

// add reads one sheet. Full has its numbers before they are formatted, and is nil where that makes no difference.
func (r *reading) add(name string, shown, full grid) {
	for _, columns := range shown.sideBySide() {
		for _, stacked := range shown.stacked(columns) {
			r.addArea(name, shown, full, stacked)
		}
	}
}

// sideBySide divides the columns where an empty one is followed by another table's labels.
func (g grid) sideBySide() (groups [][]int) {
	var figures, labels []int
	for _, row := range g {
		for c, cell := range row {
			if c == len(figures) {
				figures, labels = append(figures, 0), append(labels, 0)
			}
			if figure.MatchString(cell) {
				figures[c]++
			} else if cell != "" {
				labels[c]++
			}
		}
	}
	isEmpty := func(c int) bool { return c >= len(figures) || figures[c]+labels[c] == 0 }
	for c := range figures {
		if isEmpty(c) {
			continue
		}
		if last := len(groups) - 1; last < 0 || isEmpty(c-1) && !isEmpty(c+1) && len(groups[last]) > 1 && labels[c] > figures[c]+1 {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], c)
	}
	return groups
}

// stacked divides the rows at each further caption, and at headings that follow figures and an empty row. It drops the empty rows.
func (g grid) stacked(columns []int) []area {
	areas, hasFigures, afterGap := []area{{columns: columns}}, false, false
	for row := range g {
		filled := g.filled(row, columns)
		if len(filled) == 0 {
			afterGap = true
			continue
		}
		isFigures := len(filled) > 1 && slices.ContainsFunc(filled, figure.MatchString)
		if hasFigures && (len(filled) == 1 && supplement.TableName(filled[0]) != "" || len(filled) > 2 && afterGap && !isFigures) {
			areas, hasFigures = append(areas, area{columns: columns}), false
		}
		areas[len(areas)-1].rows = append(areas[len(areas)-1].rows, row)
		hasFigures, afterGap = hasFigures || isFigures, false
	}
	return areas
}

// addArea takes the lone cells above a table for its caption, and those below for its notes.
func (r *reading) addArea(name string, shown, full grid, a area) {
	place := func(block schemas.Block) {
		block.SectionPath, block.SectionType = []string{cmp.Or(name, "Table")}, schemas.SectionResults
		r.doc.Blocks = append(r.doc.Blocks, block)
	}
	lone := func(rows []int) []string {
		texts := lists.Map(rows, func(row int) string { return shown.filled(row, a.columns)[0] })
		r.lines = append(r.lines, lists.First(texts, maxProseRows)...)
		return texts
	}
	isWide := func(row int) bool { return len(shown.filled(row, a.columns)) > 1 }
	first, end := slices.IndexFunc(a.rows, isWide), len(a.rows)
	if first < 0 && end > maxProseRows {
		r.doc.Data = append(r.doc.Data, supplement.DataTable(name, lists.Map(lone(a.rows), func(text string) []string { return []string{text} }), 1))
		return
	} else if first < 0 {
		for _, text := range lone(a.rows) {
			place(schemas.Block{ContentKind: schemas.KindParagraph, Text: text})
		}
		return
	}
	for !isWide(a.rows[end-1]) {
		end--
	}
	// A lone heading that stands over later columns is no caption.
	for first > 0 && shown.at(a.rows[first-1], a.columns[0]) == "" && supplement.TableName(shown.filled(a.rows[first-1], a.columns)[0]) == "" {
		first--
	}
	titles, notes := lone(a.rows[:first]), lone(a.rows[end:])
	a.rows = a.rows[first:end]
	a.columns = slices.DeleteFunc(slices.Clone(a.columns), func(c int) bool {
		return !slices.ContainsFunc(a.rows, func(row int) bool { return shown.at(row, c) != "" })
	})
	if shown.runsLeftwards(a) {
		slices.Reverse(a.columns)
	}
	table := tableOf(lists.Map(a.rows, func(row int) []string { return shown.cells(row, a.columns) }))
	table.Caption = strings.Join(titles[max(0, slices.IndexFunc(titles, func(title string) bool { return supplement.TableName(title) != "" })):], " ")
	if supplement.IsData(table, true) {
		rows := lists.Map(a.rows, func(row int) []string { return inFull(shown.cells(row, a.columns), full.cells(row, a.columns)) })
		r.doc.Data = append(r.doc.Data, supplement.DataTable(cmp.Or(table.Caption, name), rows, table.HeaderRows))
		return
	}
	if table.Caption == "" && supplement.TableName(name) != "" {
		table.Caption = name
	}
	place(schemas.Block{ContentKind: schemas.KindCaption, Role: schemas.BlockTableCaption, Text: table.Caption})
	place(table)
	for _, note := range notes {
		place(schemas.Block{ContentKind: schemas.KindCaption, Role: schemas.BlockTableNote, Text: note})
	}
}

var pHeading = pattern.MustCompile(`(?i)^p(?:[ ._-]?val(?:ue)?)?$`)

// runsLeftwards reports whether a table starts with its p-values and ends with its labels.
func (g grid) runsLeftwards(a area) bool {
	last := a.columns[len(a.columns)-1]
	return pHeading.MatchString(g.at(a.rows[0], a.columns[0])) && !slices.ContainsFunc(a.rows, func(row int) bool { return figure.MatchString(g.at(row, last)) })
}

// inFull takes a cell's own value where a plain number is displayed, and so leaves dates and percentages as they look.
func inFull(shown, full []string) []string {
	for c, cell := range shown {
		if _, err := strconv.ParseFloat(strings.ReplaceAll(cell, ",", ""), 64); err == nil && full[c] != "" {
			shown[c] = full[c]
		}
	}
	return shown
}

// tableOf finds the rows of headings. Merged cells are told by the empty ones after them, since text files keep no more of them.
func tableOf(rows [][]string) schemas.Block {
	headers := 1
	var spans []schemas.CellSpan
	for ; headers < min(len(rows)-1, maxHeaderRows); headers++ {
		above, row := rows[headers-1], rows[headers]
		isUnder := row[0] == "" || slices.Contains(above, "")
		if !isUnder || slices.ContainsFunc(row[1:], isFigureCell) || strings.Join(row[1:], "") == "" {
			break
		}
		for c, cell := range row {
			row[c] = strings.Trim(cell, "-–—") // In a row of units, a dash says that there is none.
		}
		for c := 1; c < len(above); c++ {
			span := schemas.CellSpan{Row: headers - 1, Column: c, Rows: 1, Columns: 1}
			for ; above[span.Column] != "" && c+1 < len(above) && above[c+1] == "" && row[c+1] != ""; c++ {
				span.Columns++
			}
			if span.Columns > 1 {
				spans = append(spans, span)
			}
		}
	}
	table := document.TableBlock(rows, headers)
	table.Spans = spans
	return table
}

var levelHeading = pattern.MustCompile(`^\d+ ?% ?\pL`)

// isFigureCell spares "95% CI".
func isFigureCell(cell string) bool {
	return figure.MatchString(cell) && !levelHeading.MatchString(cell)
}
