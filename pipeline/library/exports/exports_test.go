package exports

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"paperaudit/schemas"
)

// Every person and work in these tests is fictional.

var samples = map[string]string{
	"zotero.json": "Better BibTeX JSON", "csl.json": "CSL JSON", "jabref.bib": "BibTeX", "endnote.ris": "RIS",
	"pubmed.nbib": "PubMed", "scholar.enw": "EndNote",
}

func sample(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func read(t *testing.T, text string) *Export {
	t.Helper()
	export, err := Read("export", []byte(text))
	if err != nil {
		t.Fatalf("%v, for %s", err, text)
	}
	return export
}

func only(t *testing.T, text string) Item {
	t.Helper()
	export := read(t, text)
	if len(export.Items) != 1 {
		t.Fatalf("%s gave %+v", text, export)
	}
	return export.Items[0]
}

// names shows each name's parts, as family/given/suffix.
func names(creators []schemas.Creator) string {
	var all []string
	for _, c := range creators {
		all = append(all, strings.TrimRight(c.Family+"/"+c.Given+"/"+c.Suffix, "/"))
	}
	return strings.Join(all, " + ")
}

func TestEveryFormatGivesTheSameLibraryHoweverItWasSaved(t *testing.T) {
	want := []string{
		"journalArticle | Naps & CO₂ in Müller’s cohort | van Dijk/Åsa + Okafor/Ben/Jr. + Rest and Work Study Group | 2020 | 10.5555/nap_1 | " +
			"Fictional Sleep Letters | Short naps. Long nights. | [air naps]",
		"book | The Waking Hours | Lind/Eva | 2007 | 10.5555/wake | Imaginary Press |  | []",
	}
	for name, format := range samples {
		text := sample(t, name)
		wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		forms := []string{text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"), strings.ReplaceAll(text, "\n", "\r"), wide}
		for i, form := range forms {
			export := read(t, form)
			var got []string
			for _, e := range export.Items {
				got = append(got, fmt.Sprintf("%s | %s | %s | %d | %s | %s | %s | %v", e.ItemType, e.Title, names(e.Authors), e.Year, e.DOI, e.Venue, e.Abstract, e.Tags))
			}
			if export.Format != format || !slices.Equal(got, want) || len(export.Problems) > schemas.CountLevel(export.Problems, schemas.LevelNote) {
				t.Errorf("%s, form %d, as %s:\n%s\n%v", name, i, export.Format, strings.Join(got, "\n"), export.Problems)
			}
		}
	}
}

func TestKeysFilesAndCollectionsComeFromTheFormatsThatHaveThem(t *testing.T) {
	for name, want := range map[string]string{
		"zotero.json": "vandijk2020 lind2007 AAAA1111 [{files/1/nap.pdf }] [Sleep/Naps, short]",
		"jabref.bib":  "vandijk2020 lind2007  [{files/1/nap.pdf }] [Sleep/Naps, short]",
		"endnote.ris": "vandijk2020 lind2007  [{files/1/nap.pdf }] []",
		"csl.json":    "vandijk2020 lind2007 AAAA1111 [] []",
	} {
		items := read(t, sample(t, name)).Items
		if got := fmt.Sprintln(items[0].Citekey, items[1].Citekey, items[0].ItemKey, items[0].Attachments, items[0].Collections); got != want+"\n" {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestJabRefsGroupsOutlastSpacesAtTheEndsOfLines(t *testing.T) {
	clean := sample(t, "jabref.bib")
	for _, text := range []string{strings.ReplaceAll(clean, "\n", "  \n"), strings.Replace(clean, "Naps, sho\nrt", "Naps, \nshort", 1)} {
		if got := fmt.Sprint(read(t, text).Items[0].Collections); got != "[Sleep/Naps, short]" {
			t.Errorf("got %s", got)
		}
	}
}

func TestNamesAreReadAsTheirWriterMeantThem(t *testing.T) {
	for field, want := range map[string]string{
		"Ada M. Vane AND Bo Lind":                       "Vane/Ada M. + Lind/Bo",
		"Ada de la Vane and d'Orr, Bo":                  "de la Vane/Ada + d'Orr/Bo",
		`{\'E}va {Van Orr} and {\relax Ch}. Vane`:       "Van Orr/Éva + Vane/Ch.",
		"Ada Vane Jr. and Lind, III, Bo and Orr, II":    "Vane/Ada/Jr. + Lind/Bo/III + Orr/II",
		"Vane A.M. and Lind B and A. B. Orr":            "Vane/A.M. + Lind/B + Orr/A. B.",
		"{Salt and Light, Ltd.} and Rest Study Group":   "Salt and Light, Ltd. + Rest Study Group",
		"{Vane, Ada and Lind, Bo}":                      "Vane/Ada + Lind/Bo",
		"Vane, A.; Lind, B.":                            "Vane/A. + Lind/B.",
		"Ada Vane, Bo Lind, Cy Orr, and Di Quill":       "Vane/Ada + Lind/Bo + Orr/Cy + Quill/Di",
		"Vane, A., Lind, B. C., Orr, D.":                "Vane/A. + Lind/B. C. + Orr/D.",
		"Sandy Anderland and Vane, Ada and":             "Anderland/Sandy + Vane/Ada",
		"family=Orr, given=Cy, prefix=van and Bo Lind":  "van Orr/Cy + Lind/Bo",
		"Vane, Ada and others":                          "Vane/Ada and more",
		"Ada Vane et al.":                               "Vane/Ada and more",
		"林, 明 and Иван Орлов and Quill and {ACME Labs}": "林/明 + Орлов/Иван + Quill + ACME Labs",
	} {
		item := only(t, "@misc{k, title={T}, author={"+field+"}}")
		if got := names(item.Authors) + map[bool]string{true: " and more"}[item.MoreAuthors]; got != want {
			t.Errorf("%s\n got %s\nwant %s", field, got, want)
		}
	}
}

func TestYearsAreFoundInFreeFormDates(t *testing.T) {
	for date, want := range map[string]schemas.OptionalInt{
		"April 1, 2003": 2003, "2019///": 2019, "c1999a": 1999, "20150622": 2015, "1687": 1687, "Winter 2019/2020": 2019,
		"in press": 0, "n.d.": 0, "12345": 0, "0000": 0,
	} {
		if got := only(t, "TY  - JOUR\nTI  - T\nPY  - "+date+"\nER  -").Year; got != want {
			t.Errorf("%s: got %d", date, got)
		}
	}
}

func TestOnlyAnEntrysOwnDOIIsTaken(t *testing.T) {
	for fields, want := range map[string]string{
		"doi={DOI: 10.5555/A.}":                                       "10.5555/a",
		"doi={10.5555/(SICI)1(2)3:4<5::AID>2.0.CO;2-X}":               "10.5555/(sici)1(2)3:4<5::aid>2.0.co;2-x",
		"doi={10.1000.10/a}":                                          "10.1000.10/a",
		"doi={10/abc12}, url={https://doi.org/10.5555/a}":             "10/abc12 10.5555/a",
		"doi={n/a}, note={Publisher: X\nDOI: 10.5555/a}":              "10.5555/a",
		`howpublished={\url{https://doi.org/10.5555/a}}`:              "10.5555/a",
		"url={https://pub.example/doi/abs/10.5555/a/full?x=1}":        "10.5555/a",
		"doi={10.5555/a}, url={https://doi.org/10.5555/b}":            "10.5555/a",
		"note={Erratum in: Sleep Letters. doi: 10.5555/b}":            "",
		"note={Builds on the data of 10.5555/b}":                      "",
		"url={https://pub.example/10/2020}, abstract={doi:10.5555/b}": "",
	} {
		item := only(t, "@misc{k, title={T}, "+fields+"}")
		if got := strings.TrimSpace(item.DOI + " " + item.LongDOI); got != want {
			t.Errorf("%s: got %q", fields, got)
		}
	}
}

func TestFileFieldsInEveryDialect(t *testing.T) {
	for field, want := range map[string]string{
		"/home/a/one.pdf;/home/a/two.PDF;/home/a/x.html":               "/home/a/one.pdf|/home/a/two.PDF",
		`C:\papers\_old\a.pdf`:                                         `C:\papers\_old\a.pdf`,
		`C\:\\papers\\a\;b.pdf`:                                        `C:\papers\a;b.pdf`,
		`Full Text:C\:\\papers\\a.pdf:application/pdf`:                 `C:\papers\a.pdf`,
		`:C$\backslash$:/papers/M{\"{u}}ller{\_}1.pdf:pdf`:             "C:/papers/Müller_1.pdf",
		":Users/a/b.pdf:pdf":                                           "/Users/a/b.pdf",
		`:home/b.pdf:PDF:https\://pub.example/b`:                       "home/b.pdf",
		"a.pdf:sub/a.pdf:PDF":                                          "sub/a.pdf",
		"file:///C:/My%20Papers/a.pdf":                                 "C:/My Papers/a.pdf",
		`https://pub.example/a.pdf;:https\://pub.example/b.pdf:PDF;id`: "",
	} {
		var got []string
		for _, attachment := range only(t, "@misc{k, title={T}, file={"+field+"}}").Attachments {
			got = append(got, attachment.Path)
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%s: got %q", field, got)
		}
	}
}

func TestAChapterInheritsItsBooksDateButNotItsDOI(t *testing.T) {
	export := read(t, "@incollection{c, title={Naps}, subtitle={A view}, author={Ada Vane}, crossref={B}}\n"+
		"@book{b, title={Rest}, editor={Bo Lind}, year=2001, doi={10.5555/b}, crossref={c}}\n@misc{m, title={M}, crossref={gone}}")
	c := export.Items[0]
	if got := fmt.Sprintln(c.Title, c.Venue, c.Year, names(c.Authors), names(c.Editors), c.DOI); got != "Naps: A view Rest 2001 Vane/Ada Lind/Bo \n" {
		t.Errorf("got %s", got)
	}
	if len(export.Problems) != 1 || export.Problems[0].Line != 3 {
		t.Errorf("got %v", export.Problems)
	}
}

func TestTextThatOnlyLooksLikeSyntaxStays(t *testing.T) {
	for text, want := range map[string]string{
		"TY  – JOUR\nTI  – A – b\nER  –":                              "A – b",
		`{"title": "List<T> where a<b and c>d, R&D &copy 1"}`:         "List<T> where a<b and c>d, R&D &copy 1",
		"[{\"title\": \"One\u2028two\tthree \\\"4\\\"\",}]":           `One two three "4"`,
		"TY  - JOUR\nTI  - A\nUK - based\n@book{x, trial}\nER  -":     "A UK - based @book{x, trial}",
		"@misc{k, note = {\nTY  - JOUR\n}, title = {&lt;i&gt;A</i>}}": "A",
	} {
		if got := only(t, text).Title; got != want {
			t.Errorf("%s: got %q", text, got)
		}
	}
}

func TestABrokenEntryIsReportedByLineAndTheRestRead(t *testing.T) {
	const a, b = `{"id": "a", "title": "A"}`, `{"id": "b", "title": "B"}`
	for _, text := range []string{
		"[\n " + a + ",\n {\"id\": \"x\" \"title\": \"X\"},\n " + b + "\n]",
		"[\n " + a + ",\n {\"id\": \"x\", \"title\": \"X},\n " + b + "\n]",
		"[\n " + a + ",\n {\"id\": \"x\", \"author\": [{\"family\": \"X\"},\n " + b + "\n]",
		"[\n" + a + ",\n{\"id\": \"x\"," + b + "]",
		"[\n" + a + ",\n42, " + b + "]",
		"[\n" + a + ",\n{}, " + b + "]",
		"{\"items\": [\n" + a + ", " + b + ",\n{\"id\": \"x\", \"tit",
		"[\n" + a + ", " + b + ",\n",
		"@misc{a, title={A}}\n\n@misc{x, title={X}\n@misc{b, title={B}}",
		"\n\nTY  - JOUR\nER  -\nTY  - JOUR\nID  - a\nTI  - A\nER  -\nTY  - JOUR\nID  - b\nTI  - B\nER  -",
	} {
		export := read(t, text)
		if len(export.Items) != 2 || export.Items[0].Citekey+export.Items[1].Citekey != "ab" ||
			len(export.Problems) != 1 || export.Problems[0].Line != 3 || export.Problems[0].Severity != schemas.LevelError {
			t.Errorf("%s\ngave %d items and %+v", text, len(export.Items), export.Problems)
		}
	}
}

func TestARecordWithoutItsEndOrStartIsReadWithAWarning(t *testing.T) {
	export := read(t, "TY  - JOUR\nTI  - A\nTY  - JOUR\nTI  - B\nER  -\nTI  - C\nER  -\nTY  - JOUR\nAU  - Vane, A\nTY  - JOUR\nTI  - E\nER  -")
	var lines []int
	for _, problem := range export.Problems {
		lines = append(lines, problem.Line)
	}
	if len(export.Items) != 5 || !slices.Equal(lines, []int{1, 6, 8, 8}) {
		t.Errorf("got %d items and %+v", len(export.Items), export.Problems)
	}
}

func TestWhatIsNoExportIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		" \n": "empty", "%PDF-1.7\n": "not a text file", "Title,Year\nA,2020\n": "no format", `{"version": 1}`: "no list", `{"a": nope}`: "line 1",
	} {
		if _, err := Read("export", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func fuzz(f *testing.F, seeds ...string) {
	for _, name := range seeds {
		f.Add(sample(f, name))
	}
	f.Fuzz(func(t *testing.T, text string) {
		export, err := Read("export", []byte(text))
		if err != nil {
			return
		}
		for _, item := range export.Items {
			if item.Line < 1 || item.Year < 0 || strings.Contains(item.Citekey+item.Title+item.DOI, "\n") ||
				slices.ContainsFunc(item.Collections, func(path schemas.CollectionPath) bool { return len(path) == 0 }) {
				t.Errorf("%+v cannot be stored", item)
			}
		}
	})
}

func FuzzJSON(f *testing.F)   { fuzz(f, "zotero.json", "csl.json") }
func FuzzBibTeX(f *testing.F) { fuzz(f, "jabref.bib") }
func FuzzTagged(f *testing.F) { fuzz(f, "endnote.ris", "pubmed.nbib", "scholar.enw") }

func TestASemicolonMayBePartOfAnAttachmentsName(t *testing.T) {
	for text, want := range map[string]string{
		"TY  - JOUR\nTI  - Naps\nL1  - files/A B; C.pdf\nER  - ":                                           "files/A B; C.pdf",
		"TY  - JOUR\nTI  - Naps\nL1  - Ash et al.; B.pdf; c.html; d.pdf;\nER  - ":                          "Ash et al.; B.pdf|d.pdf",
		"TY  - JOUR\nTI  - Naps\nUR  - https://example.org/a; b.pdf\nER  - ":                               "b.pdf",
		"@article{a, title={Naps}, file={/p/A;B.pdf;/p/notes;/p/c.pdf}}":                                   "/p/A;B.pdf|/p/c.pdf",
		"@article{a, title={Naps}, file={Page:a.html:text/html;Text:A; B.pdf:application/pdf;:c.pdf:PDF}}": "A; B.pdf|c.pdf",
	} {
		var paths []string
		for _, attachment := range only(t, text).Attachments {
			paths = append(paths, attachment.Path)
		}
		if got := strings.Join(paths, "|"); got != want {
			t.Errorf("%s: got %s", text, got)
		}
	}
}

func TestAnEntryThatArXivPublishesIsAPreprint(t *testing.T) {
	for fields, want := range map[string]string{"publisher={arXiv}": "preprint", "doi={10.48550/ARXIV.0000.1}": "preprint", "publisher={Zenodo}": "document"} {
		if got := only(t, "@misc{a, title={Naps}, "+fields+"}").ItemType; got != want {
			t.Errorf("%s: got %s", fields, got)
		}
	}
}
