package folder

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestOnlyTheScratchOfADeadRunIsSwept(t *testing.T) {
	temporary := t.TempDir()
	for _, name := range []string{"TMPDIR", "TMP"} {
		t.Setenv(name, temporary)
	}
	start := func() *Scratch {
		s, err := NewScratch()
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = s.Close() })
		return s
	}
	alive, dead := start(), start()
	theirs := filepath.Join(temporary, scratchPrefix+"notes", scratchFiles)
	if err := errors.Join(dead.lock.Close(), os.MkdirAll(theirs, 0o777)); err != nil {
		t.Fatal(err)
	}
	next := start()
	if err := next.Close(); err != nil {
		t.Fatal(err)
	}
	for dir, stays := range map[string]bool{alive.Dir: true, theirs: true, filepath.Dir(dead.Dir): false, filepath.Dir(next.Dir): false} {
		if _, err := os.Stat(dir); (err == nil) != stays {
			t.Errorf("%s should stay: %t, but: %v", dir, stays, err)
		}
	}
}
