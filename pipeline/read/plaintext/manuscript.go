package plaintext

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/read/cover"
	"paperaudit/pipeline/read/document"
	"paperaudit/pipeline/read/rights"
	"paperaudit/schemas"
)

// Assemble makes a document of the parts of a paper that has no pages. A paragraph's text still has its tabs and spaces.
// What header lacks is looked for in the parts. besides is what the file says outside them.
func Assemble(parts []Part, header schemas.Metadata, besides []rights.Passage) document.Document {
	return assemble(withAbstract(withTypedTables(parts), header.Title != ""), header, 0, besides)
}

var tabs = pattern.MustCompile(`[ \t]*\t[ \t]*`)

// withTypedTables reads the paragraphs that are the lines of a program's output, or of a table that was set with tabs.
func withTypedTables(parts []Part) (read []Part) {
	lines, tabbed := make([]line, len(parts)), make([]line, len(parts))
	for i, p := range parts {
		if p.Level == 0 && p.ContentKind == schemas.KindParagraph {
			lines[i].text, tabbed[i].text = p.Text, tabs.ReplaceAllString(strings.TrimRight(p.Text, " \t"), "\t")
		}
	}
	for i := 0; i < len(parts); {
		blocks, length := typedAt(lines[i:], tabbed[i:])
		for _, block := range blocks {
			read = append(read, Part{Block: block, Alone: true})
		}
		if length == 0 {
			p := parts[i]
			if length = 1; p.Rows == nil {
				p.Text = words.Clean(p.Text)
			}
			read = append(read, p)
		}
		i += length
	}
	return read
}

func typedAt(lines, tabbed []line) (blocks []schemas.Block, length int) {
	if lines[0].blank() {
		return nil, 0
	}
	if blocks, length = readOutput(lines); length > 0 {
		return blocks, length
	}
	// Tabs do not tell which cell a shorter row lacks, so the table ends there. One at a line's start only indents it.
	width := strings.Count(tabbed[0].text, "\t")
	for length < len(tabbed) && strings.Count(tabbed[length].text, "\t") == width && strings.Contains(strings.TrimSpace(tabbed[length].text), "\t") {
		length++
	}
	if length < 2 {
		return nil, 0
	}
	if table, length := readTable(tabbed[:length]); length > 0 {
		return []schemas.Block{table}, length
	}
	return nil, 0
}

// Cover finds the cover sheets and letters among the sheets of a paper, each of which has the texts between two page breaks.
// It returns whether each text is on one, and what they say about rights.
func Cover(sheets [][]string) (onCover []bool, said []rights.Passage) {
	pages := make([]cover.Page, len(sheets))
	for i, sheet := range sheets {
		pages[i] = strings.Split(strings.Join(sheet, "\n"), "\n")
	}
	for i, kind := range cover.Find(pages) {
		if onCover = append(onCover, slices.Repeat([]bool{kind != cover.None}, len(sheets[i]))...); kind != cover.None {
			said = append(said, rights.OnCover(kind, pages[i])...)
		}
	}
	if said != nil {
		return onCover, said
	}
	var lines []string
	var starts []int
	for _, text := range slices.Concat(sheets...) {
		if document.StandardHeading(text) == schemas.SectionAbstract {
			text = "# " + text
		}
		starts, lines = append(starts, len(lines)), append(append(lines, strings.Split(text, "\n")...), "")
	}
	length, kind := cover.Leading(lines)
	for i, start := range starts {
		onCover[i] = start < length
	}
	return onCover, rights.OnCover(kind, lines[:length])
}
