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

var figureNumber = pattern.MustCompile(`^(?i:fig(?:ure|ura)?)\.? ?([A-Z]?\d{1,3})\b`)

// figuresOf lists the figures by their captions. What was read of a figure belongs to the nearest caption on its page.
func figuresOf(blocks []schemas.Block) (figures []schemas.Figure) {
	var captions []schemas.Block
	for _, block := range blocks {
		if block.ContentKind != schemas.KindCaption {
			continue
		}
		if match := figureNumber.FindStringSubmatch(block.Text); match != nil && !slices.Contains(figures, schemas.Figure{Number: match[1]}) {
			captions, figures = append(captions, block), append(figures, schemas.Figure{Number: match[1]})
		}
	}
	for i, block := range blocks {
		// A figure's last part is the nearest to a caption below it.
		if block.Shape == nil || i+1 < len(blocks) && blocks[i+1].Shape != nil && blocks[i+1].Page == block.Page && !isPlot(block) {
			continue
		}
		if at := nearestCaption(block, captions); at >= 0 {
			figures[at].Read = true
		}
	}
	return figures
}

// isPlot tells a forest plot, which is one block of many lines, from a box of a diagram.
func isPlot(block schemas.Block) bool {
	const mostLinesInBox = 15
	return len(block.Shape.Lines) > mostLinesInBox
}

// nearestCaption prefers the first caption below the block to the last above it. It is -1 if the page has neither.
func nearestCaption(block schemas.Block, captions []schemas.Block) (nearest int) {
	const mostSpace = 100 // points
	nearest = -1
	for i, caption := range captions {
		if caption.Page != block.Page || len(caption.Regions) == 0 {
			continue
		}
		below := caption.Regions[0].Box[1] - block.Regions[0].Box[3]
		if below >= 0 && below < mostSpace {
			return i
		}
		if below < 0 || nearest < 0 {
			nearest = i
		}
	}
	return nearest
}
