// Package docx reads a Word file, as it looks with its tracked changes accepted.
//
// The body is walked into paragraphs, each with its style and its look. Those tell the title, the
// headings and the captions, and package plaintext does the rest as it does for any manuscript.
// The parts that hold comments and the file's properties are never opened.
package docx

import (
	"fmt"
	"strings"

	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/read/document"
	"paperaudit/pipeline/read/plaintext"
	"paperaudit/pipeline/read/rights"
	"paperaudit/pipeline/read/xmltree"
	"paperaudit/schemas"
)

type node = xmltree.Node

// Read reads a Word file, of either the transitional or the strict kind.
func Read(data []byte) (document.Document, error) {
	file, err := open(data)
	if err != nil {
		return document.Document{}, err
	}
	r := reader{styles: readStyles(file.styles), lists: readLists(file.numbering), notes: notesByID(file.notes), works: map[string]string{}}
	paragraphs := r.flow(file.body)
	paragraphs, besides := withoutCover(r.withEndnotes(paragraphs))
	if len(paragraphs) == 0 {
		return document.Document{}, &document.UnreadableError{
			Cause: "it has no text", Remedy: "If its pages are pictures, save it as PDF and build with --ocr.",
		}
	}
	paragraphs = withCaptions(paragraphs)
	header := titlePage(paragraphs)
	markHeadings(paragraphs, header.Title)
	doc := plaintext.Assemble(partsOf(withBibliography(withAbstractLabels(withStyledAbstract(paragraphs)))), header, append(besides, r.margins(file.margins)...))
	r.addDOIs(doc.Blocks)
	doc.UnseenText = r.planted()
	return doc, nil
}

// reader holds what the walk needs besides the element at hand.
type reader struct {
	styles styles
	lists  lists
	// notes are the footnotes and endnotes that have not been referred to yet.
	notes    map[noteID]*node
	endnotes []*node
	// fields are those that are open, the innermost last. One may span paragraphs.
	fields []field
	// works has the DOI of each work that a citation field describes, by the letters of its title.
	works  map[string]string
	unseen strings.Builder
	// newSheet is set from a page break until the next text.
	newSheet bool
	// framed counts the tables and text boxes around the element, whose ground may be dark, and inCells the tables of data.
	framed, inCells int
	depth           int
}

// paragraph is a part of the paper, with what Word knows of it.
type paragraph struct {
	plaintext.Part
	// style is the name of its style, as [words.Letters] gives it.
	style string
	// look is what all of its letters have in common.
	look    look
	centred bool
	// listLevel counts from 1 for a numbered paragraph.
	listLevel int
	bulleted  bool
	newSheet  bool
	// aside are the footnotes and text boxes that hang on it.
	aside []paragraph
}

func textPart(kind schemas.ContentKind, role schemas.BlockRole, text string) paragraph {
	return paragraph{Part: plaintext.Part{Block: schemas.Block{ContentKind: kind, Role: role, Text: text}}}
}

func heading(text string) paragraph {
	p := textPart(schemas.KindParagraph, "", text)
	p.Level = 1
	return p
}

func (p paragraph) isProse() bool { return p.Level == 0 && p.ContentKind == schemas.KindParagraph }

// partsOf puts what hangs on a paragraph at the end of its section, where it parts no caption from its table.
func partsOf(paragraphs []paragraph) (parts []plaintext.Part) {
	var waiting []paragraph
	flush := func() {
		if len(waiting) > 0 {
			parts, waiting = append(parts, partsOf(waiting)...), nil
		}
	}
	for _, p := range paragraphs {
		if p.Level > 0 {
			flush()
		}
		parts, waiting = append(parts, p.Part), append(waiting, p.aside...)
	}
	flush()
	return parts
}

func withoutCover(paragraphs []paragraph) (kept []paragraph, said []rights.Passage) {
	var sheets [][]string
	for i, p := range paragraphs {
		if i == 0 || p.newSheet {
			sheets = append(sheets, nil)
		}
		sheets[len(sheets)-1] = append(sheets[len(sheets)-1], p.Text)
	}
	onCover, said := plaintext.Cover(sheets)
	for i, p := range paragraphs {
		if !onCover[i] {
			kept = append(kept, p)
		}
	}
	return kept, said
}

// margins returns what the running heads and watermarks say, which may be the paper's terms.
func (r *reader) margins(parts []*node) (said []rights.Passage) {
	for _, part := range parts {
		r.fields = nil
		for _, p := range partsOf(r.flow(part)) {
			said = append(said, rights.At(rights.Imprint, words.Clean(p.Text))...)
		}
		for _, watermark := range part.All("textpath") {
			said = append(said, rights.At(rights.Aside, watermark.Attr("string"))...)
		}
	}
	return said
}

// planted returns the first hidden sentence that is addressed to a model. Any other is as private as a comment.
func (r *reader) planted() []schemas.UnseenText {
	const longest = 300
	for passage := range strings.Lines(r.unseen.String()) {
		for _, sentence := range prose.Sentences(&schemas.Block{Text: words.Clean(passage)}) {
			if prose.AddressesModel(sentence.Text) {
				return []schemas.UnseenText{{Text: fmt.Sprintf("%.*s", longest, sentence.Text)}}
			}
		}
	}
	return nil
}
