package main

import (
	"cmp"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

func newParser(flags *commandLine) *kong.Kong {
	return kong.Must(flags, kong.Name("paperaudit"), kong.Vars{"version": versionLine},
		kong.Description("Audit research papers, and publish the audit as a static site.\n\nStart with: paperaudit build FOLDER\n\nWith no papers at hand: paperaudit init --demo demo"),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, WrapUpperBound: 100}))
}

// commandName is the command as it is typed, such as "paperaudit batch add".
func commandName(command *kong.Node) string {
	if command.Parent == nil {
		return command.Name
	}
	return commandName(command.Parent) + " " + command.Name
}

// subcommand is nil if the command has none of that name.
func subcommand(command *kong.Node, name string) *kong.Node {
	for _, child := range command.Children {
		if child.Name == name || slices.Contains(child.Aliases, name) {
			return child
		}
	}
	return nil
}

// flagsOf lists a command's flags with those that it inherits.
func flagsOf(command *kong.Node) []*kong.Flag { return slices.Concat(command.AllFlags(true)...) }

// choicesOf leaves out the empty choice, which stands for a flag that was not given.
func choicesOf(value *kong.Value) []string {
	return slices.DeleteFunc(value.EnumSlice(), func(choice string) bool { return choice == "" })
}

// placeholderOf is the word that says what kind of value a flag or an argument takes, such as DIR.
func placeholderOf(value *kong.Value) string {
	return cmp.Or(value.Tag.PlaceHolder, strings.ToUpper(value.Name))
}
