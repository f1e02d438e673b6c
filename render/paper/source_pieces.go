package paper

import (
	"cmp"
	"slices"
	"strings"

	"paperaudit/internal/lists"
	"paperaudit/schemas"
)

type sourceTable struct {
	Head, Body [][]sourceCell
}

type sourceCell struct {
	Text []run
	// Heading is never set for an empty cell, which a screen reader would announce as a nameless column.
	Heading bool
	// First is set in the first column, which stays in view.
	First bool
	// Rows and Columns are zero unless the cell spans several.
	Rows, Columns int
}

// piecesOf divides a block among its pages or, short of the full text, cuts it down to its quoted sentences.
func (v *viewer) piecesOf(block *schemas.Block, marks []mark) []piece {
	isWhole := v.isWhole(block.File)
	switch {
	case !isWhole && len(marks) == 0:
		return nil
	case len(block.Rows) > 0:
		return tablePieces(block, marks, isWhole)
	}
	spans := pageSpans(block)
	if !isWhole {
		spans = v.excerpts(block.Text, marks)
	}
	return lists.Map(spans, func(s span) piece {
		return piece{Text: runsOf(block.Text, s, marks), page: block.PageAt(s.start)}
	})
}

// pageSpans breaks a block at the first space of each new page, so as to keep words whole.
func pageSpans(block *schemas.Block) []span {
	var spans []span
	start, page := 0, int(block.Page)
	for _, region := range block.Regions {
		if region.Page == page || region.Start <= start || region.Start >= len(block.Text) {
			continue
		}
		if gap := strings.IndexByte(block.Text[region.Start-1:], ' '); gap >= 0 {
			spans = append(spans, span{start, region.Start + gap})
			start, page = region.Start+gap, region.Page
		}
	}
	return append(spans, span{start, len(block.Text)})
}

// excerpts gives the lines that have a mark, each of which is a run of sentences. Of a whole paper, it gives the marks alone.
func (v *viewer) excerpts(text string, marks []mark) []span {
	sentences := lists.Map(marks, func(m mark) span {
		if !v.Audit.Excerpted && !v.FullText {
			return m.span
		}
		rest, _, _ := strings.Cut(text[m.end:], "\n")
		return span{strings.LastIndexByte(text[:m.start], '\n') + 1, m.end + len(rest)}
	})
	slices.SortFunc(sentences, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	var joined []span
	for _, s := range sentences {
		if last := len(joined) - 1; last >= 0 && s.start <= joined[last].end {
			joined[last].end = max(joined[last].end, s.end)
		} else {
			joined = append(joined, s)
		}
	}
	return joined
}

// tablePieces shows every row or, short of the full text, the headings and the quoted rows. Each page of the table repeats the headings.
func tablePieces(block *schemas.Block, marks []mark, fullText bool) []piece {
	var starts []int
	offset := 0
	for _, row := range block.Rows {
		starts, offset = append(starts, offset), offset+len(schemas.TableText([][]string{row}))+1
	}
	starts = append(starts, offset)
	headings := min(block.HeaderRows, len(block.Rows))
	// A row that opens with empty cells is on the page of its first word.
	pageOf := func(y int) schemas.OptionalInt {
		return block.PageAt(starts[y] + max(0, slices.IndexFunc(block.Rows[y], func(cell string) bool { return cell != "" })))
	}
	var spanning map[[2]int]schemas.CellSpan
	if fullText { // A span over rows that are left out would shift the cells below it.
		spanning = spansByCell(block, func(y int) bool { return y == headings || y > headings && pageOf(y) != pageOf(y-1) })
	}
	rowOf := func(y int, marks []mark) (cells []sourceCell) {
		offset := starts[y]
		for x, text := range block.Rows[y] {
			cell := sourceCell{Text: runsOf(block.Text, span{offset, offset + len(text)}, marks), Heading: y < headings && text != "", First: x == 0}
			offset += len(text) + 1 // A tab or a newline follows each cell.
			owner, spanned := spanning[[2]int{y, x}]
			if spanned && (owner.Row != y || owner.Column != x) {
				continue
			}
			cell.Rows, cell.Columns = owner.Rows*lists.OneIf(owner.Rows > 1), owner.Columns*lists.OneIf(owner.Columns > 1)
			cells = append(cells, cell)
		}
		return cells
	}
	var pieces []piece
	turnTo := func(page schemas.OptionalInt, marks []mark) {
		table := &sourceTable{}
		for y := range headings {
			table.Head = append(table.Head, rowOf(y, marks))
		}
		pieces = append(pieces, piece{Table: table, page: page})
	}
	turnTo(block.Page, marks)
	for y := headings; y < len(block.Rows); y++ {
		if !fullText && !slices.ContainsFunc(marks, func(m mark) bool { return m.overlaps(span{starts[y], starts[y+1]}) }) {
			continue
		}
		if pageOf(y) != pieces[len(pieces)-1].page {
			turnTo(pageOf(y), nil)
		}
		table := pieces[len(pieces)-1].Table
		table.Body = append(table.Body, rowOf(y, marks))
	}
	return pieces
}

// spansByCell gives, by row and column, the span that covers a cell. A span stops
// before a row that opens the body or a page, as HTML requires.
func spansByCell(block *schemas.Block, opens func(row int) bool) map[[2]int]schemas.CellSpan {
	spanning := map[[2]int]schemas.CellSpan{}
	for _, s := range block.Spans {
		for y := s.Row + 1; y < min(s.Row+s.Rows, len(block.Rows)); y++ {
			if opens(y) {
				s.Rows = y - s.Row
			}
		}
		for y := s.Row; y < min(s.Row+s.Rows, len(block.Rows)); y++ {
			for x := s.Column; x < min(s.Column+s.Columns, len(block.Rows[y])); x++ {
				spanning[[2]int{y, x}] = s
			}
		}
	}
	return spanning
}
