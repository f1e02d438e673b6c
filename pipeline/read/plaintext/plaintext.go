// Package plaintext reads papers that come as text or Markdown, and writes the
// page-tagged text of any paper.
//
// Each reader cuts its input into parts (headings and blocks), and one function
// gives the parts their sections and finds the header among them. The Word reader brings its parts here too.
package plaintext

import (
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/textenc"
	"paperaudit/pipeline/read/document"
	"paperaudit/pipeline/read/rights"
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
	lines, covers, besides := withoutCover(lines, pages)
	lines, furniture := withoutFurniture(lines, pages)
	lines = withoutOutputMarks(withoutLineNumbers(lines))
	header := printedHeader(lines)
	besides = append(besides, rights.At(rights.Imprint, furniture...)...)
	doc := assemble(withAbstract(rejoined(textParts(lines)), header.Title != ""), header, pages, besides)
	doc.CoverPages = covers
	return doc, nil
}

func decode(data []byte) (string, error) {
	text, err := textenc.Decode(data)
	if err == nil && strings.TrimSpace(text) == "" {
		err = &document.UnreadableError{Cause: "it is empty", Remedy: "Save the paper's text in it, or remove the file."}
	}
	return text, err
}

// Part is a block, or a heading if it has a level.
type Part struct {
	schemas.Block
	Level int
	// Alone is set for what is never joined to its neighbours: an item of a list, or a program's output.
	Alone bool
	// Number is that of an item of a numbered list, or 0.
	Number int
}

// standard is the type of a standard heading, and unknown for any other part.
func (p Part) standard() schemas.SectionType {
	if p.Level == 0 {
		return schemas.SectionUnknown
	}
	return document.StandardHeading(p.Text)
}

// assemble puts parts under their headings. What header lacks is looked for in them.
// besides is what the file says outside its parts.
func assemble(parts []Part, header schemas.Metadata, pages int, besides []rights.Passage) document.Document {
	front := frontLength(parts)
	doc := document.Document{Metadata: header, Pages: pages}
	for i, p := range parts[:front] {
		readFrontPart(&doc.Metadata, p.Text, i)
		doc.Blocks = append(doc.Blocks, document.FrontMatter(p.Block))
	}
	var outline document.Outline
	hasAbstract, alone := false, map[int]bool{}
	for _, p := range parts[front:] {
		if p.Level > 0 && !document.IsCaption(p.Text) {
			if p.Level != LabelLevel && outline.Type() == schemas.SectionAbstract &&
				document.StandardHeading(p.Text) == schemas.SectionIntroduction && len(doc.Blocks) > front {
				outline.Close(1)
			}
			outline.Open(p.Level, p.Text)
			besides = append(besides, rights.Heading(p.Text))
			hasAbstract = hasAbstract || outline.Type() == schemas.SectionAbstract
			continue
		}
		if label := abstractLabel.FindString(p.Text); label != "" && !hasAbstract {
			hasAbstract = true
			outline.Open(deepestLevel, document.AbstractTitle)
			doc.Blocks = append(doc.Blocks, outline.Place(withoutPrefix(p.Block, len(label))))
			outline.Close(deepestLevel)
			continue
		}
		if outline.Type() == schemas.SectionAbstract && (document.FollowsAbstract(p.Text) || document.IsImprint(p.Text)) {
			if document.IsKeywords(p.Text) && document.AbstractText(doc.Blocks) != "" {
				outline.Close(1)
			}
			readFrontPart(&doc.Metadata, p.Text, front+1)
			doc.Blocks = append(doc.Blocks, document.FrontMatter(p.Block))
			continue
		}
		if p.Number > 0 && outline.Type() == schemas.SectionReferences {
			// The text cites a reference by its number.
			p.Block = withPrefix(p.Block, strconv.Itoa(p.Number)+". ")
		}
		alone[len(doc.Blocks)] = p.Alone
		doc.Blocks = append(doc.Blocks, outline.Place(p.Block))
	}
	classify(doc.Blocks)
	doc.Blocks = repaired(doc.Blocks, alone)
	if doc.Metadata.Abstract == "" {
		doc.Metadata.Abstract = document.AbstractText(doc.Blocks)
	}
	rights.Settle(&doc.Metadata, doc.Blocks, besides)
	return doc
}

// deepestLevel is below every heading's.
const deepestLevel = 99

var (
	abstractLabel = pattern.MustCompile(`^(?:(?i:abstract) ?[:.—–-] ?|(?:Abstract|ABSTRACT) \b)`)
	tableNote     = pattern.MustCompile(`^(?:Notes?[.:]|Abbreviations?:|[*†‡^])`)
)

func withoutPrefix(block schemas.Block, length int) schemas.Block {
	block.Text = block.Text[length:]
	for i := range block.Regions {
		block.Regions[i].Start = max(0, block.Regions[i].Start-length)
	}
	return block
}

func withPrefix(block schemas.Block, prefix string) schemas.Block {
	block.Text = prefix + block.Text
	for i := 1; i < len(block.Regions); i++ {
		block.Regions[i].Start += len(prefix)
	}
	return block
}

// classify tells references, captions and table notes from paragraphs, and gives tables their captions.
func classify(blocks []schemas.Block) {
	afterFloat := false
	for i := range blocks {
		block := &blocks[i]
		afterFloat = block.SectionType == schemas.SectionReferences && (afterFloat || block.Rows != nil || document.IsCaption(block.Text))
		if block.ContentKind != schemas.KindParagraph {
			continue
		}
		switch {
		case document.IsCaption(block.Text):
			block.ContentKind = schemas.KindCaption
		case i > 0 && (blocks[i-1].Rows != nil || blocks[i-1].Role == schemas.BlockTableNote) && tableNote.MatchString(block.Text):
			block.ContentKind, block.Role = schemas.KindCaption, schemas.BlockTableNote
		case block.SectionType == schemas.SectionReferences && (!afterFloat || isReference(block.Text)):
			block.ContentKind, afterFloat = schemas.KindReference, false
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
