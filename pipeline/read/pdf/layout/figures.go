package layout

import (
	"math"

	"paperaudit/pipeline/read/document"
	"paperaudit/pipeline/read/pdf/figure"
	"paperaudit/pipeline/read/pdf/glyph"
	"paperaudit/pipeline/read/pdf/lines"
	"paperaudit/schemas"
)

// takeFigures removes the flow diagrams and forest plots from the sheets, and returns those of each sheet.
func takeFigures(sheets []lines.Sheet) [][]*piece {
	pieces := make([][]*piece, len(sheets))
	for i := range sheets {
		for _, parts := range figure.Take(&sheets[i]) {
			whole := &piece{role: table}
			for _, part := range parts {
				whole.box, whole.blocks = whole.box.Union(part.Frame), append(whole.blocks, figureBlock(part, &sheets[i]))
			}
			pieces[i] = append(pieces[i], whole)
		}
	}
	return pieces
}

func figureBlock(part figure.Part, sheet *lines.Sheet) schemas.Block {
	round := func(x float64) int { return int(math.Round(x)) }
	shape := &schemas.Shape{Frame: [4]int{round(part.Frame.Left), round(part.Frame.Top), round(part.Frame.Right), round(part.Frame.Bottom)}}
	var text string
	var box glyph.Box
	words := document.NewVocabulary([]string{part.Text()})
	for _, line := range part.Lines {
		drop, glue := words.Joint(text, line.Text)
		text = text[:len(text)-drop] + glue
		shape.Lines = append(shape.Lines, [2]int{len(text), round(line.Box.Left)})
		text, box = text+line.Text, box.Union(line.Box)
	}
	return schemas.Block{
		ContentKind: schemas.KindMetadata, Role: schemas.BlockFigureText, Text: text, Shape: shape,
		Page: schemas.OptionalInt(sheet.Number), Regions: []schemas.Region{region(0, sheet, box)},
	}
}
