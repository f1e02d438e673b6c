// Package ocr reads scanned pages with Tesseract.
//
// A page is rendered, piped to the tesseract program, and its hOCR turned back
// into glyphs, rules and pictures, so that the same steps read a scan as read
// any other page. The glyphs have one font, and their places within a word are estimates.
package ocr

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/draw"
	"os"
	"os/exec"
	"strconv"
	"strings"

	"paperaudit/internal/wording"
	"paperaudit/pipeline/read/pdf/glyph"
)

const (
	program = "tesseract"
	// dpi is the resolution that Tesseract's models are made for.
	dpi           = 300
	pointsPerInch = 72
)

// Available reports whether Tesseract is on PATH.
func Available() bool {
	_, err := exec.LookPath(program)
	return err == nil
}

// Page returns what Tesseract sees on a page, in place of all that the page had.
func Page(ctx context.Context, pages glyph.Renderer, page glyph.Page) (glyph.Page, error) {
	picture, err := pages.Render(page.Number, glyph.Box{Right: page.Width, Bottom: page.Height}, dpi)
	if err != nil {
		return page, err
	}
	// A very large page is rendered at less than was asked for.
	pixelsPerPoint := float64(picture.Bounds().Dx()) / page.Width
	hocr, err := recognise(ctx, picture, int(pixelsPerPoint*pointsPerInch+0.5))
	if err != nil {
		return page, fmt.Errorf("recognise page %d: %w", page.Number, err)
	}
	seen := glyph.Page{Number: page.Number, Width: page.Width, Height: page.Height, OCR: true}
	if err := readHOCR(hocr, pixelsPerPoint, &seen); err != nil {
		return page, fmt.Errorf("read Tesseract's answer for page %d: %w", page.Number, err)
	}
	return seen, nil
}

func recognise(ctx context.Context, picture image.Image, resolution int) ([]byte, error) {
	grey := image.NewGray(picture.Bounds())
	draw.Draw(grey, grey.Rect, picture, grey.Rect.Min, draw.Src)
	pgm := append(fmt.Appendf(nil, "P5 %d %d 255\n", grey.Rect.Dx(), grey.Rect.Dy()), grey.Pix...)

	// Mode 1 finds the page's columns and which way up it is.
	command := exec.CommandContext(ctx, program, "stdin", "stdout", "--dpi", strconv.Itoa(resolution), "--psm", "1", "-c", "tessedit_create_hocr=1")
	// Papers are already read in parallel, and Tesseract's threads spin when they share a core.
	command.Env = append(os.Environ(), "OMP_THREAD_LIMIT=1")
	var complaints strings.Builder
	command.Stdin, command.Stderr = bytes.NewReader(pgm), &complaints
	hocr, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w: %s", program, err, wording.OneLine(complaints.String()))
	}
	return hocr, nil
}
