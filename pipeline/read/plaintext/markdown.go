package plaintext

import (
	"html"
	"slices"
	"strings"
	"unicode"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	extast "github.com/yuin/goldmark/extension/ast"
	gmtext "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/read/document"
	"paperaudit/pipeline/read/rights"
	"paperaudit/schemas"
)

// ReadMarkdown reads Markdown with pipe tables, page tags and a YAML header.
func ReadMarkdown(data []byte) (document.Document, error) {
	text, err := decode(data)
	if err != nil {
		return document.Document{}, err
	}
	header, declared, text := cutYAMLHeader(text)
	lines, pages := splitPages(text)
	lines, covers, onCover := withoutCover(lines, pages)
	m := markdown{lines: prepared(withoutOutputMarks(lines))}
	for _, l := range m.lines {
		m.starts = append(m.starts, len(m.source))
		m.source = append(append(m.source, l.text...), '\n')
	}
	if header.Title != "" {
		m.parts = append(m.parts, Part{Block: paragraph([]line{{text: header.Title}}, spaced)})
	}
	m.blocks(goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(gmtext.NewReader(m.source)))
	comments := rights.At(rights.Aside, htmlComment.FindAllString(text, -1)...)
	doc := assemble(m.parts, header, pages, slices.Concat(declared, onCover, comments))
	doc.CoverPages = covers
	return doc, nil
}

var htmlComment = pattern.MustCompile(`(?s)<!--.*?-->`)

type markdown struct {
	source []byte
	lines  []line
	// starts are the offsets of the lines in source.
	starts []int
	parts  []Part
}

func (m *markdown) pageAt(offset int) int {
	after, _ := slices.BinarySearch(m.starts, offset+1)
	return m.lines[max(0, after-1)].page
}

var htmlTag = pattern.MustCompile(`(?s)<!--.*?-->|</?[A-Za-z][^<>]*>`)

func (m *markdown) blocks(parent ast.Node) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.Heading:
			m.add(m.inline(node), node.Level)
		case *ast.Paragraph, *ast.TextBlock:
			m.add(m.inline(node), m.boldLevel(node))
		case *ast.List:
			m.list(node)
		case *extast.Table:
			m.table(node)
		case *ast.CodeBlock, *ast.FencedCodeBlock:
			m.parts = append(m.parts, textParts(m.rawLines(node))...)
		case *ast.HTMLBlock:
			m.parts = append(m.parts, textParts(withoutHTML(m.rawLines(node)))...)
		default:
			m.blocks(node)
		}
	}
}

// boldLevel is 1 for a paragraph that is only a bold "References", "Tables" or "Appendix", as converters leave a manuscript's headings.
func (m *markdown) boldLevel(paragraph ast.Node) int {
	if bold, ok := paragraph.FirstChild().(*ast.Emphasis); ok && paragraph.ChildCount() == 1 {
		if text := m.inline(bold); len(text) == 1 && (document.HeadsAnnex(text[0].text) || document.StandardHeading(text[0].text) == schemas.SectionReferences) {
			return 1
		}
	}
	return 0
}

func (m *markdown) list(list *ast.List) {
	for item, number := list.FirstChild(), list.Start; item != nil; item, number = item.NextSibling(), number+1 {
		first := len(m.parts)
		m.blocks(item)
		for i := first; i < len(m.parts); i++ {
			m.parts[i].Alone = true
		}
		if list.IsOrdered() && first < len(m.parts) && m.parts[first].Rows == nil {
			m.parts[first].Number = number
		}
	}
}

func (m *markdown) add(lines []line, level int) {
	if len(lines) == 0 {
		return
	}
	block := paragraph(lines, spaced)
	if formula, found := strings.CutPrefix(block.Text, "$$"); found && strings.HasSuffix(formula, "$$") {
		block.ContentKind = schemas.KindEquation
	}
	m.parts = append(m.parts, Part{Block: block, Level: level})
}

func (m *markdown) rawLines(node ast.Node) []line {
	lines := make([]line, node.Lines().Len())
	for i := range lines {
		segment := node.Lines().At(i)
		lines[i] = line{strings.TrimSuffix(string(segment.Value(m.source)), "\n"), m.pageAt(segment.Start)}
	}
	return lines
}

var htmlCellEnd = pattern.MustCompile(`(?i)\s*</t[dh]>\s*`)

// withoutHTML keeps the text of an HTML block, with a table's cells a tab apart.
func withoutHTML(lines []line) []line {
	var source strings.Builder
	for _, l := range lines {
		source.WriteString(l.text + " ")
	}
	var plain []line
	for row := range strings.SplitSeq(htmlCellEnd.ReplaceAllString(source.String(), "\t"), "</tr>") {
		text := html.UnescapeString(htmlTag.ReplaceAllString(row, ""))
		plain = append(plain, line{strings.TrimSuffix(text, "\t"), lines[0].page})
	}
	return plain
}

func (m *markdown) table(table *extast.Table) {
	var rows [][]string
	page := 0
	for row := table.FirstChild(); row != nil; row = row.NextSibling() {
		var cells []string
		for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
			var block schemas.Block
			if lines := m.inline(cell); len(lines) > 0 {
				block = paragraph(lines, spaced)
			}
			if cells = append(cells, block.Text); page == 0 {
				page = int(block.Page)
			}
		}
		rows = append(rows, cells)
	}
	block := document.TableBlock(rows, 1)
	block.Page = schemas.OptionalInt(page)
	m.parts = append(m.parts, Part{Block: block})
}

var raisedText = pattern.MustCompile(`<sup>([^<]*)</sup>|\^([^\s^\[\]{}]+)\^`)

var loweredText = pattern.MustCompile(`(\pL)~([\pL\d.,()]+)~`)

// inline returns a node's text without markup: a line for each page that it stands on.
func (m *markdown) inline(parent ast.Node) []line {
	var w inlineWriter
	m.writeInline(&w, parent)
	w.endLine()
	return w.lines
}

type inlineWriter struct {
	strings.Builder
	page  int
	lines []line
}

func (w *inlineWriter) endLine() {
	text := raisedText.ReplaceAllStringFunc(w.String(), func(markup string) string {
		match := raisedText.FindStringSubmatch(markup)
		raised := match[1] + match[2]
		if strings.Contains(raised, ",") && !strings.ContainsFunc(raised, unicode.IsLetter) {
			return " [" + raised + "]"
		}
		return words.Superscript(raised)
	})
	if text = loweredText.ReplaceAllString(text, "$1$2"); strings.TrimSpace(text) != "" {
		w.lines = append(w.lines, line{text, w.page})
	}
	w.Reset()
}

func (m *markdown) writeInline(w *inlineWriter, parent ast.Node) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.Text:
			if page := m.pageAt(node.Segment.Start); page != w.page {
				w.endLine()
				w.page = page
			}
			w.WriteString(html.UnescapeString(string(util.UnescapePunctuations(node.Segment.Value(m.source)))))
			if node.SoftLineBreak() || node.HardLineBreak() {
				w.WriteByte(' ')
			}
		case *ast.AutoLink:
			w.Write(node.Label(m.source))
		case *ast.RawHTML:
			switch tag := strings.ToLower(string(node.Segments.Value(m.source))); {
			case tag == "<sup>", tag == "</sup>":
				w.WriteString(tag)
			case strings.HasPrefix(tag, "<br"):
				w.WriteByte(' ')
			}
		default:
			m.writeInline(w, node)
		}
	}
}
