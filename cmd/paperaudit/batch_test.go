package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"paperaudit/schemas"
)

func TestTwentyAddsAtOnceLoseNoCitekey(t *testing.T) {
	for _, shared := range []bool{false, true} {
		dir, state := t.TempDir(), ""
		if shared {
			state = filepath.Join(t.TempDir(), "new", "state.json")
		}
		var commands []*exec.Cmd
		var keys []string
		for i := range 20 {
			if keys = append(keys, fmt.Sprintf("key%02d", i)); shared {
				dir = t.TempDir() // Each has a workspace of its own, and only the file is common.
			}
			command := exec.CommandContext(t.Context(), "paperaudit", "-C", dir, "batch", "add", "B", keys[i])
			command.Env, command.Stderr = append(os.Environ(), "AKMS_BATCH_STATE="+state), &strings.Builder{}
			if err := command.Start(); err != nil {
				t.Fatal(err)
			}
			commands = append(commands, command)
		}
		for _, command := range commands {
			if err := command.Wait(); err != nil {
				t.Errorf("%v: %s", err, command.Stderr)
			}
		}
		if !shared {
			state = filepath.Join(dir, "library", "batch_assignments.json")
		}
		data, _ := os.ReadFile(state)
		var stored schemas.BatchAssignments
		if err := json.Unmarshal(data, &stored); err != nil || !slices.Equal(slices.Sorted(slices.Values(stored.Batches["B"].Papers)), keys) {
			t.Errorf("%v in %s", err, data)
		}
	}
}

func TestEverySubcommandHasAnExample(t *testing.T) {
	for _, command := range kong.Must(&commandLine{}, kong.Vars{"version": versionLine}).Model.Children {
		for _, sub := range command.Children {
			if !strings.Contains(sub.Detail, "paperaudit "+command.Name+" "+sub.Name) {
				t.Errorf("the help of %s %s has no example", command.Name, sub.Name)
			}
		}
	}
}
