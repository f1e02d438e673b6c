package folder_test

import (
	"errors"
	"io/fs"
	"slices"
	"testing"

	"paperaudit/internal/folder"
)

func rehearsed(t *testing.T) (*folder.Folder, folder.Draft) {
	t.Helper()
	files, err := folder.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = files.Close() })
	if err := files.Apply(folder.Draft{Changes: []folder.Change{{Name: "a/old", Data: []byte("old")}, {Name: "input", Data: []byte("new")}}}); err != nil {
		t.Fatal(err)
	}
	draft, err := files.Rehearse(func(files *folder.Folder) error {
		data, readErr := files.Read("input")
		_, writeErr := files.Write("a/new", data)
		removeErr := files.Remove("a/old")
		names, listErr := files.List("a")
		if head, _ := files.Head("a/new", 2); string(head) != "ne" || files.Hash("a/new") != folder.Sum(data) || !slices.Equal(names, []string{"a/new"}) {
			t.Errorf("the work does not see its own file: it starts %q, among %v", head, names)
		}
		if _, err := files.Read("a/old"); !errors.Is(err, fs.ErrNotExist) || files.Exists("a/old") || files.Hash("a/old") != "" || files.Exists("absent") {
			t.Errorf("the work still sees what it removed: %v", err)
		}
		return errors.Join(readErr, writeErr, removeErr, listErr)
	})

	if err != nil {
		t.Fatal(err)
	}
	return files, draft
}

func TestARehearsalChangesNothingUntilItIsApplied(t *testing.T) {
	files, draft := rehearsed(t)
	if files.Exists("a/new") || !files.Exists("a/old") {
		t.Error("the rehearsal reached the directory")
	}
	if err := files.Apply(draft); err != nil || files.Hash("a/new") != folder.Sum([]byte("new")) || files.Exists("a/old") {
		t.Errorf("the draft was not applied: %v", err)
	}
}

func TestADraftFitsOnlyWhileWhatItReliedOnIsUnchanged(t *testing.T) {
	for name, want := range map[string]bool{"input": false, "a/new": false, "a/old": false, "absent": false, "unrelated": true} {
		files, draft := rehearsed(t)
		if _, err := files.Write(name, []byte("edited")); err != nil || files.Fits(draft) != want {
			t.Errorf("after an edit of %s, Fits is not %v (%v)", name, want, err)
		}
	}
}
