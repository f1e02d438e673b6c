package repair

import (
	"errors"
	"log"
	"os"
	"slices"
	"strings"
	"testing"

	"paperaudit/pipeline/read/pdf/glyph"
	"paperaudit/pipeline/read/pdf/inline"
	"paperaudit/pipeline/read/pdf/pdfium"
	"paperaudit/pipeline/read/pdf/pdfium/pdftest"
)

// The tests share an engine, since compiling takes seconds.
var engine = pdfium.NewEngine("")

func TestMain(m *testing.M) {
	m.Run()
	if err := engine.Close(); err != nil {
		log.Fatal(err)
	}
}

// repaired reads a PDF's page, lets spoil change its glyphs, and repairs them.
func repaired(t *testing.T, data []byte, spoil func([]glyph.Glyph)) []glyph.Glyph {
	t.Helper()
	doc, err := engine.Open(data)
	if err != nil {
		t.Fatal(err)
	}
	file, err := doc.Read()
	if err != nil {
		t.Fatal(err)
	}
	spoil(file.Pages[0].Glyphs)
	if err := errors.Join(File(file, doc), doc.Close()); err != nil {
		t.Fatal(err)
	}
	return file.Pages[0].Glyphs
}

func TestSignsAreKnownByShapeWhateverTheyClaim(t *testing.T) {
	const signs = "=<>≤≥±−+×≠μβ"
	data, err := os.ReadFile("testdata/signs.pdf")
	if err != nil {
		t.Fatal(err)
	}
	// The claim 0 leaves every glyph as it was.
	for _, claim := range []rune{0, ',', '2', '¼', '\x01', '\uFFFD', '\uE001'} {
		glyphs := repaired(t, data, func(glyphs []glyph.Glyph) {
			for i := range glyphs {
				if claim != 0 && strings.ContainsRune(signs, glyphs[i].Rune) {
					glyphs[i].Rune, glyphs[i].Program = claim, int32(100+i)
				}
			}
		})
		var got []rune
		for _, g := range glyphs {
			got = append(got, meaning(g.Rune))
		}
		if want := strings.Repeat(signs+"0123456789,.()pnx", 4); string(got) != want {
			t.Errorf("claiming %q:\n got %s\nwant %s", claim, string(got), want)
		}
	}
}

// Outlines in thousandths of an em.
const (
	lessThan = "60 250 m 560 490 l 560 435 l 150 250 l 560 65 l 560 10 l f"
	equals   = "60 130 500 50 re 60 320 500 50 re f"
	noSign   = "60 10 250 240 re 310 250 250 240 re f"
)

// withSymbol sets "p ? 0.03" with a sign that has the given outline and claims the given UTF-16 code.
func withSymbol(outline, claim string) pdftest.File {
	return pdftest.File{
		Content: "BT 100 700 Td /F 10 Tf (p ) Tj /S 10 Tf (A) Tj /F 10 Tf ( 0.03) Tj ET",
		Fonts: "/S<</Type/Font/Subtype/Type3/FontBBox[0 0 620 500]/FontMatrix[.001 0 0 .001 0 0]/CharProcs<</g 5 0 R>>" +
			"/Encoding<</Differences[65/g]>>/FirstChar 65/LastChar 65/Widths[620]/ToUnicode 6 0 R>>",
		Objects: []string{pdftest.Stream("", "620 0 60 10 560 490 d1 "+outline), pdftest.ToUnicode(claim)},
	}
}

func TestOperatorsAreRecoveredOrMarked(t *testing.T) {
	around := pdftest.Text(100, 700, "r") + pdftest.Text(116, 700, "0.03")
	for name, test := range map[string]struct {
		pdf  pdftest.File
		want string
	}{
		"claims to be a comma":       {withSymbol(lessThan, "002C"), "p < 0.03"},
		"claims the opposite":        {withSymbol(lessThan, "003E"), "p < 0.03"},
		"claims a rare symbol":       {withSymbol(equals, "2AFD"), "p = 0.03"},
		"claims to be a space":       {withSymbol(equals, "0020"), "p = 0.03"},
		"is like no character":       {withSymbol(noSign, "0001"), "p \uFFFD 0.03"},
		"is unlike its claim":        {withSymbol(noSign, "002C"), "p \uFFFD 0.03"},
		"a real comma":               {pdftest.File{Content: pdftest.Text(100, 700, "p, 0.03")}, "p, 0.03"},
		"a minus drawn as a line":    {pdftest.File{Content: around + "110.5 702.3 5 0.6 re f"}, "r −0.03"},
		"equals drawn as lines":      {pdftest.File{Content: around + "107.5 701.3 5 0.5 re 107.5 703.2 5 0.5 re f"}, "r = 0.03"},
		"a line under the gap":       {pdftest.File{Content: around + "107 698 6 0.5 re f"}, "r 0.03"},
		"an underlined sign":         {pdftest.File{Content: pdftest.Text(100, 700, "<5") + "100 698.6 5.8 0.5 re f"}, "≤5"},
		"an underlined whole result": {pdftest.File{Content: pdftest.Text(100, 700, "<5") + "100 698.6 11.4 0.5 re f"}, "<5"},
		"Word's codes for Symbol": {pdftest.File{
			Content: "BT 100 700 Td /S 10 Tf (A) Tj ET", Fonts: "/S<</Type/Font/Subtype/Type1/BaseFont/Symbol/ToUnicode 5 0 R>>",
			Objects: []string{pdftest.ToUnicode("F0B3")},
		}, "≥"},
	} {
		glyphs := repaired(t, test.pdf.Bytes(), func([]glyph.Glyph) {})
		slices.SortStableFunc(glyphs, func(a, b glyph.Glyph) int { return int(a.X - b.X) })
		if got := inline.Text(glyphs); got != test.want {
			t.Errorf("%s: read %q, want %q", name, got, test.want)
		}
	}
}

func TestAFontsOwnSuperscriptsDoNotFuseWithNumbers(t *testing.T) {
	data, err := os.ReadFile("testdata/superiors.pdf")
	if err != nil {
		t.Fatal(err)
	}
	const want = "Walking in 2010 [2,3] and later [5–9] gave 5 × 10⁻⁶, 7.1^a, Ca²⁺ and 23−5,6."
	if got := inline.Text(repaired(t, data, func([]glyph.Glyph) {})); got != want {
		t.Errorf("got %q", got)
	}
}
