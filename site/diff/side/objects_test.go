package side

import (
	"bufio"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"testing"
)

type unheard struct{ io.Writer }

func (unheard) Close() error { return nil }

func FuzzTreeObject(f *testing.F) {
	hash := strings.Repeat("\x01", 20)
	f.Add(strings.Repeat("ab", 20), "100644 a.json\x00"+hash+"40000 ..\x00"+hash+"120000 b/c\x00"+hash)
	f.Fuzz(func(t *testing.T, id, listing string) {
		answer := fmt.Sprintf("%s tree %d\n%s\n", id, len(listing), listing)
		o := &objects{ask: unheard{io.Discard}, answers: bufio.NewReader(strings.NewReader(answer)), ids: map[string]string{}}
		entries, _ := o.list(".")
		for name := range entries {
			if !filepath.IsLocal(name) || strings.Contains(name, "/") {
				t.Errorf("%q leaves its folder", name)
			}
		}
	})
}
