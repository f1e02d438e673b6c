package ocr

import (
	"image"
	"math"
	"strings"
	"testing"

	"paperaudit/pipeline/read/pdf/glyph"
	"paperaudit/pipeline/read/pdf/inline"
)

const sample = `<?xml version="1.0" encoding="UTF-8"?>
<html><body><div class='ocr_page' title='bbox 0 0 1200 1600'>
 <div class='ocr_separator' title='bbox 100 50 900 52'></div>
 <div class='ocr_photo' title='bbox 100 600 500 900'></div>
 <p class='ocr_par'>
  <span class='ocr_line' title='bbox 100 100 240 120; baseline 0 -4; x_size 18.4'>
   <span class='ocrx_word' title='bbox 100 100 110 120'><em>p</em></span>
   <span class='ocrx_word' title='bbox 120 100 180 120'>&lt;0.05</span>
  </span>
  <span class='ocr_line' title='bbox 100 130 240 150; baseline 0 -4; x_size 17'>
   <span class='ocrx_word' title='bbox 100 130 110 150'>a</span>
  </span>
  <span class='ocr_line' title='bbox 700 300 720 400; textangle 90; x_size 36.8'>
   <span class='ocrx_word' title='bbox 700 300 720 400'>up</span>
  </span>
 </p>
</div></body></html>`

func TestHOCRBecomesGlyphsRulesAndPictures(t *testing.T) {
	var page glyph.Page
	if err := readHOCR([]byte(sample), 2, &page); err != nil {
		t.Fatal(err)
	}
	if len(page.Glyphs) != 9 || len(page.Rules) != 1 || page.Pictures[0] != (glyph.Box{Left: 50, Top: 300, Right: 250, Bottom: 450}) {
		t.Fatalf("page is %+v", page)
	}
	first, smaller, u, p := page.Glyphs[0], page.Glyphs[6], page.Glyphs[7], page.Glyphs[8]
	if text := inline.Text(page.Glyphs[:6]); text != "p <0.05" || first.Y != 58 || math.Abs(first.X-50) > 1 {
		t.Errorf("the first line is %q at %v, %v", text, first.X, first.Y)
	}
	if first.Size != 10 || smaller.Size != 10 || u.Size != 20 {
		t.Errorf("sizes are %v, %v and %v; want scatter removed and a real change kept", first.Size, smaller.Size, u.Size)
	}
	if u.Turns != 1 || p.Y >= u.Y {
		t.Errorf("sideways text does not run up the page: %+v, %+v", u, p)
	}
}

type blankPages struct{}

func (blankPages) Render(int, glyph.Box, float64) (*image.RGBA, error) {
	return image.NewRGBA(image.Rect(0, 0, 300, 300)), nil
}

func TestWithoutTesseractThePageAndProgramAreNamed(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	_, err := Page(t.Context(), blankPages{}, glyph.Page{Number: 7, Width: 72, Height: 72})
	if Available() || err == nil || !strings.Contains(err.Error(), "page 7: tesseract") {
		t.Errorf("available is %v, and the error is %v", Available(), err)
	}
}
