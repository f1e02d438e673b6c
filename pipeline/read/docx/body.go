package docx

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/read/document"
	"paperaudit/schemas"
)

// contents returns the children of an element that are to be read. Of several forms of one thing, that is the first.
func contents(n *node) []*node {
	if n != nil && n.Name == "AlternateContent" {
		return n.First("Choice", "Fallback").Elements()
	}
	return slices.DeleteFunc(n.Elements(), func(child *node) bool {
		return child.Name == "del" || child.Name == "moveFrom" || strings.HasSuffix(child.Name, "Pr")
	})
}

// flow reads the paragraphs and tables of the body, a note or a box, less those without text.
func (r *reader) flow(container *node) (read []paragraph) {
	for _, p := range r.blocks(container) {
		switch {
		case strings.Trim(words.Clean(p.Text), " "+string(schemas.Unreadable)) != "":
			read = append(read, p)
		case len(read) > 0:
			read[len(read)-1].aside = append(read[len(read)-1].aside, p.aside...)
		default:
			read = append(read, p.aside...)
		}
	}
	return read
}

// blocks is [reader.flow] with the empty paragraphs, which in a table's cell align its lines with its neighbours'.
func (r *reader) blocks(container *node) (read []paragraph) {
	const deepest = 50 // Notes may refer to notes, without a limit to the XML's depth.
	if r.depth++; r.depth <= deepest {
		var open text
		var walk func(n *node)
		walk = func(n *node) {
			for _, child := range contents(n) {
				switch child.Name {
				case "p":
					read = append(read, r.paragraph(child, &open)...)
				case "tbl":
					read = append(append(read, r.end(&open)...), r.table(child)...)
				case "sdt":
					r.inControl(child, func() { walk(child) })
				default:
					walk(child)
				}
			}
		}
		walk(container)
		read = append(read, r.end(&open)...)
	}
	r.depth--
	return read
}

// paragraph adds a paragraph to the open text, and ends that unless a tracked change has deleted the paragraph's mark.
func (r *reader) paragraph(p *node, open *text) []paragraph {
	properties := p.Child("pPr")
	own := r.styles.ofParagraph(properties)
	mark := properties.Child("rPr")
	isDeleted := mark.Child("del") != nil || mark.Child("moveFrom") != nil
	if len(open.spans) == 0 {
		open.layout = own
	}
	r.newSheet = r.newSheet || own.newSheet && !isDeleted
	r.inline(p, own.format, open)
	for i := range r.fields {
		r.fields[i].shown = true // An instruction that has lost its end must not swallow the paper.
	}
	if isDeleted {
		return nil
	}
	open.ended = true
	r.unseen.WriteByte('\n')
	read := r.end(open)
	if section := properties.Child("sectPr"); section != nil && section.Child("type").Attr("val") != "continuous" {
		r.newSheet = true
	}
	return read
}

// end makes paragraphs of the open text, and empties it.
func (r *reader) end(open *text) (read []paragraph) {
	t := *open
	if *open = (text{}); !t.ended && len(t.spans) == 0 {
		return t.boxes
	}
	if strings.HasPrefix(t.style, "toc") || t.style == "tableoffigures" || t.inContents && strings.Contains(t.plain(), "\t") {
		return nil
	}
	for _, line := range t.lines(r.inCells > 0) {
		p := textPart(line.kind(), "", line.written(r.inCells > 0))
		p.style, p.look, p.centred, p.Level = t.style, line.look(), t.centred, t.level
		p.newSheet = slices.ContainsFunc(line, func(s span) bool { return s.newSheet })
		if t.inBibliography || strings.Contains(t.style, "bibliography") && !strings.Contains(t.style, "title") {
			p.ContentKind = schemas.KindReference
		}
		read = append(read, p)
	}
	if l := r.lists[t.list]; l != nil {
		read[0].number(l, t.listLevel)
	}
	read[len(read)-1].aside = t.aside
	return append(read, t.boxes...)
}

// number writes out a label that is a name, such as "Table 2" or "H1". A bare number matters only to a heading or a reference.
func (p *paragraph) number(l *list, level int) {
	count, label := l.next(level)
	p.Alone, p.bulleted = true, count == 0
	switch bare := strings.Trim(label, "()[].:0123456789 "); {
	case count == 0:
	case len(bare) > len("viii") || bare != "" && strings.ContainsAny(label, "0123456789"):
		p.Text = label + " " + p.Text
	default:
		p.Number, p.listLevel = count, level+1
	}
}

// box reads a text box. Its tables and captions are the paper's own, its sentences a sidebar, and anything else is part of a drawing.
func (r *reader) box(content *node, t *text) {
	outer, newSheet := r.fields, r.newSheet
	r.fields = nil
	r.framed++
	read := r.flow(content)
	r.framed--
	r.fields, r.newSheet = outer, newSheet
	if slices.ContainsFunc(read, func(p paragraph) bool { return p.Rows != nil || document.IsCaption(p.Text) || isStandard(p.Text) }) {
		t.boxes = append(t.boxes, read...)
		return
	}
	if said := joined(read); prose.EndsSentence(said) {
		t.aside = append(t.aside, textPart(schemas.KindMetadata, schemas.BlockSidebar, said))
	} else if said != "" {
		t.aside = append(t.aside, textPart(schemas.KindMetadata, schemas.BlockFigureText, said))
	}
}

func joined(paragraphs []paragraph) string {
	var texts []string
	for _, p := range paragraphs {
		texts = append(texts, p.Text)
	}
	return words.Clean(strings.Join(texts, " "))
}
