package preview

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"time"

	"paperaudit/internal/paths"
)

func TestWatchSeesAnEditInAnEvidenceFolderThatTheBuildMade(t *testing.T) {
	dir := t.TempDir()
	findings := filepath.Join(dir, paths.Evidence, "a", "canonical_evidence.json")
	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	defer stop()
	builds, seen := 0, ""
	err := Watch(ctx, dir, func() ([]string, bool) {
		data, _ := os.ReadFile(findings)
		switch builds++; {
		case len(data) > 0:
			seen = string(data)
			stop()
		case builds == 1:
			if err := os.MkdirAll(filepath.Dir(findings), 0o777); err != nil {
				t.Fatal(err)
			}
		case builds == 2:
			if err := os.WriteFile(findings, []byte("edited"), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		return nil, false
	}, func() {})
	if err != nil || seen != "edited" {
		t.Errorf("after %d builds the last saw %q: %v", builds, seen, err)
	}
}
