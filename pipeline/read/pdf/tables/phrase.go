package tables

import (
	"strings"

	"paperaudit/internal/lists"
	"paperaudit/pipeline/read/pdf/glyph"
	"paperaudit/pipeline/read/pdf/inline"
)

// word is a range of the page's glyphs.
type word struct {
	start, end int
	box        glyph.Box
	// y and size are those of its largest glyph.
	y, size float64
}

// phrase is a run of words on one baseline: a line of prose, or of one cell.
type phrase struct {
	words   []word
	box     glyph.Box
	y, size float64
	page    *glyph.Page
	// taken is set once the phrase belongs to a table.
	taken  bool
	cached string
}

func splitWords(glyphs []glyph.Glyph, filler []bool) []word {
	var words []word
	for i := range glyphs {
		g := &glyphs[i]
		if g.Turns != 0 || filler[i] {
			continue
		}
		if n := len(words); n > 0 && words[n-1].end == i {
			w := &words[n-1]
			size := max(w.size, g.Size)
			gap := g.Box.Left - w.box.Right
			if gap < wordGap*size && gap > -size && (!g.SpaceBefore || gap < 0) && onOneLine(w.y, w.size, g.Y, g.Size) {
				w.end, w.box = i+1, w.box.Union(g.Box)
				if g.Size > w.size {
					w.y, w.size = g.Y, g.Size
				}
				continue
			}
		}
		words = append(words, word{start: i, end: i + 1, box: g.Box, y: g.Y, size: g.Size})
	}
	return words
}

// reach is the widest gap, in ems, over which the phrase goes on. A caption's number may stand well off.
func (p *phrase) reach() float64 {
	const labelGap = 1.5
	if p.words[len(p.words)-1].end-p.words[0].start == len("table") && strings.EqualFold(strings.ReplaceAll(inline.Text(glyphsOf(p)), " ", ""), "table") {
		return labelGap
	}
	return phraseGap
}

func (p *phrase) add(w word) {
	p.words, p.box = append(p.words, w), p.box.Union(w.box)
	if w.size > p.size {
		p.y, p.size = w.y, w.size
	}
}

func (p *phrase) span() span { return spanOf(p.box) }

// slice is the phrase that some of this one's words make.
func (p *phrase) slice(from, to int) *phrase {
	part := &phrase{page: p.page}
	for _, w := range p.words[from:to] {
		part.add(w)
	}
	return part
}

// font is that of the phrase's last word, since a label or a mark may come first.
func (p *phrase) font() glyph.Font {
	w := p.words[len(p.words)-1]
	if font := p.page.Glyphs[(w.start+w.end-1)/2].Font; font != nil {
		return *font
	}
	return glyph.Font{}
}

// usualSize is the size of most of the phrase, where size is that of its largest glyph.
func (p *phrase) usualSize() float64 {
	return median(lists.Map(p.words, func(w word) float64 { return w.size }))
}

func (p *phrase) text() string {
	if p.cached == "" {
		p.cached = inline.Cell(glyphsOf(p))
	}
	return p.cached
}

func glyphsOf(phrases ...*phrase) []glyph.Glyph {
	count := 0
	for _, p := range phrases {
		for _, w := range p.words {
			count += w.end - w.start
		}
	}
	glyphs := make([]glyph.Glyph, 0, count)
	for _, p := range phrases {
		for _, w := range p.words {
			glyphs = append(glyphs, p.page.Glyphs[w.start:w.end]...)
		}
	}
	return glyphs
}
