package main

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestEveryCommandHasAnExample(t *testing.T) {
	for _, command := range commands()[1:] {
		if _, examples, _ := strings.Cut(command.Detail, "Example"); !strings.Contains(examples, commandName(command)) {
			t.Errorf("the help of %s has no example", commandName(command))
		}
	}
}

func TestEveryMistypedCommandFlagAndChoiceIsRecognised(t *testing.T) {
	parser := newParser(&commandLine{})
	expect := func(meant string, words ...string) {
		t.Helper()
		_, err := parser.Parse(words)
		if err == nil {
			t.Fatalf("%q was taken", words)
		}
		var log bytes.Buffer
		if (&terminal{log: &log}).explainUsage(err); !strings.Contains(log.String(), fmt.Sprintf("Did you mean %q?", meant)) {
			t.Errorf("%q: %s", words, &log)
		}
	}
	stutter := func(word string) string { return word + word[len(word)-1:] }
	for _, command := range commands()[1:] {
		words := strings.Fields(commandName(command))[1:]
		expect(command.Name, append(slices.Clone(words[:len(words)-1]), stutter(command.Name))...)
		for _, flag := range command.Flags {
			expect("--"+flag.Name, append(words, "--"+stutter(flag.Name))...)
			for _, choice := range choicesOf(flag.Value) {
				expect(choice, append(words, "--"+flag.Name, stutter(choice))...)
			}
		}
	}
	expect("zsh", "completion", "zhs")
	expect("db sync", "sync")
	expect("snapshot", "snap")
	expect("--format json", "validate", "--json")
	expect("--json", "status", "--format", "json")
}
