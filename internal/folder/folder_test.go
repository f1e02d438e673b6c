package folder

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func open(t *testing.T) *Folder {
	t.Helper()
	f, err := Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = f.Close() })
	return f
}

func TestWriteReportsOnlyRealChangesAndLeavesNothingBehind(t *testing.T) {
	f := open(t)
	for i, step := range []struct {
		text    string
		changed bool
	}{{"one", true}, {"one", false}, {"two", true}} {
		if changed, err := f.Write("a/b.txt", []byte(step.text)); err != nil || changed != step.changed {
			t.Errorf("write %d: changed = %v, %v", i, changed, err)
		}
	}
	if entries, _ := os.ReadDir(f.Path("a")); len(entries) != 1 || f.Hash("a/b.txt") != Sum([]byte("two")) {
		t.Errorf("folder holds %v", entries)
	}
}

func TestRemovePrunesOnlyEmptiedDirectories(t *testing.T) {
	f := open(t)
	for _, name := range []string{"a/b/c/gone.txt", "a/kept.txt"} {
		if _, err := f.Write(name, nil); err != nil {
			t.Fatal(err)
		}
	}
	if err := errors.Join(f.Remove("a/b/c/gone.txt"), f.Remove("never.txt")); err != nil {
		t.Fatal(err)
	}
	if names, _ := f.List("a"); f.Exists("a/b") || !slices.Equal(names, []string{"a/kept.txt"}) {
		t.Errorf("left %v", names)
	}
	if _, err := f.Read("a/b/c/gone.txt"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("reading a removed file: %v", err)
	}
}

func TestNamesAndLinksCannotLeaveTheFolder(t *testing.T) {
	f, outside := open(t), t.TempDir()
	if err := os.WriteFile(filepath.Join(outside, "private.txt"), []byte("private"), 0o666); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(outside, f.Path("link")); err != nil {
		t.Skip("cannot make links here:", err)
	}
	for _, name := range []string{"link/private.txt", "../" + filepath.Base(outside) + "/private.txt"} {
		if _, err := f.Read(name); err == nil {
			t.Errorf("read %s", name)
		}
		if _, err := f.Write(name, []byte("changed")); err == nil {
			t.Errorf("wrote %s", name)
		}
		if err := f.Remove(name); err == nil {
			t.Errorf("removed %s", name)
		}
	}
}
