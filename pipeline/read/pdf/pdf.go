// Package pdf reads a paper from a PDF. It is the chain of the packages below it:
// pdfium lists what is drawn, repair mends the symbols, ocr reads scanned pages,
// and layout, with tables and header, makes a document of the glyphs.
package pdf

import (
	"context"
	"errors"

	"paperaudit/pipeline/read/document"
	"paperaudit/pipeline/read/pdf/glyph"
	"paperaudit/pipeline/read/pdf/layout"
	"paperaudit/pipeline/read/pdf/pdfium"
	"paperaudit/pipeline/read/pdf/repair"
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

// Read reads a paper. An error that is the file's fault is a [*document.UnreadableError].
func (r *Reader) Read(ctx context.Context, data []byte, opts Options) (_ document.Document, err error) {
	opened, err := r.engine.Open(data)
	if err != nil {
		return document.Document{}, err
	}
	defer func() { err = errors.Join(err, opened.Close()) }()
	file, err := readRepaired(opened, nil)
	if err != nil {
		return document.Document{}, err
	}
	unread := scannedPages(file)
	if opts.OCR {
		if unread, err = recognise(ctx, opened, file, unread); err != nil {
			return document.Document{}, err
		}
	}
	if err := ctx.Err(); err != nil {
		return document.Document{}, err
	}
	doc := layout.Read(file)
	if len(doc.Blocks) == 0 || isImageOnly(file, unread) {
		return document.Document{}, noText(len(unread) > 0)
	}
	doc.UnreadPages, doc.UnseenText = unread, unseenProse(file, doc)
	return doc, nil
}

// readRepaired reads the given pages, or all if none is given.
func readRepaired(opened *pdfium.Document, pages []int) (*glyph.File, error) {
	file, err := opened.Read(pages...)
	if err != nil {
		return nil, err
	}
	return file, repair.File(file, opened)
}
