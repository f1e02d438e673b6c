package snapshot

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"strings"

	"paperaudit/internal/folder"
)

// partialPrefix starts the names of what is to become the given file or folder.
func partialPrefix(name string) string {
	return "." + folder.Sum([]byte(filepath.Base(name)))[:8] + "."
}

// partialName is hidden beside a file or folder, so that a rename can put it in that place.
func partialName(name string) string {
	return filepath.Join(filepath.Dir(name), partialPrefix(name)+rand.Text()+folder.PartialSuffix)
}

// removePartialsOf deletes what killed runs left on their way to a file or folder.
func removePartialsOf(name string) {
	entries, _ := os.ReadDir(filepath.Dir(name)) // The write that follows reports a folder that cannot be used.
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), partialPrefix(name)) || !strings.HasSuffix(entry.Name(), folder.PartialSuffix) {
			continue
		}
		// Its run may be alive. Renamed first, it cannot be put in place half deleted.
		if taken := partialName(name); os.Rename(filepath.Join(filepath.Dir(name), entry.Name()), taken) == nil {
			_ = os.RemoveAll(taken)
		}
	}
}
