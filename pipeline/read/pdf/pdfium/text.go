package pdfium

import (
	"math"
	"unicode"
	"unicode/utf16"

	"github.com/tetratelabs/wazero/api"

	"paperaudit/pipeline/read/pdf/glyph"
)

// Text rendering modes of the PDF specification.
const (
	modeFill          = 0
	modeFillAndStroke = 2
	modeInvisible     = 3
)

// lineEndHyphen is what PDFium makes of a hyphen that ends a line.
const lineEndHyphen = 2

// run is what the characters of one text object share.
type run struct {
	object uint64
	face   *face
	font   *glyph.Font
	size   float64
	turns  int
	hidden bool
	// unseen text is invisible by its own doing, and not because something covers it.
	unseen bool
	// clip bounds where its glyphs show.
	clip glyph.Box
}

// textReader turns one page's characters into glyphs.
type textReader struct {
	*Document
	page *page
	text uint64
	art  *art
	run  run
	// The calls made for every character.
	unicode, object, origin, advance, ink, unmapped *function
}

// readText returns the page's glyphs, how many of them cannot be seen, and the text that was drawn so as not to be.
func (d *Document) readText(p *page, art *art) (glyphs []glyph.Glyph, hidden int, unseen []rune) {
	text := d.call("FPDFText_LoadPage", p.handle)
	if text == 0 {
		return nil, 0, nil
	}
	r := textReader{
		Document: d, page: p, text: text, art: art,
		unicode: d.function("FPDFText_GetUnicode"), object: d.function("FPDFText_GetTextObject"),
		origin: d.function("FPDFText_GetCharOrigin"), advance: d.function("FPDFText_GetLooseCharBox"),
		ink: d.function("FPDFText_GetCharBox"), unmapped: d.function("FPDFText_HasUnicodeMapError"),
	}
	count := uint64(max(0, d.callInt("FPDFText_CountChars", text)))
	glyphs = make([]glyph.Glyph, 0, count)
	space := false
	read := make(map[uint64]bool, len(art.texts))
	var lastRead uint64
	for i := uint64(0); i < count; i++ {
		code := rune(r.unicode.call(text, i))
		if utf16.IsSurrogate(code) && i+1 < count {
			if whole := utf16.DecodeRune(code, rune(r.unicode.call(text, i+1))); whole != unicode.ReplacementChar {
				code = whole
				i++
			}
		}
		g, painted := r.glyph(i, code)
		if r.run.unseen {
			unseen = append(unseen, code)
		}
		if !painted {
			space = true
			continue
		}
		if r.run.object != lastRead {
			lastRead, read[r.run.object] = r.run.object, true
		}
		if !r.run.clip.Holds(g.Box) || !(g.Size > 0) {
			continue
		}
		g.SpaceBefore, space = space, false
		glyphs = append(glyphs, g)
		if r.run.hidden {
			hidden++
		}
	}
	d.call("FPDFText_ClosePage", text)
	art.addLostText(read, glyphs)
	splitLigatures(glyphs)
	return d.fonts.dropOverprints(glyphs), hidden, unseen
}

// glyph reads the character at index; painted is false for white space.
func (r *textReader) glyph(index uint64, code rune) (g glyph.Glyph, painted bool) {
	blank := unicode.IsSpace(code)
	if blank && r.callInt("FPDFText_IsGenerated", r.text, index) == 1 {
		return g, false
	}
	object := r.object.call(r.text, index)
	if object == 0 {
		return g, false
	}
	if object != r.run.object {
		r.run = r.readRun(object, index)
	}
	if blank && r.run.face.blanks[code] {
		return g, false
	}
	g = glyph.Glyph{Rune: code, Size: r.run.size, Font: r.run.font, Turns: r.run.turns, Program: r.run.face.program}
	g.Ink = r.inkAt(index)
	if blank && !r.paints(g) {
		r.run.face.blanks[code] = true
		return g, false
	}
	r.origin.call(r.text, index, r.scratch, r.scratch+8)
	g.X, g.Y = r.page.display.point(r.float64At(0), r.float64At(1))
	r.advance.call(r.text, index, r.scratch)
	g.Box = emBox(&g, r.page.display.box(r.float32At(0), r.float32At(1), r.float32At(2), r.float32At(3)))
	g.Unmapped = r.unmapped.call(r.text, index) == 1
	if code == lineEndHyphen && r.callInt("FPDFText_IsHyphen", r.text, index) == 1 {
		g.Rune, g.Unmapped = '-', false
	}
	return g, true
}

