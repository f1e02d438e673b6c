package main

import (
	"embed"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/alecthomas/kong"
)

// askWord starts the command line with which a shell's script asks what may come next. The kong libraries for this
// split the line at every space and list files themselves, which fails for a name such as "~/My papers".
const askWord = "__complete"

//go:embed shells
var shells embed.FS

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"The shell: bash, zsh or fish."`
}

func (completionCommand) Help() string {
	return `With the script loaded, the Tab key completes commands, flags and their choices, files, and the workspace's paper ids, batches, queries and citekeys. Put the line for your shell into ~/.bashrc, ~/.zshrc (after compinit) or ~/.config/fish/config.fish.

Example:

  eval "$(paperaudit completion bash)"
  eval "$(paperaudit completion zsh)"
  paperaudit completion fish | source`
}

func (c *completionCommand) Run(in *invocation) error {
	script, err := shells.ReadFile("shells/completion." + c.Shell)
	if err == nil {
		_, err = in.out.Write(script)
	}
	return err
}

// candidate is a word that may come next. The help is optional.
type candidate struct{ word, help string }

// cursor is how far a command line has got.
type cursor struct {
	command *kong.Node
	dir     string
	// flag, if set, is waiting for its value.
	flag       *kong.Flag
	arguments  int
	flagsEnded bool
}

// complete prints the candidates for the last of the words, one a line with its help after a tab,
// or :files or :folders to leave the work to the shell.
func (t *terminal) complete(root *kong.Node, words []string) {
	if len(words) == 0 {
		return
	}
	at, typed, prefix := cursor{command: root, dir: "."}, words[len(words)-1], ""
	for _, word := range words[:len(words)-1] {
		at.pass(word)
	}
	if name, value, joined := strings.Cut(typed, "="); joined && at.flag == nil && at.isFlag(name) {
		at.pass(name)
		typed, prefix = value, name+"="
	}
	value, candidates := at.next(typed)
	if value != nil {
		if kind, isPath := pathKinds[placeholderOf(value)]; isPath {
			t.printf("%s", kind)
			return
		}
		candidates = valuesOf(value, at.dir)
	}
	for _, c := range candidates {
		// A name from the workspace must not forge a line.
		if strings.HasPrefix(c.word, typed) && inert(c.word) == c.word {
			fmt.Fprintln(t.out, strings.TrimSuffix(prefix+c.word+"\t"+inert(c.help), "\t"))
		}
	}
}

func (at *cursor) isFlag(word string) bool { return !at.flagsEnded && strings.HasPrefix(word, "-") }

func (at *cursor) pass(word string) {
	switch {
	case at.flag != nil:
		if at.flag.Name == "directory" {
			at.dir = expandHome(word)
		}
		at.flag = nil
	case word == "--":
		at.flagsEnded = true
	case at.isFlag(word) && word != "-":
		name, value, joined := strings.Cut(word, "=")
		for _, flag := range flagsOf(at.command) {
			if !flag.IsBool() && (name == "--"+flag.Name || name == "-"+string(flag.Short)) {
				at.flag = flag
			}
		}
		if joined && at.flag != nil {
			at.pass(value)
		}
	case subcommand(at.command, word) != nil:
		at.command = subcommand(at.command, word)
	case at.command.Leaf():
		at.arguments++
	}
}

// next returns the flag or argument whose value is being typed, or else the flags or commands that may stand there.
func (at *cursor) next(typed string) (value *kong.Value, candidates []candidate) {
	arguments := at.command.Positional
	switch last := len(arguments) - 1; {
	case at.flag != nil:
		return at.flag.Value, nil
	case at.isFlag(typed):
		for _, flag := range flagsOf(at.command) {
			candidates = append(candidates, candidate{"--" + flag.Name, flag.Help})
		}
	case at.arguments <= last || last >= 0 && arguments[last].IsCumulative():
		return arguments[min(at.arguments, last)], nil
	default:
		for _, child := range at.command.Children {
			candidates = append(candidates, candidate{child.Name, child.Help})
		}
	}
	return nil, candidates
}

// expandHome does what the shell will do only when the line is run.
func expandHome(word string) string {
	word = strings.Trim(word, `'"`)
	if home, err := os.UserHomeDir(); err == nil && (word == "~" || strings.HasPrefix(word, "~/")) {
		return filepath.Join(home, word[1:])
	}
	return word
}
