// Package pagetest sets synthetic pages for tests of layout. Every glyph is
// half an em wide, so a line of n characters in 10-point type is 5n points long.
package pagetest

import (
	"strings"

	"paperaudit/pipeline/read/pdf/glyph"
)

// Style is a font in a size.
type Style struct {
	Font *glyph.Font
	Size float64
}

// The fonts, and the styles of an ordinary paper.
var (
	Roman  = &glyph.Font{Name: "Serif"}
	Bold   = &glyph.Font{Name: "Serif-Bold", Bold: true}
	Italic = &glyph.Font{Name: "Serif-Italic", Italic: true}
	Sans   = &glyph.Font{Name: "Sans"}

	Title      = Style{Bold, 18}
	Byline     = Style{Roman, 12}
	Heading    = Style{Bold, 12}
	Subheading = Style{Italic, 10}
	Body       = Style{Roman, 10}
	Small      = Style{Roman, 8}
)

// leading is the distance between baselines, in ems.
const leading = 1.2

// Page is a page being set.
type Page struct {
	glyph.Page
	x, y float64
}

// New returns an empty page of 600 by 800 points, with the pen at (50, 130).
func New(number int) *Page {
	return &Page{Page: glyph.Page{Number: number, Width: 600, Height: 800}, x: 50, y: 130}
}

// At moves the pen to the start of a baseline.
func (p *Page) At(x, y float64) *Page {
	p.x, p.y = x, y
	return p
}

// Skip moves the pen down by so many points.
func (p *Page) Skip(points float64) *Page { return p.At(p.x, p.y+points) }

// Lines sets lines one under another. Text between braces is bold, and text between carets is raised.
func (p *Page) Lines(style Style, lines ...string) *Page {
	for _, line := range lines {
		x, current, raised, space := p.x, style, false, false
		for _, r := range line {
			size, y := current.Size, p.y
			if raised {
				size, y = 0.65*size, y-0.35*size
			}
			switch r {
			case '{':
				current.Font = Bold
			case '}':
				current = style
			case '^':
				raised = !raised
			case ' ':
				x, space = x+size/2, true
			default:
				box := glyph.Box{Left: x, Top: y - glyph.Ascent*size, Right: x + size/2, Bottom: y + glyph.Descent*size}
				p.Glyphs = append(p.Glyphs, glyph.Glyph{Rune: r, Box: box, X: x, Y: y, Size: size, Font: current.Font, SpaceBefore: space})
				x, space = box.Right, false
			}
		}
		p.y += leading * style.Size
	}
	return p
}

// Wrap sets text in lines of at most so many characters.
func (p *Page) Wrap(style Style, width int, text string) *Page {
	for len(text) > width {
		end := strings.LastIndexByte(text[:width+1], ' ')
		p.Lines(style, text[:end])
		text = text[end+1:]
	}
	return p.Lines(style, text)
}

// File binds pages together.
func File(pages ...*Page) *glyph.File {
	file := &glyph.File{}
	for _, page := range pages {
		file.Pages = append(file.Pages, page.Page)
	}
	return file
}
