package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"paperaudit/pipeline"
	"paperaudit/pipeline/read/docx/docxtest"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"paperaudit": main})
}

// oneCore is for commands in tests that run side by side. With more, each starts more workers, and a small build costs
// nearly half as much again. A script about the number of jobs clears it.
const oneCore = "GOMAXPROCS=1"

// TestWorkflows runs the scripts in testdata/scripts, each of which is one user's task.
func TestWorkflows(t *testing.T) {
	testdata, err := filepath.Abs("../../testdata")
	if err != nil {
		t.Fatal(err)
	}
	texts := t.TempDir()
	if err := writeTextDemo(texts); err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join(testdata, "scripts"),
		Setup: func(env *testscript.Env) error {
			env.Setenv("DEMO", filepath.Join(testdata, "demo"))
			env.Setenv("TEXTS", texts)
			env.Vars = append(env.Vars, oneCore)
			env.Values[testKey{}] = env.T()
			// Sharing the user's cache saves compiling the WebAssembly in every script.
			for _, name := range []string{"HOME", "XDG_CACHE_HOME", "LocalAppData"} {
				env.Setenv(name, os.Getenv(name))
			}
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits, "replace": replace, "truncate": truncate, "age": age, "untouched": untouched, "sametree": sameTree, "hold": hold,
			"copytree": copyTree, "builds": builds, "fakemodel": fakeModel, "nowhere": nowhere, "repeat": repeat,
			"capture": capture, "docx": packWord, "needs": needs, "usegit": useGit, "renumber": renumber, "runjob": runJob,
		},
	})
}

// exits STATUS ARG... runs paperaudit and requires that exit status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	got := "0"
	if err := ts.Exec("paperaudit", args[1:]...); err != nil {
		got = strings.TrimPrefix(err.Error(), "exit status ")
	}
	if got != args[0] {
		ts.Fatalf("exit status %s, want %s", got, args[0])
	}
}

// docx FILE BODY [COMMENTS] makes a Word file of files that hold the XML of those parts.
func packWord(ts *testscript.TestScript, _ bool, args []string) {
	parts := map[string]string{}
	if len(args) > 2 {
		parts["comments"] = ts.ReadFile(args[2])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), docxtest.File(ts.ReadFile(args[1]), parts), 0o600))
}

// replace FILE OLD NEW changes every OLD, of which there must be one. Both may hold Go escapes.
func replace(ts *testscript.TestScript, _ bool, args []string) {
	unescape := func(text string) string {
		plain, err := strconv.Unquote(`"` + strings.ReplaceAll(text, `"`, `\"`) + `"`)
		ts.Check(err)
		return plain
	}
	text, old := ts.ReadFile(args[0]), unescape(args[1])
	if !strings.Contains(text, old) {
		ts.Fatalf("%s has no %q", args[0], old)
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.ReplaceAll(text, old, unescape(args[2]))), 0o666))
}

// truncate FILE SIZE cuts a file short.
func truncate(ts *testscript.TestScript, _ bool, args []string) {
	size, err := strconv.ParseInt(args[1], 10, 64)
	ts.Check(err)
	ts.Check(os.Truncate(ts.MkAbs(args[0]), size))
}

var longAgo = time.Date(2001, 1, 1, 0, 0, 0, 0, time.UTC)

// age DIR dates every file long ago, for untouched.
func age(ts *testscript.TestScript, _ bool, args []string) {
	for _, file := range filesIn(ts, args[0]) {
		ts.Check(os.Chtimes(filepath.Join(ts.MkAbs(args[0]), file), longAgo, longAgo))
	}
}

// untouched DIR requires that no file has been written since age.
func untouched(ts *testscript.TestScript, _ bool, args []string) {
	for _, file := range filesIn(ts, args[0]) {
		info, err := os.Stat(filepath.Join(ts.MkAbs(args[0]), file))
		if ts.Check(err); !info.ModTime().Equal(longAgo) {
			ts.Fatalf("%s was written", file)
		}
	}
}

// sametree A B requires the same files with the same bytes.
func sameTree(ts *testscript.TestScript, _ bool, args []string) {
	for _, file := range append(filesIn(ts, args[0]), filesIn(ts, args[1])...) {
		if ts.ReadFile(filepath.Join(args[0], file)) != ts.ReadFile(filepath.Join(args[1], file)) {
			ts.Fatalf("%s differs", file)
		}
	}
}

// copytree FROM TO copies a folder.
func copyTree(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.CopyFS(ts.MkAbs(args[1]), os.DirFS(ts.MkAbs(args[0]))))
}

// builds N requires so many corpus builds of evidence.
func builds(ts *testscript.TestScript, _ bool, args []string) {
	if found, _ := filepath.Glob(ts.MkAbs("data/runtime/04-evidence/builds/*/rag_export.json")); strconv.Itoa(len(found)) != args[0] {
		ts.Fatalf("the builds are %v", found)
	}
}

// hold DIR keeps a workspace open until the script ends, as another run would.
func hold(ts *testscript.TestScript, _ bool, args []string) {
	workspace, err := pipeline.Open(ts.MkAbs(args[0]), pipeline.Options{})
	ts.Check(err)
	ts.Defer(func() { ts.Check(workspace.Close()) })
}

// filesIn lists a tree's files, apart from the disposable cache.
func filesIn(ts *testscript.TestScript, dir string) (files []string) {
	ts.Check(fs.WalkDir(os.DirFS(ts.MkAbs(dir)), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.HasPrefix(name, ".cache/") {
			files = append(files, name)
		}
		return err
	}))
	return files
}
