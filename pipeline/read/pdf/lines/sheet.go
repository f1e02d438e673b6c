// Package lines finds the lines of text in a PDF's pages.
//
// A page is first parted into sheets, one for each direction in which its text
// runs, and each is turned upright. [StripFurniture] then takes out what the
// printer added to every page, and [Find] gathers the remaining glyphs in lines.
package lines

import (
	"slices"

	"paperaudit/pipeline/read/pdf/glyph"
)

// Sheet is the text of a page that runs in one direction, turned upright with the page's art.
type Sheet struct {
	glyph.Page
	// Turns is how the text is rotated on the page as displayed.
	Turns int
}

// Sheets parts a page by direction, the fullest first. Slanted text is a
// watermark or a label in a figure, and is dropped.
func Sheets(page glyph.Page) []Sheet {
	var byTurns [4][]glyph.Glyph
	byTurns[0] = make([]glyph.Glyph, 0, len(page.Glyphs))
	for _, g := range page.Glyphs {
		if g.Turns != glyph.Slanted && g.Size > 0 {
			byTurns[g.Turns] = append(byTurns[g.Turns], g)
		}
	}
	var sheets []Sheet
	for turns, glyphs := range byTurns {
		if len(glyphs) == 0 {
			continue
		}
		sheet := Sheet{page, turns}
		sheet.Glyphs, sheet.Rules, sheet.Pictures = glyphs, slices.Clone(page.Rules), slices.Clone(page.Pictures)
		sheet.Frames = slices.Clone(page.Frames)
		for range turns {
			sheet.turnClockwise()
		}
		sheets = append(sheets, sheet)
	}
	slices.SortStableFunc(sheets, func(a, b Sheet) int { return len(b.Glyphs) - len(a.Glyphs) })
	return sheets
}

func (s *Sheet) turnClockwise() {
	for i := range s.Glyphs {
		g := &s.Glyphs[i]
		g.Box, g.Ink = clockwise(g.Box, s.Height), clockwise(g.Ink, s.Height)
		g.X, g.Y, g.Turns = s.Height-g.Y, g.X, 0
	}
	for _, boxes := range [][]glyph.Box{s.Rules, s.Pictures, s.Frames} {
		for i, box := range boxes {
			boxes[i] = clockwise(box, s.Height)
		}
	}
	s.Width, s.Height = s.Height, s.Width
}

// clockwise gives a box a quarter turn, together with its page of that height.
func clockwise(box glyph.Box, height float64) glyph.Box {
	if box == (glyph.Box{}) {
		return box
	}
	return glyph.Box{Left: height - box.Bottom, Top: box.Left, Right: height - box.Top, Bottom: box.Right}
}

// Displayed returns where a box of the sheet stands on the page as displayed.
func (s *Sheet) Displayed(box glyph.Box) glyph.Box {
	width, height := s.Width, s.Height
	for range (4 - s.Turns) % 4 {
		box = clockwise(box, height)
		width, height = height, width
	}
	return box
}
