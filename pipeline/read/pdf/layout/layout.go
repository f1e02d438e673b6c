// Package layout reads the pages of a paper as a person would.
//
// It is a chain of steps, each in its own file. Cover sheets are taken off (cover.go).
// So are flow diagrams and forest plots (figures.go), and tables (tables.go). The lines of a page are stacked
// (stacks.go) and cut into pieces (pieces.go), a piece being the part of a
// paragraph, heading or caption that stands in one column. Figures are set aside
// (floats.go) and the rest is put in reading order (order.go). The title page is
// read (front.go), the other pieces get their roles (roles.go), headings are
// nested (levels.go), and all is joined into blocks (flow.go, references.go).
//
// Evidence is always relative to the paper's own body text (measures.go).
package layout

import (
	"slices"

	"paperaudit/internal/lists"
	"paperaudit/pipeline/read/document"
	"paperaudit/pipeline/read/pdf/glyph"
	"paperaudit/pipeline/read/pdf/header"
	"paperaudit/pipeline/read/pdf/lines"
	"paperaudit/schemas"
)

// paper is what the steps share.
type paper struct {
	measures
	words     document.Vocabulary
	bookmarks []glyph.Bookmark
	onSheet   map[*lines.Sheet][]*stack
	// pieces are in reading order.
	pieces []*piece
}

// readPaper lays out the paper's own pages. It also returns the text of their running heads.
func readPaper(file *glyph.File, embedded schemas.Metadata) (document.Document, []string) {
	var sheets []lines.Sheet
	for _, page := range file.Pages {
		sheets = append(sheets, lines.Sheets(withoutDottedRules(page))...)
	}
	furniture := lines.StripFurniture(sheets, len(file.Pages))
	figures := takeFigures(sheets)
	tables := takeTables(sheets)

	p := paper{bookmarks: file.Bookmarks, onSheet: map[*lines.Sheet][]*stack{}}
	sheetLines := make([][]*lines.Line, len(sheets))
	for i := range sheets {
		sheetLines[i] = lines.Find(&sheets[i])
	}
	p.measures = measure(sheetLines)
	for i, found := range sheetLines {
		sideways := i > 0 && sheets[i-1].Number == sheets[i].Number
		p.onSheet[&sheets[i]] = p.stack(found)
		p.pieces = append(p.pieces, p.readSheet(slices.Clone(p.onSheet[&sheets[i]]), append(tables[i], figures[i]...), sideways)...)
	}
	var texts []string
	for _, piece := range p.pieces {
		texts = append(texts, piece.texts()...)
	}
	p.words = document.NewVocabulary(texts)
	for _, piece := range p.pieces {
		piece.text = p.words.Join(piece.texts())
	}

	front := p.readFront(embedded, furniture)
	p.gatherFormulas(front.bodyStart)
	p.assignRoles(front.bodyStart)
	p.assignLevels()
	blocks := p.blocks(front)
	printed := header.Printed{Title: front.title, Authors: front.authors, Furniture: furniture, Blocks: blocks}
	return document.Document{Metadata: header.Merge(printed, embedded), Blocks: blocks}, furniture
}

// readSheet returns a sheet's pieces in reading order. Sideways text beside the
// page's main text is never prose.
func (m measures) readSheet(stacks []*stack, tables []*piece, sideways bool) []*piece {
	for _, s := range stacks {
		s.pieces = m.cut(s)
	}
	text, floats := m.setFloatsAside(stacks, sideways)
	return withFloats(readingOrder(text), append(floats, tables...))
}

// role is what a piece is to the paper.
type role int

const (
	undecided role = iota
	paragraph
	heading
	equation
	reference
	caption
	table
	figureText
	footnote
	sidebar
	frontMatter
	abstractText
	// summary is prose between the abstract and the body: key points, a lay summary, a translation.
	summary
)

// piece is the part of a paragraph, heading or caption that stands in one column.
type piece struct {
	lines []*lines.Line
	text  string
	box   glyph.Box
	// stack holds the piece; it is nil for a table.
	stack *stack
	role  role
	// level is a heading's depth, from 1.
	level int
	// runIn is set for a heading that shares its line with the text.
	runIn bool
	// path is the section of a part of an abstract.
	path []string
	// blocks are a table's caption, cells and notes, or the boxes of a figure that was read, which stands in the text as a table does.
	blocks []schemas.Block
}

func (p *piece) first() *lines.Line { return p.lines[0] }
func (p *piece) last() *lines.Line  { return p.lines[len(p.lines)-1] }
func (p *piece) size() float64      { return p.first().Size }

// page is 0 for a table.
func (p *piece) page() int {
	if len(p.lines) == 0 {
		return 0
	}
	return p.first().Sheet.Number
}

// face is that of the piece's middle line, which no opening label disturbs.
func (p *piece) face() lines.Face { return p.lines[len(p.lines)/2].Face }

func (p *piece) texts() []string {
	return lists.Map(p.lines, func(line *lines.Line) string { return line.Text })
}

func (p *piece) add(line *lines.Line) {
	p.lines, p.box = append(p.lines, line), p.box.Union(line.Box)
}
