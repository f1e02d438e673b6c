// Package retractions reads Retraction Watch's list, as Crossref serves it or as a spreadsheet saves it again.
package retractions

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/csv"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"

	"paperaudit/internal/folder"
	"paperaudit/internal/lang/words"
	"paperaudit/internal/lists"
	"paperaudit/internal/textenc"
	"paperaudit/internal/wording"
	"paperaudit/pipeline/read/document"
)

// Address is where Crossref serves the list. It is named as a source, and never fetched.
const Address = "https://gitlab.com/crossref/retraction-watch-data/-/raw/main/retraction_watch.csv"

// List is what is used of one file.
type List struct {
	Entries []Entry
	// Latest is the date of the newest notice, which is all that a file says of its age; empty if none has one.
	Latest string
	SHA256 string
	// Warnings say what could be read only in part.
	Warnings []string
}

// Entry is one notice on one work. What the list lacks is empty.
type Entry struct {
	DOI, PMID, Title, FirstAuthor, Journal string
	Year                                   int
	// Nature is in snake_case, and Date is YYYY-MM-DD.
	Nature, NoticeDOI, Date string
}

// The columns that no file may lack.
const doiColumn, natureColumn, dateColumn = "OriginalPaperDOI", "RetractionNature", "RetractionDate"

const (
	headSize   = 64 << 10
	fetchAgain = "download it again from " + Address
)

var errTooLarge = fmt.Errorf("it is larger than the limit of %d MB", folder.MaxFileSize>>20)

// Open reads the list in a file that the user named.
func Open(name string) (_ *List, err error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, folder.Cause(err)
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	if info, err := file.Stat(); err == nil && info.Size() > folder.MaxFileSize {
		return nil, errTooLarge
	}
	return Read(file)
}

// Read streams a list, and keeps only a few short fields of each row.
func Read(file io.Reader) (*List, error) {
	sum, limited := sha256.New(), &io.LimitedReader{R: file, N: folder.MaxFileSize + 1}
	text := bufio.NewReaderSize(transform.NewReader(io.TeeReader(limited, sum), unicode.BOMOverride(unicode.UTF8.NewDecoder())), headSize)
	r, err := afterHeader(text)
	if err == nil {
		err = r.readRows()
	}
	if limited.N == 0 {
		return nil, errTooLarge
	} else if err != nil {
		return nil, err
	}
	r.list.SHA256 = hex.EncodeToString(sum.Sum(nil))
	return &r.list, r.finish()
}

type reader struct {
	rows    *csv.Reader
	columns []string
	list    List
	// dates has one for each entry. Which of its numbers is the day shows only in the whole file.
	dates []date
	// The lines of the rows that could be read only in part.
	garbled, undated []int
}

// afterHeader finds the row that names the columns, and with it the delimiter.
func afterHeader(text *bufio.Reader) (*reader, error) {
	head, err := text.Peek(headSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, folder.Cause(err)
	}
	open := func(text io.Reader, delimiter rune) *reader {
		if !bytes.ContainsRune(head, '\n') { // Old Macs end lines so.
			text = transform.NewReader(text, runes.Map(asNewline))
		}
		r := &reader{rows: csv.NewReader(text)}
		r.rows.Comma, r.rows.FieldsPerRecord, r.rows.LazyQuotes, r.rows.TrimLeadingSpace = delimiter, -1, true, delimiter != '\t'
		for row, err := r.rows.Read(); err == nil; row, err = r.rows.Read() {
			if r.columns = lists.Map(row, words.Compact); len(row) > 1 && slices.Contains(r.columns, words.Compact(doiColumn)) {
				return r
			}
		}
		return nil
	}
	for _, delimiter := range ",;\t|" {
		if open(bytes.NewReader(head), delimiter) == nil {
			continue
		}
		r := open(text, delimiter)
		for _, name := range []string{natureColumn, dateColumn} {
			if r == nil || !slices.Contains(r.columns, words.Compact(name)) {
				return nil, fmt.Errorf("it has no column %s; %s", name, fetchAgain)
			}
		}
		return r, nil
	}
	if bytes.HasPrefix(head, []byte("PK")) {
		return nil, errors.New("it is a workbook or an archive; save the list in it as CSV")
	}
	return nil, fmt.Errorf("no row names the column %s, so it is not Retraction Watch's list as CSV; %s", doiColumn, fetchAgain)
}

