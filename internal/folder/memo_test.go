package folder

import (
	"os"
	"testing"
	"time"
)

func TestARememberedHashNeverHidesAChange(t *testing.T) {
	dir := t.TempDir()
	open := func(memory []byte) *Folder {
		files, err := Open(dir)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = files.Close() })
		files.Recall(memory)
		return files
	}
	first := open(nil)
	if _, err := first.Write("a/b.txt", []byte("one")); err != nil {
		t.Fatal(err)
	}
	written, _ := os.Stat(first.Path("a/b.txt"))
	for !stampOf(written).settled(time.Now()) {
		time.Sleep(fineTick)
	}
	memory := first.Remembered()
	if second := open(memory); second.Hash("a/b.txt") != Sum([]byte("one")) || second.Remembered() != nil {
		t.Error("an unchanged file was read again")
	}
	damaged := append([]byte{}, memory...)
	damaged[len(damaged)-len("a/b.txt")-2] ^= 1
	if open(damaged).Hash("a/b.txt") != Sum([]byte("one")) {
		t.Error("a damaged memory was believed")
	}
	if err := os.WriteFile(first.Path("a/b.txt"), []byte("two"), 0o666); err != nil {
		t.Fatal(err)
	}
	if open(memory).Hash("a/b.txt") != Sum([]byte("two")) {
		t.Error("a change in place, to the same size, was missed")
	}
}

func TestAFileThatMayStillChangeUnseenIsNotSettled(t *testing.T) {
	now := time.Unix(100, 500_000_123)
	for changed, want := range map[int64]bool{now.UnixNano() - 1e6: false, now.UnixNano() - 1e8: true, 99e9: false, 97e9: true} {
		if got := (stamp{changed: changed}).settled(now); got != want {
			t.Errorf("changed at %d: settled is %t", changed, got)
		}
	}
}
