package keep

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"paperaudit/internal/folder"
)

const name = "report/file"

type workspace struct {
	*testing.T
	files *folder.Folder
}

func newWorkspace(t *testing.T) workspace {
	files, err := folder.Create(t.TempDir())
	w := workspace{t, files}
	w.must(err)
	t.Cleanup(func() { w.must(files.Close()) })
	return w
}

func (w workspace) must(err error) {
	if w.Helper(); err != nil {
		w.Fatal(err)
	}
}

func (w workspace) run(offer func(*Keeper) error, renew ...string) Outcome {
	k, err := Open(w.files, renew...)
	w.must(err)
	w.must(offer(k))
	outcome, err := k.Commit(func(string) bool { return true })
	w.must(err)
	return outcome
}

func (w workspace) read(name string) string {
	data, _ := w.files.Read(name)
	return string(data)
}

func (w workspace) edit(pairs ...string) {
	_, err := w.files.Write(name, []byte(strings.NewReplacer(pairs...).Replace(w.read(name))))
	w.must(err)
}

func whole(content string) func(*Keeper) error {
	return func(k *Keeper) error { return k.File(name, content) }
}

func TestAFileIsRefreshedUntilSomeoneEditsIt(t *testing.T) {
	w := newWorkspace(t)
	w.run(whole("one\n"))
	w.edit("\n", "\r\n")
	if w.run(whole("two\n")); w.read(name) != "two\n" {
		t.Fatal("other line endings counted as an edit")
	}
	w.edit("two", "mine")
	if outcome := w.run(whole("three\n")); w.read(name) != "mine\n" || !slices.Equal(outcome.Edited, []string{name}) {
		t.Fatalf("an edit was not kept: %+v", outcome)
	}
	if w.run(func(*Keeper) error { return nil }); w.read(name) != "mine\n" {
		t.Fatal("an edited file was withdrawn")
	}
	if outcome := w.run(whole("three\n"), name); w.read(name) != "three\n" || w.read(outcome.SetAside[0]) != "mine\n" {
		t.Fatalf("renewing lost something: %+v", outcome)
	}
	w.must(w.files.Remove(name))
	if outcome := w.run(whole("four\n")); len(outcome.Deleted) != 1 || w.files.Exists(name) {
		t.Fatal("a deleted file came back")
	}
}

type item struct {
	ID    string `json:"id"`
	Value int    `json:"value"`
}

func items(value int, ids ...string) func(*Keeper) error {
	var list struct {
		Items []item `json:"items"`
	}
	for _, id := range ids {
		list.Items = append(list.Items, item{id, value})
	}
	return func(k *Keeper) error {
		_, err := JSON(k, name, &list, List{Field: "items", Key: "id"})
		return err
	}
}

func TestEntriesAreKeptOrRefreshedOneByOne(t *testing.T) {
	w := newWorkspace(t)
	w.run(items(1, "same", "edited", "deleted", "stale"))
	theirs := `{"extra": 1.50, "items": [{"value":1,"id":"same"}, {"id":"own"}, {"id":"edited","value":1,"note":"x"}, {"id":"stale","value":1}]}`
	w.edit(w.read(name), theirs)
	if w.run(items(1, "same", "edited", "deleted", "stale")); w.read(name) != theirs {
		t.Fatalf("a file with nothing to refresh was rewritten:\n%s", w.read(name))
	}
	for range 2 {
		w.run(items(2, "same", "edited", "deleted", "new"))
		got, err := json.Marshal(json.RawMessage(w.read(name)))
		if want := `{"extra":1.50,"items":[{"id":"same","value":2},{"id":"own"},{"id":"edited","value":1,"note":"x"},{"id":"new","value":2}]}`; string(got) != want {
			t.Fatalf("got %s, %v\nwant %s", got, err, want)
		}
	}
}

func TestReferencesAreMergedByKey(t *testing.T) {
	w := newWorkspace(t)
	bib := func(year string) func(*Keeper) error {
		return func(k *Keeper) error { return k.BibTeX(name, "@misc{a, year="+year+"}\n@misc{b, year="+year+"}\n") }
	}
	w.run(bib("1"))
	w.edit("@misc{a,", "% Mine.\n@misc{own, year=0}\n@book{a,")
	if w.run(bib("2")); w.read(name) != "% Mine.\n\n@misc{own, year=0}\n\n@book{a, year=1}\n\n@misc{b, year=2}\n" {
		t.Errorf("got\n%s", w.read(name))
	}
}
