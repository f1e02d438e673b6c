package pdfium

import (
	"encoding/binary"
	"fmt"
	"image"
	"math"

	"paperaudit/pipeline/read/pdf/glyph"
)

// mostPixels allows an A3 page at 300 dpi.
const mostPixels = 20 << 20

// Render draws part of a page, counted from 1, on white.
// A box that would take too many pixels is drawn at a lower resolution.
func (d *Document) Render(number int, box glyph.Box, dpi float64) (*image.RGBA, error) {
	const pointsPerInch = 72
	if !(box.Width() > 0 && box.Height() > 0 && dpi > 0) {
		return nil, fmt.Errorf("render page %d: nothing to draw in %v at %v dpi", number, box, dpi)
	}
	scale := min(dpi/pointsPerInch, math.Sqrt(mostPixels/(box.Width()*box.Height())))
	var picture *image.RGBA
	err := d.guard(func() error {
		if count := d.callInt("FPDF_GetPageCount", d.handle); number < 1 || number > count {
			return fmt.Errorf("render page %d: the PDF has %d pages", number, count)
		}
		p, err := d.page(number)
		if err == nil {
			picture, err = d.draw(p, box, scale)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return picture, nil
}

func (d *Document) draw(p *page, box glyph.Box, scale float64) (*image.RGBA, error) {
	const white, rgbOrder = 0xFFFFFFFF, 0x10
	width, height := max(1, int(math.Round(box.Width()*scale))), max(1, int(math.Round(box.Height()*scale)))
	bitmap := d.call("FPDFBitmap_Create", uint64(width), uint64(height), 0)
	if bitmap == 0 {
		return nil, errTooLarge
	}
	d.call("FPDFBitmap_FillRect", bitmap, 0, 0, uint64(width), uint64(height), white)
	// An FS_MATRIX, which acts on the page as displayed, and then an FS_RECTF to clip to.
	values := []float64{scale, 0, 0, scale, -box.Left * scale, -box.Top * scale, 0, 0, float64(width), float64(height)}
	for i, value := range values {
		binary.LittleEndian.PutUint32(d.bytes(d.scratch+4*uint64(i), 4), math.Float32bits(float32(value)))
	}
	d.call("FPDF_RenderPageBitmapWithMatrix", bitmap, p.handle, d.scratch, d.scratch+24, rgbOrder)
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	copy(picture.Pix, d.bytes(d.call("FPDFBitmap_GetBuffer", bitmap), len(picture.Pix)))
	d.call("FPDFBitmap_Destroy", bitmap)
	for i := 3; i < len(picture.Pix); i += 4 {
		picture.Pix[i] = math.MaxUint8
	}
	return picture, nil
}
