package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
	"go.yaml.in/yaml/v3"

	"paperaudit/schemas"
)

// needs PROGRAM... skips the script unless each is installed.
func needs(ts *testscript.TestScript, _ bool, programs []string) {
	for _, program := range programs {
		needsProgram(ts.Value(testKey{}).(testscript.T), program)
	}
}

// stopper is a test or a script.
type stopper interface {
	Skip(...any)
	Fatal(...any)
}

// needsProgram skips a test that lacks a program. Under CI that is a failure.
func needsProgram(t stopper, program string) {
	if _, err := exec.LookPath(program); err != nil && os.Getenv("CI") != "" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip("install " + program + " to run this")
	}
}

// testKey is where a script's environment keeps its test.
type testKey struct{}

// usegit DIR makes a repository, with none of the user's own configuration.
func useGit(ts *testscript.TestScript, _ bool, args []string) {
	needs(ts, false, []string{"git"})
	for _, variable := range gitVariables() {
		name, value, _ := strings.Cut(variable, "=")
		ts.Setenv(name, value)
	}
	ts.Check(ts.Exec("git", "init", "--quiet", "--initial-branch=main", args[0]))
}

func gitVariables() []string {
	return []string{
		"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1",
		"GIT_AUTHOR_NAME=Fixture", "GIT_AUTHOR_EMAIL=fixture@example.org",
		"GIT_COMMITTER_NAME=Fixture", "GIT_COMMITTER_EMAIL=fixture@example.org",
	}
}

// renumber FILE reverses a record's claims, evidence, issues and relations, and numbers the first three afresh.
func renumber(ts *testscript.TestScript, _ bool, args []string) {
	var record schemas.Record
	ts.Check(json.Unmarshal([]byte(ts.ReadFile(args[0])), &record))
	slices.Reverse(record.Claims)
	slices.Reverse(record.Evidence)
	slices.Reverse(record.Issues)
	slices.Reverse(record.Relations)
	renamed, counts := map[string]string{}, map[byte]int{}
	for _, item := range record.Items() {
		if letter := item.ID[0]; letter == 'C' || letter == 'E' || letter == 'I' {
			counts[letter]++
			renamed[item.ID] = fmt.Sprintf("%c%d", letter, counts[letter])
		}
	}
	data, err := schemas.Encode(&record)
	ts.Check(err)
	data = regexp.MustCompile(`"quote": .*|\b[CEI][0-9]+\b`).ReplaceAllFunc(data, func(match []byte) []byte {
		if id, known := renamed[string(match)]; known {
			return []byte(id)
		}
		return match
	})
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), data, 0o666))
}

type workflow struct {
	Env  map[string]string
	Jobs map[string]struct{ Steps []workflowStep }
}

type workflowStep struct {
	ID, Name, If, Run, Uses string
	Env, With               map[string]string
}

// runjob FILE JOB plays a workflow's job in the current folder, which is the checkout. It runs the shell steps as
// GitHub would, and requires the folder of each upload. The job's files are in $WORK/runner, and its log is the stdout.
func runJob(ts *testscript.TestScript, mustFail bool, args []string) {
	var flow workflow
	ts.Check(yaml.Unmarshal([]byte(ts.ReadFile(args[0])), &flow))
	temp := ts.Getenv("WORK") + "/runner"
	ts.Check(os.RemoveAll(temp))
	ts.Check(os.Mkdir(temp, 0o777))
	flow.Env["RUNNER_TEMP"] = temp
	for _, name := range []string{"GITHUB_ENV", "GITHUB_PATH", "GITHUB_STEP_SUMMARY"} {
		flow.Env[name] = temp + "/" + name
		ts.Check(os.WriteFile(flow.Env[name], nil, 0o666))
	}
	expand := strings.NewReplacer("${{ runner.temp }}", temp, "${{ steps.preview.outputs.artifact-url }}", "https://example.org/artifact").Replace
	condition := regexp.MustCompile(`^\$\{\{ !cancelled\(\) && steps\.(\w+)\.outcome == 'success' \}\}$`)

	succeeded, failed := map[string]bool{}, false
	for _, step := range flow.Jobs[args[1]].Steps {
		after := condition.FindStringSubmatch(step.If)
		if step.If != "" && after == nil {
			ts.Fatalf("cannot evaluate %q", step.If)
		}
		if after == nil && failed || after != nil && !succeeded[after[1]] {
			continue
		}
		var err error
		if step.Run != "" {
			err = runStep(ts, step, flow.Env, expand)
		} else if strings.Contains(step.Uses, "upload") {
			_, err = os.Stat(expand(step.With["path"]) + "/index.html")
		}
		if succeeded[step.ID] = err == nil; err != nil {
			failed = true
			fmt.Fprintf(ts.Stdout(), "failed: %s%s\n", step.Name, step.Uses)
		}
	}
	if failed != mustFail {
		ts.Fatalf("the job failed: %v", failed)
	}
}

func runStep(ts *testscript.TestScript, step workflowStep, jobEnv map[string]string, expand func(string) string) error {
	// The only paperaudit on this PATH is the one that the workflow installs.
	_, systemPath, _ := strings.Cut(ts.Getenv("PATH"), string(os.PathListSeparator))
	command := exec.Command("bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step.Run)
	command.Dir, command.Stdout, command.Stderr = ts.MkAbs("."), ts.Stdout(), ts.Stderr()
	command.Env = append(strings.Fields(ts.ReadFile(jobEnv["GITHUB_ENV"])), "HOME="+ts.Getenv("HOME"), "XDG_CACHE_HOME="+ts.Getenv("XDG_CACHE_HOME"),
		"PATH="+strings.Join(append(strings.Fields(ts.ReadFile(jobEnv["GITHUB_PATH"])), systemPath), string(os.PathListSeparator)))
	env := maps.Clone(jobEnv)
	maps.Copy(env, step.Env)
	for name, value := range env {
		command.Env = append(command.Env, name+"="+expand(value))
	}
	return command.Run()
}
