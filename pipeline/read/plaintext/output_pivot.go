package plaintext

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/prose"
	"paperaudit/pipeline/read/document"
	"paperaudit/schemas"
)

var (
	// pivotHeader matches the heading that SPSS gives its p-values.
	pivotHeader = pattern.MustCompile(`\t(?:(?:Asymp\.|Asymptotic|Exact|Approx\.) )?Sig(?:\.|nificance)[a-d]?(?: \([^\t]*\))?(?:\t|\s*$)`)
	pivotValue  = pattern.MustCompile(`\t<? ?-?[\d.,]*\d[a-h*]*(?:\t|\s*$)`)
	pivotNote   = pattern.MustCompile(`^(?:[a-h]\.? [\p{Lu}\d]|\*|Based on )`)
)

// readPivotTable reads a table as SPSS copies it: lines of title, rows of headings, cells a tab apart, and lettered notes.
func readPivotTable(lines []line) (blocks []schemas.Block, length int) {
	const longestTitle, mostHeadings = 3, 4 // lines
	isRow := func(i int) bool {
		return i < len(lines) && strings.Contains(strings.TrimRight(lines[i].text, "\t "), "\t")
	}
	top := 0
	for ; top < min(len(lines), longestTitle) && !isRow(top); top++ {
		text := strings.TrimSpace(lines[top].text)
		if text == "" || strings.ContainsAny(text, "=#") || prose.EndsSentence(text) || document.StandardHeading(text) != schemas.SectionUnknown {
			return nil, 0
		}
	}
	body := top
	for body < top+mostHeadings && isRow(body) && !pivotValue.MatchString(lines[body].text) {
		body++
	}
	if !isRow(body) || !slices.ContainsFunc(lines[top:body], func(l line) bool { return pivotHeader.MatchString(l.text) }) {
		return nil, 0
	}
	var rows [][]string
	labelsGroup := func(i int) bool { return isRow(i+1) && pivotValue.MatchString(lines[i+1].text) && !lines[i].blank() }
	for length = top; (isRow(length) || labelsGroup(length)) && (length < body || !pivotHeader.MatchString(lines[length].text)); length++ {
		rows = append(rows, cleanCells(strings.Split(lines[length].text, "\t")))
	}
	pointDecimals(rows[body-top:])
	table := document.TableBlock(rows, body-top)
	table.Page = schemas.OptionalInt(lines[top].page)
	if top > 0 {
		title := paragraph(lines[:top], spaced)
		title.ContentKind, title.Role, table.Caption = schemas.KindCaption, schemas.BlockTableCaption, title.Text
		blocks = append(blocks, title)
	}
	end := length
	for end < len(lines) && pivotNote.MatchString(lines[end].text) {
		end++
	}
	return slices.Concat(blocks, []schemas.Block{table}, tableNotes(lines[length:end])), end
}

var (
	bareComma    = pattern.MustCompile(`^[<-]?,\d`)
	commaDecimal = pattern.MustCompile(`^[<-]?\d*,\d+[a-h*]*$`)
)

// pointDecimals writes decimal commas as points, if a cell such as ",021" shows that "34,886" is not in the thousands.
func pointDecimals(rows [][]string) {
	if !slices.ContainsFunc(slices.Concat(rows...), bareComma.MatchString) {
		return
	}
	for _, row := range rows {
		for c, text := range row {
			if commaDecimal.MatchString(text) {
				row[c] = strings.Replace(text, ",", ".", 1)
			}
		}
	}
}
