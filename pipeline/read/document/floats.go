package document

import (
	"slices"

	"paperaudit/internal/lang/pattern"
	"paperaudit/schemas"
)

// FloatsTitle heads the tables and figures that stand apart from the text.
const FloatsTitle = "Figures and tables"

var namesTables = pattern.MustCompile(`(?i)\btables?\b`)

// HeadsAnnex reports whether a heading opens what a manuscript puts after its references: tables, legends, supplements or an appendix.
func HeadsAnnex(heading string) bool {
	section := HeadingType(heading)
	return len(heading) <= longestStandardHeading && (section == schemas.SectionAppendix || section == schemas.SectionSupplementary)
}

// withFloatsApart takes tables, captions and the text after them out of the reference list, where they stand if no heading ends it.
// Among the tables at a paper's end, what follows one is its notes.
func withFloatsApart(blocks []schemas.Block) []schemas.Block {
	blocks = slices.Clone(blocks)
	afterReferences, afterFloat := false, false
	for i := range blocks {
		block := &blocks[i]
		if block.SectionType == schemas.SectionReferences {
			isFloat := block.ContentKind == schemas.KindTable || block.ContentKind == schemas.KindCaption
			afterReferences, afterFloat = true, isFloat || afterFloat && block.ContentKind != schemas.KindReference
			if afterFloat {
				block.SectionPath, block.SectionType = []string{FloatsTitle}, schemas.SectionSupplementary
			}
		}
		if !afterReferences || block.ContentKind != schemas.KindParagraph || block.SectionType != schemas.SectionSupplementary {
			continue
		}
		above := blocks[i-1]
		if (above.ContentKind == schemas.KindTable || above.Role == schemas.BlockTableNote) && slices.Equal(above.SectionPath, block.SectionPath) &&
			slices.ContainsFunc(block.SectionPath, namesTables.MatchString) {
			block.ContentKind, block.Role = schemas.KindCaption, schemas.BlockTableNote
		}
	}
	return blocks
}
