package main

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"paperaudit/site/report/gate"

	"paperaudit/pipeline"
	"paperaudit/pipeline/checks"
)

var update = flag.Bool("update", false, "rewrite the generated pages of the manual")

const generated = "<!-- Generated from the code by `go test ./cmd/paperaudit -update`. -->\n"

func checksPage() string {
	var page strings.Builder
	page.WriteString(`# Checks

` + generated + `
Each check runs on every paper, whoever wrote its record, and shows its arithmetic and its assumption.

| Status | Meaning |
|---|---|
| ` + "`consistent`" + ` | Some rounding of the printed numbers agrees |
| ` + "`inconsistent`" + ` | No rounding, and no reading that the paper states, agrees |
| ` + "`not_checkable`" + ` | A mismatch has an innocent explanation that cannot be tested; the result names it |

A mismatch is never counted as an error when its text came from OCR, holds a sign that could not be read, or seems to be
an example or the result of another work.
`)
	for _, check := range checks.Docs() {
		fmt.Fprintf(&page, "\n## `%s`: %s\n\n%s\n", check.ID, check.Title, check.Doc)
	}
	return page.String()
}

func rulesPage() string {
	var page strings.Builder
	page.WriteString(`# Validation rules

` + generated + `
Validation reports every problem in one pass, each with its file, line, column, JSON pointer, rule and remedy. Line and
column are 0 for a file without lines. An error makes the exit status 1, and an error in a record keeps it out of every score.

| Rule | Level | Requires |
|---|---|---|
`)
	for _, rule := range pipeline.Rules() {
		fmt.Fprintf(&page, "| `%s` | %s | %s |\n", rule.ID, rule.Level, rule.Doc)
	}
	return page.String()
}

// gatesPage is the page as it stands, with the table between its two marks made anew.
func gatesPage(name string) string {
	const end = "<!-- End of the generated table. -->\n"
	page, _ := os.ReadFile(name) // A missing page fails the comparison.
	before, rest, _ := strings.Cut(string(page), generated)
	_, after, _ := strings.Cut(rest, end)
	var table strings.Builder
	table.WriteString("\n| Gate | Fails when | Warns when |\n|---|---|---|\n")
	for _, doc := range gate.Docs() {
		fmt.Fprintf(&table, "| **%s** %s | %s | %s |\n", doc.ID, doc.Title, doc.Fails, doc.Warns)
	}
	return before + generated + table.String() + "\n" + end + after
}

func TestGeneratedDocsAreCurrent(t *testing.T) {
	const gates = "../../docs/reference/gates.md"
	for name, want := range map[string]string{
		gates: gatesPage(gates), "../../docs/method/checks.md": checksPage(), "../../docs/reference/rules.md": rulesPage(),
		"../../docs/reference/commands.md": commandsPage(), "../../docs/reference/settings.md": settingsPage(t),
	} {
		if *update {
			if err := os.WriteFile(name, []byte(want), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		if got, err := os.ReadFile(name); err != nil || string(got) != want {
			t.Errorf("%s is out of date; run: go test ./cmd/paperaudit -update", name)
		}
	}
}
