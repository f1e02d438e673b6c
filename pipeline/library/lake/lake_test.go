package lake

import (
	"strings"
	"testing"

	"paperaudit/internal/folder"
	"paperaudit/internal/paths"
	"paperaudit/schemas"
)

const now = "2026-03-04T05:06:07Z"

// linked links the entries in a workspace that starts with the given files, and returns a reader of the result.
func linked(t *testing.T, start map[string]string, entries ...schemas.CatalogueEntry) func(name string) string {
	t.Helper()
	files, err := folder.Open(t.TempDir())
	must(t, err)
	t.Cleanup(func() { must(t, files.Close()) })
	for name, text := range start {
		_, err := files.Write(name, []byte(text))
		must(t, err)
	}
	for _, entry := range entries {
		lake, err := Open(files)
		must(t, err)
		must(t, lake.Link(&entry, "in/a & b.pdf", false, now))
		must(t, lake.Save())
	}
	return func(name string) string {
		data, err := files.Read(name)
		must(t, err)
		return string(data)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestALinkHasTheContractsShapeAndIsWrittenOnce(t *testing.T) {
	const paperID = "b09fed900a436edafe350daed710aa53d4db0c0133934cb6691ecf5894ce301e"
	entry := schemas.CatalogueEntry{Citekey: "mulch", DOI: "10.1000/xyz123", Title: "Mulch"}
	read := linked(t, nil, entry, entry)
	want := `{"artifact_pdf_path":"data/artifacts/pdfs/` + paperID + `.pdf","doi":"10.1000/xyz123","link_method":"manual_intake","linked_at":"` + now +
		`","metadata_id":"meta:crossref:10.1000/xyz123","paper_id":"` + paperID + `","source_pdf_path":"in/a & b.pdf"}` + "\n"
	if got := read(paths.PDFLinks); got != want {
		t.Errorf("got  %swant %s", got, want)
	}
	if got := read(paths.Documents); strings.Count(got, "\n") != 1 || !strings.Contains(got, `"base_name":"doi-10.1000-xyz123"`) {
		t.Errorf("the registry is %s", got)
	}
}

func TestOtherProducersRecordsAreUsedAndKept(t *testing.T) {
	const theirs = `{"metadata_id": "meta:s2:77", "schema_version": "v1", "created_at": "x", "updated_at": "x", "tier": 2, "source_metadata": {"source": "semantic_scholar", "title": "MULCH", "doi": "https://doi.org/10.5555/B"}}`
	read := linked(t, map[string]string{
		paths.PaperMetadata: "\ufeff" + theirs + "\r\n\r\n",
		paths.Documents:     `{"doi":"10.5555/c"}` + "\n" + `{"doi":"10.5555/B","document_id":"b","evidence_runs":[{"n":1}],"paths":{"final_json":"f.json"}}`,
	}, schemas.CatalogueEntry{Citekey: "b", DOI: "10.5555/b", Title: "Mulch"}, schemas.CatalogueEntry{Citekey: "a", DOI: "10.5555/a", Title: "Snails"})
	if got := read(paths.PaperMetadata); !strings.HasPrefix(got, theirs+"\n") || strings.Count(got, "\n") != 2 {
		t.Errorf("the metadata is %s", got)
	}
	if got := read(paths.PDFLinks); !strings.Contains(got, `"metadata_id":"meta:s2:77"`) {
		t.Errorf("the links are %s", got)
	}
	rows := strings.Split(read(paths.Documents), "\n")
	for i, parts := range [][]string{{`"10.5555/a"`}, {`"10.5555/b"`, `"evidence_runs":[{"n":1}]`, `"final_json":"f.json"`, `"pdf":true`}, {`"10.5555/c"`}} {
		for _, part := range parts {
			if !strings.Contains(rows[i], part) {
				t.Errorf("row %d lacks %s: %s", i, part, rows[i])
			}
		}
	}
}

func TestChaptersThatShareADOIGetAPDFEach(t *testing.T) {
	read := linked(t, nil, schemas.CatalogueEntry{Citekey: "one", DOI: "10.5555/book", Title: "Spring"}, schemas.CatalogueEntry{Citekey: "two", DOI: "10.5555/book", Title: "Summer"},
		schemas.CatalogueEntry{Citekey: "none", Title: "Autumn"})
	links := read(paths.PDFLinks)
	for _, want := range []string{`"meta:crossref:10.5555/book"`, `"meta:citekey:two"`, `"doi":null`} {
		if !strings.Contains(links, want) {
			t.Errorf("the links lack %s: %s", want, links)
		}
	}
	if got := read(paths.Documents); strings.Count(got, "\n") != 1 {
		t.Errorf("the registry is %s", got)
	}
}

func TestADamagedLineIsNamed(t *testing.T) {
	files, err := folder.Open(t.TempDir())
	must(t, err)
	_, err = files.Write(paths.Documents, []byte("{}\n{\"doi\": \n"))
	must(t, err)
	if _, err := Open(files); err == nil || !strings.Contains(err.Error(), "documents.jsonl:2:") {
		t.Errorf("got %v", err)
	}
	must(t, files.Close())
}

func TestLinksAreHeldToTheirMetadata(t *testing.T) {
	// The second entry is the first once its DOI has become known.
	read := linked(t, nil, schemas.CatalogueEntry{Citekey: "a", Title: "Mulch"}, schemas.CatalogueEntry{Citekey: "a", DOI: "10.5555/a", Title: "Mulch"})
	for _, c := range []struct{ file, old, new, want string }{
		{paths.PDFLinks, "", "", ""},
		{paths.PDFLinks, "meta:citekey:a", "meta:s2:1", `has no record "meta:s2:1"`},
		{paths.PDFLinks, `"10.5555/a"`, "null", `its metadata record has "10.5555/a"`},
		{paths.PDFLinks, `"paper_id":"`, `"paper_id":"x`, "not the stem"},
		{paths.PDFLinks, "07Z", "07+01:00", "linked_at cannot be"},
		{paths.PDFLinks, "manual_intake", "guess", "link_method"},
		{paths.PDFLinks, "data/artifacts/pdfs", "elsewhere", "artifact_pdf_path cannot be"},
		{paths.PDFLinks, `{"artifact`, `{"title":"Mulch","artifact`, `unknown field "title"`},
		{paths.PaperMetadata, `"v1"`, `"v2"`, "upgrade paperaudit"},
		{paths.Documents, "}\n", "}\n{\"doi\": \"https://doi.org/10.5555/A\"}\n", "line 1 has this DOI too"},
	} {
		files, err := folder.Open(t.TempDir())
		must(t, err)
		for _, name := range Files() {
			text := read(name)
			if name == c.file {
				text = strings.Replace(text, c.old, c.new, 1)
			}
			_, err = files.Write(name, []byte(text))
			must(t, err)
		}
		problems := Validate(files)
		if len(problems) != min(len(c.want), 1) || c.want != "" && (!strings.Contains(problems[0].Message, c.want) || problems[0].File != c.file || problems[0].Line == 0) {
			t.Errorf("with %s: got %+v, want %q", c.new, problems, c.want)
		}
		must(t, files.Close())
	}
}
