package argmap

import (
	"html/template"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"paperaudit/internal/wording"
)

// Drawing is a laid-out graph. Lengths are CSS pixels from the top left corner.
type Drawing struct {
	Width, Height int
	Boxes         []Box
	Arrows        []Arrow
}

// Box is a node in its place.
type Box struct {
	Node
	X, Y, Width, Height int
	Lines               []string
	// FlagY and ChangeY are the baselines of the node's flag and change, from the top of the box.
	FlagY, ChangeY int
}

// Body is the lines as SVG. They are the bulk of a drawing.
func (b Box) Body() template.HTML {
	var body strings.Builder
	for i, line := range b.Lines {
		baseline := headerHeight + (i+1)*lineHeight
		body.WriteString(`<text x="9" y="` + strconv.Itoa(baseline) + `">` + template.HTMLEscapeString(line) + "</text>")
	}
	return template.HTML(body.String())
}

// Arrow is an edge in its place.
type Arrow struct {
	Edge
	// Path is the line as SVG path data, and Head the points of a polygon.
	Path, Head     string
	LabelX, LabelY int
}

// The measures of a box, which static/map.css fills with 12 px Helvetica.
const (
	boxWidth     = 204
	headerHeight = 26
	lineHeight   = 15
	footHeight   = 9
	// lineCapacity is the room for text in a line, in widths of a lower-case letter.
	lineCapacity = 31.0
	maxLines     = 6
)

// boxOf sizes a node's box, which is left at the origin.
func boxOf(node Node) Box {
	box := Box{Node: node, Width: boxWidth, Lines: wrap(node.Text)}
	y := headerHeight + len(box.Lines)*lineHeight
	if node.Flag != "" {
		y += lineHeight + 3
		box.FlagY = y
	}
	if node.Change != "" {
		y += lineHeight + 3
		box.ChangeY = y
	}
	box.Height = y + footHeight
	return box
}

// wrap breaks text into at most maxLines lines, between words where it can.
func wrap(text string) []string {
	rest := wording.OneLine(strings.Map(blanked, text))
	var lines []string
	for rest != "" && len(lines) < maxLines {
		end := lineEnd(rest)
		lines = append(lines, rest[:end])
		rest = strings.TrimLeft(rest[end:], " ")
	}
	if rest != "" {
		lines[maxLines-1] += "…"
	}
	return lines
}

// blanked is a space for a character that XML forbids.
func blanked(r rune) rune {
	if unicode.IsControl(r) || r == 0xFFFE || r == 0xFFFF {
		return ' '
	}
	return r
}

func lineEnd(text string) int {
	used, lastSpace := 0.0, 0
	for i, r := range text {
		if r == ' ' {
			lastSpace = i
		}
		if used += advance(r); used > lineCapacity {
			if lastSpace > 0 {
				return lastSpace
			}
			return i
		}
	}
	return len(text)
}

// advance estimates a character's width in Helvetica, erring on the wide side.
func advance(r rune) float64 {
	switch r {
	case ' ', 'f', 'i', 'j', 'l', 'r', 't', '.', ',', ':', ';', '(', ')', '[', ']', '\'', '-':
		return 0.6
	case 'm', 'w', 'M', 'W', '%', '@', '—':
		return 1.8
	}
	switch {
	case r >= utf8.RuneSelf && width.LookupRune(r).Kind() == width.EastAsianWide:
		return 2.1
	case unicode.IsUpper(r):
		return 1.45
	default:
		return 1.13
	}
}
