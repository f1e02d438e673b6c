package pdf

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"paperaudit/pipeline/read/document"
	"paperaudit/pipeline/read/pdf/ocr"
	"paperaudit/schemas"
)

// The subtests share a reader, since compiling the parser takes seconds.
func TestTypesetPapers(t *testing.T) {
	reader := NewReader(t.TempDir())
	t.Cleanup(func() {
		if err := reader.engine.Close(); err != nil {
			t.Error(err)
		}
	})
	t.Run("a spot is pictured upright with its numbers marked", func(t *testing.T) { testPicture(t, reader) })
	for name, test := range map[string]func(*testing.T, readFunc){
		"two columns with floats and a sideways table": testJournal,
		"a manuscript with numbered lines":             testManuscript,
		"a scan names what it needs":                   testScanRefused,
		"a scan is read by OCR and labelled":           testScanRecognised,
	} {
		t.Run(name, func(t *testing.T) {
			test(t, func(file string, opts Options) (document.Document, error) {
				data, err := os.ReadFile(filepath.Join("testdata", file))
				if err != nil {
					t.Fatal(err)
				}
				return reader.Read(t.Context(), data, opts)
			})
		})
	}
}

type readFunc func(file string, opts Options) (document.Document, error)

func find(t *testing.T, doc document.Document, text string) schemas.Block {
	t.Helper()
	at := slices.IndexFunc(doc.Blocks, func(b schemas.Block) bool { return strings.Contains(b.Text, text) })
	if at < 0 {
		t.Fatalf("no block holds %q", text)
	}
	return doc.Blocks[at]
}

func testJournal(t *testing.T, read readFunc) {
	doc, err := read("journal.pdf", Options{})
	if err != nil {
		t.Fatal(err)
	}
	header := schemas.Metadata{
		Title: "Walking and sleep in later life: a fictional trial", Authors: []string{"Ada Quill", "Ben van Reed"},
		Abstract: "We asked whether a daily walk improves sleep. It did, a little.", DOI: "10.5555/nap.17", Journal: "Journal of Naps", Year: 2021,
		Rights: schemas.Rights{Status: schemas.RightsUnstated},
	}
	if !reflect.DeepEqual(doc.Metadata, header) {
		t.Errorf("header: got %+v", doc.Metadata)
	}
	find(t, doc, "in 2010. [1,2] Lorem")
	find(t, doc, "t(198) = 2.10, p < 0.05.")
	long := find(t, doc, "We enrolled")
	if !strings.HasSuffix(long.Text, "ends here.") || long.PageAt(len(long.Text)) != 2 || !slices.Equal(long.SectionPath, []string{"Methods", "Participants"}) {
		t.Errorf("the long paragraph: got %+v", long)
	}
	for text, kind := range map[string]schemas.ContentKind{
		"None of them": schemas.KindMetadata, "Hours asleep": schemas.KindMetadata, "Sleep by month": schemas.KindCaption,
		"Short naps": schemas.KindReference, "Walkers\t7.1\t100": schemas.KindTable,
	} {
		if got := find(t, doc, text).ContentKind; got != kind {
			t.Errorf("%q is %s, want %s", text, got, kind)
		}
	}
	if box := find(t, doc, "Walkers\t").Regions[0].Box; box[3]-box[1] < box[2]-box[0] {
		t.Errorf("the sideways table should be taller than wide on its page: %v", box)
	}
	if slices.ContainsFunc(doc.Blocks, func(b schemas.Block) bool {
		return strings.Contains(b.Text, "FICTION") || strings.Contains(b.Text, "et al. Journal")
	}) {
		t.Error("page furniture was kept")
	}
}

func testManuscript(t *testing.T, read readFunc) {
	doc, err := read("manuscript.pdf", Options{})
	if err != nil {
		t.Fatal(err)
	}
	block := find(t, doc, "Recrutamos 200 voluntários que moravam perto do rio e que aceitaram caminhar todas as manhãs durante um ano inteiro.")
	if block.SectionType != schemas.SectionMethods || !slices.Equal(block.SectionPath, []string{"Métodos", "Participantes"}) {
		t.Errorf("got %+v", block)
	}
	if header := doc.Metadata; len(header.Authors) != 2 || !strings.HasSuffix(header.Title, "fictício") || !strings.HasSuffix(header.Abstract, "um pouco.") {
		t.Errorf("header: got %+v", header)
	}
}

func testScanRefused(t *testing.T, read readFunc) {
	t.Setenv("PATH", t.TempDir())
	for opts, remedy := range map[Options]string{{}: "--ocr", {OCR: true}: "Install Tesseract"} {
		_, err := read("scan.pdf", opts)
		if unreadable, ok := errors.AsType[*document.UnreadableError](err); !ok || !strings.Contains(unreadable.Remedy, remedy) {
			t.Errorf("%+v: got %v", opts, err)
		}
	}
}

func testScanRecognised(t *testing.T, read readFunc) {
	if !ocr.Available() && os.Getenv("CI") == "" {
		t.Skip("install Tesseract (tesseract-ocr) to test OCR")
	}
	doc, err := read("scan.pdf", Options{OCR: true})
	if err != nil {
		t.Fatal(err)
	}
	if block := find(t, doc, "The walkers slept longer"); !block.OCR || doc.UnreadPages != nil {
		t.Errorf("got %+v", doc)
	}
}
