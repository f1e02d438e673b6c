package library

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"paperaudit/schemas"
)

const assignmentsName = "library/batch_assignments.json"

func TestASaveKeepsWhatAnotherProgramWrote(t *testing.T) {
	f := newFixture(t)
	const written = "\ufeff{\"owner\": {\"z\": 1e400, \"a\": 12345678901234567890}, \"batches\": {\"B\": {\"Notes\": 7, \"papers\": [\"a\", \"a\"]," +
		"\"uploaded_papers\": [\"gone\"], \"synced_at\": null, \"notes\": \"é\u00a0<\u2028\"}}}\r\n"
	f.put(assignmentsName, written)
	f.add("B", "a")
	expect(t, f.get(assignmentsName), written)
	f.add("B", "b")
	expect(t, f.get(assignmentsName), `{
  "version": 1,
  "updated_at": "2030-01-01T00:00:01Z",
  "batches": {
    "B": {
      "papers": [
        "a",
        "b"
      ],
      "nlm_notebook_id": "",
      "nlm_notebook_url": "",
      "synced_at": "",
      "uploaded_papers": [],
      "notes": "é`+"\u00a0"+`<\u2028",
      "Notes": 7
    }
  },
  "owner": {
    "z": 1e400,
    "a": 12345678901234567890
  }
}`)
}

func TestADamagedOrNewerFileIsLeftAsItIs(t *testing.T) {
	for content, want := range map[string]string{
		"": "empty", "{\n\"batches\": {": ":2:", "[]": "wrong type", "null": "wrong type", `{"batches": {"B": {"papers": "a"}}}`: "batches/B/papers",
		`{"batches": {"B": {}, "B": {}}}`: "twice", `{"batches": [], "version": 2}`: "newer",
	} {
		f := newFixture(t)
		view := f.view()
		f.put(assignmentsName, content)
		_, err := view.Add(t.Context(), "B", []string{"a"}, false)
		expectError(t, err, want)
		expect(t, f.get(assignmentsName), content)
	}
}

func TestOverwritingAQueryKeepsItsCreationAndUnknownFields(t *testing.T) {
	f := newFixture(t)
	f.put("library/saved_queries.json", `{"queries": {"b/é": {"created_at": "then", "filter": {"q": "old", "year_to": null, "language": "fi"}}}}`)
	for _, name := range []string{"b/é", "C", "a"} {
		f.check(f.SaveQuery(t.Context(), name, schemas.FilterSpec{YearFrom: 2018}))
	}
	queries := must(f.Queries())
	expect(t, queries[0].Name+queries[1].Name+queries[2].Name, "ab/éC")
	expect(t, fmt.Sprintln(queries[1].CreatedAt, queries[1].UpdatedAt, queries[1].Filter.Q), "then 2030-01-01T00:00:01Z \n")
	expect(t, strings.Contains(f.get("library/saved_queries.json"), `"language": "fi"`), true)
}

func TestAChangeWaitsForTheLockUntilItIsCancelled(t *testing.T) {
	f := newFixture(t)
	f.check(f.assignments.locked(t.Context(), func() error {
		ctx, cancel := context.WithTimeout(t.Context(), 30*time.Millisecond)
		defer cancel()
		_, err := f.view().Add(ctx, "B", []string{"a"}, false)
		expect(t, errors.Is(err, context.DeadlineExceeded), true)
		return nil
	}))
}

func TestLinksInTheWorkspaceLeadNoWriteOutside(t *testing.T) {
	for _, name := range []string{"library", "library/.batch_assignments.json.lock", assignmentsName} {
		f, outside := newFixture(t), t.TempDir()
		view, link := f.view(), filepath.Join(f.dir, name)
		f.check(os.MkdirAll(filepath.Dir(link), 0o777))
		f.check(os.Symlink(filepath.Join(outside, filepath.Ext(name)), link))
		_, err := view.Add(t.Context(), "B", []string{"a"}, false)
		expectError(t, err, "leads out of the folder")
		expect(t, len(must(os.ReadDir(outside))), 0)
	}
}