func asNewline(r rune) rune {
	if r == '\r' {
		return '\n'
	}
	return r
}

func (r *reader) readRows() error {
	at := map[string]int{}
	// Spreadsheets leave out empty cells at the end of a row, but those that are read come before them.
	needed := 0
	for _, name := range []string{doiColumn, natureColumn, dateColumn, "RetractionDOI", "OriginalPaperPubMedID", "OriginalPaperDate", "Title", "Author", "Journal"} {
		at[name] = slices.Index(r.columns, words.Compact(name))
		needed = max(needed, at[name]+1)
	}
	for {
		row, err := r.rows.Read()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return folder.Cause(err)
		}
		line, _ := r.rows.FieldPos(0)
		isFilled := func(cell string) bool { return strings.TrimSpace(cell) != "" }
		switch {
		case !slices.ContainsFunc(row, isFilled) || len(row) >= needed && words.Compact(row[at[doiColumn]]) == words.Compact(doiColumn):
		case len(row) < needed || slices.ContainsFunc(row[min(len(row), len(r.columns)):], isFilled):
			return fmt.Errorf("line %d has %s where the header has %d, so the file is cut short or damaged; %s",
				line, wording.Count(len(row), "cell"), len(r.columns), fetchAgain)
		default:
			r.add(line, func(column string) string {
				if at[column] < 0 || strings.EqualFold(strings.TrimSpace(row[at[column]]), "unavailable") {
					return ""
				}
				return strings.Clone(words.Clean(row[at[column]])) // Otherwise it would keep its whole row in memory.
			})
		}
	}
}

func (r *reader) add(line int, cell func(column string) string) {
	firstAuthor, _, _ := strings.Cut(cell("Author"), ";")
	entry := Entry{
		DOI: firstDOI(cell(doiColumn)), PMID: strings.TrimLeft(strings.TrimSuffix(cell("OriginalPaperPubMedID"), ".0"), "0"),
		Title: cell("Title"), FirstAuthor: strings.Clone(firstAuthor), Journal: cell("Journal"),
		Nature: strings.ReplaceAll(words.Fold(cell(natureColumn)), " ", "_"), NoticeDOI: firstDOI(cell("RetractionDOI")),
	}
	if entry.DOI+entry.PMID+entry.Title == "" {
		return
	}
	published, _ := parseDate(cell("OriginalPaperDate"))
	noticed, isRead := parseDate(cell(dateColumn))
	if entry.Year, noticed.line = published.year, line; !isRead {
		r.undated = append(r.undated, line)
	}
	if strings.ContainsRune(entry.Title+entry.FirstAuthor, utf8.RuneError) {
		r.garbled = append(r.garbled, line)
	}
	r.list.Entries, r.dates = append(r.list.Entries, entry), append(r.dates, noticed)
}

func firstDOI(cell string) string {
	if dois := document.FindDOIs(cell); len(dois) > 0 {
		return dois[0]
	}
	return ""
}

func (r *reader) finish() error {
	if len(r.list.Entries) == 0 {
		return errors.New("it has no row below its header; " + fetchAgain)
	}
	dayFirst, err := isDayFirst(r.dates)
	if err != nil {
		return fmt.Errorf("%w. Use the file as it was downloaded, or write its dates as YYYY-MM-DD", err)
	}
	for i, noticed := range r.dates {
		r.list.Entries[i].Date = noticed.iso(dayFirst)
		r.list.Latest = max(r.list.Latest, r.list.Entries[i].Date)
	}
	warn := func(lines []int, fault string) {
		if len(lines) > 0 {
			r.list.Warnings = append(r.list.Warnings, fmt.Sprintf("in %s, first on line %d, %s", wording.Count(len(lines), "row"), lines[0], fault))
		}
	}
	warn(r.garbled, "some letters are not UTF-8, so a work that is cited without its DOI may be missed. "+textenc.Remedy)
	warn(r.undated, dateColumn+" is no date, so the notice is undated.")
	return nil
}
