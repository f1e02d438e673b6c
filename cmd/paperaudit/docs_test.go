package main

import (
	"cmp"
	"flag"
	"fmt"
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

const generated = "<!-- Generated from the code by `go test ./cmd/paperaudit -update`. -->\n"

func checksPage() string {
	var page strings.Builder
	page.WriteString(`# Checks

` + generated + `
Each check runs on every paper, whoever wrote its record, and shows its arithmetic and its assumption.

| Outcome | In the files | Meaning |
|---|---|---|
| Recomputed and consistent | ` + "`consistent`" + ` | It follows from other numbers, for some rounding of them |
| Sanity only | ` + "`consistent`" + `, ` + "`sanity`" + ` | It is possible, but nothing was recomputed: an estimate lies within its interval |
| Inconsistent | ` + "`inconsistent`" + ` | The paper establishes what the numbers are, and they contradict each other |
| Concern | ` + "`not_checkable`" + `, ` + "`concern`" + ` | The paper says something that weakens a claim. There is nothing to recompute, and nothing in it need be wrong |
| Query | ` + "`not_checkable`" + `, ` + "`query`" + ` | The gap is gross, but an innocent reason is possible. The result names it |
| Not checkable | ` + "`not_checkable`" + ` | Something that the paper states explains the gap, or the gap is small and the meaning open |

## When a mismatch is an error

- **The wording must say what the numbers are.** A slash must mean "of", a statistic must have a distribution that we know, and a
  p must test its own estimate against no effect. Words that we do not know, in the result's bracket or in a footnote on its row, leave that open.
- **An excuse is evidence too.** It quotes its sentence. One in the methods covers the results of its kind; one beside another result covers
  only that section. It covers only a gap that the method could cause: a rank test does not turn 10⁻²⁵ into 0.36.
- **Gross** is, for a percentage, more than 5 points. For a p it is the other side of 0.05, or z-scores more than 0.8 plus 30% apart
  unless both p-values are below 0.01. An estimate outside its interval is always gross.
- **One cause is one finding.** Queries with one doubt in one paragraph or table are one query, which lists the other places.

A mismatch is never counted as an error when its text came from OCR, holds a sign that could not be read, or seems to be
an example or the result of another work.
`)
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
	page.WriteString(`# Criteria

` + generated + `
The [built-in analyst](analyst.md) scores each dimension from a checklist for the paper's design, drawn from CONSORT, STROBE, PRISMA and ARRIVE.
The [record](../reference/records.md#criteria-and-the-primary-result) has each answer, with the items that give it.
An error or a concern from one of a criterion's [checks](checks.md) makes it a concern, whatever the design.
One that is not found can lower a score only if it is seldom missed, or if what was found falls short, such as data on request.
`)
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
		"../../docs/method/criteria.md": criteriaPage(),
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
