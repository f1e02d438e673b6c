package ocr

import (
	"encoding/xml"
	"math"
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/lists"
	"paperaudit/pipeline/read/pdf/glyph"
)

// element is a node of an hOCR document: a page, area, paragraph, line or word.
type element struct {
	Class string `xml:"class,attr"`
	// Title holds properties, as in "bbox 10 20 90 40; x_size 31".
	Title    string    `xml:"title,attr"`
	Text     string    `xml:",chardata"`
	Children []element `xml:",any"`
}

// property returns the first count numbers of a property, which are zero where it has none.
func (e element) property(name string, count int) []float64 {
	numbers := make([]float64, count)
	for property := range strings.SplitSeq(e.Title, ";") {
		if fields := strings.Fields(property); len(fields) > count && fields[0] == name {
			for i := range numbers {
				numbers[i], _ = strconv.ParseFloat(fields[i+1], 64) // Zero serves for a malformed number too.
			}
		}
	}
	return numbers
}

// text includes that of markup within a word.
func (e element) text() string {
	var text strings.Builder
	text.WriteString(strings.TrimSpace(e.Text))
	for _, child := range e.Children {
		text.WriteString(child.text())
	}
	return text.String()
}

// reader fills a page from hOCR.
type reader struct {
	page           *glyph.Page
	pixelsPerPoint float64
	lines          []element
}

// font stands for every recognised typeface.
var font = &glyph.Font{Name: "OCR"}

func readHOCR(hocr []byte, pixelsPerPoint float64, page *glyph.Page) error {
	var root element
	if err := xml.Unmarshal(hocr, &root); err != nil {
		return err
	}
	r := reader{page: page, pixelsPerPoint: pixelsPerPoint}
	r.walk(root)
	sizes := lists.Map(r.lines, r.size)
	slices.Sort(sizes)
	for _, line := range r.lines {
		// Measured sizes scatter, and layout takes any change of size for a change of role.
		const scatter = 0.2
		size, usual := r.size(line), sizes[len(sizes)/2]
		if math.Abs(size-usual) < scatter*usual {
			size = usual
		}
		r.addLine(line, max(1, math.Round(size)))
	}
	return nil
}

func (r *reader) walk(e element) {
	switch e.Class {
	case "ocr_separator":
		r.page.Rules = append(r.page.Rules, r.box(e))
	case "ocr_photo":
		r.page.Pictures = append(r.page.Pictures, r.box(e))
	case "ocr_line", "ocr_header", "ocr_caption", "ocr_textfloat":
		r.lines = append(r.lines, e)
	default:
		for _, child := range e.Children {
			r.walk(child)
		}
	}
}

func (r *reader) box(e element) glyph.Box {
	b, scale := e.property("bbox", 4), r.pixelsPerPoint
	return glyph.Box{Left: b[0] / scale, Top: b[1] / scale, Right: b[2] / scale, Bottom: b[3] / scale}
}

// size is a line's font size. Tesseract measures from ascender to descender, which is a little less.
func (r *reader) size(line element) float64 {
	const inked = 0.92
	return line.property("x_size", 1)[0] / r.pixelsPerPoint / inked
}

// addLine sets a line's words on one straight baseline, since a scan's slope would scatter them over several.
func (r *reader) addLine(line element, size float64) {
	box := r.box(line)
	turns := int(line.property("textangle", 1)[0]/90) & 3
	slope := line.property("baseline", 2)
	baseline := [...]float64{
		box.Bottom + slope[1]/r.pixelsPerPoint + slope[0]*box.Width()/2,
		box.Left + glyph.Ascent*size, box.Top + glyph.Descent*size, box.Right - glyph.Ascent*size,
	}[turns]
	for _, word := range line.Children {
		// Boxes fit the ink, whereas a letter's advance includes a little space.
		const bearing = 0.03
		extent := r.box(word).Grow(bearing * size)
		if word.text() == `\` {
			continue // The edge of a logo.
		}
		letters := []rune(word.text())
		for i, letter := range letters {
			g := glyph.Glyph{Rune: letter, X: baseline, Y: baseline, Size: size, Font: font, Turns: turns, SpaceBefore: i == 0}
			g.Occupy(extent, i, len(letters))
			r.page.Glyphs = append(r.page.Glyphs, g)
		}
	}
}
