package pdfium

import (
	"errors"
	"image/color"
	"io/fs"
	"log"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"paperaudit/pipeline/read/pdf/glyph"
	"paperaudit/pipeline/read/pdf/pdfium/pdftest"
)

// The tests share an engine and its cache, since compiling takes seconds.
var (
	engine   *Engine
	cacheDir string
)

func TestMain(m *testing.M) {
	var err error
	if cacheDir, err = os.MkdirTemp("", "pdfium"); err != nil {
		log.Fatal(err)
	}
	engine = NewEngine(cacheDir)
	m.Run()
	if err := errors.Join(engine.Close(), os.RemoveAll(cacheDir)); err != nil {
		log.Fatal(err)
	}
}

var hello = pdftest.File{Content: pdftest.Text(100, 700, "Hi there")}

func tryRead(e *Engine, data []byte) (*glyph.File, error) {
	d, err := e.Open(data)
	if err != nil {
		return nil, err
	}
	file, err := d.Read()
	return file, errors.Join(err, d.Close())
}

func read(t *testing.T, e *Engine, pdf pdftest.File) *glyph.File {
	t.Helper()
	file, err := tryRead(e, pdf.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func textOf(page glyph.Page) string {
	var text strings.Builder
	for _, g := range page.Glyphs {
		if g.SpaceBefore {
			text.WriteByte(' ')
		}
		text.WriteRune(g.Rune)
	}
	return strings.TrimSpace(text.String())
}

func TestGlyphsStandWhereThePageShowsThem(t *testing.T) {
	for _, test := range []struct {
		page        string
		width, x, y float64
		turns       int
	}{
		{"", 600, 100, 100, 0},
		{"/CropBox[50 60 550 750]", 500, 50, 50, 0},
		{"/Rotate 90", 800, 700, 100, 3},
		{"/Rotate 180", 600, 500, 700, 2},
		{"/Rotate 270/CropBox[50 60 550 750]", 690, 50, 450, 1},
	} {
		d, err := engine.Open(pdftest.File{Content: pdftest.Text(100, 700, "l"), Page: test.page}.Bytes())
		if err != nil {
			t.Fatal(err)
		}
		file, err := d.Read()
		if err != nil {
			t.Fatal(err)
		}
		page, g := file.Pages[0], file.Pages[0].Glyphs[0]
		if page.Width != test.width || g.X != test.x || g.Y != test.y || g.Turns != test.turns || g.Size != 10 || !g.Box.Holds(g.Ink) {
			t.Errorf("%q: page is %v wide with %+v", test.page, page.Width, g)
		}
		picture, err := d.Render(1, g.Ink, 720)
		if err != nil {
			t.Fatal(err)
		}
		if middle := picture.At(picture.Bounds().Dx()/2, picture.Bounds().Dy()/2); middle != (color.RGBA{A: 255}) {
			t.Errorf("%q: the middle of the letter renders as %v", test.page, middle)
		}
		if _, err := d.Render(2, g.Ink, 72); err == nil {
			t.Error("a page that does not exist was rendered")
		}
		if err := d.Close(); err != nil {
			t.Error(err)
		}
	}
}

func TestTextIsWhatAReaderSees(t *testing.T) {
	const form = "/Subtype/Form/BBox[0 0 200 50]/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
	for name, test := range map[string]struct {
		pdf  pdftest.File
		want string
	}{
		"a hyphen that ends a line": {pdftest.File{Content: pdftest.Text(100, 700, "inter-") + pdftest.Text(100, 688, "val")}, "inter-val"},
		"doubled letters":           {pdftest.File{Content: pdftest.Text(100, 700, "ill 1100")}, "ill 1100"},
		"an overprinted bold":       {pdftest.File{Content: "BT /F 10 Tf 100 700 Td [(a) 526 (ab) 526 (b)] TJ ET"}, "ab"},
		"text off the page":         {pdftest.File{Content: hello.Content + pdftest.Text(700, 700, "gone")}, "Hi there"},
		"white on white":            {pdftest.File{Content: hello.Content + "1 g " + pdftest.Text(100, 600, "gone")}, "Hi there"},
		"white on a dark bar":       {pdftest.File{Content: "90 690 200 30 re f 1 g " + hello.Content}, "Hi there"},
		"a letter beyond 16 bits": {pdftest.File{
			Content: "BT /M 10 Tf 100 700 Td (A) Tj ET", Fonts: "/M<</Type/Font/Subtype/Type1/BaseFont/Times-Italic/ToUnicode 5 0 R>>",
			Objects: []string{pdftest.ToUnicode("D835DC5D")},
		}, "𝑝"},
		"a form that crops its text": {pdftest.File{
			Content: "1 0 0 1 100 300 cm /X Do", XObjects: "/X 5 0 R",
			Objects: []string{pdftest.Stream(form, pdftest.Text(10, 10, "shown")+pdftest.Text(10, 200, "gone"))},
		}, "shown"},
	} {
		if got := textOf(read(t, engine, test.pdf).Pages[0]); got != test.want {
			t.Errorf("%s: read %q, want %q", name, got, test.want)
		}
	}
}

func TestBoldIsKnownByNameOrByFaking(t *testing.T) {
	pdf := pdftest.File{
		Content: pdftest.Text(100, 700, "a") + "BT /B 10 Tf 100 650 Td (b) Tj /F 10 Tf [(c) 420 (c)] TJ 2 Tr (d) Tj ET",
		Fonts:   "/B<</Type/Font/Subtype/Type1/BaseFont/ABCDEF+Sans-Bold>>",
	}
	var fonts []glyph.Font
	for _, g := range read(t, engine, pdf).Pages[0].Glyphs {
		fonts = append(fonts, *g.Font)
	}
	faked := glyph.Font{Name: "Helvetica", Bold: true}
	if want := []glyph.Font{{Name: "Helvetica"}, {Name: "Sans-Bold", Bold: true}, faked, faked}; !reflect.DeepEqual(fonts, want) {
		t.Errorf("fonts are %v, want %v", fonts, want)
	}
}

func TestLinesAreRulesAndCurvesArePictures(t *testing.T) {
	page := read(t, engine, pdftest.File{
		Content:  "100 500 m 300 500 l S 100 100 m 150 200 200 200 250 100 c S q 2 0 0 2 100 300 cm /X Do Q 1 g 0 0 50 50 re f",
		XObjects: "/X 5 0 R", Objects: []string{pdftest.Stream("/Subtype/Form/BBox[0 0 200 50]", "0 10 100 0.5 re f")},
	}).Pages[0]
	want := []glyph.Box{{Left: 100, Top: 300, Right: 300, Bottom: 300}, {Left: 100, Top: 479, Right: 300, Bottom: 480}}
	if !reflect.DeepEqual(page.Rules, want) || len(page.Pictures) != 1 || math.Abs(page.Pictures[0].MidX()-175) > 1 {
		t.Errorf("rules %v, pictures %v", page.Rules, page.Pictures)
	}
}

func TestAPageOfPathsIsSummarised(t *testing.T) {
	page := read(t, engine, pdftest.File{Content: hello.Content + strings.Repeat("10 10 m 20 10 l S\n", 2*mostRules)}).Pages[0]
	if len(page.Rules) != mostRules || len(page.Pictures) != 1 || textOf(page) != "Hi there" {
		t.Errorf("%d rules, %d pictures, text %q", len(page.Rules), len(page.Pictures), textOf(page))
	}
}

func TestHiddenTextOnAScanIsOCR(t *testing.T) {
	const scan = "q 600 0 0 800 0 0 cm /I Do Q "
	for content, want := range map[string]bool{
		scan + "3 Tr " + hello.Content: true,
		hello.Content + scan:           true,
		scan + hello.Content:           false,
		"3 Tr " + hello.Content:        false,
	} {
		image := pdftest.Stream("/Subtype/Image/Width 1/Height 1/ColorSpace/DeviceGray/BitsPerComponent 8", "x")
		if got := read(t, engine, pdftest.File{Content: content, XObjects: "/I 5 0 R", Objects: []string{image}}).Pages[0].OCR; got != want {
			t.Errorf("%q: OCR is %v", content, got)
		}
	}
}

func TestMetadataSurvivesALoopingOutlineAndAFiguresPacket(t *testing.T) {
	const packet = "<rdf:RDF><pdf:Producer>A</pdf:Producer></rdf:RDF>"
	file := read(t, engine, pdftest.File{
		Catalog: "/Outlines<</First 5 0 R>>", Trailer: "/Info 7 0 R",
		Objects: []string{
			"<</Title(Methods)/Dest[3 0 R/Fit]/First 6 0 R/Next 5 0 R>>", "<</Title(Design)>>", "<</Title(A title)>>",
			pdftest.Stream("/Type/Metadata/Subtype/XML", packet),
			pdftest.Stream("/Type/Metadata/Subtype/XML", "<rdf:RDF><pdf:Producer>Illustrator</pdf:Producer></rdf:RDF>"),
		},
	})
	want := []glyph.Bookmark{{Title: "Methods", Page: 1}, {Title: "Design", Depth: 1}}
	if !reflect.DeepEqual(file.Bookmarks, want) || file.Info["Title"] != "A title" || strings.TrimSpace(string(file.XMP)) != packet {
		t.Errorf("bookmarks %v, info %v, XMP %q", file.Bookmarks, file.Info, file.XMP)
	}
}

func TestEachBadFileHasItsOwnCause(t *testing.T) {
	whole := hello.Bytes()
	key := "<" + strings.Repeat("ab", 32) + ">"
	encrypted := func(handler string) []byte {
		return pdftest.File{Trailer: "/ID[(a)(a)]/Encrypt 5 0 R", Objects: []string{"<</Filter/" + handler + "/V 1/R 2/P -4/O" + key + "/U" + key + ">>"}}.Bytes()
	}
	for _, test := range []struct {
		data []byte
		want error
	}{
		{nil, errEmpty},
		{[]byte("\n<!DOCTYPE HTML><title>Sign in</title>"), errWebPage},
		{[]byte("PK\x03\x04"), errNotPDF},
		{whole[:len(whole)/2], errTruncated},
		{[]byte("%PDF-1.4\nnothing\n%%EOF"), errDamaged},
		{encrypted("Standard"), errPassword},
		{encrypted("Vendor"), errLocked},
		{append(hello.Bytes(), strings.Repeat("trailing text ", 100)...), nil},
	} {
		if _, err := tryRead(engine, test.data); !errors.Is(err, test.want) {
			t.Errorf("%.20q: error is %v, want %v", test.data, err, test.want)
		}
	}
}

func TestEngineOutlivesAFileThatExhaustsItsMemory(t *testing.T) {
	small := NewEngine(cacheDir)
	small.memoryLimit = 32 << 20
	if _, err := tryRead(small, pdftest.File{Content: strings.Repeat("1 1 m 2 2 l S\n", 300_000)}.Bytes()); !errors.Is(err, errTooLarge) {
		t.Errorf("error is %v, want %v", err, errTooLarge)
	}
	mustWork(t, small)
}

func mustWork(t *testing.T, e *Engine) {
	t.Helper()
	if got := textOf(read(t, e, hello).Pages[0]); got != "Hi there" {
		t.Errorf("read %q", got)
	}
	if err := e.Close(); err != nil {
		t.Error(err)
	}
}

func TestADamagedCacheIsRebuilt(t *testing.T) {
	t.Parallel()
	mustWork(t, NewEngine(cacheDir))
	const cut = 1000
	var damaged string
	err := filepath.WalkDir(cacheDir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		damaged = path
		return os.Truncate(path, cut)
	})
	if err != nil {
		t.Fatal(err)
	}
	mustWork(t, NewEngine(cacheDir))
	if info, err := os.Stat(damaged); err != nil || info.Size() == cut {
		t.Errorf("the cache was not rewritten: %v", err)
	}
}

func TestAnUnwritableCacheIsDoneWithout(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	mustWork(t, NewEngine(file))
}
