package library

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func (f fixture) stage(id string, copies bool) Staged {
	return must(f.view().Stage(f.t.Context(), f.batch(id), copies))
}

// listing lists a folder's PDFs with what each holds after its header, and "@" for a link.
func (f fixture) listing(slug string) string {
	var files []string
	for _, file := range must(filepath.Glob(filepath.Join(f.dir, "library/staged", slug, "*.pdf"))) {
		mark := "="
		if _, err := os.Readlink(file); err == nil {
			mark = "@"
		}
		content, _ := os.ReadFile(file)
		files = append(files, filepath.Base(file)+mark+strings.TrimPrefix(string(content), "%PDF-"))
	}
	return strings.Join(files, " ")
}

// withPapers gives a library the batch B of papers that each have a PDF.
func withPapers(t *testing.T, keys ...string) fixture {
	t.Helper()
	f := newFixture(t)
	for i, key := range keys {
		f.put(fmt.Sprintf("files/%d.pdf", i), fmt.Sprint("%PDF-", i))
		f.take(ris(fmt.Sprintf("ID=%s|TI=Paper %d|DO=10.5555/%[2]d|L1=files/%[2]d.pdf", key, i)))
	}
	f.add("B", keys...)
	return f
}

func TestStagingRemovesAndReplacesOnlyWhatItMade(t *testing.T) {
	f := withPapers(t, "a", "b", "c", "d")
	f.put("library/staged/B/a.pdf", "%PDF-mine")
	f.put("library/staged/B/notes.pdf", "%PDF-notes")
	expect(t, f.stage("B", false).Skipped[0].Citekey, "a")
	expect(t, f.listing("B"), "a.pdf=mine b.pdf@1 c.pdf@2 d.pdf@3 notes.pdf=notes")
	f.stage("B", true)
	expect(t, f.listing("B"), "a.pdf=mine b.pdf=1 c.pdf=2 d.pdf=3 notes.pdf=notes")

	f.put("library/staged/B/b.pdf", "%PDF-annotated")
	f.stage("B", false)
	relinked := filepath.Join(f.dir, "library/staged/B/c.pdf")
	f.check(os.Remove(relinked))
	f.check(os.Symlink("notes.pdf", relinked))
	must(f.view().Remove(t.Context(), "B", []string{"a", "b", "c", "d"}))
	expect(t, fmt.Sprint(f.stage("B", false).Removed), "[d]")
	expect(t, f.listing("B"), "a.pdf=mine b.pdf=annotated c.pdf@notes notes.pdf=notes")
	expect(t, f.get("files/3.pdf"), "%PDF-3")
}

func TestWhenASourceGoesItsLinkGoesAndItsCopyStays(t *testing.T) {
	for copies, want := range map[bool]string{false: "", true: "a.pdf=0"} {
		f := withPapers(t, "a")
		f.stage("B", copies)
		f.check(os.Remove(filepath.Join(f.dir, "files/0.pdf")))
		f.stage("B", false)
		expect(t, f.listing("B"), want)
	}
}

func TestACopyThatBecameTheSourceIsNeverReplaced(t *testing.T) {
	f := withPapers(t, "a")
	f.stage("B", true)
	f.take(ris("ID=a|TI=Paper 0|L1=library/staged/B/a.pdf"))
	f.stage("B", false)
	expect(t, f.listing("B"), "a.pdf=0")
}

func TestANewSlugTakesTheLinksAlong(t *testing.T) {
	f := withPapers(t, "a")
	f.add("R1_B1", "a")
	f.stage("B", false)
	f.stage("R1_B1", false)
	f.put("generation_plan.md", "## R1_B1 — Naps (0 nodes)\n**PDF folder:** naps\n")
	f.stage("R1_B1", false)
	expect(t, f.listing("B")+"|"+f.listing("R1_B1")+"|"+f.listing("naps"), "a.pdf@0||a.pdf@0")
}

func TestCitekeysNeitherBecomePathsNorCollide(t *testing.T) {
	f := withPapers(t, "../up", "a/b", "a%2Fb", "Key", "key", "con")
	f.stage("B", false)
	expect(t, f.listing("B"), "%2E.%2Fup.pdf@0 %63on.pdf@5 Key.pdf@3 a%252Fb.pdf@2 a%2Fb.pdf@1 key~"+shortHash("key")+".pdf@4")
	expect(t, len(f.view().StagedPDFs(f.batch("B"))), 6)
}

func FuzzFileNames(f *testing.F) {
	f.Add("../a", "..\\A")
	f.Add("é", "E\u0301")
	f.Add(strings.Repeat("é", 300)+"a", strings.Repeat("é", 300)+"b")
	f.Add("", "\xff")
	f.Fuzz(func(t *testing.T, a, b string) {
		taken := fileNames{}
		first, second := taken.of(a, a), taken.of(b, b)
		if strings.EqualFold(first, second) || !filepath.IsLocal(second) || strings.ContainsAny(second, `/\:`) || second[0] == '.' || len(second+"_plan.json") > 255 {
			t.Errorf("got %q and %q", first, second)
		}
	})
}

func TestAttachmentsAreFoundAfterAMoveButNeverGuessed(t *testing.T) {
	home := t.TempDir()
	f := newFixture(t, "HOME="+home)
	f.check(place{home, "Zotero/storage/KEY1/z.pdf"}.write([]byte("%PDF-zotero")))
	for _, name := range []string{"export/files/1/a.pdf", "export/b.pdf", "export/e\u0301 1.pdf", "export/Full Text.pdf", "export/8/Full Text.pdf"} {
		f.put(name, "%PDF-"+name)
	}
	f.put("export/secret.pdf", "not a paper")
	f.put("export/folder.pdf/x", "")
	want := map[string]string{
		`files\1\a.pdf`: "export/files/1/a.pdf", `Q:\Users\me\b.pdf`: "export/b.pdf", "/gone/Zotero/storage/KEY1/z.pdf": "zotero",
		"é 1.pdf": "export/e\u0301 1.pdf", "/gone/8/Full Text.pdf": "export/8/Full Text.pdf",
		"/gone/9/Full Text.pdf": "does not exist", "secret.pdf": "not a PDF", "folder.pdf": "not a PDF", "page.html": "names no PDF",
	}
	var records []string
	for path := range want {
		records = append(records, "TI="+path+"|L1="+path)
	}
	must(f.Import(t.Context(), "export", []byte(ris(records...)), ImportOptions{Attachments: filepath.Join(f.dir, "export")}))
	catalogue := f.view().Catalogue
	for _, entry := range catalogue.Entries {
		if file, err := f.FindPDF(catalogue, &entry); err != nil {
			expectError(t, err, want[entry.Title])
		} else {
			expect(t, string(must(os.ReadFile(file))), "%PDF-"+want[entry.Title])
		}
	}
}
