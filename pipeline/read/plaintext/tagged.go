package plaintext

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/lang/words"
	"paperaudit/internal/textenc"
	"paperaudit/pipeline/read/document"
	"paperaudit/pipeline/read/rights"
	"paperaudit/schemas"
)

// marker is the first line of the page-tagged text that we write.
const marker = "%% Text extracted by paperaudit"

const ocrLabel = "[OCR] "

// blockLabel opens the text of a block that is not running prose.
type blockLabel struct {
	label string
	kind  schemas.ContentKind
	role  schemas.BlockRole
}

var blockLabels = []blockLabel{
	{"[caption] ", schemas.KindCaption, ""},
	{"[table caption] ", schemas.KindCaption, schemas.BlockTableCaption},
	{"[table note] ", schemas.KindCaption, schemas.BlockTableNote},
	{"[equation] ", schemas.KindEquation, ""},
	{"[reference] ", schemas.KindReference, ""},
	{"[note] ", schemas.KindMetadata, ""},
	{"[footnote] ", schemas.KindMetadata, schemas.BlockFootnote},
	{"[figure text] ", schemas.KindMetadata, schemas.BlockFigureText},
	{"[sidebar] ", schemas.KindMetadata, schemas.BlockSidebar},
}

const tableLabel = "[table] header rows: "

// IsOurs reports whether a file that starts with head was written by [PageTagged].
func IsOurs(head []byte) bool {
	return hasMarker(textenc.Skim(head))
}

func hasMarker(text string) bool {
	first, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	return strings.EqualFold(words.Clean(first), marker)
}

// PageTagged writes a paper as text that [Read] takes back: the header, then
// headings and blocks a blank line apart, with a tag wherever the page changes.
func PageTagged(paper *schemas.Paper) []byte {
	var w tagWriter
	w.WriteString(marker + "\n")
	header := paper.Metadata
	year := ""
	if header.Year != 0 {
		year = strconv.Itoa(int(header.Year))
	}
	for _, field := range [][2]string{
		{"Title", header.Title}, {"Authors", strings.Join(header.Authors, "; ")}, {"Journal", header.Journal},
		{"Year", year}, {"DOI", header.DOI}, {"Licence", header.Licence},
	} {
		if field[1] != "" {
			fmt.Fprintf(&w, "%s: %s\n", field[0], words.Clean(field[1]))
		}
	}
	var path []string
	for _, block := range paper.Main().Blocks {
		if w.turnTo(int(block.Page), "\n"); !slices.Equal(path, block.SectionPath) {
			w.headings(path, block.SectionPath)
		}
		w.block(block)
		path = block.SectionPath
	}
	return w.Bytes()
}

type tagWriter struct {
	bytes.Buffer
	page int
}

func (w *tagWriter) turnTo(page int, before string) {
	if page != 0 && page != w.page {
		fmt.Fprintf(w, "%s=== PAGE %d ===\n", before, page)
		w.page = page
	}
}

// headings writes those of path that are not open. A return to an outer section repeats its heading.
func (w *tagWriter) headings(open, path []string) {
	shared := 0
	for shared < min(len(open), len(path)-1) && open[shared] == path[shared] {
		shared++
	}
	for depth := shared; depth < len(path); depth++ {
		fmt.Fprintf(w, "\n%s %s\n", strings.Repeat("#", depth+1), path[depth])
	}
}

func (w *tagWriter) block(block schemas.Block) {
	w.WriteByte('\n')
	label := ""
	if block.OCR {
		label = ocrLabel
	}
	separator := " "
	if block.ContentKind == schemas.KindTable {
		fmt.Fprintf(w, "%s%s%d\n", label, tableLabel, block.HeaderRows)
		label, separator = "", "\n"
	}
	for _, known := range blockLabels {
		if known.kind == block.ContentKind && known.role == block.Role {
			label += known.label
		}
	}
	done := 0
	for _, region := range block.Regions {
		if region.Page == w.page || region.Start <= done || region.Start >= len(block.Text) {
			continue
		}
		// A word that a page break divides stays whole, on the page where it starts.
		if gap := strings.Index(block.Text[region.Start-1:], separator); gap >= 0 {
			w.line(label, block.Text[done:region.Start-1+gap])
			w.turnTo(region.Page, "")
			label, done = "", region.Start+gap
		}
	}
	w.line(label, block.Text[done:])
}

