package schemas

import "strings"

// Unreadable stands in a block's text where a glyph could not be identified.
// No check may draw a conclusion from a result that holds one.
const Unreadable = '\uFFFD'

// Paper is the text of one paper in reading order: paper.processed.json.
type Paper struct {
	SchemaVersion Version   `json:"schema_version"`
	PaperID       string    `json:"paper_id"`
	Source        Source    `json:"source"`
	Metadata      Metadata  `json:"metadata"`
	Sections      []Section `json:"sections"`
	Blocks        []Block   `json:"blocks"`
	// Supplements and KeptChecks are added from [Supplements] once the paper is loaded. Their blocks then follow its own.
	Supplements []Supplement `json:"-"`
	KeptChecks  []Check      `json:"-"`
}

// Source describes the file that a paper was read from.
type Source struct {
	// File is relative to the workspace, with forward slashes.
	File   string       `json:"file"`
	Format SourceFormat `json:"format"`
	SHA256 string       `json:"sha256"`
	// Pages is zero for a source without pages.
	Pages OptionalInt `json:"pages"`
	// UnreadPages hold only pictures, and were not given to OCR.
	UnreadPages []int `json:"unread_pages,omitempty"`
	// CoverPages are cover sheets and letters, which were left out.
	CoverPages []int `json:"cover_pages,omitempty"`
	// AbstractOnly is set for a file that lacks the paper's body, as archives serve a closed article.
	AbstractOnly bool `json:"abstract_only,omitempty"`
	// Figures are those that have a caption.
	Figures []Figure `json:"figures,omitempty"`
	// StructuredBy names the model that regrouped and labelled the blocks, if one did.
	StructuredBy string `json:"structured_by,omitempty"`
	// UnseenText is prose that the file holds and the page does not show.
	UnseenText []UnseenText `json:"unseen_text,omitempty"`
}

// Figure says whether a figure's numbers were read, as only those of a flow diagram or a forest plot in a PDF's text are.
type Figure struct {
	// Number is the "2" of "Figure 2".
	Number string `json:"number"`
	Read   bool   `json:"read,omitempty"`
}

// UnseenText is the start of the invisible prose of one page. Page is zero in a file without pages.
type UnseenText struct {
	Page int    `json:"page"`
	Text string `json:"text"`
}

// SourceFormat is the kind of file that a paper came in.
type SourceFormat string

// The formats that can be read.
const (
	FormatPDF      SourceFormat = "pdf"
	FormatJATS     SourceFormat = "jats"
	FormatText     SourceFormat = "text"
	FormatMarkdown SourceFormat = "markdown"
	FormatWord     SourceFormat = "docx"
)

// Metadata is a paper's header. What was not found is empty.
type Metadata struct {
	Title    string      `json:"title"`
	Authors  []string    `json:"authors"`
	Abstract string      `json:"abstract"`
	DOI      string      `json:"doi"`
	Journal  string      `json:"journal"`
	Year     OptionalInt `json:"year"`
	// Licence is a short name such as "CC BY 4.0" or "CC0 1.0". It opens nothing: Rights does.
	Licence string `json:"licence"`
	// Rights is zero in a stored file that has none, until the paper is loaded and judged.
	Rights Rights `json:"rights,omitzero"`
}

// Section is one heading of a paper.
type Section struct {
	Order int         `json:"order"`
	Title string      `json:"title"`
	Type  SectionType `json:"type"`
	// Parent is the title of the enclosing section, nil at the top level.
	Parent *string `json:"parent"`
}

// Block is one paragraph, table, caption, equation or reference.
type Block struct {
	BlockID     string `json:"block_id"`
	PaperID     string `json:"paper_id"`
	ContentHash string `json:"content_hash"`
	Order       int    `json:"order"`
	// File names the supplement that the block is from. It is empty for the paper's own.
	File string `json:"file,omitempty"`
	// SectionPath lists the headings above the block, outermost first. It is never empty.
	SectionPath  []string    `json:"section_path"`
	SectionTitle string      `json:"section_title"`
	SectionSlug  string      `json:"section_slug"`
	SectionType  SectionType `json:"section_type"`
	ContentKind  ContentKind `json:"content_kind"`
	// Role tells apart blocks that share a content kind. It is usually empty.
	Role BlockRole `json:"role,omitempty"`
	// Text is one line, except in a table, where it is [TableText] of the rows.
	Text string `json:"text"`
	// Page is where the block starts, counted from 1; zero for a source without pages.
	Page OptionalInt `json:"page"`
	// Paragraph counts from 1 under the block's heading. Only a Word file's paragraphs have it, in place of a page.
	Paragraph int `json:"paragraph,omitempty"`
	// Regions place the text on its pages, in reading order.
	Regions []Region `json:"regions,omitempty"`
	// OCR is set when the text was recognised from a picture, and so may be misread.
	OCR bool `json:"ocr,omitempty"`
	// Shape is set for figure text whose layout was read: one box of a flow diagram, or a whole forest plot.
	Shape *Shape `json:"shape,omitempty"`

	// Rows are a table's cells. Every row has the same length: a cell that spans
	// others holds the text, and the cells it covers are empty.
	Rows [][]string `json:"rows,omitempty"`
	// HeaderRows is how many leading rows are column headings.
	HeaderRows int        `json:"header_rows,omitempty"`
	Spans      []CellSpan `json:"spans,omitempty"`
	// Caption repeats the text of the table's caption block.
	Caption string `json:"caption,omitempty"`
}

