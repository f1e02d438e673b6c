package lines

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/read/pdf/glyph"
	"paperaudit/pipeline/read/pdf/inline"
)

// Line is one line of one column.
type Line struct {
	Sheet  *Sheet
	Glyphs []glyph.Glyph
	Text   string
	Box    glyph.Box
	// Baseline, Size and Face are those of most of the line's letters.
	Baseline, Size float64
	Face           Face
	// Drawn orders the lines of a sheet as the PDF draws them.
	Drawn int
}

// Face is a font as a reader tells it from others: the subsets of one font are one face.
type Face struct {
	Name         string
	Bold, Italic bool
}

// FaceOf returns a glyph's face.
func FaceOf(g glyph.Glyph) Face {
	if g.Font == nil {
		return Face{}
	}
	// Some typesetters put each Unicode block in a font of its own: "Serif+20".
	name, _, _ := strings.Cut(g.Font.Name, "+")
	return Face{name, g.Font.Bold, g.Font.Italic}
}

func newLine(f fragment, sheet *Sheet) *Line {
	line := &Line{Sheet: sheet, Glyphs: f.glyphs, Text: inline.Text(f.glyphs), Box: f.box, Drawn: f.first}
	typical := typicalGlyph(f.glyphs)
	line.Baseline, line.Size, line.Face = typical.Y, typical.Size, FaceOf(typical)
	if words.IsCapitals(line.Text) {
		// Small capitals count as the size of their initials.
		for _, g := range f.glyphs {
			if unicode.IsUpper(g.Rune) && math.Abs(g.Y-line.Baseline) < 0.5 {
				line.Size = max(line.Size, g.Size)
			}
		}
	}
	// A run-in heading may be a little larger than the text that follows it, and longer.
	if last := line.lastLetter(); last.Font != typical.Font && unicode.IsLower(last.Rune) && math.Abs(last.Y-typical.Y) < 0.5 &&
		math.Abs(last.Size-line.Size) < 0.15*line.Size {
		line.Size = last.Size
	}
	line.Size = math.Round(line.Size*10) / 10
	return line
}

func (l *Line) lastLetter() glyph.Glyph {
	for _, g := range slices.Backward(l.Glyphs) {
		if unicode.IsLetter(g.Rune) {
			return g
		}
	}
	return l.Glyphs[0]
}

// LastFace is the face in which the line ends.
func (l *Line) LastFace() Face { return FaceOf(l.lastLetter()) }

// typicalGlyph returns a glyph in the font and size that most letters have.
func typicalGlyph(glyphs []glyph.Glyph) glyph.Glyph {
	type tally struct {
		example glyph.Glyph
		weight  float64
	}
	var tallies []tally
	best := 0
	for _, g := range glyphs {
		at := slices.IndexFunc(tallies, func(t tally) bool { return t.example.Font == g.Font && math.Abs(t.example.Size-g.Size) < 0.3 })
		if at < 0 {
			at, tallies = len(tallies), append(tallies, tally{example: g})
		}
		// Squaring lets a few letters of text outweigh a long citation.
		weight := g.Size * g.Size
		if !unicode.IsLetter(g.Rune) {
			weight /= 8
		}
		if tallies[at].weight += weight; tallies[at].weight > tallies[best].weight {
			best = at
		}
	}
	return tallies[best].example
}

// Share is the part of the line's letters that are set in the face.
func (l *Line) Share(face Face) float64 {
	letters, matching := 0, 0
	for _, g := range l.Glyphs {
		if unicode.IsLetter(g.Rune) {
			letters++
			if FaceOf(g) == face {
				matching++
			}
		}
	}
	return float64(matching) / float64(max(1, letters))
}

// Cut parts the line before the glyph at that index.
func (l *Line) Cut(at int) (head, tail *Line) {
	part := func(glyphs []glyph.Glyph) *Line {
		f := fragment{glyphs: glyphs, first: l.Drawn}
		for _, g := range glyphs {
			f.box = f.box.Union(g.Box)
		}
		return newLine(f, l.Sheet)
	}
	return part(l.Glyphs[:at]), part(l.Glyphs[at:])
}

// Index returns the index of the glyph at which the line first spells text, or -1.
func (l *Line) Index(text string) int {
	wanted := []rune(strings.ReplaceAll(text, " ", ""))
	for i := 0; i+len(wanted) <= len(l.Glyphs); i++ {
		if slices.EqualFunc(l.Glyphs[i:i+len(wanted)], wanted, func(g glyph.Glyph, r rune) bool { return g.Rune == r }) {
			return i
		}
	}
	return -1
}

// GapBefore is the white space before the glyph at that index, in ems.
func (l *Line) GapBefore(at int) float64 {
	return (l.Glyphs[at].Box.Left - l.Glyphs[at-1].Box.Right) / l.Size
}

// StartsWord reports whether white space comes before the glyph at that index.
func (l *Line) StartsWord(at int) bool {
	const narrowestSpace = 0.15
	return at == 0 || l.Glyphs[at].SpaceBefore || l.GapBefore(at) > narrowestSpace
}

// FirstWordWidth is in points.
func (l *Line) FirstWordWidth() float64 {
	end := 1
	for end < len(l.Glyphs) && !l.StartsWord(end) {
		end++
	}
	return l.Glyphs[end-1].Box.Right - l.Glyphs[0].Box.Left
}

// Unmarked is the line's text with a separator in place of each superscript
// and wide gap, which is how a title or a byline should be read.
func (l *Line) Unmarked(separator string) string {
	var parts []string
	start := 0
	for i, g := range l.Glyphs {
		raised := g.Size < 0.9*l.Size && g.Y < l.Baseline-0.15*l.Size
		if raised || i > 0 && l.GapBefore(i) > wideGap {
			parts = append(parts, inline.Text(l.Glyphs[start:i]))
			if start = i; raised {
				start++
			}
		}
	}
	return words.Clean(strings.Join(append(parts, inline.Text(l.Glyphs[start:])), separator))
}
