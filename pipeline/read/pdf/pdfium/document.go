package pdfium

import (
	"fmt"
	"slices"

	"paperaudit/pipeline/read/document"
	"paperaudit/pipeline/read/pdf/glyph"
)

// maxPages is a thick book. All of a file's glyphs are held at once.
const maxPages = 2000

// Document is an open PDF. Its errors are [document.UnreadableError] where the file is at fault.
type Document struct {
	*module
	data   []byte
	handle uint64
	fonts  fonts
	// loaded pages are kept while there is room, because loading one costs more than rendering a detail.
	loaded []*page
}

// page is a loaded page.
type page struct {
	number int
	handle uint64
	// bounds is the page as displayed.
	bounds glyph.Box
	// display maps the PDF's coordinates to those of package glyph.
	display matrix
}

// Open parses a PDF's structure. The caller must not change data until the document is closed.
func (e *Engine) Open(data []byte) (*Document, error) {
	if err := sniff(data); err != nil {
		return nil, err
	}
	if len(data) > int(e.memoryLimit) {
		return nil, errTooLarge
	}
	m, err := e.newModule()
	if err != nil {
		return nil, err
	}
	d := &Document{module: m, data: data, fonts: newFonts()}
	if err := m.guard(d.load); err != nil {
		_ = d.Close() // The reason for refusing the file matters more.
		return nil, err
	}
	return d, nil
}

func (d *Document) load() error {
	d.scratch = d.call("malloc", scratchBytes)
	address := d.call("malloc", uint64(len(d.data)))
	if address == 0 {
		return errTooLarge
	}
	copy(d.bytes(address, len(d.data)), d.data)
	d.handle = d.call("FPDF_LoadMemDocument", address, uint64(len(d.data)), 0)
	if d.handle == 0 {
		return loadError(d.call("FPDF_GetLastError"), d.data)
	}
	// PDFium rebuilds what it can of a cut file, and would pass half a paper off as the whole.
	if isTruncated(d.data) && (d.call("FPDF_DocumentHasValidCrossReferenceTable", d.handle) == 0 || isShorterThanDeclared(d.data)) {
		return errTruncated
	}
	return nil
}

// Close frees the document, by dropping its whole instance.
func (d *Document) Close() error { return d.instance.Close() }

// Read returns what the document draws. If pages are given, the others are left blank.
//
// Its glyphs are as the PDF encodes them, and so may be control characters or
// blanks that paint something, until glyph repair has seen them.
func (d *Document) Read(numbers ...int) (*glyph.File, error) {
	file := &glyph.File{XMP: findXMP(d.data)}
	err := d.guard(func() error {
		count := d.callInt("FPDF_GetPageCount", d.handle)
		if count <= 0 {
			return errDamaged
		}
		if count > maxPages {
			return &document.UnreadableError{
				Cause: fmt.Sprintf("it has %d pages, more than the limit of %d", count, maxPages), Remedy: "Save the pages of one paper as a file of their own.",
			}
		}
		for number := 1; number <= count; number++ {
			if numbers != nil && !slices.Contains(numbers, number) {
				file.Pages = append(file.Pages, glyph.Page{Number: number})
				continue
			}
			p, err := d.page(number)
			if err != nil {
				return err
			}
			file.Pages = append(file.Pages, d.readPage(p))
		}
		file.Info, file.Bookmarks = d.info(), d.bookmarks()
		return nil
	})
	if err != nil {
		return nil, err
	}
	d.fonts.correctSizes(file)
	return file, nil
}

func (d *Document) readPage(p *page) glyph.Page {
	art := d.readArt(p)
	glyphs, hidden, unseen := d.readText(p, art)
	return glyph.Page{
		Number: p.number, Width: p.bounds.Right, Height: p.bounds.Bottom,
		Glyphs: glyphs, Rules: art.rules, Pictures: art.pictures(), Frames: art.frames, Unseen: string(unseen),
		// OCR programs lay their text invisibly over the scan, or beneath it.
		OCR: art.isScan() && 2*hidden > len(glyphs),
	}
}

// page loads a page, counted from 1, and may close the others.
func (d *Document) page(number int) (*page, error) {
	if i := slices.IndexFunc(d.loaded, func(p *page) bool { return p.number == number }); i >= 0 {
		return d.loaded[i], nil
	}
	if d.memory.Size() > usualMemory {
		for _, p := range d.loaded {
			d.call("FPDF_ClosePage", p.handle)
		}
		d.loaded = nil
	}
	handle := d.call("FPDF_LoadPage", d.handle, uint64(number-1))
	if handle == 0 || d.call("FPDF_GetPageBoundingBox", handle, d.scratch) == 0 {
		return nil, loadError(0, d.data)
	}
	left, top, right, bottom := d.float32At(0), d.float32At(1), d.float32At(2), d.float32At(3)
	p := &page{number: number, handle: handle}
	switch d.call("FPDFPage_GetRotation", handle) {
	case 1:
		p.display = matrix{0, 1, 1, 0, -bottom, -left}
	case 2:
		p.display = matrix{-1, 0, 0, 1, right, -bottom}
	case 3:
		p.display = matrix{0, -1, -1, 0, top, right}
	default:
		p.display = matrix{1, 0, 0, -1, -left, top}
	}
	p.bounds = p.display.box(left, bottom, right, top)
	d.loaded = append(d.loaded, p)
	return p, nil
}
