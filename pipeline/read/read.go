// Package read reads a paper of any format, as a worker's task, so that no
// file can hang or exhaust the program itself.
package read

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"paperaudit/internal/graphviz/cachedir"
	"paperaudit/internal/textenc"
	"paperaudit/internal/worker"
	"paperaudit/pipeline/read/document"
	"paperaudit/pipeline/read/docx"
	"paperaudit/pipeline/read/jats"
	"paperaudit/pipeline/read/pdf"
	"paperaudit/pipeline/read/plaintext"
	"paperaudit/pipeline/read/sheet"
	"paperaudit/schemas"
)

// maxTextSize is some hundred times a long paper. The later stages hold its text many times over.
const maxTextSize = 32 << 20

const maxMemory = 1 << 30

// formats are the kinds of file that are papers. A PDF has no read here, since it takes an engine and options.
var formats = map[schemas.SourceFormat]struct {
	extensions []string
	read       func(data []byte) (document.Document, error)
}{
	schemas.FormatPDF:      {extensions: []string{".pdf"}},
	schemas.FormatJATS:     {[]string{".xml", ".nxml"}, jats.Read},
	schemas.FormatWord:     {[]string{".docx", ".docm"}, docx.Read},
	schemas.FormatText:     {[]string{".txt"}, plaintext.Read},
	schemas.FormatMarkdown: {[]string{".md", ".markdown"}, plaintext.ReadMarkdown},
}

// FormatOf tells a format from a file's extension. It is "" for any other file.
func FormatOf(file string) schemas.SourceFormat {
	for format, known := range formats {
		if slices.Contains(known.extensions, strings.ToLower(path.Ext(file))) {
			return format
		}
	}
	return ""
}

// The formats that only a supplement can have.
const (
	formatXLSX schemas.SourceFormat = "xlsx"
	formatCSV  schemas.SourceFormat = "csv"
)

var sheetFormats = map[string]schemas.SourceFormat{".xlsx": formatXLSX, ".xlsm": formatXLSX, ".csv": formatCSV, ".tsv": formatCSV}

// SupplementFormatOf is [FormatOf] with spreadsheets too.
func SupplementFormatOf(file string) schemas.SourceFormat {
	return cmp.Or(FormatOf(file), sheetFormats[strings.ToLower(path.Ext(file))])
}

// Request is a file to read.
type Request struct {
	Format schemas.SourceFormat
	Data   []byte
	OCR    bool
	// Spots, if any, ask for a picture of each of those places in a PDF instead.
	Spots []pdf.Spot
	// Transcribe asks for all the text of a PDF instead.
	Transcribe bool
}

// Response is the paper, or why the file is none.
type Response struct {
	Document   document.Document
	Unreadable *document.UnreadableError
	Pictures   [][]byte
	Transcript string
}

// Task reads one file.
var Task = worker.Task[Request, Response]{Name: "reader", Handle: Read}

var pdfReader = sync.OnceValue(func() *pdf.Reader { return pdf.NewReader(cachedir.Dir()) })

// Read reads a file in this process. PDFs must be read one at a time.
func Read(request Request) (Response, error) {
	var response Response
	var err error
	switch format := request.Format; {
	case len(request.Spots) > 0:
		response.Pictures, err = pdfReader().Pictures(request.Data, request.Spots)
	case request.Transcribe:
		response.Transcript, err = pdfReader().Transcript(request.Data)
	case format == schemas.FormatPDF:
		response.Document, err = pdfReader().Read(context.Background(), request.Data, pdf.Options{OCR: request.OCR})
	case format == formatXLSX:
		response.Document, err = sheet.ReadXLSX(request.Data)
	case format == formatCSV:
		response.Document, err = sheet.ReadCSV(request.Data)
	case len(request.Data) > maxTextSize && format != schemas.FormatWord: // Its size is in its pictures.
		err = &document.UnreadableError{
			Cause: fmt.Sprintf("it is larger than the limit of %d MB for XML and text", maxTextSize>>20), Remedy: "Keep one paper in a file, without embedded pictures or data.",
		}
	default:
		response.Document, err = formats[format].read(request.Data)
	}
	if errors.Is(err, textenc.ErrNotText) {
		err = &document.UnreadableError{Cause: err.Error(), Remedy: "Save it as UTF-8, or give it the extension of its real format."}
	}
	if unreadable, ok := errors.AsType[*document.UnreadableError](err); ok {
		return Response{Unreadable: unreadable}, nil
	}
	return response, err
}

// Sniff tells the format of a file that has no name.
func Sniff(data []byte) schemas.SourceFormat {
	switch {
	case bytes.HasPrefix(data, []byte("%PDF-")):
		return schemas.FormatPDF
	case docx.Is(data):
		return schemas.FormatWord
	case jats.Is(data[:min(len(data), 16<<10)]):
		return schemas.FormatJATS
	case plaintext.IsMarkdown(data):
		return schemas.FormatMarkdown
	}
	return schemas.FormatText
}

// Explain puts a worker's failure in words for the file's owner.
func Explain(err error, limits worker.Limits) *document.UnreadableError {
	const resave = "Print or export the paper to a new PDF, or use its XML or text."
	switch {
	case errors.Is(err, worker.ErrTimeLimit):
		return &document.UnreadableError{
			Cause:  fmt.Sprintf("reading it took longer than the time limit of %s", limits.Time),
			Remedy: "Allow more with --time-limit. " + resave,
		}
	case errors.Is(err, worker.ErrMemoryLimit):
		return &document.UnreadableError{Cause: fmt.Sprintf("reading it took more than the memory limit of %d MB", limits.Memory>>20), Remedy: resave}
	}
	return &document.UnreadableError{Cause: "the reader failed on it: " + err.Error(), Remedy: resave}
}
