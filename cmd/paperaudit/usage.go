package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"paperaudit/internal/suggest"

	"github.com/alecthomas/kong"
)

// explainUsage says what is wrong with a command line, what may have been meant, and where its help is.
func (t *terminal) explainUsage(err error) {
	message, help := err.Error(), "`paperaudit --help` for the commands and their flags"
	if failure, is := errors.AsType[*kong.ParseError](err); is && failure.Context != nil {
		command := failure.Context.Model.Node
		if selected := failure.Context.Selected(); selected != nil {
			command, help = selected, fmt.Sprintf("`%s --help` for what it takes", commandName(selected))
		}
		message = withSuggestion(message, failure.Context, command)
	}
	t.notef("paperaudit: %s", message)
	t.notef("Run %s.", help)
}

// withSuggestion rewords kong's message, which has no type to go by, and lists every name that is near rather than the nearest.
func withSuggestion(message string, line *kong.Context, command *kong.Node) string {
	problem, _, _ := strings.Cut(message, ", did you mean")
	if given, is := strings.CutPrefix(problem, "unknown flag "); is {
		return strings.TrimSpace(problem + ". " + suggestFlag(given, command))
	}
	if given, is := strings.CutPrefix(problem, "unexpected argument "); is && !command.Leaf() {
		return strings.TrimSpace(fmt.Sprintf("unknown command %s. %s", given, suggestCommand(strings.Trim(given, `"`), command)))
	}
	for _, step := range line.Path {
		value := step.Positional
		if step.Flag != nil {
			value = step.Flag.Value
		}
		if value == nil || value.Enum == "" || !strings.HasPrefix(message, value.ShortSummary()+" must be one of") {
			continue
		}
		given, choices := value.Target.String(), choicesOf(value)
		return strings.TrimSpace(fmt.Sprintf("%s must be one of %s, not %q. %s",
			value.ShortSummary(), strings.Join(choices, ", "), given, suggest.Remedy(given, choices, "")))
	}
	if flag, _, _ := strings.Cut(message, ":"); strings.HasSuffix(message, "(<EOL>)") {
		return flag + " needs a value after it."
	}
	return numberKinds.Replace(message)
}

var numberKinds = strings.NewReplacer("a valid 16 bit uint", "a whole number from 0 to 65535", "a valid 32 bit uint", "a whole number from 0",
	"a valid 64 bit uint", "a whole number from 0", "a valid 64 bit int", "a whole number")

func suggestFlag(given string, command *kong.Node) string {
	var names []string
	for _, flag := range flagsOf(command) {
		switch {
		case given == "--json" && slices.Contains(choicesOf(flag.Value), "json"):
			return fmt.Sprintf(`Did you mean "--%s json"?`, flag.Name)
		case given == "--format" && flag.Name == "json":
			return `Did you mean "--json"?`
		}
		names = append(names, "--"+flag.Name)
	}
	if !strings.HasPrefix(given, "--") {
		return "A flag's long name starts with two hyphens."
	}
	return suggest.Remedy(given, names, "")
}

// suggestCommand also knows a subcommand that was given without its group.
func suggestCommand(given string, parent *kong.Node) string {
	var names, within []string
	for _, child := range parent.Children {
		names = append(names, child.Name)
		if subcommand(child, given) != nil {
			within = append(within, fmt.Sprintf("%q", child.Name+" "+given))
		}
	}
	if len(within) > 0 {
		return "Did you mean " + strings.Join(within, " or ") + "?"
	}
	return suggest.Remedy(given, names, "")
}
