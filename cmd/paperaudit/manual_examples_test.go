package main

import (
	"bytes"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/alecthomas/kong"
	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/interp"
	"mvdan.cc/sh/v3/syntax"
)

// TestDocsTranscriptsRun types each page's console blocks, in order, into one shell in an empty folder.
// A command must succeed unless `echo $?` follows it, and print what is shown, if anything is; "..." stands for any text.
func TestDocsTranscriptsRun(t *testing.T) {
	for name, page := range readManual(t) {
		steps := stepsOf(strings.Join(page.blocks["console"], ""))
		if len(steps) == 0 {
			continue
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var screen sharedBuffer
			shell, err := interp.New(interp.Dir(t.TempDir()), interp.Env(readersEnvironment()), interp.StdIO(nil, &screen, &screen))
			if err != nil {
				t.Fatal(err)
			}
			for i, step := range steps {
				var failure error
				for _, statement := range parseShell(t, step.typed).Stmts {
					needsProgramsOf(t, statement)
					failure = shell.Run(t.Context(), statement)
				}
				printed := progressLines.ReplaceAllString(screen.take(), "")
				if failure != nil && (i+1 == len(steps) || steps[i+1].typed != "echo $?\n") {
					t.Fatalf("$ %s%s%v", step.typed, printed, failure)
				}
				if !step.shows(printed) {
					t.Errorf("$ %sprints:\n%s\nbut the page shows:\n%s", step.typed, printed, step.shown)
				}
			}
		})
	}
}

// TestDocsCommandsExist covers the sh blocks, which cannot run because they need a model, a server or the reader's files.
func TestDocsCommandsExist(t *testing.T) {
	calls := 0
	for name, page := range readManual(t) {
		for _, words := range callsIn(parseShell(t, strings.Join(page.blocks["sh"], ""))) {
			if words[0] != "paperaudit" {
				continue
			}
			calls++
			if _, err := kong.Must(&commandLine{}, kong.Vars{"version": versionLine}).Parse(words[1:]); err != nil {
				t.Errorf("%s: %s: %v", name, strings.Join(words, " "), err)
			}
		}
	}
	if calls == 0 {
		t.Error("no sh block calls paperaudit")
	}
}

func TestDocsReadmeQuotesARealNote(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	var note []byte
	for _, arguments := range []string{"init --demo", "analyse castell-2023-trial", "note castell-2023-trial"} {
		command := exec.CommandContext(t.Context(), "paperaudit", strings.Fields(arguments)...)
		command.Dir = dir
		var err error
		if note, err = command.Output(); err != nil {
			t.Fatalf("paperaudit %s: %v", arguments, err)
		}
	}
	quotes := regexp.MustCompile(`(?m)^> (.+)`).FindAllStringSubmatch(readManual(t)["README.md"].source, -1)
	if len(quotes) == 0 {
		t.Error("the README quotes nothing")
	}
	for _, quote := range quotes {
		if !bytes.Contains(note, []byte(quote[1])) {
			t.Errorf("the README quotes %s, but the note is:\n%s", quote[1], note)
		}
	}
}

// progressLines are not in a transcript, since a terminal has a bar in their place, which it erases.
var progressLines = regexp.MustCompile(`(?m)^[a-z]+(?:-\d+)? \d+/\d+ .*\n`)

// step is a command of a transcript, and what the page shows below it.
type step struct{ typed, shown string }

// stepsOf reads "$ " as the prompt, and "> " as the one for a command's further lines.
func stepsOf(transcript string) (steps []step) {
	for line := range strings.Lines(transcript) {
		if typed, ok := strings.CutPrefix(line, "$ "); ok {
			steps = append(steps, step{typed: typed})
			continue
		}
		last := &steps[len(steps)-1]
		if typed, ok := strings.CutPrefix(line, ">"); ok && last.shown == "" {
			last.typed += strings.TrimPrefix(typed, " ")
		} else {
			last.shown += line
		}
	}
	return steps
}

func (s step) shows(printed string) bool {
	pattern := strings.NewReplacer(`\.\.\.`+"\n", `.*`, `\.\.\.`, `.*`).Replace(regexp.QuoteMeta(s.shown))
	return s.shown == "" || regexp.MustCompile(`(?s)\A`+pattern+`\z`).MatchString(printed)
}

// readersEnvironment has no key, address or git setting of whoever runs the tests.
func readersEnvironment() expand.Environ {
	variables := append(gitVariables(), oneCore)
	for _, name := range []string{"PATH", "HOME", "XDG_CACHE_HOME", "LocalAppData", "TMPDIR"} {
		variables = append(variables, name+"="+os.Getenv(name))
	}
	return expand.ListEnviron(variables...)
}

func needsProgramsOf(t *testing.T, statement *syntax.Stmt) {
	for _, words := range callsIn(statement) {
		if !interp.IsBuiltin(words[0]) {
			needsProgram(t, words[0])
		}
	}
}

func parseShell(t *testing.T, source string) *syntax.File {
	file, err := syntax.NewParser().Parse(strings.NewReader(source), "")
	if err != nil {
		t.Fatalf("%v in:\n%s", err, source)
	}
	return file
}

// callsIn lists the words of each command. A word that only a run could expand is empty.
func callsIn(root syntax.Node) (calls [][]string) {
	syntax.Walk(root, func(node syntax.Node) bool {
		if call, ok := node.(*syntax.CallExpr); ok && len(call.Args) > 0 {
			words := make([]string, len(call.Args))
			for i, word := range call.Args {
				words[i], _ = expand.Literal(nil, word)
			}
			calls = append(calls, words)
		}
		return true
	})
	return calls
}

// sharedBuffer takes the output of every command of a pipeline.
type sharedBuffer struct {
	mutex  sync.Mutex
	buffer bytes.Buffer
}

func (b *sharedBuffer) Write(data []byte) (int, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.buffer.Write(data)
}

func (b *sharedBuffer) take() string {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	defer b.buffer.Reset()
	return b.buffer.String()
}
