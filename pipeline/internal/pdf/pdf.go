// Package pdf reads a paper from a PDF. It is the chain of the packages below it:
// pdfium lists what is drawn, repair mends the symbols, ocr reads scanned pages,
// and layout, with tables and header, makes a document of the glyphs.
package pdf

import (
	"context"
	"errors"

	"paperaudit/pipeline/internal/document"
	"paperaudit/pipeline/internal/glyph"
	"paperaudit/pipeline/internal/pdf/layout"
	"paperaudit/pipeline/internal/pdf/pdfium"
)

// Options are the choices that change what is read.
type Options struct {
	// OCR hands pages without text to Tesseract.
	OCR bool
}

// Reader reads one PDF after another. It is for one goroutine.
type Reader struct {
	engine *pdfium.Engine
}

// NewReader returns a reader that keeps its compiled parser in cacheDir. The parser starts on first use.
func NewReader(cacheDir string) *Reader {
	return &Reader{pdfium.NewEngine(cacheDir)}
}

// Close frees the parser.
func (r *Reader) Close() error { return r.engine.Close() }

// Read reads a paper. An error that is the file's fault is a [*document.UnreadableError].
func (r *Reader) Read(ctx context.Context, data []byte, opts Options) (_ document.Document, err error) {
	opened, err := r.engine.Open(data)
	if err != nil {
		return document.Document{}, err
	}
	defer func() { err = errors.Join(err, opened.Close()) }()
	file, err := opened.Read()
	if err != nil {
		return document.Document{}, err
	}
	unread := scannedPages(file)
	if err := ctx.Err(); err != nil {
		return document.Document{}, err
	}
	doc := layout.Read(file)
	if len(doc.Blocks) == 0 || len(unread) == len(file.Pages) {
		return document.Document{}, noText(len(unread) > 0)
	}
	doc.UnreadPages = unread
	return doc, nil
}

const (
	// mostStampGlyphs is how much text a scanned page may carry, as a library's stamp.
	mostStampGlyphs = 300
	// scanShare is how much of its page a scan covers, at least.
	scanShare = 0.6
)

// scannedPages numbers the pages that are pictures with next to no text.
func scannedPages(file *glyph.File) []int {
	var numbers []int
	for _, page := range file.Pages {
		covered := 0.0
		for _, picture := range page.Pictures {
			covered += picture.Width() * picture.Height()
		}
		if len(page.Glyphs) == 0 && covered > 0 || !page.OCR && len(page.Glyphs) < mostStampGlyphs && covered > scanShare*page.Width*page.Height {
			numbers = append(numbers, page.Number)
		}
	}
	return numbers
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
