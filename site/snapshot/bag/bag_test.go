package bag

import (
	"archive/zip"
	"bytes"
	"io"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"time"
)

var roomy = Limits{Total: 1 << 20, File: 1 << 20, Files: 100}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func written(t *testing.T) []byte {
	var out bytes.Buffer
	w := NewWriter(&out, time.Unix(0, 0))
	must(t, w.Add("a/one.txt", []byte("One, one, one, one.")))
	must(t, w.Add("a/twö ü.pdf", []byte("Two")))
	must(t, w.Close([]Field{{"External-Description", "Two\nlines"}}))
	return out.Bytes()
}

func faultsOf(t *testing.T, archive []byte, limits Limits) (texts []string) {
	b, faults := Open(bytes.NewReader(archive), int64(len(archive)), limits)
	if b != nil {
		var err error
		faults, _, err = b.Verify(t.Context())
		must(t, err)
	}
	for _, fault := range faults {
		texts = append(texts, fault.String())
	}
	return texts
}

type entry struct {
	name, content string
	mode          fs.FileMode
}

// repacked zips the files again as another program would, after a change to their list.
func repacked(t *testing.T, change func([]entry) []entry) []byte {
	archive := written(t)
	reader, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	must(t, err)
	var entries []entry
	for _, file := range reader.File {
		content, err := fs.ReadFile(reader, file.Name)
		must(t, err)
		entries = append(entries, entry{name: file.Name, content: string(content)})
	}
	var out bytes.Buffer
	writer := zip.NewWriter(&out)
	for _, e := range change(entries) {
		header := &zip.FileHeader{Name: e.name, Method: zip.Deflate}
		header.SetMode(e.mode | 0o644)
		file, err := writer.CreateHeader(header)
		must(t, err)
		_, err = io.WriteString(file, e.content)
		must(t, err)
	}
	must(t, writer.Close())
	return out.Bytes()
}

func with(added ...entry) func([]entry) []entry {
	return func(entries []entry) []entry { return append(entries, added...) }
}

func without(name string) func([]entry) []entry {
	return func(entries []entry) []entry {
		return slices.DeleteFunc(entries, func(e entry) bool { return e.name == name })
	}
}

func replacing(name, from, to string) func([]entry) []entry {
	return func(entries []entry) []entry {
		e := &entries[slices.IndexFunc(entries, func(e entry) bool { return e.name == name })]
		e.content = strings.Replace(e.content, from, to, 1)
		return entries
	}
}

func TestEveryFlippedByteFails(t *testing.T) {
	archive := written(t)
	if faults := faultsOf(t, archive, roomy); len(faults) > 0 {
		t.Fatalf("the bag as written has faults: %q", faults)
	}
	for i := range archive {
		for _, mask := range []byte{0x01, 0x20, 0xff} {
			archive[i] ^= mask
			if len(faultsOf(t, archive, roomy)) == 0 {
				t.Errorf("byte %d of %d can change by %#x unnoticed", i, len(archive), mask)
			}
			archive[i] ^= mask
		}
	}
	if len(faultsOf(t, archive[:len(archive)-1], roomy)) == 0 {
		t.Error("the last byte can be cut off unnoticed")
	}
	if len(faultsOf(t, append(archive, 0), roomy)) == 0 {
		t.Error("a byte can be added unnoticed")
	}
}

func TestEachFaultIsNamed(t *testing.T) {
	inFolder := func(entries []entry) []entry {
		for i := range entries {
			entries[i].name = "bag/" + entries[i].name
		}
		return append(entries, entry{name: "bag/", mode: fs.ModeDir})
	}
	for _, c := range []struct {
		change func([]entry) []entry
		want   string
	}{
		{with(), ""},
		{inFolder, ""},
		{replacing("data/a/one.txt", "One", "Two"), "changed: data/a/one.txt"},
		{without("data/a/one.txt"), "missing: data/a/one.txt"},
		{with(entry{name: "data/b"}, entry{name: "fetch.txt"}), "extra: data/b; extra: fetch.txt"},
		{replacing(infoFile, "Two", "Six"), "changed: bag-info.txt"},
		{without(tagManifestFile), "missing: tagmanifest-sha512.txt"},
		{without(manifestFile), "missing: manifest-sha512.txt"},
		{replacing(manifestFile, "data/a/one", "data/../../one"), "changed: manifest-sha512.txt; refused: manifest-sha512.txt: the path on line 1 could escape the folder"},
		{with(entry{name: "data/../../x"}), "refused: data/../../x: its path could escape the folder"},
		{with(entry{name: "/x"}), "refused: /x: its path could escape the folder"},
		{with(entry{name: "~/x"}), "refused: ~/x: its path could escape the folder"},
		{with(entry{name: `data\..\x`}), `refused: data\..\x: its path could escape the folder`},
		{with(entry{name: "C:/x"}), "refused: C:/x: its path could escape the folder"},
		{with(entry{name: "data/b", content: "a", mode: fs.ModeSymlink}), "refused: data/b: it is a link"},
		{with(entry{name: "data/b", mode: fs.ModeNamedPipe}), "refused: data/b: it is not a regular file"},
		{with(entry{name: "data/a/one.txt"}), "refused: data/a/one.txt: it is there twice"},
		{with(entry{name: "data/a/ONE.txt"}), "refused: data/a/ONE.txt: some file systems would take it for data/a/one.txt"},
		{with(entry{name: "data/A/three"}), "refused: data/A/three: some file systems would take it for data/a/"},
		{with(entry{name: "data/a"}), "refused: data/a: some file systems would take it for data/a/"},
		{with(entry{name: "data/a/two\u0308 ü.pdf"}), "refused: data/a/two\u0308 ü.pdf: some file systems would take it for data/a/twö ü.pdf"},
	} {
		if got := strings.Join(faultsOf(t, repacked(t, c.change), roomy), "; "); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestArchivePastALimitIsRefused(t *testing.T) {
	for _, limits := range []Limits{{Total: 100, File: 1 << 20, Files: 100}, {Total: 1 << 20, File: 100, Files: 100}, {Total: 1 << 20, File: 1 << 20, Files: 5}} {
		if faults := faultsOf(t, written(t), limits); len(faults) == 0 || !strings.Contains(faults[0], "the limit of") {
			t.Errorf("%+v: got %q", limits, faults)
		}
	}
}

func TestOnlyNamesThatTravelAreWritten(t *testing.T) {
	w := NewWriter(io.Discard, time.Time{})
	must(t, w.Add("Paper.pdf", nil))
	for name, want := range map[string]bool{
		"Étude (final).pdf": true, "console.pdf": true,
		"paper.PDF": false, "10.1%2Fx.pdf": false, "a: b.pdf": false, "what?.pdf": false, "con.pdf": false, "a\nb": false, "E\u0301tude.pdf": false,
	} {
		if w.Accepts(name) != want {
			t.Errorf("%q: want %t", name, want)
		}
	}
}
