package driver

import (
	"bytes"
	"context"
	"errors"
	"strings"
	"syscall"
	"testing"

	"paperaudit/internal/folder"
)

func newDriver(t *testing.T) *Driver {
	t.Helper()
	cache, err := folder.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cache.Close() })
	return &Driver{Cache: cache, Program: "one", Jobs: 3}
}

func TestStageRunsAgainOnlyWhenSomethingChanged(t *testing.T) {
	d, input, fresh, runs := newDriver(t), "a", true, 0
	stage := Stage[string]{
		Name:   "echo",
		Inputs: func(string) []string { return []string{input} },
		Run:    func(context.Context, string) (string, error) { runs++; return "<" + input + ">", nil },
		Fresh:  func(string) bool { return fresh },
	}
	rewrite := func(change func([]byte) []byte) {
		data, _ := d.Cache.Read("echo.journal")
		_, _ = d.Cache.Write("echo.journal", change(data))
	}
	damage := func() {
		rewrite(func(data []byte) []byte { return bytes.ReplaceAll(data, []byte("003cb"), []byte("003cx")) })
	}
	for _, step := range []struct {
		change   string
		apply    func()
		wantRuns int
	}{
		{"first run", func() {}, 1},
		{"nothing", func() {}, 1},
		{"input", func() { input = "b" }, 2},
		{"program", func() { d.Program = "two" }, 3},
		{"damaged entry", damage, 4},
		{"forgotten", func() { _ = d.Forget("p") }, 5},
		{"another paper forgotten", func() { _ = d.Forget("q") }, 5},
		{"its own record cut short", func() { rewrite(func(data []byte) []byte { return data[:len(data)-1] }) }, 6},
		{"half a line after it", func() { rewrite(func(data []byte) []byte { return append(data, "\np\t12ab"...) }) }, 6},
		{"nothing since", func() {}, 6},
		{"output", func() { fresh = false }, 7},
	} {
		step.apply()
		results, err := Run(t.Context(), d, stage, []string{"p"})
		if err != nil || results[0].Value != "<"+input+">" || runs != step.wantRuns {
			t.Fatalf("%s: %+v, %v after %d runs", step.change, results, err, runs)
		}
	}
}

func TestFailureOrPanicCostsOnePaper(t *testing.T) {
	stage := Stage[string]{Name: "s", Inputs: func(string) []string { return nil }, Run: func(_ context.Context, id string) (string, error) {
		switch id {
		case "fails":
			return "", errors.New("no")
		case "panics":
			panic("oops")
		}
		return id, nil
	}}
	results, err := Run(t.Context(), newDriver(t), stage, []string{"a", "fails", "panics", "z"})
	if err != nil || results[0].Value != "a" || results[3].Value != "z" ||
		results[1].Err == nil || !strings.Contains(results[2].Err.Error(), "oops") {
		t.Errorf("got %+v, %v", results, err)
	}
}

func TestFullDiskStopsTheRun(t *testing.T) {
	stage := Stage[int]{Name: "s", Inputs: func(string) []string { return nil },
		Run: func(context.Context, string) (int, error) { return 0, syscall.ENOSPC }}
	if _, err := Run(t.Context(), newDriver(t), stage, []string{"a", "b"}); !errors.Is(err, syscall.ENOSPC) {
		t.Errorf("got %v", err)
	}
}