// model is what the batches should hold, kept in the plainest way.
type model struct {
	papers, uploaded map[string][]string
	notebook         map[string]string
}

func (m model) add(id string, keys []string) {
	for _, key := range keys {
		if !slices.Contains(m.papers[id], key) {
			m.papers[id] = append(m.papers[id], key)
		}
	}
}

func (m model) remove(id string, gone func(string) bool) {
	m.papers[id], m.uploaded[id] = slices.DeleteFunc(m.papers[id], gone), slices.DeleteFunc(m.uploaded[id], gone)
}

func (m model) upload(id, notebook string, keys []string) {
	if m.notebook[id] != notebook {
		m.uploaded[id] = nil
	}
	m.notebook[id], m.uploaded[id] = notebook, slices.Compact(slices.Sorted(slices.Values(append(m.uploaded[id], keys...))))
}

// step makes one random change to both, and reports whether the library should have taken it.
func (m model) step(r *rapid.T, view *View) (valid bool, err error) {
	ids := rapid.SampledFrom([]string{"A", "B", "C"})
	id, keys := ids.Draw(r, "batch"), rapid.SliceOfN(rapid.SampledFrom([]string{"a", "A", "b", "c/d", "é"}), 1, 4).Draw(r, "keys")
	named := func(key string) bool { return slices.Contains(keys, key) }
	_, exists := m.papers[id]
	switch rapid.SampledFrom([]string{"add", "replace", "remove", "move", "upload"}).Draw(r, "operation") {
	case "add":
		_, err = view.Add(r.Context(), id, keys, false)
		valid = true
		m.add(id, keys)
	case "replace":
		_, err = view.Add(r.Context(), id, keys, true)
		m.remove(id, func(key string) bool { return !named(key) })
		valid, m.papers[id] = true, nil
		m.add(id, keys)
	case "remove":
		if _, err = view.Remove(r.Context(), id, keys); exists {
			valid = true
			m.remove(id, named)
		}
	case "move":
		to := ids.Draw(r, "target")
		if _, err = view.Move(r.Context(), id, to, keys); exists && to != id {
			valid = true
			m.remove(id, named)
			m.add(to, keys)
		}
	case "upload":
		notebook := rapid.SampledFrom([]string{"n1", "n2"}).Draw(r, "notebook")
		_, _, err = view.RecordUpload(r.Context(), id, Upload{NotebookID: notebook, Citekeys: keys})
		if valid = !slices.ContainsFunc(keys, func(key string) bool { return !slices.Contains(m.papers[id], key) }); valid {
			m.upload(id, notebook, keys)
		}
	}
	return valid, err
}

func TestRandomOperationsKeepTheInvariants(t *testing.T) {
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		if err := seed.Set("1"); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, func(r *rapid.T) {
		f, m := newFixture(t), model{map[string][]string{}, map[string][]string{}, map[string]string{}}
		f.put(assignmentsName, `{"kept": true}`)
		for range rapid.IntRange(1, 30).Draw(r, "steps") {
			before := f.get(assignmentsName)
			valid, err := m.step(r, f.view())
			after := f.get(assignmentsName)
			if valid != (err == nil) || !valid && before != after {
				r.Fatalf("valid is %v, the error is %v, and the file is %s", valid, err, after)
			}
			// The file is read without the library, which would mend it.
			var stored struct {
				schemas.BatchAssignments
				Kept bool
			}
			if err := json.Unmarshal([]byte(after), &stored); err != nil || !stored.Kept || len(stored.Batches) != len(m.papers) {
				r.Fatalf("%v in %s", err, after)
			}
			for id, batch := range stored.Batches {
				if !slices.Equal(batch.Papers, m.papers[id]) || !slices.Equal(slices.Sorted(slices.Values(batch.UploadedPapers)), m.uploaded[id]) {
					r.Fatalf("%s is %+v, and should have %v with %v uploaded", id, batch, m.papers[id], m.uploaded[id])
				}
			}
		}
	})
}
