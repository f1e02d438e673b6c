// Package glyph is a PDF as it is drawn: characters with their fonts and
// places, ruled lines and pictures. It is the input of glyph repair, table
// reading and layout, none of which needs to know how a PDF is parsed.
//
// Coordinates are points from the top left corner of the page as displayed,
// with y growing downwards.
package glyph

import "image"

// File is a whole PDF.
type File struct {
	Pages     []Page
	Bookmarks []Bookmark
	// Info is the document information dictionary: Title, Author, Subject and so on.
	Info map[string]string
	// XMP is the document's metadata packet, if it has one.
	XMP []byte
}

// Renderer draws part of a page, counted from 1.
type Renderer interface {
	Render(page int, box Box, dpi float64) (*image.RGBA, error)
}

// Bookmark is an entry of the PDF's outline.
type Bookmark struct {
	Title string
	// Depth is 0 at the top level.
	Depth int
	// Page counts from 1, and is 0 when unknown.
	Page int
}

// Page is what is drawn on one page.
type Page struct {
	// Number counts from 1.
	Number        int
	Width, Height float64
	// Glyphs are in the order in which the PDF draws them. White space is not among them.
	Glyphs []Glyph
	// Rules are horizontal and vertical lines, and the edges of shaded boxes.
	Rules []Box
	// Pictures are images and vector drawings.
	Pictures []Box
	// Frames bound the drawn shapes that are large enough to hold a line of text.
	Frames []Box
	// Unseen is the text that is drawn invisibly, white on white or too small to read.
	Unseen string
	// OCR is set when the glyphs were recognised from a picture of the page.
	OCR bool
}

// Glyph is one drawn character.
type Glyph struct {
	Rune rune
	// Box spans the glyph's advance, and from [Ascent] above the baseline to [Descent] below.
	Box Box
	// Ink is the smallest box around what is painted; zero where that is unknown.
	// It is evidence for glyph repair, and later steps need not keep it up.
	Ink Box
	// X and Y are the origin, on the baseline.
	X, Y float64
	// Size is the font size as drawn, in points.
	Size float64
	// Font is shared by all of the file's glyphs in that font.
	Font *Font
	// Turns is how many quarter turns anticlockwise the text is rotated, or [Slanted].
	Turns int
	// SpaceBefore is set when the PDF has, or implies, white space before the glyph.
	SpaceBefore bool
	// Unmapped is set when the PDF does not say which character this is, so that Rune is only a code.
	Unmapped bool
	// Program numbers the embedded font program from 1, since two subsets of a
	// font may encode differently. It is 0 when the PDF embeds none.
	Program int32
}

// Occupy moves the glyph along its baseline to the index-th of count equal
// shares of a box, and sets its own box to match. It must not be [Slanted].
func (g *Glyph) Occupy(whole Box, index, count int) {
	from, to := float64(index)/float64(count), float64(index+1)/float64(count)
	up, down := Ascent*g.Size, Descent*g.Size
	switch g.Turns {
	case 0:
		g.X = whole.Left + from*whole.Width()
		g.Box = Box{g.X, g.Y - up, whole.Left + to*whole.Width(), g.Y + down}
	case 1:
		g.Y = whole.Bottom - from*whole.Height()
		g.Box = Box{g.X - up, whole.Bottom - to*whole.Height(), g.X + down, g.Y}
	case 2:
		g.X = whole.Right - from*whole.Width()
		g.Box = Box{whole.Right - to*whole.Width(), g.Y - down, g.X, g.Y + up}
	case 3:
		g.Y = whole.Top + from*whole.Height()
		g.Box = Box{g.X - down, g.Y, g.X + up, whole.Top + to*whole.Height()}
	}
}

// Ascent and Descent are the shares of a glyph's size above and below its
// baseline. Fonts' own figures are too often wrong to be used.
const (
	Ascent  = 0.78
	Descent = 0.22
)

// Slanted is the [Glyph.Turns] of text that runs along neither axis, such as a watermark.
const Slanted = -1

// Font is a typeface in one weight and slope.
type Font struct {
	// Name is without its subset prefix.
	Name         string
	Bold, Italic bool
}

// Box is an upright rectangle.
type Box struct {
	Left, Top, Right, Bottom float64
}

// Width is the box's horizontal extent.
func (b Box) Width() float64 { return b.Right - b.Left }

// Height is the box's vertical extent.
func (b Box) Height() float64 { return b.Bottom - b.Top }

// Union is the smallest box that holds both. A zero box counts as nothing.
func (b Box) Union(other Box) Box {
	if b == (Box{}) {
		return other
	}
	if other == (Box{}) {
		return b
	}
	return Box{min(b.Left, other.Left), min(b.Top, other.Top), max(b.Right, other.Right), max(b.Bottom, other.Bottom)}
}

// MidX is the box's horizontal centre.
func (b Box) MidX() float64 { return (b.Left + b.Right) / 2 }

// MidY is the box's vertical centre.
func (b Box) MidY() float64 { return (b.Top + b.Bottom) / 2 }

// Grow moves every edge outwards by margin.
func (b Box) Grow(margin float64) Box {
	return Box{b.Left - margin, b.Top - margin, b.Right + margin, b.Bottom + margin}
}

// Touches reports whether the boxes share a point.
func (b Box) Touches(other Box) bool {
	return b.Left <= other.Right && other.Left <= b.Right && b.Top <= other.Bottom && other.Top <= b.Bottom
}

// Holds reports whether the other box's centre lies in this one.
func (b Box) Holds(other Box) bool {
	x, y := other.MidX(), other.MidY()
	return b.Left <= x && x <= b.Right && b.Top <= y && y <= b.Bottom
}

// Overlap is the width that two boxes share, whatever their heights; negative if there is a gap between them.
func Overlap(a, b Box) float64 { return min(a.Right, b.Right) - max(a.Left, b.Left) }
