package folder_test

import (
	"encoding/binary"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"paperaudit/internal/folder"
)

func holding(t testing.TB, names ...string) *folder.Folder {
	t.Helper()
	files, err := folder.Create(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = files.Close() })
	for _, name := range names {
		if _, err := files.Write(name, []byte("content")); err != nil {
			t.Fatal(err)
		}
	}
	return files
}

func TestAClaimSweepsOnlyWhatAKilledRunLeft(t *testing.T) {
	const mark, partial = folder.PartialSuffix, ".A" + folder.PartialSuffix
	stays := map[string]bool{"a/b/" + partial: false, "a/notes" + mark: true, "a/.hidden": true, "live/" + mark: true, "live/" + partial: true, mark: false}
	files := holding(t)
	for name := range stays {
		if _, err := files.Write(name, nil); err != nil {
			t.Fatal(err)
		}
	}
	files.Claim()
	files.Release()
	for name, want := range stays {
		if files.Exists(name) != want {
			t.Errorf("%s: stays is %t", name, !want)
		}
	}
}

func TestAStreamThatIsSweptFailsAndKeepsTheOldFile(t *testing.T) {
	files := holding(t, "a")
	_, err := files.Stream("a", func(io.Writer) error {
		files.Sweep(".")
		return nil
	})
	if data, _ := files.Read("a"); err == nil || string(data) != "content" {
		t.Errorf("%v, leaving %q", err, data)
	}
}

func TestAFileIsRefusedJustPastTheLimit(t *testing.T) {
	files := holding(t, "a")
	for over := range int64(2) {
		if err := os.Truncate(filepath.Clean(files.Path("a")), folder.MaxFileSize+over); err != nil {
			t.Fatal(err)
		}
		if _, err := files.Head("a", 1); (err != nil && strings.Contains(err.Error(), "limit of 512 MB")) != (over > 0) {
			t.Errorf("%d past the limit: %v", over, err)
		}
	}
}

// FuzzRecall gives damaged data a sound checksum, to reach what lies behind it.
func FuzzRecall(f *testing.F) {
	files := holding(f, "a")
	f.Add([]byte(strings.Repeat("\x07", 64) + "a\x00" + strings.Repeat("\x00", 64) + "b"))
	f.Fuzz(func(t *testing.T, data []byte) {
		files.Recall(append(binary.LittleEndian.AppendUint32(nil, crc32.ChecksumIEEE(data)), data...))
		if files.Hash("a") != folder.Sum([]byte("content")) {
			t.Error("a wrong hash was believed")
		}
	})
}
