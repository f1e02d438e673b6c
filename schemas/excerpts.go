package schemas

import (
	"strings"
	"unicode/utf8"
)

// Excerpts are what a site may show of a paper whose text it does not publish, and what
// was verified against that text: excerpts.json. They stand in for the text when it is gone.
type Excerpts struct {
	SchemaVersion Version `json:"schema_version"`
	PaperID       string  `json:"paper_id"`
	// Source is the file that the text was read from, and Metadata its header without the abstract.
	Source   Source       `json:"source"`
	Metadata Metadata     `json:"metadata"`
	Hashes   ExcerptBasis `json:"hashes"`
	Blocks   []Excerpt    `json:"blocks"`
	// Supplements are those that were read with the paper, and MissingSupplements those that it mentions besides.
	Supplements        []Supplement `json:"supplements,omitempty"`
	MissingSupplements []string     `json:"missing_supplements,omitempty"`
	// Quotes say where each quote was found. Their passages point into Blocks.
	Quotes []ExcerptQuote `json:"quotes"`
	// Checks are our own, without the quotes of table rows that are not shown.
	Checks   []Check          `json:"checks"`
	Pictures []ExcerptPicture `json:"pictures"`
	// Findings is nil when no finding could be held to the text.
	Findings *ExcerptFindings `json:"findings,omitempty"`
	// Abbreviations are those of the paper's own by which its findings are named.
	Abbreviations map[string]string `json:"abbreviations,omitempty"`
	// Outline is nil when no study was read.
	Outline *Outline `json:"outline,omitempty"`
	// Replies are to the questions of the settings, without the words of rows that are not shown.
	Replies []Reply `json:"replies,omitempty"`
	// Seal is the SHA-256 of all the rest, so that an edit cannot pass for a verification.
	Seal string `json:"seal"`
}

// ExcerptBasis has the SHA-256 of what the excerpts were made from. One that was not at hand is empty.
type ExcerptBasis struct {
	// File is the paper's file as it then was, which may not have been read yet.
	File     string `json:"file"`
	Text     string `json:"text"`
	Abstract string `json:"abstract"`
	// Analysed is the text that the record then said it was verified against.
	Analysed string `json:"analysed"`
}

// Excerpt is the quoted part of one block. It has no text where only its place is needed.
type Excerpt struct {
	BlockID      string      `json:"block_id"`
	File         string      `json:"file,omitempty"`
	SectionPath  []string    `json:"section_path"`
	SectionTitle string      `json:"section_title"`
	SectionType  SectionType `json:"section_type"`
	ContentKind  ContentKind `json:"content_kind"`
	OCR          bool        `json:"ocr,omitempty"`
	// Text has a line for each run of sentences or, in a table, for each row.
	Text       string      `json:"text"`
	Page       OptionalInt `json:"page"`
	Regions    []Region    `json:"regions,omitempty"`
	Table      bool        `json:"table,omitempty"`
	HeaderRows int         `json:"header_rows,omitempty"`
	Paragraph  int         `json:"paragraph,omitempty"`
}

// ExcerptQuote is the outcome of looking for one quote in the whole text.
type ExcerptQuote struct {
	// SHA256 is that of the quote, and Stated the place that was given for it.
	SHA256 string   `json:"sha256"`
	Stated Location `json:"stated"`
	// ShortSHA256 is that of its [ShortQuote] or its [Stub], where that takes its place.
	ShortSHA256 string `json:"short_sha256,omitempty"`
	// Anchor has a single empty passage for a table row that is not shown.
	Anchor   Anchor      `json:"anchor"`
	LastPage OptionalInt `json:"last_page,omitempty"`
	// Nearest is the paper's wording of a quote that was not verified, unless that is a table's row.
	Nearest string `json:"nearest,omitempty"`
}

// IsWithheld reports whether an anchor has kept only its place.
func (a Anchor) IsWithheld() bool {
	return len(a.Passages) > 0 && a.Passages[0].Start == a.Passages[0].End
}

// ExcerptPicture shows where the PDF prints the numbers of an inconsistent or queried check.
type ExcerptPicture struct {
	// SHA256 identifies the check.
	SHA256 string `json:"sha256"`
	// PNG is in Base64.
	PNG string `json:"png"`
}

// ExcerptFindings is the outcome of holding a paper's findings to its text.
type ExcerptFindings struct {
	// SHA256 covers the content of the classification, the map and the findings.
	SHA256   string           `json:"sha256"`
	Verified []ExcerptFinding `json:"verified"`
	Problems []Diagnostic     `json:"problems"`
}

// ExcerptFinding places the observations of one finding, in their order.
type ExcerptFinding struct {
	ID      string   `json:"id"`
	Anchors []Anchor `json:"anchors"`
}

// A short quote, which may be shown without the right to a paper's text, is a long sentence or a few rows of a table.
const (
	ShortQuoteBytes = 600
	ShortQuoteRows  = 3
)

// CutMark ends a text that was cut short.
const CutMark = " […]"

// ShortQuote is the start of a paper's words, as far as a short quote goes, with a mark where it cut.
func ShortQuote(text string) string { return cutTo(text, ShortQuoteBytes) }

// Stub is a quote of which one word is left, since its table row is hidden.
func Stub(word string) string { return ShortQuote(word + CutMark) }

// IsStub reports whether a quote is a [Stub].
func IsStub(quote string) bool {
	word, isCut := strings.CutSuffix(quote, CutMark)
	return isCut && len(strings.Fields(word)) == 1
}

// ShortLabel is as much of a heading or a name as may stand beside a short quote.
func ShortLabel(text string) string { return cutTo(text, ShortQuoteBytes/3) }

func cutTo(text string, room int) string {
	whole := strings.TrimSuffix(text, CutMark)
	if short := ShortLength(whole, room); short < len(whole) {
		return whole[:short] + CutMark
	}
	return text
}

// ShortLength is how many bytes of text fit in room and in [ShortQuoteRows].
// The cut falls between words if it can, so that no number loses digits.
func ShortLength(text string, room int) int {
	if strings.Count(text, "\n") >= ShortQuoteRows {
		rows := strings.SplitAfterN(text, "\n", ShortQuoteRows+1)
		text = text[:len(text)-len(rows[ShortQuoteRows])-1]
	}
	if len(text) <= room {
		return len(text)
	}
	if gap := strings.LastIndexAny(text[:room+1], " \t\n"); gap > 0 {
		return gap
	}
	for room > 0 && !utf8.RuneStart(text[room]) {
		room--
	}
	return room
}
