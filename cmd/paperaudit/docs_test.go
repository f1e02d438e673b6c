package main

import (
	"cmp"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"testing"

	"paperaudit/internal/lists"
	"paperaudit/schemas"
	"paperaudit/site/report/gate"

	"paperaudit/pipeline"
	"paperaudit/pipeline/analyst"
	"paperaudit/pipeline/checks"
	"paperaudit/render/corpus"
)

var update = flag.Bool("update", false, "rewrite the generated pages of the manual")

const generated = "*This page is generated from the code. To change it, see [Contributing](../../CONTRIBUTING.md#test).*\n"

func checksPage() string {
	var page strings.Builder
	page.WriteString("# Checks\n\n" + generated + "\n[The method](README.md#checks) says when a mismatch is an error, a concern or a query.\n")
	for _, family := range lists.Groups(checks.Docs(), func(check schemas.CheckDoc) string { return check.Family }) {
		fmt.Fprintf(&page, "\n## %s\n", family[0].Family)
		for _, check := range family {
			fmt.Fprintf(&page, "\n### `%s`: %s\n\n%s\n", check.ID, check.Title, check.Doc)
		}
	}
	return page.String()
}

func criteriaPage() string {
	var page strings.Builder
	page.WriteString("# Criteria\n\n" + generated + "\nThe [built-in analyst](README.md#the-built-in-analyst) scores each dimension from these checklists.\n")
	for _, checklist := range corpus.Checklists(analyst.Criteria(), checks.Docs()) {
		fmt.Fprintf(&page, "\n## %s\n\n| Criterion | Applies to | Met when | A concern by |\n|---|---|---|---|\n", checklist.Name)
		for _, designs := range checklist.Designs {
			for _, c := range designs.Criteria {
				met := cmp.Or(c.Met, "Rules cannot see that it is") + strings.Repeat(". Seldom missed", lists.OneIf(c.Counts))
				against := lists.Map(c.Concerns, func(id string) string { return "`" + id + "`" })
				fmt.Fprintf(&page, "| `%s`: %s | %s | %s | %s |\n", c.ID, c.Title, designs.Heading, met, strings.Join(against, ", "))
			}
		}
	}
	page.WriteString("\n## From findings to a judgement\n\nIn each table, the first row that applies decides.\n")
	for _, rules := range corpus.JudgingRules() {
		fmt.Fprintf(&page, "\n| %s | When |\n|---|---|\n", rules.Heading)
		for _, step := range rules.Steps {
			fmt.Fprintf(&page, "| %s | %s |\n", step.Badge.Label, step.Meaning)
		}
	}
	return page.String()
}

func rulesPage() string {
	var page strings.Builder
	page.WriteString("# Validation rules\n\n" + generated + "\n`validate` holds [records](records.md) and the other files to these rules.\n\n")
	page.WriteString("| Rule | Level | Requires |\n|---|---|---|\n")
	for _, rule := range pipeline.Rules() {
		fmt.Fprintf(&page, "| `%s` | %s | %s |\n", rule.ID, rule.Level, rule.Doc)
	}
	return page.String()
}

func gatesPage() string {
	var page strings.Builder
	page.WriteString("# Gates\n\n" + generated + "\nA [report](../guide/report.md) is published only while none of these fails.\n\n")
	page.WriteString("| Gate | Fails when | Warns when |\n|---|---|---|\n")
	for _, doc := range gate.Docs() {
		fmt.Fprintf(&page, "| **%s** %s | %s | %s |\n", doc.ID, doc.Title, doc.Fails, doc.Warns)
	}
	return page.String()
}

// generatedPages has each page that is made whole from the code, by its path from the repository's root. Explanations belong in the written pages.
func generatedPages(t *testing.T) map[string]string {
	return map[string]string{
		"docs/method/checks.md":      checksPage(),
		"docs/method/criteria.md":    criteriaPage(),
		"docs/reference/commands.md": commandsPage(),
		"docs/reference/formats.md":  formatsPage(t),
		"docs/reference/gates.md":    gatesPage(),
		"docs/reference/rules.md":    rulesPage(),
		"docs/reference/settings.md": settingsPage(t),
	}
}

func TestGeneratedDocsAreCurrent(t *testing.T) {
	for name, want := range generatedPages(t) {
		if *update {
			if err := os.WriteFile("../../"+name, []byte(want), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		if got, err := fs.ReadFile(repository, name); err != nil || string(got) != want {
			t.Errorf("%s is out of date; run: go test ./cmd/paperaudit -run Generated -update", name)
		}
	}
}
