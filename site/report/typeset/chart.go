package typeset

import (
	"cmp"
	"fmt"
	"html"
	"strconv"
	"strings"
)

// Chart is a bar chart. It is drawn twice, both times as text that the IP scan can read.
type Chart struct {
	ID, Caption string
	// Whole is the count that fills a bar.
	Whole int
	Bars  []Bar
}

// Bar is one count.
type Bar struct {
	Label string
	// Of, if it is not zero, is what Count is out of, in place of the chart's whole.
	Count, Of int
	Colour    Colour
}

// Colour is red, green and blue.
type Colour [3]uint8

// File is the name of a chart's drawing, relative to report/.
func (c Chart) File(extension string) string { return "figures/generated/" + c.ID + "." + extension }

// Description says in words what the chart shows.
func (c Chart) Description() string {
	return "Bar chart. " + each(c.Bars, "; ", func(b Bar) string { return fmt.Sprintf("%s: %s", b.Label, b.figure()) }) + "."
}

// The measures of a drawing: pixels in SVG, and four fifths of a point in LaTeX. It fits a phone with little shrinking.
const (
	chartWidth = 420
	margin     = 10
	barStart   = 170
	barLength  = 160
	barHeight  = 12
	rowHeight  = 24
)

var track = Colour{0xeb, 0xea, 0xe6}

func (c Chart) height() int { return len(c.Bars)*rowHeight + margin }

// length keeps a count above zero visible.
func (c Chart) length(b Bar) int {
	return max(min(b.Count, 1), barLength*b.Count/cmp.Or(b.Of, c.Whole, 1))
}

func (b Bar) figure() string {
	if b.Of > 0 {
		return fmt.Sprintf("%d of %d", b.Count, b.Of)
	}
	return strconv.Itoa(b.Count)
}

// SVG has a white ground of its own, so it reads on any page.
func (c Chart) SVG() string {
	var out strings.Builder
	text := func(s string) string { return html.EscapeString(oneLine(s)) }
	fmt.Fprintf(&out, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" role="img" font-family="sans-serif" font-size="13" fill="#1d2126">`+"\n", chartWidth, c.height())
	fmt.Fprintf(&out, "<title>%s</title>\n"+`<rect width="%d" height="%d" rx="4" fill="#fff"/>`+"\n", text(c.Caption), chartWidth, c.height())
	for i, b := range c.Bars {
		top := margin + i*rowHeight
		bar := func(length int, colour Colour) {
			fmt.Fprintf(&out, `<rect x="%d" y="%d" width="%d" height="%d" fill="#%x"/>`, barStart, top+1, length, barHeight, colour[:])
		}
		fmt.Fprintf(&out, `<text x="%d" y="%d">%s</text>`, margin, top+barHeight, text(b.Label))
		bar(barLength, track)
		bar(c.length(b), b.Colour)
		fmt.Fprintf(&out, `<text x="%d" y="%d" text-anchor="end">%s</text>`+"\n", chartWidth-margin, top+barHeight, b.figure())
	}
	return out.String() + "</svg>\n"
}

// LaTeX is a picture to be \input, and needs the color package.
func (c Chart) LaTeX() string {
	var out strings.Builder
	fmt.Fprintf(&out, "{\\setlength{\\unitlength}{0.8pt}\\small\n\\begin{picture}(%d,%d)\n", chartWidth, c.height())
	for i, b := range c.Bars {
		bottom := c.height() - (i+1)*rowHeight
		bar := func(length int, colour Colour) {
			fmt.Fprintf(&out, `\put(%d,%d){\color[RGB]{%d,%d,%d}\rule{%d\unitlength}{%d\unitlength}}`+"\n", barStart, bottom-2, colour[0], colour[1], colour[2], length, barHeight)
		}
		fmt.Fprintf(&out, `\put(%d,%d){%s}`+"\n", margin, bottom, latexText(b.Label))
		bar(barLength, track)
		bar(c.length(b), b.Colour)
		fmt.Fprintf(&out, `\put(%d,%d){\makebox[0pt][r]{%s}}`+"\n", chartWidth-margin, bottom, b.figure())
	}
	return out.String() + "\\end{picture}}\n"
}
