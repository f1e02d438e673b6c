package archive

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"paperaudit/internal/paths"
	"paperaudit/schemas"
)

func TestFileHasTheTreatmentOfItsKind(t *testing.T) {
	for name, want := range map[string]Treatment{
		paths.Record("a-1"): Record, paths.Corpus: Kept, paths.KeptRecord("a-1", strings.Repeat("0", 64)): ReplacedRecord,
		paths.Of("a-1", paths.PacketsFile): FullText, paths.Batches("a-1") + "/batch_0000.json": FullText, paths.Text("a-1"): FullText,
		paths.Of("a-1", "paper.processed.0123456789ab.json"): FullText, paths.OfBuild("b", paths.BundleFile): Screened, paths.CurrentBuild: Kept,
		"data/artifacts/pdfs/x.PDF": Source, "report/annex/x.pdf": Unknown, paths.Catalogue: Library, paths.Staged + "/b/x.pdf": Remade,
		paths.Of("a-1", "notes.json"): Unknown, "json/Not An Id.json": Unknown, "pdf/a-1.typ": Unknown, "library/export.bib": Unknown, "keys.env": Unknown,
		"report/notes.md": Unknown, "report/inputs/raw_materials/a.csv": Material, "report/drafts/paper.md": Screened, "pdf/old/a.pdf": Unknown,
	} {
		if got, _ := KindOf(name); got != want {
			t.Errorf("%s: got %d, want %d", name, got, want)
		}
	}
	for _, name := range append(paths.EvidenceFiles("a-1"), paths.Derived("a-1")...) {
		if treatment, id := KindOf(name); treatment == Unknown || id != "a-1" {
			t.Errorf("%s is of no known kind, or not of its paper", name)
		}
	}
}

func TestScreenStopsParagraphsAndPassesShortQuotes(t *testing.T) {
	words := func(stem string, from, to int) (text string) {
		for i := from; i < to; i++ {
			text += fmt.Sprintf("%s%d, ", stem, i)
		}
		return text
	}
	short, long, shown := words("é", 0, 30), words("long", 0, 300), words("shown", 0, 30)
	var screen Screen
	screen.Withhold("a", &schemas.Paper{Blocks: []schemas.Block{{Text: short}, {Text: long}, {Text: shown}}}, []schemas.Excerpt{{Text: shown}})
	nested, _ := json.Marshal(`"` + strings.NewReplacer("é", `\u00e9`, " ", `\n`).Replace(short) + `"`)
	for text, want := range map[string]string{
		short: "a", string(nested): "a", words("long", 50, 200): "a",
		shown: "", words("é", 5, 20): "", words("long", 50, 100): "",
	} {
		if got := screen.Leaks([]byte(text)); got != want {
			t.Errorf("%.40q: got %q, want %q", text, got, want)
		}
	}
}

func TestPathsOfThisMachineAndAbstractsAreTakenOut(t *testing.T) {
	const entry = `{"title": "/r/ sounds", "abstract": "We \"found\" it.", "base": "../../j.doe", "path": "C:\\Users\\j\\a.pdf", "pdf": "pdf/b.pdf", "source_pdf_path": "/home/j/c.pdf"}`
	const want = `{"title": "/r/ sounds", "abstract": "", "base": ".", "path": "a.pdf", "pdf": "pdf/b.pdf", "source_pdf_path": "c.pdf"}`
	if got := string(WithoutAbstracts(WithoutOutsidePaths([]byte(entry)))); got != want {
		t.Errorf("got %s", got)
	}
}

func TestTrimmedRecordKeepsEveryOtherValueInItsPlace(t *testing.T) {
	for record, want := range map[string]string{
		`{"summary": {"abstract": "Öne"}, "provenance": {"analyst": {"kind": "builtin"}}}`: `{"summary": {"abstract": ""   }, "provenance": {"analyst": {"kind": "builtin"}}}`,
		`{"summary": {"abstract": "Öne"}, "provenance": {"analyst": {"kind": "person"}}}`:  `{"summary": {"abstract": "Öne"}, "provenance": {"analyst": {"kind": "person"}}}`,
		`{"summary": {"abstract": "Öne"}, `:                                                `{"summary": {"abstract": ""}, `,
	} {
		if got := string(TrimRecord([]byte(record), nil)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestOnlyTheCitingSentenceThatIsShownIsKept(t *testing.T) {
	unchecked := schemas.WorkCheck{Outcome: schemas.LookupNotChecked}
	reference := unchecked
	reference.Citations = []schemas.Citation{{Sentence: "First.", Status: schemas.ExternalNotChecked}, {Sentence: "Second.", Status: schemas.ExternalNotChecked}}
	data, _ := schemas.Encode(&schemas.WebResults{PaperID: "a", Paper: unchecked, References: []schemas.WorkCheck{reference}})
	if trimmed, err := TrimWeb(data); err != nil || !strings.Contains(string(trimmed), "First.") || strings.Contains(string(trimmed), "Second.") {
		t.Errorf("got %s, %v", trimmed, err)
	}
}
