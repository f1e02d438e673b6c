// Package github writes what GitHub reads: SARIF, the annotations of a workflow step, and the workflows themselves.
// It calls nothing.
package github

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"paperaudit/internal/wording"
	"paperaudit/schemas"
)

// Locate finds the root of the repository that holds dir, and the slash path from there to dir.
// Outside any repository, found is false and dir stands for the root.
func Locate(dir string) (root, folder string, found bool) {
	resolved, err := filepath.Abs(dir)
	if err == nil {
		resolved, err = filepath.EvalSymlinks(resolved)
	}
	for root = resolved; err == nil; root = filepath.Dir(root) {
		if _, missing := os.Lstat(filepath.Join(root, ".git")); missing == nil {
			folder, _ = filepath.Rel(root, resolved) // The one is above the other.
			return root, filepath.ToSlash(folder), true
		}
		if root == filepath.Dir(root) {
			break
		}
	}
	return dir, ".", false
}

// Problem is a diagnostic whose file is given from the repository's root.
type Problem struct {
	schemas.Diagnostic
	Fingerprint string
}

var levels = []schemas.Level{schemas.LevelError, schemas.LevelWarning, schemas.LevelNote}

// gravestFirst is the order in which problems get what room there is.
func gravestFirst(problems []Problem) []Problem {
	return slices.SortedStableFunc(slices.Values(problems), func(a, b Problem) int {
		return slices.Index(levels, a.Severity) - slices.Index(levels, b.Severity)
	})
}

// maxMessageBytes holds any message of ours with its remedy, and keeps a full SARIF file under GitHub's 10 MB.
const maxMessageBytes = 1000

func (p Problem) text() string {
	return wording.ShortenBytes(strings.TrimSpace(p.Message+"\n"+p.Remedy), maxMessageBytes)
}
