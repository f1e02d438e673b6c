// Package api_test holds the public packages to what they have exported before.
package api_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const (
	root   = "../../../.."
	pinned = "testdata/api.txt"
)

var update = flag.Bool("update", false, "add newly exported names to "+pinned)

func TestTheExportedAPIKeepsWhatWasReleased(t *testing.T) {
	current := describe(publicPackages(t))
	data, err := os.ReadFile(filepath.Join(root, pinned))
	if err != nil {
		t.Fatal(err)
	}
	released := strings.FieldsFunc(string(data), func(r rune) bool { return r == '\n' || r == '\r' })
	if gone := missingFrom(current, released); len(gone) > 0 {
		t.Fatalf("these were released, and other people's programs would no longer compile without them. "+
			"Put them back as they were, and give anything new a name of its own:\n%s", strings.Join(gone, "\n"))
	}
	if *update {
		if err := os.WriteFile(filepath.Join(root, pinned), []byte(strings.Join(current, "\n")+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	} else if added := missingFrom(released, current); len(added) > 0 {
		t.Errorf("these are newly within reach of other programs, and would have to be kept for ever. "+
			"Hide them, or pin them with `go test ./cmd/paperaudit/internal/api -update`:\n%s", strings.Join(added, "\n"))
	}
}

func missingFrom(list, wanted []string) []string {
	return slices.DeleteFunc(slices.Clone(wanted), func(line string) bool { return slices.Contains(list, line) })
}

// publicPackages reads the compiler's export data, which the other tests have already put into the build cache.
func publicPackages(t *testing.T) (packages []*types.Package) {
	list := exec.CommandContext(t.Context(), "go", "list", "-export", "-json=ImportPath,Export,Dir",
		"./schemas/...", "./pipeline/...", "./render/...", "./site/...", "./templates/...", "./static/...", "./testdata")
	list.Dir, list.Stderr = root, os.Stderr
	out, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	exports := map[string]string{}
	compiled := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var listed struct{ ImportPath, Export, Dir string }
		if err := decoder.Decode(&listed); err != nil {
			t.Fatal(err)
		}
		// Go reuses a test's result until something changes in what the test itself has read.
		if _, err := os.ReadDir(listed.Dir); err != nil {
			t.Fatal(err)
		}
		if listed.Export == "" || strings.Contains(listed.ImportPath, "/internal/") {
			continue
		}
		exports[listed.ImportPath] = listed.Export
		imported, err := compiled.Import(listed.ImportPath)
		if err != nil {
			t.Fatal(err)
		}
		packages = append(packages, imported)
	}
	return packages
}
