package main

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"paperaudit/schemas"
)

func formatsPage(t *testing.T) string {
	t.Helper()
	var page strings.Builder
	page.WriteString("# File formats\n\n" + generated + "\n[Workspaces](workspace.md#versions-of-files) says how versions are read.\n")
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
	page := formatsPage(t)
	all, _ := fs.Glob(schemas.Files(), "*") // The pattern is well formed.
	for _, schema := range all {
		if !strings.Contains(page, "/"+schema+")") {
			t.Errorf("formatGroups has no file with the schema %s", schema)
		}
	}
}
