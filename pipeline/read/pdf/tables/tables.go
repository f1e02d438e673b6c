// Package tables finds the tables on a page and reads them as rows of cells.
//
// Glyphs are first grouped into phrases: runs of words that no wide gap or
// rule divides. A table is then sought from an anchor, which is a caption or
// else a set of rules of one length, by walking line by line until the text
// stops being tabular. Inside it, columns come from where phrases stack up,
// and rows from rules, spacing and how the text reads on.
//
// When in doubt text is left on the page: prose that is taken for a table is
// lost to every later step, while a missed table only reads badly.
package tables

import (
	"cmp"
	"slices"

	"paperaudit/internal/lists"
	"paperaudit/pipeline/read/pdf/glyph"
	"paperaudit/schemas"
)

// Table is one table, or the part of it that stands on one page.
type Table struct {
	// Page is where the table starts, and Box holds its cells there.
	Page int
	Box  glyph.Box
	// Rows, HeaderRows and Spans are as in [schemas.Block].
	Rows       [][]string
	HeaderRows int
	Spans      []schemas.CellSpan
	// Caption includes its label. It is empty, and its box zero, if none is printed.
	Caption    string
	CaptionBox glyph.Box
	// Notes are the paragraphs beneath the cells. NotesBox is on the page of the last part.
	Notes    []string
	NotesBox glyph.Box
	// Parts has an entry for each page or column that the table stands in.
	Parts []Part
	// Continued is set when the table carries on from the one before.
	Continued bool
}

// Part is where some of a table's rows stand.
type Part struct {
	Page int
	Box  glyph.Box
	// Row is the first of them, counted from 0.
	Row int
}

// Finder reads a document's pages in order, so that it knows a table's
// continuation even without a caption. The zero value is ready for use.
type Finder struct {
	// open is the table that ended the last page, if one did.
	open *openTable
}

// openTable is what a continuation must match.
type openTable struct {
	page    int
	extent  span
	columns []span
	size    float64
}

// Find returns the tables among a page's upright glyphs, and the page without
// their glyphs, rules and pictures.
func (f *Finder) Find(page glyph.Page) (found []Table, rest glyph.Page) {
	s := newSheet(page)
	open := f.open
	if open != nil && open.page != page.Number-1 {
		open = nil
	}
	regions := s.captioned()
	regions = append(regions, s.uncaptioned(open)...)
	if len(regions) == 0 {
		return nil, page
	}
	slices.SortStableFunc(regions, func(a, b *region) int {
		if a.extent.overlap(b.extent) > 0 {
			return cmp.Compare(a.box.Top, b.box.Top)
		}
		return cmp.Compare(a.box.Left, b.box.Left)
	})
	for _, r := range regions {
		s.takeNotes(r)
		found = append(found, s.table(r))
	}
	if last := regions[len(regions)-1]; s.endsPage(last) {
		f.open = &openTable{page: page.Number, extent: last.extent, columns: last.grid.columns, size: last.size}
	}
	return found, s.without(regions)
}

func (s *sheet) table(r *region) Table {
	t := Table{
		Page: s.page.Number, Box: r.box, Continued: r.continued,
		Parts: []Part{{Page: s.page.Number, Box: r.box}},
	}
	t.Rows, t.HeaderRows, t.Spans = r.grid.cells(s.vocabulary())
	t.Caption, t.CaptionBox = s.paragraph(r.caption), boxOf(r.caption)
	t.Continued = t.Continued || isContinuation(t.Caption)
	for _, note := range splitNotes(r.notes) {
		t.Notes = append(t.Notes, s.paragraph(note))
	}
	t.NotesBox = boxOf(r.notes)
	return t
}

// without returns the page less what the regions have taken.
func (s *sheet) without(regions []*region) glyph.Page {
	taken := make([]bool, len(s.page.Glyphs))
	for _, p := range s.phrases {
		for _, w := range p.words {
			for i := w.start; i < w.end; i++ {
				taken[i] = p.taken
			}
		}
	}
	areas := lists.Map(regions, func(r *region) glyph.Box { return r.box.Union(boxOf(r.caption)).Union(boxOf(r.notes)).Grow(r.size) })
	inside := func(box glyph.Box) bool {
		return slices.ContainsFunc(areas, func(area glyph.Box) bool { return area.Union(box) == area })
	}
	rest := s.page
	rest.Glyphs = make([]glyph.Glyph, 0, len(taken))
	for i, g := range s.page.Glyphs {
		if !taken[i] && (!s.filler[i] || !inside(g.Box)) {
			rest.Glyphs = append(rest.Glyphs, g)
		}
	}
	rest.Rules = slices.DeleteFunc(slices.Clone(rest.Rules), inside)
	rest.Pictures = slices.DeleteFunc(slices.Clone(rest.Pictures), inside)
	return rest
}
