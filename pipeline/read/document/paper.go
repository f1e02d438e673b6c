package document

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/wording"
	"paperaudit/schemas"
)

// UntitledSection heads blocks that stand under no heading, since a section path is never empty.
const UntitledSection = "Main text"

// Paper gives the document its identity: block ids, order, hashes and the list of sections.
func (d Document) Paper(id string, source schemas.Source) *schemas.Paper {
	source.Pages, source.UnreadPages, source.UnseenText = schemas.OptionalInt(d.Pages), d.UnreadPages, d.UnseenText
	source.CoverPages, source.AbstractOnly = d.CoverPages, d.AbstractOnly
	source.Figures = figuresOf(d.Blocks)
	paper := &schemas.Paper{PaperID: id, Source: source, Metadata: d.Metadata}
	var openPath []string
	paragraphs := 0
	for _, block := range withFloatsApart(d.Blocks) {
		if strings.TrimSpace(block.Text) == "" {
			continue
		}
		if len(block.SectionPath) == 0 {
			block.SectionPath = []string{UntitledSection}
		}
		if block.SectionType == "" {
			block.SectionType = schemas.SectionUnknown
		}
		if !slices.Equal(block.SectionPath, openPath) {
			paragraphs = 0
		}
		if block.Paragraph = 0; source.Format == schemas.FormatWord && block.ContentKind == schemas.KindParagraph {
			paragraphs++
			block.Paragraph = paragraphs
		}
		block.Order = len(paper.Blocks)
		block.PaperID = id
		block.BlockID = fmt.Sprintf("%s:b%d", id, block.Order)
		block.ContentHash = ContentHash(block.Text)
		block.SectionTitle = block.SectionPath[len(block.SectionPath)-1]
		block.SectionSlug = strings.Trim(notSlug.ReplaceAllString(strings.ToLower(block.SectionTitle), "-"), "-")
		paper.Sections = appendSections(paper.Sections, openPath, block)
		paper.Blocks = append(paper.Blocks, block)
		openPath = block.SectionPath
	}
	return paper
}

var notSlug = pattern.MustCompile(`[^a-z0-9]+`)

// appendSections adds the headings of the block's path that are not open yet.
func appendSections(sections []schemas.Section, openPath []string, block schemas.Block) []schemas.Section {
	for depth, title := range block.SectionPath {
		if depth < len(openPath) && slices.Equal(openPath[:depth+1], block.SectionPath[:depth+1]) {
			continue
		}
		section := schemas.Section{Order: len(sections), Title: title, Type: block.SectionType}
		if own := HeadingType(title); depth == 0 && len(block.SectionPath) > 1 && own != schemas.SectionUnknown && block.SectionType != schemas.SectionAbstract {
			section.Type = own // The block's may be that of a subsection.
		}
		if depth > 0 {
			section.Parent = &block.SectionPath[depth-1]
		}
		sections = append(sections, section)
	}
	return sections
}

// ContentHash is the same for texts that differ only in case, spacing and compatibility forms.
func ContentHash(text string) string {
	folded := wording.OneLine(cases.Lower(language.Und).String(norm.NFKC.String(text)))
	sum := sha256.Sum256([]byte(folded))
	return hex.EncodeToString(sum[:])
}
