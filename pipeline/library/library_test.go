package library

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// Every person and work in these tests is fictional.

// fixture is a library in a new folder, with a clock that moves on a second at each look.
type fixture struct {
	*Library
	t *testing.T
}

func newFixture(t *testing.T, environment ...string) fixture {
	t.Helper()
	for _, setting := range os.Environ() {
		if name, _, _ := strings.Cut(setting, "="); strings.HasPrefix(name, "AKMS_") || name == "HOME" || name == "USERPROFILE" {
			t.Setenv(name, "")
		}
	}
	for _, setting := range environment {
		name, value, _ := strings.Cut(setting, "=")
		t.Setenv(name, value)
	}
	now := time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	library, err := Open(t.TempDir(), Options{
		Now: func() time.Time {
			now = now.Add(time.Second)
			return now
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	return fixture{library, t}
}

// must panics, which fails the test with the caller's line.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (f fixture) check(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f fixture) put(name, content string) {
	f.t.Helper()
	f.check(place{f.dir, name}.write([]byte(content)))
}

func (f fixture) get(name string) string {
	data, _ := os.ReadFile(filepath.Join(f.dir, name))
	return string(data)
}

func (f fixture) view() *View { return must(f.View()) }

func (f fixture) batch(id string) Batch { return must(f.view().Batch(id)) }

func (f fixture) take(export string) Imported {
	return must(f.Import(f.t.Context(), "export", []byte(export), ImportOptions{}))
}

func (f fixture) add(id string, keys ...string) Change {
	return must(f.view().Add(f.t.Context(), id, keys, false))
}

func (f fixture) keys() string {
	var keys []string
	for _, entry := range f.view().Entries {
		keys = append(keys, entry.Citekey)
	}
	return strings.Join(keys, " ")
}

func expect[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf(" got %v\nwant %v", got, want)
	}
}

func expectError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got the error %v, want one with %q", err, want)
	}
}

func TestTheEnvironmentMovesTheFiles(t *testing.T) {
	for environment, want := range map[string]string{
		"":                        "library/batch_assignments.json library/saved_queries.json library/plans library/staged",
		"AKMS_PICKER_WORKSPACE=p": "p/batch_assignments.json p/saved_queries.json p/plans p/pdfs",
		"AKMS_REPO_ROOT=r":        "r/Sources_Evals/NLM/batch_assignments.json r/Sources_Evals/NLM/saved_queries.json r/Sources_Evals/NLM/Inputs r/AKMS_Sources/new",
		"AKMS_REPO_ROOT=r AKMS_BATCH_STATE=b AKMS_SAVED_QUERIES=q AKMS_NLM_INPUTS=i AKMS_SOURCES_NEW=s": "b q i s",
	} {
		f := newFixture(t, strings.Fields(environment)...)
		var got []string
		for _, at := range []place{f.assignments, f.queries, f.plans, f.staged} {
			got = append(got, filepath.ToSlash(must(filepath.Rel(f.dir, at.path()))))
		}
		expect(t, strings.Join(got, " "), want)
	}
}