// line writes text, with a backslash before each line of it that could pass for our own markup.
func (w *tagWriter) line(label, text string) {
	w.WriteString(label)
	for text := range strings.SplitSeq(text, "\n") {
		if label == "" && (strings.IndexAny(text, `#[\`) == 0 || strings.TrimSpace(text) == "" || pageTag.MatchString(text) || pageEnd.MatchString(text)) {
			w.WriteByte('\\')
		}
		w.WriteString(text + "\n")
	}
}

func readOurs(lines []line, pages int) document.Document {
	doc := document.Document{Pages: pages}
	var outline document.Outline
	for i, chunk := range chunks(lines) {
		text := chunk[0].text
		title := strings.TrimLeft(text, "#")
		switch {
		case i == 0:
			for _, field := range chunk {
				name, value, _ := strings.Cut(field.text, ":")
				setField(&doc.Metadata, name, value)
			}
		case title != text:
			outline.Open(len(text)-len(title), words.Clean(title))
		default:
			block := ourBlock(chunk)
			if last := len(doc.Blocks) - 1; block.Rows != nil && last >= 0 && doc.Blocks[last].Role == schemas.BlockTableCaption {
				block.Caption = doc.Blocks[last].Text
			}
			doc.Blocks = append(doc.Blocks, outline.Place(block))
		}
	}
	doc.Metadata.Abstract = document.AbstractText(doc.Blocks)
	rights.Review(&doc.Metadata, doc.Blocks)
	return doc
}

// chunks groups the lines that no blank line parts.
func chunks(lines []line) [][]line {
	var groups [][]line
	for i, l := range lines {
		switch {
		case l.blank():
		case i == 0 || lines[i-1].blank():
			groups = append(groups, []line{l})
		default:
			groups[len(groups)-1] = append(groups[len(groups)-1], l)
		}
	}
	return groups
}

func ourBlock(lines []line) schemas.Block {
	first, ocr := strings.CutPrefix(lines[0].text, ocrLabel)
	label := blockLabel{kind: schemas.KindParagraph}
	if at := slices.IndexFunc(blockLabels, func(known blockLabel) bool { return strings.HasPrefix(first, known.label) }); at >= 0 {
		label = blockLabels[at]
	}
	count, isTable := strings.CutPrefix(first, tableLabel)
	lines[0].text = first
	var rows [][]string
	for i := range lines {
		lines[i].text = strings.TrimPrefix(lines[i].text, `\`)
		rows = append(rows, cleanCells(strings.Split(lines[i].text, "\t")))
	}
	lines[0].text = strings.TrimPrefix(lines[0].text, label.label)
	block := paragraph(lines, spaced)
	block.ContentKind, block.Role = label.kind, label.role
	if isTable {
		headerRows, _ := strconv.Atoi(strings.TrimSpace(count)) // An edited count means no header.
		block = document.TableBlock(rows[1:], max(0, min(headerRows, len(rows)-1)))
		block.Page = schemas.OptionalInt(lines[0].page)
	}
	block.OCR = ocr
	return block
}

// setField stores a named value in the header, if the name is one of its fields.
func setField(header *schemas.Metadata, name, value string) {
	value = words.Clean(value)
	switch strings.ToLower(name) {
	case "title":
		header.Title = value
	case "author", "authors":
		for author := range strings.SplitSeq(value, ";") {
			if author = strings.TrimSpace(author); author != "" {
				header.Authors = append(header.Authors, author)
			}
		}
	case "journal":
		header.Journal = value
	case "year", "date":
		if year, err := strconv.Atoi(value[:min(len(value), 4)]); err == nil && year >= 1000 {
			header.Year = schemas.OptionalInt(year)
		}
	case "doi":
		header.DOI = document.NormaliseDOI(value)
	case "licence", "license":
		header.Licence = value
	case "abstract":
		header.Abstract = value
	}
}
