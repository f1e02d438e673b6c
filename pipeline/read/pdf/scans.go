package pdf

import (
	"context"
	"slices"

	"paperaudit/internal/lists"
	"paperaudit/pipeline/read/document"
	"paperaudit/pipeline/read/pdf/glyph"
	"paperaudit/pipeline/read/pdf/ocr"
)

const (
	// mostStampGlyphs is how much text a scanned page may carry, as a library's stamp.
	mostStampGlyphs = 300
	// scanShare is how much of its page a scan covers, at least. A figure leaves wider margins.
	scanShare = 0.85
)

// scannedPages numbers the pages that are pictures with no text of their own.
func scannedPages(file *glyph.File) []int {
	var numbers []int
	for _, page := range file.Pages {
		covered := slices.ContainsFunc(page.Pictures, func(picture glyph.Box) bool {
			return picture.Width()*picture.Height() > scanShare*page.Width*page.Height
		})
		if len(page.Glyphs) == 0 && len(page.Pictures) > 0 || covered && !page.OCR && len(page.Glyphs) < mostStampGlyphs {
			numbers = append(numbers, page.Number)
		}
	}
	return numbers
}

// isImageOnly reports whether nothing but stamps, or a cover sheet, was read from a scan.
func isImageOnly(file *glyph.File, unread []int) bool {
	printed := lists.Count(file.Pages, func(page glyph.Page) bool { return len(page.Glyphs) > 0 && !slices.Contains(unread, page.Number) })
	return printed == 0 || printed == 1 && len(unread) > 1
}

// recognise replaces the scanned pages with what Tesseract reads on them, and returns those left unread.
func recognise(ctx context.Context, pictures glyph.Renderer, file *glyph.File, scanned []int) ([]int, error) {
	if len(scanned) > 0 && !ocr.Available() {
		if !isImageOnly(file, scanned) {
			return scanned, nil // A page that is all figure must not cost the paper.
		}
		return nil, &document.UnreadableError{
			Cause:  "it is image-only, and --ocr needs Tesseract, which is not on PATH",
			Remedy: "Install Tesseract (on Debian and Ubuntu, the package tesseract-ocr), and run again.",
		}
	}
	for _, number := range scanned {
		page, err := ocr.Page(ctx, pictures, file.Pages[number-1])
		if err != nil {
			return nil, err
		}
		file.Pages[number-1] = page
	}
	return nil, nil
}

func noText(scanned bool) error {
	if scanned {
		return &document.UnreadableError{
			Cause:  "it is image-only: its pages are pictures without text",
			Remedy: "Run again with --ocr, which needs Tesseract, or use a copy whose text can be selected.",
		}
	}
	return &document.UnreadableError{Cause: "no text was found on its pages", Remedy: "Use a copy whose text can be selected."}
}
