package layout

import (
	"math"

	"paperaudit/pipeline/read/pdf/glyph"
	"paperaudit/pipeline/read/pdf/lines"
	"paperaudit/schemas"
)

func linesOf(pieces []*piece) []*lines.Line {
	var all []*lines.Line
	for _, p := range pieces {
		all = append(all, p.lines...)
	}
	return all
}

// block joins lines, with a region for each column that they stand in.
func (p *paper) block(r role, all []*lines.Line) schemas.Block {
	block := schemas.Block{Page: schemas.OptionalInt(all[0].Sheet.Number)}
	block.ContentKind, block.Role = r.kind()
	var text []byte
	var box glyph.Box
	for i, line := range all {
		if i > 0 {
			drop, glue := p.words.Joint(all[i-1].Text, line.Text)
			text = append(text[:len(text)-drop], glue...)
		}
		if i == 0 || line.Sheet != all[i-1].Sheet || r != figureText && r != equation && !isBelow(all[i-1], line, p.leading) {
			block.Regions, box = append(block.Regions, schemas.Region{Start: len(text)}), glyph.Box{}
		}
		box = box.Union(line.Box)
		last := &block.Regions[len(block.Regions)-1]
		*last = region(last.Start, line.Sheet, box)
		text = append(text, line.Text...)
		block.OCR = block.OCR || line.Sheet.OCR
	}
	block.Text = string(text)
	return block
}

func isBelow(above, line *lines.Line, leading float64) bool {
	pitch := line.Baseline - above.Baseline
	return pitch > -line.Size && pitch < 3*max(leading, line.Size)
}

func region(start int, sheet *lines.Sheet, box glyph.Box) schemas.Region {
	box = sheet.Displayed(box)
	return schemas.Region{Start: start, Page: sheet.Number, Box: [4]int{int(box.Left), int(box.Top), int(math.Ceil(box.Right)), int(math.Ceil(box.Bottom))}}
}

func (r role) kind() (schemas.ContentKind, schemas.BlockRole) {
	switch r {
	case equation:
		return schemas.KindEquation, ""
	case reference:
		return schemas.KindReference, ""
	case caption:
		return schemas.KindCaption, ""
	case figureText:
		return schemas.KindMetadata, schemas.BlockFigureText
	case footnote:
		return schemas.KindMetadata, schemas.BlockFootnote
	case sidebar:
		return schemas.KindMetadata, schemas.BlockSidebar
	case frontMatter:
		return schemas.KindMetadata, ""
	default:
		return schemas.KindParagraph, ""
	}
}
