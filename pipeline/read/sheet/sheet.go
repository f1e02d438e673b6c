// Package sheet reads workbooks and delimited text, as people save them, into tables with their captions and notes.
//
// A table of results is read as it is displayed, since that is what its authors report. Raw data are set apart, and read in full.
package sheet

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/xuri/excelize/v2"

	"paperaudit/internal/lang/words"
	"paperaudit/internal/lists"
	"paperaudit/internal/textenc"
	"paperaudit/pipeline/read/document"
)

const (
	// maxCells is for a whole file, and counts the empty cells among the others.
	maxCells    = 1_000_000
	maxUnpacked = 128 << 20
)

var errTooLarge = &document.UnreadableError{
	Cause:  fmt.Sprintf("it is past the limit for a spreadsheet, of a million cells or %d MB unpacked", maxUnpacked>>20),
	Remedy: "Save its tables of results in a file of their own.",
}

// ReadXLSX reads each sheet that is not hidden.
func ReadXLSX(data []byte) (_ document.Document, err error) {
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: maxUnpacked, UnzipXMLSizeLimit: maxUnpacked})
	if err != nil {
		return document.Document{}, damaged(err)
	}
	defer func() { err = errors.Join(err, book.Close()) }()
	var read reading
	room := maxCells
	for _, name := range book.GetSheetList() {
		if visible, _ := book.GetSheetVisible(name); !visible { // It fails only for a name that is not listed.
			continue
		}
		shown, size, err := cellsOf(book, name, room, excelize.Options{})
		if err != nil {
			return document.Document{}, err
		}
		full, _, err := cellsOf(book, name, maxCells, excelize.Options{RawCellValue: true})
		if err != nil {
			return document.Document{}, err
		}
		room -= size
		read.add(name, shown, full)
	}
	return read.document()
}

func damaged(err error) error {
	if strings.Contains(err.Error(), "size exceeds") { // The library has no value for this error.
		return errTooLarge
	}
	return &document.UnreadableError{Cause: "it is damaged, has a password, or is no .xlsx workbook", Remedy: "Save it again as .xlsx, without a password."}
}

func cellsOf(book *excelize.File, name string, room int, options excelize.Options) (cells grid, size int, err error) {
	rows, err := book.Rows(name)
	if err != nil {
		return nil, 0, damaged(err)
	}
	// A row that is not even in the file takes about a hundredth of a cell's time.
	for width, walked := 0, 0; size <= room && rows.Next(); size = width*len(cells) + walked/100 {
		walked++
		row, err := rows.Columns(options)
		if err != nil {
			return nil, 0, damaged(err)
		}
		// A run of empty rows says no more than one does, and formatting may make it a million long.
		if len(row) > 0 || len(cells) > 0 && len(cells[len(cells)-1]) > 0 {
			cells, width = append(cells, lists.Map(row, words.Clean)), max(width, len(row))
		}
	}
	if err := errors.Join(rows.Error(), rows.Close()); err != nil {
		return nil, 0, damaged(err)
	}
	if size > room {
		return nil, 0, errTooLarge
	}
	return cells, size, nil
}

// ReadCSV reads text whose cells are apart by commas, semicolons, tabs or bars.
func ReadCSV(data []byte) (document.Document, error) {
	if len(data) > maxUnpacked {
		return document.Document{}, errTooLarge
	}
	text, err := textenc.Decode(data)
	if err != nil {
		return document.Document{}, err
	}
	if first, rest, _ := strings.Cut(text, "\n"); len(first) == len("sep=;") && strings.EqualFold(first[:4], "sep=") {
		text = rest
	}
	delimiter := delimiterOf(text)
	for line := range strings.Lines(text) {
		if strings.Count(line, string(delimiter)) > maxCells { // The parser would take it all in at once.
			return document.Document{}, errTooLarge
		}
	}
	cells, err := split(text, delimiter)
	if err != nil {
		return document.Document{}, err
	}
	var read reading
	read.add("", cells, nil)
	return read.document()
}

// delimiterOf takes the one that gives the most rows of one width. The comma loses a tie, since it also stands in numbers and words.
func delimiterOf(text string) (best rune) {
	const sample = 64 << 10
	most := -1
	for _, delimiter := range "\t;|," {
		rows, _ := split(text[:min(len(text), sample)], delimiter) // Reading the whole reports any fault.
		widths, alike := map[int]int{}, 0
		for _, row := range rows {
			if len(row) > 1 {
				widths[len(row)]++
				alike = max(alike, widths[len(row)])
			}
		}
		if alike > most {
			best, most = delimiter, alike
		}
	}
	return best
}

func split(text string, delimiter rune) (cells grid, err error) {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes, reader.TrimLeadingSpace = delimiter, -1, true, delimiter != '\t'
	for width := 0; width*len(cells) <= maxCells; {
		isAfterGap := strings.HasPrefix(text[reader.InputOffset():], "\n")
		row, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return cells, nil
		} else if err != nil {
			return nil, &document.UnreadableError{Cause: err.Error(), Remedy: "Save it again as CSV, or as .xlsx."}
		}
		if isAfterGap {
			cells = append(cells, nil)
		}
		cells, width = append(cells, lists.Map(row, words.Clean)), max(width, len(row))
	}
	return cells, errTooLarge
}
