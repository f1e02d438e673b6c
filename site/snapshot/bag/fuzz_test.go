package bag

import (
	"archive/zip"
	"bytes"
	"io"
	"io/fs"
	"testing"
	"time"
)

func sample(f *testing.F) []byte {
	f.Helper()
	var archive bytes.Buffer
	w := NewWriter(&archive, time.Unix(0, 0))
	if w.Add("a/b.txt", []byte("content")) != nil || w.Close(nil) != nil {
		f.Fatal("no bag")
	}
	return archive.Bytes()
}

// mustBeSafe requires that a bag without faults names only files inside its folder, and gives them all.
func mustBeSafe(t *testing.T, archive []byte) {
	t.Helper()
	b, faults := Open(bytes.NewReader(archive), int64(len(archive)), roomy)
	if len(faults) > 0 {
		return
	}
	if faults, _, err := b.Verify(t.Context()); len(faults) > 0 || err != nil {
		return
	}
	for _, name := range b.Payload() {
		if err := b.Copy(io.Discard, name); err != nil || !fs.ValidPath(name) {
			t.Errorf("%q: %v", name, err)
		}
	}
}

func FuzzArchive(f *testing.F) {
	f.Add(sample(f))
	f.Fuzz(mustBeSafe)
}

// FuzzEntry changes one entry of a sound zip, whose checksums would otherwise hide the bag's own files from the fuzzer.
func FuzzEntry(f *testing.F) {
	archive := sample(f)
	sound, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	if err != nil {
		f.Fatal(err)
	}
	for i, file := range sound.File {
		content, _ := fs.ReadFile(sound, file.Name)
		f.Add(i, file.Name, content)
	}
	f.Fuzz(func(t *testing.T, at int, name string, content []byte) {
		var changed bytes.Buffer
		w := zip.NewWriter(&changed)
		for i, file := range sound.File {
			if i != at {
				must(t, w.Copy(file))
			} else if entry, err := w.CreateHeader(&zip.FileHeader{Name: name}); err == nil {
				_, _ = entry.Write(content) // A folder takes none.
			}
		}
		if w.Close() == nil {
			mustBeSafe(t, changed.Bytes())
		}
	})
}
