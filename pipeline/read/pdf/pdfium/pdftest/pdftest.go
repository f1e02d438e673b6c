// Package pdftest writes small PDFs by hand, for tests of what no typesetter would produce.
package pdftest

import (
	"fmt"
	"strings"
)

// File is a PDF with one page of 600 by 800 points, whose font /F is Helvetica.
type File struct {
	// Content is the page's content stream.
	Content string
	// Catalog, Page, Fonts, XObjects and Trailer are further entries of those dictionaries.
	Catalog, Page, Fonts, XObjects, Trailer string
	// Objects are numbered from 5.
	Objects []string
}

// Bytes returns the file.
func (f File) Bytes() []byte {
	objects := append([]string{
		"<</Type/Catalog/Pages 2 0 R " + f.Catalog + ">>",
		"<</Type/Pages/Count 1/Kids[3 0 R]>>",
		"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R " + f.Page +
			"/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>" + f.Fonts + ">>/XObject<<" + f.XObjects + ">>>>>>",
		Stream("", f.Content),
	}, f.Objects...)
	data := []byte("%PDF-1.7\n")
	table := fmt.Appendf(nil, "xref\n0 %d\n0000000000 65535 f \n", len(objects)+1)
	for i, object := range objects {
		table = fmt.Appendf(table, "%010d 00000 n \n", len(data))
		data = fmt.Appendf(data, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return fmt.Appendf(data, "%strailer\n<</Size %d/Root 1 0 R %s>>\nstartxref\n%d\n%%%%EOF\n", table, len(objects)+1, f.Trailer, len(data))
}

// Stream returns a stream object with further entries in its dictionary.
func Stream(entries, data string) string {
	return fmt.Sprintf("<</Length %d %s>>\nstream\n%s\nendstream", len(data), entries, data)
}

// Text returns the operators that set text in 10-point Helvetica.
func Text(x, y float64, text string) string {
	return fmt.Sprintf("BT /F 10 Tf %v %v Td (%s) Tj ET\n", x, y, text)
}

// ToUnicode returns a stream that maps the character "A" to UTF-16 code units, given in hexadecimal.
func ToUnicode(units string) string {
	return Stream("", strings.Join([]string{
		"/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
		"1 begincodespacerange <00> <FF> endcodespacerange",
		"1 beginbfchar <41> <" + units + "> endbfchar endcmap end end",
	}, "\n"))
}
