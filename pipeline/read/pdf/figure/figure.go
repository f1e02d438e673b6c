// Package figure finds the figures whose numbers can be checked, flow diagrams and forest plots, and takes their text off a sheet.
//
// Left to the layout of prose, a diagram's boxes would run together, and a forest plot would be read column by column.
package figure

import (
	"slices"
	"strings"

	"paperaudit/internal/lists"
	"paperaudit/pipeline/read/document"
	"paperaudit/pipeline/read/pdf/glyph"
	"paperaudit/pipeline/read/pdf/lines"
)

// Part is a box of a diagram, some words between its boxes, or a whole forest plot.
type Part struct {
	Frame glyph.Box
	Lines []*lines.Line
}

// Text joins the lines.
func (p Part) Text() string {
	return strings.Join(lists.Map(p.Lines, func(line *lines.Line) string { return line.Text }), " ")
}

// Take removes the glyphs of each such figure from the sheet, and returns the parts of each.
func Take(sheet *lines.Sheet) (figures [][]Part) {
	if sheet.OCR {
		return nil
	}
	for _, find := range []func(*lines.Sheet) [][]Part{flowDiagrams, forestPlots} {
		for _, parts := range find(sheet) {
			figures, sheet.Glyphs = append(figures, parts), without(sheet.Glyphs, parts)
		}
	}
	return figures
}

// without goes by place, so that a glyph which is printed twice for boldness leaves no copy behind.
func without(glyphs []glyph.Glyph, parts []Part) []glyph.Glyph {
	var taken []glyph.Box
	for _, part := range parts {
		for _, line := range part.Lines {
			taken = append(taken, line.Box)
		}
	}
	return slices.DeleteFunc(slices.Clone(glyphs), func(g glyph.Glyph) bool {
		return slices.ContainsFunc(taken, func(box glyph.Box) bool { return box.Holds(g.Box) })
	})
}

func linesOf(sheet *lines.Sheet, glyphs []glyph.Glyph) []*lines.Line {
	part := *sheet
	part.Glyphs = glyphs
	return lines.Find(&part)
}

// paragraphs gathers lines that follow each other closely.
func paragraphs(all []*lines.Line) (parts []Part) {
	const widestPitch = 1.6 // ems
	for _, line := range all {
		at := slices.IndexFunc(parts, func(p Part) bool {
			above := p.Lines[len(p.Lines)-1]
			return glyph.Overlap(above.Box, line.Box) > 0 && line.Baseline-above.Baseline < widestPitch*line.Size
		})
		if at < 0 {
			at, parts = len(parts), append(parts, Part{})
		}
		parts[at] = Part{parts[at].Frame.Union(line.Box), append(parts[at].Lines, line)}
	}
	return parts
}

func (p Part) isCaption() bool {
	return slices.ContainsFunc(p.Lines, func(line *lines.Line) bool { return document.IsCaption(line.Text) })
}

// isProse reports whether several lines are long, and mostly words.
func (p Part) isProse() bool {
	const longLine, fewestLines = 45, 4
	long := 0
	for _, line := range p.Lines {
		digits := len(line.Text) - len(withoutDigits.Replace(line.Text))
		long += lists.OneIf(len(line.Glyphs) >= longLine && 5*digits < len(line.Glyphs) && !labelledCount.MatchString(line.Text))
	}
	return long >= fewestLines && 2*long > len(p.Lines)
}

var withoutDigits = strings.NewReplacer("0", "", "1", "", "2", "", "3", "", "4", "", "5", "", "6", "", "7", "", "8", "", "9", "")

func within(inner, outer glyph.Box) bool {
	return inner.Left >= outer.Left && inner.Right <= outer.Right && inner.Top >= outer.Top && inner.Bottom <= outer.Bottom
}
