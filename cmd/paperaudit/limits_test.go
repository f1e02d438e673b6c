package main

import (
	"fmt"
	"go/constant"
	"go/token"
	"go/types"
	"os"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// limits are the rows of the table in docs/reference/limits.md. Their constants are unexported, so they are read from the source.
var limits = []struct {
	what, file, name string
	isBytes          bool
}{
	{"A file in a workspace", "internal/folder/folder.go", "MaxFileSize", true},
	{"A file or standard input given to a command", "cmd/paperaudit/flags.go", "maxInputSize", true},
	{"A paper as XML, text or Markdown", "pipeline/read/read.go", "maxTextSize", true},
	{"Pages of a PDF", "pipeline/read/pdf/pdfium/document.go", "maxPages", false},
	{"Memory of a reader", "pipeline/read/read.go", "maxMemory", true},
	{"Of that, memory of the PDF parser", "pipeline/read/pdf/pdfium/engine.go", "memoryLimit", true},
	{"Depth of XML", "pipeline/read/jats/tree.go", "maxDepth", false},
	{"Depth of JSON", "internal/jsonfile/jsonfile.go", "maxDepth", false},
	{"A record", "pipeline/audit/validate/shapes.go", "maxRecordSize", true},
	{"Claims, other items and relations in a record", "pipeline/audit/validate/shapes.go", "maxRecordItems", false},
	{"An answer of a model or a catalogue", "internal/web/web.go", "maxBodySize", true},
	{"A snapshot, unpacked, unless `--max-size` allows more", "site/snapshot_restore.go", "DefaultSnapshotLimit", true},
	{"A file in a snapshot", "site/snapshot_restore.go", "maxSnapshotFile", true},
	{"Files in a snapshot", "site/snapshot_restore.go", "maxSnapshotFiles", false},
	{"Files of a revision or folder in a diff", "site/diff/side/copy.go", "maxEntries", false},
	{"Their total size", "site/diff/side/copy.go", "maxBytes", true},
}

func constantIn(t *testing.T, file, name string) int64 {
	t.Helper()
	source, err := os.ReadFile("../../" + file)
	found := regexp.MustCompile(`(?m)^(?:const |\t)` + name + ` += (.*)$`).FindSubmatch(source)
	if found == nil {
		t.Fatalf("%s has no constant %s (%v)", file, name, err)
	}
	evaluated, err := types.Eval(token.NewFileSet(), nil, token.NoPos, string(found[1]))
	if err != nil {
		t.Fatal(err)
	}
	value, _ := constant.Int64Val(evaluated.Value)
	return value
}

func TestTheDocumentedLimitsAreThoseOfTheCode(t *testing.T) {
	var table strings.Builder
	for _, limit := range limits {
		value, unit := constantIn(t, limit.file, limit.name), ""
		if limit.isBytes && value%(1<<30) == 0 {
			value, unit = value>>30, " GB"
		} else if limit.isBytes {
			value, unit = value>>20, " MB"
		}
		fmt.Fprintf(&table, "| %s | %s%s |\n", limit.what, message.NewPrinter(language.English).Sprint(value), unit)
	}
	if page, err := os.ReadFile("../../docs/reference/limits.md"); !strings.Contains(string(page), "|---|---|\n"+table.String()+"\n") {
		t.Errorf("docs/reference/limits.md (%v) must have these rows:\n%s", err, &table)
	}
}

func TestAnInputPastTheLimitIsRefusedUnread(t *testing.T) {
	in := &invocation{dir: t.TempDir()}
	if err := os.WriteFile(in.resolve("a.txt"), nil, 0o666); err != nil || os.Truncate(in.resolve("a.txt"), maxInputSize+1) != nil {
		t.Fatal("no large file", err)
	}
	if _, _, err := in.readFile("a.txt"); err == nil || !strings.Contains(err.Error(), "limit of 512 MB") {
		t.Error(err)
	}
}
