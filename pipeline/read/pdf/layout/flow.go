package layout

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/read/document"
	"paperaudit/pipeline/read/pdf/lines"
	"paperaudit/schemas"
)

// flow joins pieces into blocks. What interrupts a paragraph waits until it ends.
type flow struct {
	*paper
	outline document.Outline
	done    []schemas.Block
	open    []*piece
	waiting []*piece
	// empty are the open headings with nothing under them yet, as of when so many blocks were done.
	empty  []*piece
	headed int
	// indents is set if the paper marks its paragraphs by indenting them.
	indents bool
}

// blocks returns the paper's text: the title page, the abstract, then the rest in reading order.
func (p *paper) blocks(front front) []schemas.Block {
	f := flow{paper: p, indents: p.indentsParagraphs()}
	var abstract, body []*piece
	for i, current := range p.pieces {
		aside := current.role == footnote || current.role == sidebar || current.role == figureText
		switch {
		case current.role == abstractText, current.role == summary:
			abstract = append(abstract, current)
		case current.role == frontMatter, aside && (i < front.bodyStart || current.page() <= front.page):
			f.done = append(f.done, document.FrontMatter(f.block(current.role, current.lines)))
		default:
			body = append(body, current)
		}
	}
	for _, current := range abstract {
		f.take(current)
	}
	f.flush()
	if first := slices.IndexFunc(body, func(p *piece) bool { return p.role == paragraph || p.role == heading }); first >= 0 && body[first].role == paragraph &&
		slices.ContainsFunc(body, func(p *piece) bool { return p.role == heading && isMainSection(p) }) {
		f.outline.Open(1, "Introduction")
	}
	for _, current := range body {
		f.take(current)
	}
	f.flush()
	f.keepEmptyHeadings(0)
	nameDeclarations(f.done)
	return f.done
}

// nameDeclarations gives a note its section where the note before it is a heading such as "Funding".
func nameDeclarations(blocks []schemas.Block) {
	for i := 1; i < len(blocks); i++ {
		label, text := &blocks[i-1], &blocks[i]
		if label.ContentKind != schemas.KindMetadata || text.ContentKind != schemas.KindMetadata || label.Page != text.Page || !prose.EndsSentence(text.Text) {
			continue
		}
		if section := document.StandardHeading(label.Text); document.IsStatement(section) {
			text.SectionPath, text.SectionType = []string{strings.TrimRight(label.Text, ":. ")}, section
		}
	}
}

// keepEmptyHeadings saves the text of the headings that a heading of that level
// is about to end with nothing under them. Only blocks carry headings.
func (f *flow) keepEmptyHeadings(level int) {
	if f.headed < len(f.done) {
		f.empty = nil
	}
	ended := slices.IndexFunc(f.empty, func(h *piece) bool { return level <= h.level })
	if ended < 0 {
		return
	}
	for _, h := range f.empty[ended:] {
		block := document.FrontMatter(f.block(sidebar, h.lines))
		if last := len(f.done) - 1; last >= 0 {
			block.SectionPath, block.SectionType = f.done[last].SectionPath, f.done[last].SectionType
		}
		f.done = append(f.done, block)
	}
	f.empty = f.empty[:ended]
}

func (p *paper) indentsParagraphs() bool {
	balance := 0
	for _, current := range p.pieces {
		if current.role == paragraph && len(current.lines) > 2 && current != current.stack.pieces[0] {
			if isIndented(current) {
				balance += 2
			} else {
				balance--
			}
		}
	}
	return balance > 0
}

func isIndented(p *piece) bool {
	edge := p.stack.column.Left
	if len(p.lines) > 1 {
		edge = p.lines[1].Box.Left
	}
	return p.first().Box.Left > edge+leastIndent*p.size()
}