func (r *textReader) inkAt(index uint64) glyph.Box {
	r.ink.call(r.text, index, r.scratch, r.scratch+8, r.scratch+16, r.scratch+24)
	return r.page.display.box(r.float64At(0), r.float64At(2), r.float64At(1), r.float64At(3))
}

// paints tells a symbol that is encoded as white space from a real space.
// PDFium gives an empty glyph a box of no height, or of no width.
func (r *textReader) paints(g glyph.Glyph) bool {
	const thinnestStroke = 0.02
	return g.Program != 0 && !r.run.hidden && min(g.Ink.Width(), g.Ink.Height()) > thinnestStroke*g.Size
}

func (r *textReader) readRun(object, index uint64) run {
	face := r.face(r.call("FPDFTextObj_GetFont", object))
	mode := r.callInt("FPDFTextObj_GetTextRenderMode", object)
	size := api.DecodeF64(r.function("FPDFText_GetFontSize").raw(r.text, index))
	r.call("FPDFText_GetMatrix", r.text, index, r.scratch)
	m := r.scratchMatrix().then(r.page.display)
	// Height is measured across the baseline, so that a faked italic is no larger.
	height := math.Abs(m.a*m.d-m.b*m.c) / math.Hypot(m.a, m.b)
	next := run{
		object: object, face: face, font: face.font,
		size:   math.Round(100*math.Abs(size)*height) / 100,
		turns:  turns(m.a*size, m.b*size),
		hidden: mode == modeInvisible || r.art.covered[object],
		clip:   r.page.bounds,
	}
	if clip, ok := r.art.clips[object]; ok {
		next.clip = clip
	}
	if mode == modeFill && !face.drawn && r.art.isWhiteOnWhite(object, r.inkAt(index)) {
		next.clip, next.unseen = glyph.Box{}, true
	}
	const smallestLegible = 1.5 // points
	next.unseen = next.unseen || mode == modeInvisible || next.size < smallestLegible && !face.drawn
	if mode == modeFillAndStroke {
		next.font = face.heavy
	}
	return next
}

// turns names the direction of a baseline on the displayed page.
func turns(dx, dy float64) int {
	// The text layer of a crooked scan is off by a degree or two.
	const tolerance = 4.0 / 90
	quarters := math.Atan2(-dy, dx) / (math.Pi / 2)
	nearest := math.Round(quarters)
	if math.Abs(quarters-nearest) > tolerance {
		return glyph.Slanted
	}
	return (int(nearest) + 4) % 4
}

// emBox runs from the glyph's origin to the far end of its advance, and has the nominal height.
func emBox(g *glyph.Glyph, advance glyph.Box) glyph.Box {
	up, down := glyph.Ascent*g.Size, glyph.Descent*g.Size
	switch g.Turns {
	case 0:
		return glyph.Box{Left: g.X, Top: g.Y - up, Right: max(g.X, advance.Right), Bottom: g.Y + down}
	case 1:
		return glyph.Box{Left: g.X - up, Top: min(g.Y, advance.Top), Right: g.X + down, Bottom: g.Y}
	case 2:
		return glyph.Box{Left: min(g.X, advance.Left), Top: g.Y - down, Right: g.X, Bottom: g.Y + up}
	case 3:
		return glyph.Box{Left: g.X - down, Top: g.Y, Right: g.X + up, Bottom: max(g.Y, advance.Bottom)}
	}
	return advance
}