// Region is a stretch of a block that stands in one column of one page.
type Region struct {
	// Start is the stretch's offset in the block's text, in bytes from 0.
	Start int `json:"start"`
	Page  int `json:"page"`
	// Box is left, top, right and bottom, in points from the top left corner of
	// the page as displayed. It is zero where the source has pages but no geometry.
	Box [4]int `json:"box,omitzero"`
}

// Shape is how a block is laid out in its figure, in points, on the page turned so that its text is upright.
type Shape struct {
	// Frame is left, top, right and bottom.
	Frame [4]int `json:"frame"`
	// Lines have each line's offset in the block's text, and its left edge.
	Lines [][2]int `json:"lines"`
}

// CellSpan marks a cell that covers several. Row and Column count from 0.
type CellSpan struct {
	Row     int `json:"row"`
	Column  int `json:"column"`
	Rows    int `json:"rows"`
	Columns int `json:"columns"`
}

// PageAt returns the page on which the byte at offset stands, or zero.
func (b *Block) PageAt(offset int) OptionalInt {
	page := b.Page
	for _, region := range b.Regions {
		if region.Start <= offset {
			page = OptionalInt(region.Page)
		}
	}
	return page
}

// LocationAt returns the location of the byte at offset.
func (b *Block) LocationAt(offset int) Location {
	return Location{File: b.File, Page: b.PageAt(offset), Section: b.SectionTitle, BlockID: b.BlockID, Paragraph: b.Paragraph}
}

// TableText is the text of a table block: a line per row, a tab between cells.
func TableText(rows [][]string) string {
	lines := make([]string, len(rows))
	for i, row := range rows {
		lines[i] = strings.Join(row, "\t")
	}
	return strings.Join(lines, "\n")
}

// SectionType is the part of a paper that a block belongs to.
type SectionType string

// The section types.
const (
	SectionFrontMatter      SectionType = "front_matter"
	SectionAbstract         SectionType = "abstract"
	SectionIntroduction     SectionType = "introduction"
	SectionRelatedWork      SectionType = "related_work"
	SectionMethods          SectionType = "methods"
	SectionResults          SectionType = "results"
	SectionDiscussion       SectionType = "discussion"
	SectionConclusion       SectionType = "conclusion"
	SectionReferences       SectionType = "references"
	SectionAppendix         SectionType = "appendix"
	SectionSupplementary    SectionType = "supplementary"
	SectionAcknowledgements SectionType = "acknowledgements"
	SectionFunding          SectionType = "funding"
	SectionDisclosure       SectionType = "disclosure"
	SectionEthics           SectionType = "ethics"
	SectionUnknown          SectionType = "unknown"
)

// ContentKind is what a block holds.
type ContentKind string

// The content kinds.
const (
	KindParagraph ContentKind = "paragraph"
	KindTable     ContentKind = "table"
	KindTableRow  ContentKind = "table_row"
	// KindCaption is the caption of a figure or a table, or a table's note.
	KindCaption   ContentKind = "figure_caption"
	KindEquation  ContentKind = "equation"
	KindReference ContentKind = "reference"
	// KindMetadata is text outside the running prose: title, affiliations, footnotes.
	KindMetadata ContentKind = "metadata"
)

// BlockRole refines a content kind.
type BlockRole string

// The block roles.
const (
	// BlockTableCaption is a caption that stands just before its table.
	BlockTableCaption BlockRole = "table_caption"
	// BlockTableNote is a caption that stands just after its table.
	BlockTableNote BlockRole = "table_note"
	// BlockFootnote is metadata from the foot of a page.
	BlockFootnote BlockRole = "footnote"
	// BlockFigureText is metadata printed inside a figure.
	BlockFigureText BlockRole = "figure_text"
	// BlockSidebar is metadata in a box beside the running text.
	BlockSidebar BlockRole = "sidebar"
)
