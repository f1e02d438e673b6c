package ocr

import (
	"math"
	"testing"

	"paperaudit/pipeline/read/pdf/glyph"
)

func FuzzHOCR(f *testing.F) {
	f.Add([]byte(`<html><body><div class="ocr_page"><p class="ocr_par"><span class="ocr_line" title="bbox 10 20 300 50; baseline 0.01 -5; x_size 30; x_descenders 6; x_ascenders 8">
<span class="ocrx_word" title="bbox 10 20 90 50; x_wconf 91">Mulch</span> <span class="ocrx_word" title="bbox 99 20 300 50; x_wconf 20">4.5</span></span></p></div></body></html>`))
	f.Fuzz(func(t *testing.T, hocr []byte) {
		var page glyph.Page
		if readHOCR(hocr, 4, &page) != nil {
			return
		}
		for _, g := range page.Glyphs {
			if sum := g.X + g.Y + g.Size + g.Box.Width(); math.IsNaN(sum) || math.IsInf(sum, 0) || g.Font == nil {
				t.Errorf("a glyph is nowhere: %+v", g)
			}
		}
	})
}
