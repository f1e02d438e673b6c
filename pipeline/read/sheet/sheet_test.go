package sheet

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"paperaudit/pipeline/read/document"
	"paperaudit/schemas"
)

// outline has each block's text, with a table's number of header rows, and then each data table's columns.
func outline(t *testing.T, doc document.Document, err error) (lines []string) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	for _, block := range doc.Paper("a", schemas.Source{}).Blocks {
		if lines = append(lines, block.Text); block.Rows != nil {
			lines = append(lines, fmt.Sprint(block.HeaderRows, block.Spans))
		}
	}
	for _, table := range doc.Data {
		lines = append(lines, fmt.Sprint("data ", table.Columns))
	}
	return lines
}

func TestTextAsPeopleSaveIt(t *testing.T) {
	const pests = "Pest\tn (%)\nAphids\t5 (25.0)\nSlugs\t9 (45.0)"
	plain := []string{"Table S1. Pests", pests, "1 []", "Counted in May."}
	for text, want := range map[string][]string{
		"Table S1. Pests\nPest,n (%)\nAphids,5 (25.0)\nSlugs,9 (45.0)\nCounted in May.":                                           plain,
		"\ufeffsep=;\r\n;Table S1. Pests;\r\n;;\r\n;Pest;n (%)\r\n;Aphids;5 (25.0)\r\n;;\r\n;Slugs;9 (45.0)\r\n;Counted in May.;": plain,
		"Table S1. Pests\n\n" + pests + "\n\nCounted in May.":                                                                     plain,
		"Pest;n, %;p\nAphids;5 (25,0);0,04":                                                                                       {"Pest\tn, %\tp\nAphids\t5 (25,0)\t0,04", "1 []"},
		"p,OR,Pest\n0.04,1.3,Aphids":                                                                                              {"Pest\tOR\tp\nAphids\t1.3\t0.04", "1 []"},
		"Table S1\nPest,p\nAphids,0.04\nTable S2\nWeed,p\nDock,0.5":                                                               {"Table S1", "Pest\tp\nAphids\t0.04", "1 []", "Table S2", "Weed\tp\nDock\t0.5", "1 []"},
		"Pest,p,,Weed,p\nAphids,0.04,,Dock,0.5":                                                                                   {"Pest\tp\nAphids\t0.04", "1 []", "Weed\tp\nDock\t0.5", "1 []"},
		"Pest,Tests,\nName,t,p\nAphids,2.1,0.04":                                                                                  {"Pest\tTests\t\nName\tt\tp\nAphids\t2.1\t0.04", "2 [{0 1 1 2}]"},
		"Pest,Size,p\n,mm,-\nAphids,2.1,0.04":                                                                                     {"Pest\tSize\tp\n\tmm\t\nAphids\t2.1\t0.04", "2 []"},
		"name;hours;yield\nAda;4,5;1,234\nBo;12;2,500":                                                                            {"data [{name [Ada Bo]} {hours [4.5 12]} {yield [1,234 2,500]}]"},
		"ID,SD,p\n1,4,0.5\n2,5,0.1\n3,6,0.2":                                                                                      {"data [{ID [1 2 3]} {SD [4 5 6]} {p [0.5 0.1 0.2]}]"},
	} {
		doc, err := ReadCSV([]byte(text))
		if got := outline(t, doc, err); !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %q", text, got)
		}
	}
}

func workbook(t testing.TB) []byte {
	t.Helper()
	book := excelize.NewFile()
	rounded, err := book.NewStyle(&excelize.Style{CustomNumFmt: new("0.0")})
	for name, rows := range map[string][][]any{
		"Table S2": {{"", "Mulch (n = 30)", "", "p"}, {"Pest", "n", "%"}, {"Aphids", 10, 100.0 / 3, 0.04}},
		"raw":      {{"plot", "cover", "hours"}, {1, "mulch", 4.25}, {2, "bare", 6}},
		"scratch":  {{"Pest", "p"}, {"Moles", 0.9}},
	} {
		_, sheetErr := book.NewSheet(name)
		err = errors.Join(err, sheetErr, book.SetColStyle(name, "C", rounded))
		for i, row := range rows {
			err = errors.Join(err, book.SetSheetRow(name, fmt.Sprint("A", i+2), &row))
		}
	}
	err = errors.Join(err, book.MergeCell("Table S2", "B2", "C2"), book.SetSheetVisible("scratch", false))
	data, writeErr := book.WriteToBuffer()
	if err = errors.Join(err, writeErr); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

func TestResultsAreReadAsDisplayedAndDataInFull(t *testing.T) {
	doc, err := ReadXLSX(workbook(t))
	want := []string{
		"Table S2", "\tMulch (n = 30)\t\tp\nPest\tn\t%\t\nAphids\t10\t33.3\t0.04", "2 [{0 1 1 2}]", "data [{plot [1 2]} {cover [mulch bare]} {hours [4.25 6]}]",
	}
	if got := outline(t, doc, err); !reflect.DeepEqual(got, want) {
		t.Errorf("got %q", got)
	}
	if hours, isNumber := doc.Data[0].Columns[2].Number(0); hours != 4.25 || !isNumber {
		t.Errorf("got %v hours", hours)
	}
}

func TestTooManyCellsAreRefused(t *testing.T) {
	if _, err := ReadCSV([]byte(strings.Repeat(",", 2000) + strings.Repeat("\n1,2", 1000))); !errors.Is(err, errTooLarge) {
		t.Errorf("got %v", err)
	}
	book := excelize.NewFile()
	if err := book.SetCellValue("Sheet1", "A20000", 1); err != nil {
		t.Fatal(err)
	}
	if _, _, err := cellsOf(book, "Sheet1", 100, excelize.Options{}); !errors.Is(err, errTooLarge) {
		t.Errorf("empty rows cost nothing: %v", err)
	}
}

func FuzzSheets(f *testing.F) {
	f.Add([]byte("Table S1\n,A,,B\nPest,n,%,n\n\nAphids,\"5\",25,1\nnote"))
	f.Add(workbook(f))
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, read := range []func([]byte) (document.Document, error){ReadCSV, ReadXLSX} {
			doc, _ := read(data)
			for _, block := range doc.Blocks {
				if block.Rows != nil && block.Text != schemas.TableText(block.Rows) {
					t.Errorf("the text of %q is %q", block.Rows, block.Text)
				}
			}
		}
	})
}