// resumesCaption reports whether a piece is the rest of a caption that a page's end cut off.
func (f *flow) resumesCaption(current *piece) bool {
	if len(f.waiting) == 0 || current.role != paragraph && current.role != sidebar {
		return false
	}
	cut := f.waiting[len(f.waiting)-1]
	proseEnded := len(f.open) == 0 || prose.EndsSentence(f.open[len(f.open)-1].text)
	return cut.role == caption && !prose.EndsSentence(cut.last().Text) && words.StartsLower(current.text) &&
		sameSize(cut.last().Size, current.size()) && (proseEnded || current.role == sidebar)
}

func (f *flow) take(current *piece) {
	if f.resumesCaption(current) {
		cut := f.waiting[len(f.waiting)-1]
		cut.lines = append(cut.lines, current.lines...)
		return
	}
	switch current.role {
	case heading:
		f.flush()
		f.keepEmptyHeadings(current.level)
		f.outline.Open(current.level, strings.TrimRight(current.text, " |—–"))
		f.empty, f.headed = append(f.empty, current), len(f.done)
	case paragraph, equation, reference, abstractText, summary:
		if len(f.open) > 0 && !f.continues(f.open[len(f.open)-1], current) {
			f.flush()
		}
		f.open = append(f.open, current)
	default:
		f.waiting = append(f.waiting, current)
	}
}

// continues reports whether next belongs to the same block as the piece before it.
func (f *flow) continues(before, next *piece) bool {
	if before.role != next.role || !slices.Equal(before.path, next.path) {
		return false
	}
	ended, full := prose.EndsSentence(before.text), !endsEarly(before, next.first())
	switch {
	case next.role == reference:
		return true
	case next.role == equation:
		return !numberedEquation.MatchString(before.text)
	case isListItem(next.text) && !ended:
		return true // The list completes a sentence.
	case words.StartsLower(next.text) && !isListItem(next.text):
		return !ended || full
	case before.stack == next.stack:
		return !ended && full && !isIndented(next) && len(before.lines) > 1 && next.first().Baseline-before.last().Baseline < 1.1*f.leading
	case !ended:
		return full || !strings.HasSuffix(before.text, ":") && !isIndented(next) && !isListItem(before.text) && next.box.Top < before.box.Top
	}
	newColumn := next.page() != before.page() || next.box.Top < before.box.Top
	return full && newColumn && f.indents && !isIndented(next) && !isListItem(next.text)
}

func (f *flow) flush() {
	if len(f.open) > 0 {
		first := f.open[0]
		groups := [][]*lines.Line{linesOf(f.open)}
		if first.role == reference {
			groups = splitReferences(f.open)
		}
		for _, group := range groups {
			block := f.outline.Place(f.block(first.role, group))
			switch {
			case first.role == abstractText:
				block.SectionPath, block.SectionType = first.path, schemas.SectionAbstract
			case first.role == summary:
				block = document.FrontMatter(block)
				block.ContentKind = schemas.KindParagraph
			case first.role == reference && (!isCitation.MatchString(block.Text) || ownCitation.MatchString(block.Text)):
				block.ContentKind = schemas.KindMetadata
			}
			f.done = append(f.done, block)
		}
	}
	for len(f.waiting) > 0 {
		first, count := f.waiting[0], 1
		// The labels of one figure make one block.
		for count < len(f.waiting) && first.role == figureText && f.waiting[count].role == figureText && f.waiting[count].page() == first.page() {
			count++
		}
		if first.role != table {
			first.blocks = []schemas.Block{f.block(first.role, linesOf(f.waiting[:count]))}
		}
		for _, block := range first.blocks {
			f.done = append(f.done, f.placeAside(block))
		}
		f.waiting = f.waiting[count:]
	}
	f.open = nil
}

// placeAside puts a float in the open section, unless it is a declaration.
func (f *flow) placeAside(block schemas.Block) schemas.Block {
	if declared := document.FrontMatter(block); block.ContentKind == schemas.KindMetadata && document.IsStatement(declared.SectionType) {
		return declared
	}
	return f.outline.Place(block)
}
