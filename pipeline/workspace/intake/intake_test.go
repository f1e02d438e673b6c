package intake

import (
	"maps"
	"regexp"
	"strings"
	"testing"

	"paperaudit/pipeline/read"
	"paperaudit/schemas"
)

func TestIDOf(t *testing.T) {
	for file, want := range map[string]string{
		"pdf/Smith et al. (2020).PDF":  "smith-et-al-2020",
		"E\u0301tude_Łódź--Straße.xml": "etude-lodz-strasse",
		"10.1000_xyz.123.pdf":          "10-1000-xyz-123",
		"_corpus.pdf":                  "corpus",
	} {
		if got := IDOf(file); got != want {
			t.Errorf("%s: got %s", file, got)
		}
	}
	long := strings.Repeat("a", 250)
	for _, pair := range [][2]string{{"研究.pdf", "論文.pdf"}, {"张三2020.pdf", "李四2020.pdf"}, {"Иванов 2020.md", "Петров 2020.md"}, {"TNF-α.pdf", "TNF-β.pdf"}, {long + "1.pdf", long + "2.pdf"}} {
		if a, b := IDOf(pair[0]), IDOf(pair[1]); a == b || !regexp.MustCompile(`^[a-z0-9-]{10,200}$`).MatchString(a) {
			t.Errorf("%v give %s and %s", pair, a, b)
		}
	}
}

func TestAssign(t *testing.T) {
	known := []schemas.RegistryEntry{{ID: "a", File: "a.pdf", SHA256: "A"}, {ID: "b", File: "b.pdf", SHA256: "B"}}
	for name, c := range map[string]struct {
		files    string
		want     map[string]string
		problems int
	}{
		"swapped names":          {"a.pdf=B b.pdf=A", map[string]string{"a": "b.pdf", "b": "a.pdf"}, 0},
		"changed content":        {"a.pdf=X", map[string]string{"a": "a.pdf"}, 0},
		"PDF before its XML":     {"c.xml=X pdf/c.pdf=Y", map[string]string{"c": "pdf/c.pdf"}, 0},
		"clash of new files":     {"c.pdf=X pdf/C.pdf=Y", map[string]string{}, 1},
		"name of a renamed file": {"a.pdf=X z.pdf=A", map[string]string{"a": "z.pdf", "a-2": "a.pdf"}, 0},
		"download twice":         {"c-(1).pdf=X c.pdf=X", map[string]string{"c": "c.pdf"}, 1},
		"two unreadable files":   {"c.pdf= d.pdf=", map[string]string{"c": "c.pdf", "d": "d.pdf"}, 0},
	} {
		var files []schemas.Source
		for entry := range strings.FieldsSeq(c.files) {
			file, hash, _ := strings.Cut(entry, "=")
			files = append(files, schemas.Source{File: file, Format: read.FormatOf(file), SHA256: hash})
		}
		assignment, got := Assign(files, known), map[string]string{}
		for id, source := range assignment.Sources {
			got[id] = source.File
		}
		if !maps.Equal(got, c.want) || len(assignment.Problems) != c.problems {
			t.Errorf("%s: got %v and %v", name, got, assignment.Problems)
		}
	}
}
