package model

import (
	"slices"
	"strings"
	"unicode/utf8"

	"paperaudit/schemas"
)

// The sizes of a batch, in characters. A block is never cut, so one very long table makes a longer batch.
const (
	targetBatch = 6000
	softLimit   = 9000
	// headingOpensAt is how much a batch must hold before a new heading ends it.
	headingOpensAt = 3000
	carriedOver    = 300
)

// batch is some consecutive blocks, and their text as the model sees it.
type batch struct {
	blocks []schemas.Block
	text   string
	// start is where the text begins in that of the whole paper, in characters.
	start int
}

func batchesOf(blocks []schemas.Block) (batches []batch) {
	var open []string
	var current batch
	for _, block := range blocks {
		text, isHeaded := block.Text+"\n\n", !slices.Equal(open, block.SectionPath)
		if isHeaded {
			text = strings.Repeat("#", len(block.SectionPath)) + " " + block.SectionTitle + "\n\n" + text
		}
		held := utf8.RuneCountInString(current.text)
		if held >= targetBatch || held > 0 && held+utf8.RuneCountInString(text) > softLimit || isHeaded && held >= headingOpensAt {
			batches, current = append(batches, current), batch{start: current.start + held}
		}
		current.blocks, current.text, open = append(current.blocks, block), current.text+text, block.SectionPath
	}
	return append(batches, current)
}

func (b batch) tail() string {
	runes := []rune(strings.TrimSpace(b.text))
	return string(runes[max(0, len(runes)-carriedOver):])
}

type wireSection struct {
	OriginalTitle  string              `json:"original_title"`
	CanonicalTitle string              `json:"canonical_title"`
	SectionType    schemas.SectionType `json:"section_type" enum:"paper.schema.json#/$defs/section_type"`
	Parent         string              `json:"parent" about:"The canonical title of the enclosing section, or empty."`
}

type wireBlock struct {
	SectionPath []string            `json:"section_path"`
	SectionType schemas.SectionType `json:"section_type" enum:"paper.schema.json#/$defs/section_type"`
	ContentKind schemas.ContentKind `json:"content_kind" enum:"paper.schema.json#/$defs/block/properties/content_kind"`
	Text        string              `json:"text"`
}

type batchEnd struct {
	LastSectionPath  []string            `json:"last_section_path"`
	LastSectionTitle string              `json:"last_section_title"`
	LastSectionType  schemas.SectionType `json:"last_section_type" enum:"paper.schema.json#/$defs/section_type"`
	TailContext      string              `json:"tail_context"`
	EndsMidBlock     bool                `json:"ends_mid_block"`
	CutOffType       string              `json:"cut_off_type" enum:"sentence paragraph table reference none"`
}

type batchWarnings struct {
	PossibleCutTable     bool   `json:"possible_cut_table"`
	PossibleCutList      bool   `json:"possible_cut_list"`
	PossibleCutReference bool   `json:"possible_cut_reference"`
	Reason               string `json:"reason"`
}

type wireMetadata struct {
	Title   string   `json:"title"`
	Authors []string `json:"authors"`
	DOI     string   `json:"doi"`
	Journal string   `json:"journal"`
}

type wireSemantics struct {
	Language string `json:"language"`
}

// firstBatch is the envelope of a paper's first batch.
type firstBatch struct {
	Metadata          wireMetadata  `json:"metadata"`
	DocumentSemantics wireSemantics `json:"document_semantics"`
	CurrentSection    wireSection   `json:"current_section"`
	SectionRegistry   []wireSection `json:"section_registry"`
	BatchIndex        int           `json:"batch_index"`
	Blocks            []wireBlock   `json:"blocks"`
	BatchEnd          batchEnd      `json:"batch_end"`
	BatchWarnings     batchWarnings `json:"batch_warnings"`
}

// laterBatch is the envelope of every other.
type laterBatch struct {
	CurrentSection         wireSection   `json:"current_section"`
	UpdatedSectionRegistry []wireSection `json:"updated_section_registry"`
	BatchIndex             int           `json:"batch_index"`
	Blocks                 []wireBlock   `json:"blocks"`
	BatchEnd               batchEnd      `json:"batch_end"`
	BatchWarnings          batchWarnings `json:"batch_warnings"`
}

// rawBatch is an answer as it is kept for inspection.
type rawBatch[T any] struct {
	BatchIndex int `json:"batch_index"`
	StartChar  int `json:"start_char"`
	EndChar    int `json:"end_char"`
	Result     *T  `json:"result"`
}
