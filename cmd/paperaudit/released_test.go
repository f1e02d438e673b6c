package main

import (
	"fmt"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"paperaudit/pipeline/workspace"

	"github.com/alecthomas/kong"
)

const releasedFile = "testdata/released.txt"

// commands lists the program itself and then every command, each group before its members.
func commands() []*kong.Node { return withDescendants(newParser(&commandLine{}).Model.Node) }

func withDescendants(command *kong.Node) []*kong.Node {
	all := []*kong.Node{command}
	for _, child := range command.Children {
		all = append(all, withDescendants(child)...)
	}
	return all
}

// promises has a line for each thing that a user's script can rely on. One thing a line, so that an addition changes no line.
func promises() (lines []string) {
	for _, command := range commands() {
		name := commandName(command)
		lines = append(lines, name)
		for _, alias := range command.Aliases {
			lines = append(lines, name+": alias "+alias)
		}
		for i, argument := range command.Positional {
			lines = append(lines, promisesOf(fmt.Sprintf("%s: argument %d", name, i+1), argument)...)
		}
		for _, flag := range command.Flags {
			subject := name + ": --" + flag.Name
			lines = append(lines, promisesOf(subject, flag.Value)...)
			if flag.Short != 0 {
				lines = append(lines, subject+" short -"+string(flag.Short))
			}
			for _, alias := range flag.Aliases {
				lines = append(lines, subject+" alias --"+alias)
			}
		}
	}
	for _, v := range environment {
		lines = append(lines, "variable "+v.name)
	}
	for field := range reflect.TypeFor[workspace.Settings]().Fields() {
		lines = append(lines, fmt.Sprintf("setting %s is %s", field.Tag.Get("toml"), kindOf(field.Type)))
	}
	return append(lines, fmt.Sprint("exit status: done ", exitDone), fmt.Sprint("exit status: something failed ", exitSomethingFailed),
		fmt.Sprint("exit status: could not run ", exitCouldNotRun))
}

// statedDefault finds a number or an address that the help gives as a default, where the parser has none.
var statedDefault = regexp.MustCompile(`Default: (\d\w*|https://[\w.]+\w)`)

func promisesOf(subject string, value *kong.Value) []string {
	lines := []string{subject + " is " + kindOf(value.Target.Type())}
	if value.Flag == nil {
		lines[0] += ": " + value.Name
	}
	if value.Required {
		lines = append(lines, subject+" required")
	}
	if stated := statedDefault.FindStringSubmatch(value.Help); value.Default != "" {
		lines = append(lines, subject+" default "+value.Default)
	} else if stated != nil {
		lines = append(lines, subject+" default "+stated[1])
	}
	for _, choice := range choicesOf(value) {
		lines = append(lines, subject+" choice "+choice)
	}
	return lines
}

func kindOf(t reflect.Type) string {
	switch kind := t.Kind(); {
	case t.Name() == "Duration":
		return "a duration"
	case kind == reflect.Pointer:
		return kindOf(t.Elem())
	case kind == reflect.Slice:
		return "a list"
	case kind == reflect.Map:
		return "a table"
	case kind == reflect.Bool:
		return "a switch"
	case kind == reflect.String:
		return "text"
	}
	return "a number"
}

// -update only ever adds lines.
func TestWhatWasReleasedStays(t *testing.T) {
	data, err := os.ReadFile(releasedFile)
	if err != nil {
		t.Fatal(err)
	}
	released, now := strings.FieldsFunc(string(data), func(r rune) bool { return r == '\n' }), promises()
	for _, line := range released {
		if !slices.Contains(now, line) {
			t.Errorf("no longer true: %s\nA released command, argument, flag, default, choice, variable or setting may not go or change. Keep it, and add the new one beside it.", line)
		}
	}
	for _, line := range now {
		command, _, _ := strings.Cut(line, ":")
		switch {
		case slices.Contains(released, line):
		case strings.HasSuffix(line, " required") && slices.Contains(released, command):
			t.Errorf("new: %s\nA released command may not come to require more.", line)
		case !*update:
			t.Errorf("new: %s\nOnce released it must stay. If it is as you want it, run: go test ./cmd/paperaudit -update", line)
		}
	}
	if *update && !t.Failed() {
		if err := os.WriteFile(releasedFile, []byte(strings.Join(now, "\n")+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}
