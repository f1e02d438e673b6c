package docx

import (
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/lang/words"
)

// look is how text is set, as far as that tells a heading.
type look struct {
	// size is in half points.
	size                               int
	bold, italic, underlined, capitals bool
}

// and is what two looks have in common.
func (l look) and(other look) look {
	return look{min(l.size, other.size), l.bold && other.bold, l.italic && other.italic, l.underlined && other.underlined, l.capitals && other.capitals}
}

// format is all that is read of a run's properties.
type format struct {
	look
	font                  string
	raised, struck        bool
	hidden, white, shaded bool
}

// with lays a list of run properties over the format.
func (f format) with(properties *node) format {
	for _, property := range properties.Elements() {
		switch value := property.Attr("val"); property.Name {
		case "b":
			f.bold = isOn(property)
		case "i":
			f.italic = isOn(property)
		case "u":
			f.underlined = isOn(property)
		case "caps", "smallCaps":
			f.capitals = isOn(property)
		case "strike", "dstrike":
			f.struck = isOn(property)
		case "vanish":
			f.hidden = isOn(property)
		case "sz":
			f.size = halfPoints(value)
		case "vertAlign":
			f.raised = value == "superscript"
		case "color":
			f.white = strings.EqualFold(value, "FFFFFF")
		case "shd", "highlight":
			f.shaded = isShaded(property)
		case "rFonts":
			f.font = property.AttrOr("ascii", property.AttrOr("asciiTheme", f.font))
		}
	}
	return f
}

// isOn reads a switch, which is on by being there.
func isOn(property *node) bool {
	return property != nil && !slices.Contains([]string{"0", "false", "off", "none"}, property.Attr("val"))
}

func isShaded(property *node) bool {
	return !slices.Contains([]string{"", "auto", "none", "ffffff"}, strings.ToLower(property.AttrOr("fill", property.Attr("val"))))
}

// halfPoints reads a size, which the strict format may give as "10.5pt".
func halfPoints(size string) int {
	size, inPoints := strings.CutSuffix(size, "pt")
	value, _ := strconv.ParseFloat(size, 32) // A broken size is none.
	if inPoints {
		value *= 2
	}
	return int(min(value, 1<<12))
}

// number is the value of a property, or 0.
func number(property *node) int {
	n, _ := strconv.ParseInt(property.Attr("val"), 10, 32) // A broken number is none.
	return int(n)
}

// layout is what a paragraph's style and its own properties come to.
type layout struct {
	format
	style string
	// level is that of a heading, from 1.
	level             int
	list              string
	listLevel         int
	centred, newSheet bool
}

// with lays a list of paragraph properties over the layout.
func (l layout) with(properties *node) layout {
	const bodyLevel = 9
	for _, property := range properties.Elements() {
		switch property.Name {
		case "outlineLvl":
			l.level = max(0, number(property)+1) % (bodyLevel + 1)
		case "jc":
			l.centred = property.Attr("val") == "center"
		case "pageBreakBefore":
			l.newSheet = isOn(property)
		case "shd":
			l.shaded = isShaded(property)
		case "numPr":
			l.list, l.listLevel = property.Child("numId").AttrOr("val", l.list), number(property.Child("ilvl"))
		}
	}
	return l
}

type styles struct {
	byID map[string]*node
	// plain is the layout under every style, and usual the id of the style of a paragraph that names none.
	plain   layout
	usual   string
	layouts map[string]layout
}

func readStyles(part *node) styles {
	s := styles{byID: map[string]*node{}, layouts: map[string]layout{}}
	s.plain.format = format{look: look{size: 20}}.with(part.First("rPrDefault").Child("rPr"))
	for _, style := range part.All("style") {
		s.byID[style.Attr("styleId")] = style
		if style.Attr("type") == "paragraph" && slices.Contains([]string{"1", "true", "on"}, style.Attr("default")) {
			s.usual = style.Attr("styleId")
		}
	}
	return s
}

// lineage lists a style after those that it is based on.
func (s styles) lineage(id string) (line []*node) {
	const longest = 12 // Styles may be based on each other.
	for style := s.byID[id]; id != "" && style != nil && len(line) < longest; style = s.byID[id] {
		line, id = append(line, style), style.Child("basedOn").Attr("val")
	}
	slices.Reverse(line)
	return line
}

// ofParagraph goes by a style's name, which is English for the built-in ones whatever the language of their ids.
func (s styles) ofParagraph(properties *node) layout {
	id := properties.Child("pStyle").AttrOr("val", s.usual)
	l, known := s.layouts[id]
	if !known {
		l = s.plain.named(id)
		for _, style := range s.lineage(id) {
			l = l.named(style.Child("name").AttrOr("val", id)).with(style.Child("pPr"))
			l.format = l.format.with(style.Child("rPr"))
		}
		s.layouts[id] = l
	}
	return l.with(properties)
}

func (l layout) named(name string) layout {
	if l.style = words.Letters(name); l.style == "heading" {
		level, _ := strconv.Atoi(name[len(name)-1:]) // One without a number has no level.
		l.level = level
	}
	return l
}

func (s styles) ofRun(paragraph format, properties *node) format {
	for _, style := range s.lineage(properties.Child("rStyle").Attr("val")) {
		paragraph = paragraph.with(style.Child("rPr"))
	}
	return paragraph.with(properties)
}
