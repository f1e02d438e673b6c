// Package repair corrects glyphs whose PDF names the wrong character.
//
// Publishers' symbol fonts reuse the codes of ordinary characters, so that
// "p < 0.001" is extracted as "p , 0.001" and "−2.2" as "22.2". No table of
// such fonts is ever complete, so a glyph is judged by what it paints:
//
//  1. It is doubted if its code names no character, if its ink has the wrong
//     size or place for that character, or if its font never spells a word.
//  2. A doubted glyph is rendered and compared with a sheet of specimens.
//  3. It changes only if it is close to another character and far from its own.
//     If it is close to nothing, or to two, it becomes [schemas.Unreadable].
//
// Operators that are drawn as lines or pictures, or built from two marks, are recovered too.
package repair

import (
	"math"
	"slices"
	"unicode"

	"paperaudit/pipeline/read/pdf/glyph"
	"paperaudit/schemas"
)

// mostLooks bounds the renderings for one file. A paper needs a few dozen.
const mostLooks = 4000

// repairer holds what has been learnt about one file.
type repairer struct {
	pages     glyph.Renderer
	specimens *specimens
	// spelling holds the fonts that set words or numbers.
	spelling map[*glyph.Font]bool
	verdicts map[sort]verdict
	looks    int
}

// sort identifies one glyph of one font. Its size tells apart glyphs that claim the same character.
type sort struct {
	program       int32
	character     rune
	width, height int16
}

// File corrects the file's glyphs in place. It must run before pages are turned or glyphs moved.
func File(file *glyph.File, pages glyph.Renderer) error {
	r := repairer{pages: pages, specimens: loadSpecimens(), spelling: spellingFonts(file), verdicts: map[sort]verdict{}}
	for i := range file.Pages {
		// The text over a scan is not what the page shows, and is distrusted as a whole.
		if page := &file.Pages[i]; !page.OCR {
			if err := r.page(page); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *repairer) page(page *glyph.Page) error {
	var raised []int
	for i := range page.Glyphs {
		g := &page.Glyphs[i]
		v, err := r.verdict(page.Number, g)
		if err != nil {
			return err
		}
		v.apply(g, isBesideDigit(page.Glyphs, i))
		if v.raise {
			raised = append(raised, i)
		}
	}
	for _, i := range raised {
		for _, n := range []int{i - 1, i + 1} {
			if n >= 0 && n < len(page.Glyphs) && page.Glyphs[n].Size > page.Glyphs[i].Size && isSuperiorSign(&page.Glyphs[n]) {
				verdict{raise: true}.apply(&page.Glyphs[n], false)
			}
		}
	}
	page.Glyphs = dropBlanks(page.Glyphs)
	joinComposites(page)
	return r.recoverDrawn(page)
}

func (r *repairer) verdict(page int, g *glyph.Glyph) (verdict, error) {
	if g.Ink.Width() <= 0 || g.Ink.Height() <= 0 || g.Turns == glyph.Slanted {
		return unseen(g), nil
	}
	const steps = 25
	ink := frameOf(g)
	key := sort{g.Program, g.Rune, int16(math.Round(steps * ink.width)), int16(math.Round(steps * ink.height()))}
	if v, ok := r.verdicts[key]; ok {
		return v, nil
	}
	v := unseen(g)
	if d := r.doubt(g, ink); d != trusted && r.looks < mostLooks {
		seen, err := r.look(page, g)
		if err != nil {
			return v, err
		}
		v = r.judge(g, d, seen)
	}
	// Many glyphs of one font may share a code that stands for "unknown", and < is the size of >.
	if g.Rune != 0 && g.Rune != schemas.Unreadable && !unicode.IsSpace(g.Rune) && (g.Program != 0 || !isNameless(g)) {
		r.verdicts[key] = v
	}
	return v, nil
}

func (r *repairer) look(page int, g *glyph.Glyph) (*shape, error) {
	r.looks++
	return look(r.pages, page, g)
}

// spellingFonts finds the fonts that set words or numbers, and whose encoding a publisher would have noticed to be wrong.
func spellingFonts(file *glyph.File) map[*glyph.Font]bool {
	// Symbols seldom stand side by side, and never in this many combinations.
	const fewestPairs = 6
	spelling := map[*glyph.Font]bool{}
	pairs := map[*glyph.Font][][2]rune{}
	isPlain := func(g *glyph.Glyph) bool {
		return !g.Unmapped && g.Rune <= unicode.MaxASCII && (unicode.IsLetter(g.Rune) || unicode.IsDigit(g.Rune))
	}
	for _, page := range file.Pages {
		for i := 1; i < len(page.Glyphs); i++ {
			a, b := &page.Glyphs[i-1], &page.Glyphs[i]
			if a.Font != b.Font || b.SpaceBefore || spelling[b.Font] || !isPlain(a) || !isPlain(b) || a.Size != b.Size {
				continue
			}
			if pair := [2]rune{a.Rune, b.Rune}; !slices.Contains(pairs[b.Font], pair) {
				pairs[b.Font] = append(pairs[b.Font], pair)
				spelling[b.Font] = len(pairs[b.Font]) >= fewestPairs
			}
		}
	}
	return spelling
}

// isSuperiorSign reports whether a sign is drawn as high as a superscript's. Its shape alone cannot tell.
func isSuperiorSign(g *glyph.Glyph) bool {
	// An ordinary dash stands about 0.25 em above the baseline.
	const highDash = 0.38
	switch g.Rune {
	case '−', '–', '-':
		return frameOf(g).bottom > highDash
	case '+', ',':
		return frameOf(g).bottom > leastRise
	}
	return false
}

// isBesideDigit reports whether a glyph stands close enough to a number to be its operator or its sign.
func isBesideDigit(glyphs []glyph.Glyph, index int) bool {
	g := &glyphs[index]
	near := func(other int) bool {
		return other >= 0 && other < len(glyphs) && unicode.IsDigit(glyphs[other].Rune) &&
			glyphs[other].Size > 0.85*g.Size && g.Box.Grow(g.Size/2).Touches(glyphs[other].Box)
	}
	return near(index+1) || near(index-1) || index+1 < len(glyphs) && glyphs[index+1].Rune == '.' && near(index+2)
}

// dropBlanks removes what has been found to be no character, and keeps the space that it stood for.
func dropBlanks(glyphs []glyph.Glyph) []glyph.Glyph {
	for i := 1; i < len(glyphs); i++ {
		if before := &glyphs[i-1]; before.Rune == blank && (before.SpaceBefore || before.Box.Width() > before.Size/8) {
			glyphs[i].SpaceBefore = true
		}
	}
	return slices.DeleteFunc(glyphs, func(g glyph.Glyph) bool { return g.Rune == blank })
}
