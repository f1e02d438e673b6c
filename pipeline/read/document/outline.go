package document

import (
	"strings"

	"paperaudit/schemas"
)

// Headings that a reader supplies where the paper prints none.
const (
	frontMatterTitle = "Front matter"
	AbstractTitle    = "Abstract"
	ReferencesTitle  = "References"
)

// Outline tracks the open headings while a paper is read from start to end.
// The zero value stands under no heading.
type Outline struct {
	open []openSection
	// These are set once the body has begun, its results have, and back matter has followed.
	started, concluded, ended bool
}

type openSection struct {
	level   int
	title   string
	section schemas.SectionType
}

// Open starts a section, and ends those whose level is the same or greater.
func (o *Outline) Open(level int, heading string) {
	o.OpenAs(level, heading, schemas.SectionUnknown)
}

// OpenAs is [Outline.Open] for a section whose type the markup declares. The
// declared type is used when the heading itself tells nothing.
func (o *Outline) OpenAs(level int, heading string, declared schemas.SectionType) {
	o.Close(level)
	_, title := SplitNumbering(heading)
	title = closeUp(strings.TrimRight(title, " .:"))
	section := HeadingType(title)
	switch {
	case title == frontMatterTitle:
		section = schemas.SectionFrontMatter
	case section == schemas.SectionIntroduction && o.started && len(o.open) > 0 && StandardHeading(title) != section:
		section = declared // "Background on transformers", within a later section.
	case section == schemas.SectionUnknown, declared == schemas.SectionAbstract:
		section = declared
	}
	if len(o.open) > 0 {
		section = nestedType(o.Type(), section)
	} else {
		section = o.topLevelType(section)
	}
	o.open = append(o.open, openSection{level, title, section})
}

// topLevelType keeps what follows the body, such as the authors' biographies, out of it.
func (o *Outline) topLevelType(own schemas.SectionType) schemas.SectionType {
	switch {
	case own == schemas.SectionUnknown && o.ended:
		return schemas.SectionSupplementary
	case own == schemas.SectionAbstract && o.ended:
		return own // A translation.
	case own == schemas.SectionAbstract && o.started:
		return schemas.SectionConclusion // A closing "Summary".
	case own == schemas.SectionResults, own == schemas.SectionDiscussion, own == schemas.SectionConclusion:
		o.concluded = true
	}
	o.started = o.started || IsBody(own) && own != schemas.SectionUnknown
	o.ended = own == schemas.SectionReferences || !IsBody(own) && (o.concluded || o.ended)
	return own
}

// nestedType is the type of a subsection: its parent's, unless it plainly is something else.
func nestedType(parent, own schemas.SectionType) schemas.SectionType {
	switch {
	case parent == schemas.SectionAbstract, own == schemas.SectionAbstract, own == schemas.SectionUnknown:
		return parent
	case parent == schemas.SectionUnknown, IsStatement(own), own == schemas.SectionReferences:
		return own
	case own == schemas.SectionConclusion && parent == schemas.SectionDiscussion:
		return own
	case !IsBody(own) && !IsBody(parent):
		return own
	}
	return parent
}

// Close ends the sections whose level is the same or greater.
func (o *Outline) Close(level int) {
	for len(o.open) > 0 && o.open[len(o.open)-1].level >= level {
		o.open = o.open[:len(o.open)-1]
	}
}

// Type is the type of the innermost open section.
func (o *Outline) Type() schemas.SectionType {
	if len(o.open) == 0 {
		return schemas.SectionUnknown
	}
	return o.open[len(o.open)-1].section
}

// Place returns the block with the path and type of the open section.
func (o *Outline) Place(block schemas.Block) schemas.Block {
	block.SectionPath, block.SectionType = nil, o.Type()
	for _, section := range o.open {
		if section.title != "" {
			block.SectionPath = append(block.SectionPath, section.title)
		}
	}
	return block
}

// FrontMatter returns the block as part of the title page. One that opens with
// the label of a declaration, such as "Funding:", gets that section.
func FrontMatter(block schemas.Block) schemas.Block {
	block.SectionPath, block.SectionType = []string{frontMatterTitle}, schemas.SectionFrontMatter
	if block.ContentKind == schemas.KindParagraph {
		block.ContentKind = schemas.KindMetadata
	}
	if label, _, found := strings.Cut(block.Text, ":"); found {
		if section := StandardHeading(label); IsStatement(section) {
			block.SectionPath, block.SectionType = []string{label}, section
		}
	}
	return block
}

// AbstractText is the first abstract among the blocks, with its labels.
func AbstractText(blocks []schemas.Block) string {
	var parts []string
	title, label := "", ""
	for _, block := range blocks {
		if block.SectionType != schemas.SectionAbstract || block.ContentKind != schemas.KindParagraph {
			continue
		}
		if title != "" && title != block.SectionPath[0] {
			break
		}
		title = block.SectionPath[0]
		if len(block.SectionPath) > 1 && block.SectionPath[1] != label {
			label = block.SectionPath[1]
			parts = append(parts, label+":")
		}
		parts = append(parts, block.Text)
	}
	return strings.Join(parts, " ")
}

// MaxColumns is wider than any printed table. It bounds the grid that a few spans can demand.
const MaxColumns = 200

// TableBlock makes a table of rows, padding the short ones.
func TableBlock(rows [][]string, headerRows int) schemas.Block {
	width := 0
	for _, row := range rows {
		width = max(width, len(row))
	}
	for i, row := range rows {
		rows[i] = append(row, make([]string, width-len(row))...)
	}
	return schemas.Block{ContentKind: schemas.KindTable, Rows: rows, HeaderRows: headerRows, Text: schemas.TableText(rows)}
}
