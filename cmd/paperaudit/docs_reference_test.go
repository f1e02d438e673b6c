package main

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"paperaudit/pipeline/workspace"

	"github.com/alecthomas/kong"
)

// sharedFrom is how many commands must have a flag for it to be described once for them all.
const sharedFrom = 3

// tablesElsewhere has, for a command whose help lists a table, the page that has it in full.
var tablesElsewhere = map[string]string{
	"paperaudit check": "[Checks](../method/checks.md)", "paperaudit validate": "[Validation rules](rules.md)", "paperaudit report gate": "[Gates](gates.md)",
}

func commandsPage() string {
	var page, sections strings.Builder
	page.WriteString("# Commands\n\n" + generated + "\n`paperaudit COMMAND --help` prints the same. See also the [exit status](limits.md#exit-status).\n\n")
	page.WriteString("| Command | Does |\n|---|---|\n")
	all := commands()
	uses := map[string]int{}
	var shared []string
	for _, command := range all[1:] {
		for _, flag := range command.Flags {
			if uses[flagRow(flag)]++; uses[flagRow(flag)] == sharedFrom {
				shared = append(shared, flagRow(flag))
			}
		}
	}
	for _, command := range all[1:] {
		if command.Parent == all[0] {
			fmt.Fprintf(&page, "| [`%s`](#%[1]s) | %s |\n", command.Name, cell(command.Help))
		}
		writeCommand(&sections, command, shared)
	}
	const header = "| Flag | Meaning |\n|---|---|\n"
	page.WriteString("\n## Shared flags\n\nEvery command takes these:\n\n" + header)
	for _, flag := range all[0].Flags {
		page.WriteString(flagRow(flag))
	}
	slices.Sort(shared)
	return page.String() + "\nA command that takes one of these names it below:\n\n" + header + strings.Join(shared, "") + sections.String()
}

func writeCommand(page *strings.Builder, command *kong.Node, shared []string) {
	name := commandName(command)
	fmt.Fprintf(page, "\n%s %s\n\n%s", strings.Repeat("#", len(strings.Fields(name))), strings.TrimPrefix(name, "paperaudit "), command.Help)
	for _, alias := range command.Aliases {
		fmt.Fprintf(page, " Also spelt `%s`.", alias)
	}
	detail, examples, _ := strings.Cut(strings.Replace(command.Detail, "Examples:", "Example:", 1), "Example:\n\n")
	separator := " "
	for paragraph := range strings.SplitSeq(strings.TrimRight(detail, "\n"), "\n\n") {
		if strings.HasPrefix(paragraph, "  ") {
			fmt.Fprintf(page, " See %s.", tablesElsewhere[name])
		} else if paragraph != "" {
			page.WriteString(separator + strings.ReplaceAll(paragraph, "<", `\<`))
		}
		separator = "\n\n"
	}
	page.WriteString("\n")
	if !command.Leaf() {
		return
	}
	var rows, others []string
	for _, argument := range command.Positional {
		rows = append(rows, fmt.Sprintf("| `%s` | %s |\n", strings.NewReplacer("<", "", ">", "", " ", "").Replace(strings.ToUpper(argument.Summary())), cell(argument.Help)))
	}
	for _, flag := range command.Flags {
		if slices.Contains(shared, flagRow(flag)) {
			others = append(others, "`--"+flag.Name+"`")
		} else {
			rows = append(rows, flagRow(flag))
		}
	}
	if len(rows) > 0 {
		page.WriteString("\n| Takes | Meaning |\n|---|---|\n" + strings.Join(rows, ""))
	}
	if len(others) > 0 {
		page.WriteString("\n[Shared flags](#shared-flags): " + strings.Join(others, ", ") + ".\n")
	}
	fmt.Fprintf(page, "\n```sh\n%s\n```\n", strings.ReplaceAll(strings.TrimSpace(examples), "\n  ", "\n"))
}

func flagRow(flag *kong.Flag) string {
	usage := "`--" + flag.Name
	if !flag.IsBool() {
		usage += " " + strings.ReplaceAll(placeholderOf(flag.Value), "|", `\|`)
	}
	usage += "`"
	if flag.Short != 0 {
		usage += ", `-" + string(flag.Short) + "`"
	}
	if len(flag.Aliases) > 0 {
		usage += ", `--" + strings.Join(flag.Aliases, "`, `--") + "`"
	}
	help := flag.Help
	if flag.Required {
		help += " Required."
	}
	return fmt.Sprintf("| %s | %s |\n", usage, cell(help))
}

func cell(text string) string {
	return strings.NewReplacer("|", `\|`, "<", `\<`).Replace(strings.TrimSuffix(text, "."))
}

var settingMeanings = map[string]string{
	"schema_version": "The version of the file's format. It need not be stated while it is 1",
	"title":          "The site's name",
	"introduction":   "Markdown for the top of the front page",
	"sources":        "The most that may be published: `none`, or `auto`. It narrows [`--sources`](../guide/publishing.md#whose-text-goes-out), and never widens it",
	"base_url":       "Where the site is published. With it, the site gets a sitemap and link previews. It is never fetched",
	"synonyms":       "For each preferred name of an exposure, outcome, comparator or population, its other wordings, so that their evidence is counted together",
	"question":       "Each `[[question]]` table [puts a question on the site](../guide/systematic-review.md#put-the-question-on-the-site), with a forest plot and a CSV",
}

const settingsExample = `title = "Sleep trials"
base_url = "https://example.org/audits/"

[synonyms]
"body weight" = ["body mass", "weight"]

[[question]]
name = "Walking and sleep"
exposure = ["evening walk", "walking"]
comparator = ["usual activity", "control"]
outcome = ["sleep onset latency"]
`

func settingsPage(t *testing.T) string {
	var page strings.Builder
	page.WriteString("# Settings\n\n" + generated + "\n## paperaudit.toml\n\nThe file is optional, and stands at the top of the [workspace](workspace.md).\n\n")
	page.WriteString("| Setting | Is | Meaning |\n|---|---|---|\n")
	for field := range reflect.TypeFor[workspace.Settings]().Fields() {
		name := field.Tag.Get("toml")
		if settingMeanings[name] == "" {
			t.Errorf("say in settingMeanings what %s means", name)
		}
		fmt.Fprintf(&page, "| `%s` | %s | %s |\n", name, kindOf(field.Type), settingMeanings[name])
	}
	page.WriteString("\n```toml\n" + settingsExample + "```\n\n## Environment\n\n| Variable | Meaning |\n|---|---|\n")
	for _, v := range environment {
		fmt.Fprintf(&page, "| `%s` | %s |\n", v.name, v.meaning)
	}
	return page.String()
}
