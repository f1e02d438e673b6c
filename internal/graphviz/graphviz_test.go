package graphviz

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

func TestMain(m *testing.M) {
	Task.ServeIfWorker()
	os.Exit(m.Run())
}

func layOutInNewWorker(t *testing.T) []byte {
	t.Helper()
	pool := Task.NewPool(Limits)
	defer pool.Release()
	svg, err := pool.Do(t.Context(), []byte("digraph { finding -> thesis }"))
	if err != nil || !bytes.Contains(svg, []byte(">thesis</text>")) {
		t.Fatalf("got %s, %v", svg, err)
	}
	return svg
}

func TestBadGraphDoesNotSpoilTheNext(t *testing.T) {
	pool := Task.NewPool(Limits)
	defer pool.Release()
	for _, dot := range []string{"", "digraph { a -> "} {
		if _, err := pool.Do(t.Context(), []byte(dot)); err == nil {
			t.Errorf("laid out %q", dot)
		}
	}
	if svg, err := pool.Do(t.Context(), []byte("digraph { finding -> thesis }")); err != nil || !bytes.Equal(svg, layOutInNewWorker(t)) {
		t.Errorf("got %s, %v", svg, err)
	}
}

func TestProgramStartsWithADamagedCache(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("moves the user's cache by a variable that only Linux reads")
	}
	cache, shared := t.TempDir(), t.TempDir()
	t.Setenv("XDG_CACHE_HOME", cache)
	t.Setenv("TMPDIR", shared)
	layOutInNewWorker(t)
	if entries, _ := os.ReadDir(shared); len(entries) > 0 {
		t.Errorf("the shared temporary directory was used: %v", entries)
	}
	sums, _ := filepath.Glob(filepath.Join(cache, "paperaudit/go-graphviz/*/*.crc"))
	if len(sums) != 1 {
		t.Fatalf("the cache holds %v", sums)
	}
	if err := os.Truncate(sums[0][:len(sums[0])-len(".crc")], 1000); err != nil {
		t.Fatal(err)
	}
	layOutInNewWorker(t)
}
