package layout

import (
	"slices"
	"strings"

	"paperaudit/pipeline/read/pdf/glyph"
	"paperaudit/pipeline/read/pdf/lines"
	"paperaudit/pipeline/read/pdf/tables"
	"paperaudit/schemas"
)

// takeTables removes the tables from the sheets, and returns for each sheet those that start on it.
func takeTables(sheets []lines.Sheet) [][]*piece {
	// fewestGlyphs is less than any table has. A sideways stamp must not end a table that runs on.
	const fewestGlyphs = 60
	var (
		finder tables.Finder
		all    []tables.Table
	)
	holders := map[place]int{}
	for i := range sheets {
		if i > 0 && sheets[i-1].Number == sheets[i].Number && len(sheets[i].Glyphs) < fewestGlyphs {
			continue
		}
		var found []tables.Table
		found, sheets[i].Page = finder.Find(sheets[i].Page)
		for _, t := range found {
			holders[place{t.Page, t.Box}] = i
			for _, part := range t.Parts {
				holders[place{part.Page, part.Box}] = i
			}
		}
		all = append(all, found...)
	}
	pieces := make([][]*piece, len(sheets))
	for _, t := range tables.Join(all) {
		first := holders[place{t.Page, t.Box}]
		blocks := tableBlocks(t, func(part tables.Part) *lines.Sheet { return &sheets[holders[place{part.Page, part.Box}]] })
		pieces[first] = append(pieces[first], &piece{role: table, box: t.Box, blocks: blocks})
	}
	return pieces
}

// place identifies a part of a table, and so the sheet that it came from.
type place struct {
	page int
	box  glyph.Box
}

// tableBlocks returns a table's caption, cells and notes.
func tableBlocks(t tables.Table, sheetOf func(tables.Part) *lines.Sheet) []schemas.Block {
	first := sheetOf(tables.Part{Page: t.Page, Box: t.Box})
	beside := func(role schemas.BlockRole, text string, sheet *lines.Sheet, box glyph.Box) schemas.Block {
		return schemas.Block{
			ContentKind: schemas.KindCaption, Role: role, Text: text, OCR: sheet.OCR,
			Page: schemas.OptionalInt(sheet.Number), Regions: []schemas.Region{region(0, sheet, box)},
		}
	}
	cells := schemas.Block{
		ContentKind: schemas.KindTable, Text: schemas.TableText(t.Rows), Page: schemas.OptionalInt(t.Page),
		Rows: t.Rows, HeaderRows: t.HeaderRows, Spans: t.Spans, Caption: t.Caption,
	}
	last := first
	for _, part := range t.Parts {
		last = sheetOf(part)
		start := 0
		if part.Row > 0 {
			start = len(schemas.TableText(t.Rows[:part.Row])) + len("\n")
		}
		cells.Regions, cells.OCR = append(cells.Regions, region(start, last, part.Box)), cells.OCR || last.OCR
	}
	blocks := []schemas.Block{beside(schemas.BlockTableCaption, t.Caption, first, t.CaptionBox), cells}
	for _, note := range t.Notes {
		blocks = append(blocks, beside(schemas.BlockTableNote, note, last, t.NotesBox))
	}
	return slices.DeleteFunc(blocks, func(block schemas.Block) bool { return strings.TrimSpace(block.Text) == "" })
}
