package pdfium

import (
	"slices"
	"strings"

	"github.com/tetratelabs/wazero/api"

	"paperaudit/internal/lang/pattern"
	"paperaudit/pipeline/read/pdf/glyph"
)

// fonts are those that a document has used so far.
type fonts struct {
	byHandle map[uint64]*face
	shared   map[glyph.Font]*glyph.Font
}

// face is one of the PDF's font objects. Several may be subsets of one font.
type face struct {
	font *glyph.Font
	// heavy is the font as it looks when outlined or overprinted to fake a bold.
	heavy   *glyph.Font
	program int32
	// drawn is set for a Type 3 font, whose glyphs are drawings at a scale of its own.
	drawn bool
	// blanks says of each white-space code whether it really paints nothing.
	blanks map[rune]bool
}

func newFonts() fonts {
	return fonts{byHandle: map[uint64]*face{}, shared: map[glyph.Font]*glyph.Font{}}
}

var (
	subsetPrefix = pattern.MustCompile(`^([A-Z]{6}\+)+`)
	// Besides words, these know the suffixes of Adobe's, TeX's, Libertine's and Advent 3B2's names.
	boldName   = pattern.MustCompile(`(?i:bold|black|heavy|demi|-medi(ital)?$)|[-.,_](B|BI|Bd|BdIt|BdCn|Blk|Sb|SB|Smbd)(\+\w+)?$|^(CM|SF|EC)(SS)?BX|^CMB\d|^Lin[A-Za-z]+[TO][BZ]I?$|^Adv\w*[a-z]BI?$`)
	italicName = pattern.MustCompile(`(?i:ital|oblique|slant)|[-.,_](I|BI|RI)(\+\w+)?$|It$|^(CM|SF|EC)(BX)?(TI|MI|SL)|^Lin[A-Za-z]+[TO][BZ]?I$|^Adv\w*[a-z]B?I$`)
)

func (d *Document) face(handle uint64) *face {
	if f := d.fonts.byHandle[handle]; f != nil {
		return f
	}
	const italicFlag, forceBoldFlag = 1 << 6, 1 << 18
	var name string
	if length := d.callInt("FPDFFont_GetBaseFontName", handle, d.scratch, scratchBytes); length > 1 && length <= scratchBytes {
		name = subsetPrefix.ReplaceAllString(strings.ToValidUTF8(string(d.bytes(d.scratch, length-1)), ""), "")
	}
	// Springer's subset tags have small letters and no plus sign.
	if strings.Index(name, "Adv") == len("Abcdef") {
		name = name[len("Abcdef"):]
	}
	flags := max(0, d.callInt("FPDFFont_GetFlags", handle))
	// PDFium's weight comes from a stem width that producers guess, and is not used.
	font := glyph.Font{
		Name:   name,
		Bold:   boldName.MatchString(name) || flags&forceBoldFlag != 0,
		Italic: italicName.MatchString(name) || flags&italicFlag != 0,
	}
	f := &face{font: d.fonts.share(font), blanks: map[rune]bool{}}
	font.Bold = true
	f.heavy = d.fonts.share(font)
	if d.callInt("FPDFFont_GetIsEmbedded", handle) == 1 {
		f.program = int32(len(d.fonts.byHandle) + 1)
		f.drawn = d.call("FPDFFont_GetFontData", handle, 0, 0, d.scratch) == 0 || d.uint32At(0) == 0
	}
	// PDFium frees a font with the last object that uses it. This object keeps
	// the handle unique, and saves parsing the font again for every page.
	d.call("FPDFPageObj_CreateTextObj", d.handle, handle, api.EncodeF32(1))
	d.fonts.byHandle[handle] = f
	return f
}

func (f fonts) share(font glyph.Font) *glyph.Font {
	if f.shared[font] == nil {
		f.shared[font] = &font
	}
	return f.shared[font]
}

// correctSizes rescales the text of Type 3 fonts whose stated size is far from what they paint.
func (f fonts) correctSizes(file *glyph.File) {
	// Capitals, digits and tall letters reach about this share of the font size.
	const tallInk = 0.69
	heights := map[int32][]float64{}
	for _, face := range f.byHandle {
		if face.drawn {
			heights[face.program] = nil
		}
	}
	if len(heights) == 0 {
		return
	}
	eachGlyph(file, func(g *glyph.Glyph) {
		if known, ok := heights[g.Program]; ok {
			height := g.Ink.Height()
			if g.Turns%2 == 1 {
				height = g.Ink.Width()
			}
			heights[g.Program] = append(known, height/g.Size)
		}
	})
	scales := map[int32]float64{}
	for program, known := range heights {
		if len(known) == 0 {
			continue
		}
		slices.Sort(known)
		// A font that holds only a dash paints little, and is no evidence of a wrong size.
		const fewGlyphs = 50
		if scale := known[len(known)*4/5] / tallInk; scale > 2 || scale > 0 && scale < 0.5 && len(known) > fewGlyphs {
			scales[program] = scale
		}
	}
	eachGlyph(file, func(g *glyph.Glyph) {
		if scale, ok := scales[g.Program]; ok {
			g.Size *= scale
			g.Box = emBox(g, g.Box)
		}
	})
}

func eachGlyph(file *glyph.File, visit func(*glyph.Glyph)) {
	for _, page := range file.Pages {
		for i := range page.Glyphs {
			visit(&page.Glyphs[i])
		}
	}
}
