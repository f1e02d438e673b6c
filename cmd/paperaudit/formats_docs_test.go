package main

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"testing"

	"paperaudit/schemas"
)

const formatsRule = `
## Versions

Every format is at version %s. A JSON file states that in its first field, and a JSONL file in each line.

| A file | Is |
|---|---|
| Without a version, as people and other programs write them | Read as version 1. In JSON, ~"1"~, ~"v1"~ and ~1.0~ mean 1 too |
| Of this or an earlier version | Read. Later releases will read it too |
| Of a newer version | Reported with its name and version, and neither used, replaced nor removed. Upgrade paperaudit |

A version is raised when a field is removed or changes its meaning, or when an older paperaudit would refuse or misread
an addition. A dash below marks a file whose shape other programs fix, or that is not JSON: paperaudit writes no version
into it, and it has version 1 until one states another. [PostgreSQL's tables](database.md) have their version in
~paperaudit_migrations~; a released migration never changes, and newer tables are refused.

[~testdata/formats~](../../testdata/formats) has a frozen sample of each format, which the tests open.

Files that you edit may have any of the usual [encodings](limits.md#encodings), and are held to [limits](limits.md#limits).
~.cache/~ holds the lock, what is up to date and where sites were built. It has no format, and is safe to delete.
~.paperaudit-written~ and ~_replaced/~ keep [your own files](workspace.md#your-own-files) from being lost.
`

func formatsPage(t *testing.T) string {
	t.Helper()
	version, _ := json.Marshal(schemas.Version(0)) // A number can always be encoded.
	var page strings.Builder
	page.WriteString("# File formats\n\n" + generated + strings.ReplaceAll(fmt.Sprintf(formatsRule, version), "~", "`"))
	for _, group := range formatGroups {
		fmt.Fprintf(&page, "\n## %s\n\n%s", group.title, group.about)
		if group.folder != "" {
			fmt.Fprintf(&page, " Paths start at `%s`.", group.folder)
		}
		page.WriteString("\n\n| File | Content | Written by | Version in | Schema |\n|---|---|---|---|---|\n")
		for _, f := range group.formats {
			key, schema := "–", "–"
			if f.versionKey != unstated {
				key = "`" + f.versionKey + "`"
			}
			if f.schema != "" {
				if _, err := fs.Stat(schemas.Files(), f.schema); err != nil {
					t.Error(err)
				}
				schema = fmt.Sprintf("[%s](../../schemas/%s)", strings.TrimSuffix(f.schema, ".schema.json"), f.schema)
			}
			fmt.Fprintf(&page, "| `%s` | %s | %s | %s | %s |\n", f.path, f.content, f.writer, key, schema)
		}
	}
	return page.String()
}

func TestGeneratedDocsListEveryFormat(t *testing.T) {
	const name = "../../docs/reference/formats.md"
	want := formatsPage(t)
	if *update {
		if err := os.WriteFile(name, []byte(want), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(name); err != nil || string(got) != want {
		t.Errorf("%s is out of date; run: go test ./cmd/paperaudit -update", name)
	}
	all, _ := fs.Glob(schemas.Files(), "*") // The pattern is well formed.
	for _, schema := range all {
		if !strings.Contains(want, "/"+schema+")") {
			t.Errorf("formatGroups has no file with the schema %s", schema)
		}
	}
}
