package folder

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"strings"
)

// PartialSuffix ends the hidden name of a file that is still being written.
const PartialSuffix = ".paperaudit-partial"

// partialPrefix starts the names of what is to become the given file or folder.
func partialPrefix(name string) string {
	return "." + Sum([]byte(filepath.Base(name)))[:8] + "."
}

// PartialName is hidden beside a file or folder, so that a rename can put it in that place.
func PartialName(name string) string {
	return filepath.Join(filepath.Dir(name), partialPrefix(name)+rand.Text()+PartialSuffix)
}

// RemovePartialsOf deletes what killed runs left on their way to a file or folder, in a directory that others write to as well.
func RemovePartialsOf(name string) {
	entries, _ := os.ReadDir(filepath.Dir(name)) // The write that follows reports a folder that cannot be used.
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), partialPrefix(name)) || !strings.HasSuffix(entry.Name(), PartialSuffix) {
			continue
		}
		// Its run may be alive. Renamed first, it cannot be put in place half deleted.
		if taken := PartialName(name); os.Rename(filepath.Join(filepath.Dir(name), entry.Name()), taken) == nil {
			_ = os.RemoveAll(taken)
		}
	}
}
