// Package plaintext reads papers that come as text or Markdown, and writes the
// page-tagged text of any paper.
//
// Each reader cuts its input into parts (headings and blocks), and one function
// gives the parts their sections and finds the header among them.
package plaintext

import (
	"regexp"
	"slices"
	"strings"

	"paperaudit/pipeline/internal/document"
	"paperaudit/pipeline/internal/textenc"
	"paperaudit/schemas"
)

// Read reads plain text, from a one-line snippet to a whole page-tagged paper.
func Read(data []byte) (document.Document, error) {
	text, err := decode(data)
	if err != nil {
		return document.Document{}, err
	}
	lines, pages := splitPages(text)
	if hasMarker(text) {
		return readOurs(lines, pages), nil
	}
	return assemble(textParts(withoutFurniture(lines, pages)), schemas.Metadata{}, pages), nil
}

func decode(data []byte) (string, error) {
	text, err := textenc.Decode(data)
	if err == nil && strings.TrimSpace(text) == "" {
		err = &document.UnreadableError{Cause: "it is empty", Remedy: "Save the paper's text in it, or remove the file."}
	}
	return text, err
}

// part is a block, or a heading if it has a level.
type part struct {
	schemas.Block
	level int
}

// assemble puts parts under their headings. What header lacks is looked for in them.
func assemble(parts []part, header schemas.Metadata, pages int) document.Document {
	front := frontLength(parts)
	doc := document.Document{Metadata: header, Pages: pages}
	for i, p := range parts[:front] {
		readFrontPart(&doc.Metadata, p.Text, i)
		doc.Blocks = append(doc.Blocks, document.FrontMatter(p.Block))
	}
	var outline document.Outline
	for _, p := range parts[front:] {
		if p.level > 0 {
			if outline.Type() == schemas.SectionAbstract && document.StandardHeading(p.Text) == schemas.SectionIntroduction && len(doc.Blocks) > front {
				outline.Close(1)
			}
			outline.Open(p.level, p.Text)
			continue
		}
		if label := abstractLabel.FindString(p.Text); label != "" && document.AbstractText(doc.Blocks) == "" {
			outline.Open(deepestLevel, document.AbstractTitle)
			doc.Blocks = append(doc.Blocks, outline.Place(withoutPrefix(p.Block, len(label))))
			outline.Close(deepestLevel)
			continue
		}
		doc.Blocks = append(doc.Blocks, outline.Place(p.Block))
	}
	classify(doc.Blocks)
	if doc.Metadata.Abstract == "" {
		doc.Metadata.Abstract = document.AbstractText(doc.Blocks)
	}
	return doc
}

// deepestLevel is below every heading's.
const deepestLevel = 99

var (
	abstractLabel = regexp.MustCompile(`^(?i:abstract) ?[:.—–] ?`)
	tableNote     = regexp.MustCompile(`^(?:Notes?[.:]|Abbreviations?:|[*†‡^])`)
	yearLabel     = regexp.MustCompile(`(?i)(?:©|copyright|published|year|date)\D{0,20}(?:\d{1,2} \pL+ )?((?:19|20)\d\d)\b`)
)

func withoutPrefix(block schemas.Block, length int) schemas.Block {
	block.Text = block.Text[length:]
	for i := range block.Regions {
		block.Regions[i].Start = max(0, block.Regions[i].Start-length)
	}
	return block
}

// longestFrontPart, in bytes, is the length at which a paragraph is surely prose.
const longestFrontPart = 300

// frontLength counts the parts that make the title page. A snippet has none.
func frontLength(parts []part) int {
	if len(parts) < 2 || parts[0].ContentKind != schemas.KindParagraph || len(parts[0].Text) > longestFrontPart || document.IsCaption(parts[0].Text) ||
		strings.ContainsAny(parts[0].Text, "=<") || document.StandardHeading(parts[0].Text) != schemas.SectionUnknown {
		return 0
	}
	if parts[0].level == 0 && strings.HasSuffix(parts[0].Text, ".") {
		return 0
	}
	for i, p := range parts[1:] {
		names, others := document.SplitNames(p.Text)
		number, _ := document.SplitNumbering(p.Text)
		switch {
		case p.level > 0 && (number != "" || document.StandardHeading(p.Text) != schemas.SectionUnknown), abstractLabel.MatchString(p.Text):
			return i + 1
		case len(names) > others:
		case p.level > 0, p.ContentKind != schemas.KindParagraph, len(p.Text) > longestFrontPart, strings.ContainsAny(p.Text, "=<%"), document.IsCaption(p.Text):
			return i + 1
		}
	}
	return 1
}

// readFrontPart takes what it can from the title page's part at that position.
func readFrontPart(header *schemas.Metadata, text string, position int) {
	if position == 0 && header.Title == "" {
		header.Title = strings.TrimPrefix(text, "Title: ")
		return
	}
	if names, others := document.SplitNames(text); header.Authors == nil && len(names) > others && text != header.Title {
		header.Authors = names
	}
	if dois := document.FindDOIs(text); header.DOI == "" && len(dois) > 0 {
		header.DOI = dois[0]
	}
	if journal, found := strings.CutPrefix(text, "Journal: "); found {
		header.Journal = journal
	}
	if match := yearLabel.FindStringSubmatch(text); header.Year == 0 && match != nil {
		setField(header, "year", match[1])
	}
	if header.Licence == "" {
		header.Licence = document.FindLicence(text)
	}
}

// classify tells references, captions and table notes from paragraphs, and gives tables their captions.
func classify(blocks []schemas.Block) {
	for i := range blocks {
		block := &blocks[i]
		if block.ContentKind != schemas.KindParagraph {
			continue
		}
		switch {
		case document.IsCaption(block.Text):
			block.ContentKind = schemas.KindCaption
		case i > 0 && (blocks[i-1].Rows != nil || blocks[i-1].Role == schemas.BlockTableNote) && tableNote.MatchString(block.Text):
			block.ContentKind, block.Role = schemas.KindCaption, schemas.BlockTableNote
		case block.SectionType == schemas.SectionReferences:
			block.ContentKind = schemas.KindReference
		}
	}
	isTableCaption := func(i int) bool {
		if i < 0 || i >= len(blocks) || blocks[i].ContentKind != schemas.KindCaption || blocks[i].Role != "" {
			return false
		}
		_, table, _ := document.CaptionLabel(blocks[i].Text)
		return table
	}
	for i := range blocks {
		if blocks[i].Rows == nil || blocks[i].Caption != "" {
			continue
		}
		if !isTableCaption(i-1) && isTableCaption(i+1) {
			slices.Reverse(blocks[i : i+2])
			i++
		}
		if isTableCaption(i - 1) {
			blocks[i-1].Role, blocks[i].Caption = schemas.BlockTableCaption, blocks[i-1].Text
		}
	}
}
