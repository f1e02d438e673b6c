package main

import (
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

type variable struct{ name, meaning string }

// environment has the variables that users may set. The manual and the list of what is released are made from it.
var environment = []variable{
	{"SOURCE_DATE_EPOCH", "The time, in seconds since 1970, for the few formats that need one. Without it they say 1970, since a clock would make two builds differ"},
	{"ANTHROPIC_API_KEY", "The key for `--analyst anthropic`"},
	{"OPENAI_API_KEY", "The key for `--analyst openai`"},
	{"OPENALEX_API_KEY", "An optional key for `webcheck`, sent only to OpenAlex"},
	{"DATABASE_URL", "The database, unless `--database-url` names one. What it leaves out comes from `PGPASSWORD` and the like, as for `psql`"},
	{"AKMS_BATCH_STATE", "The file of the library's batches"},
	{"AKMS_SAVED_QUERIES", "The file of its saved queries"},
	{"AKMS_PLAN_MD", "The plan Markdown, unless `--plan` names one"},
	{"AKMS_NLM_INPUTS", "The folder that `batch plan` writes to"},
	{"AKMS_SOURCES_NEW", "The folder that `batch stage` fills"},
	{"AKMS_BBT_JSON", "The export that `library import` reads when it is given none"},
	{"AKMS_ZOTSUMS_ROOT", "A folder of ZotSums summaries, whose keywords count as tags"},
	{"AKMS_PICKER_WORKSPACE", "A workspace of the AKMS batch picker, whose layout the library's files then follow"},
	{"AKMS_REPO_ROOT", "The same for a checkout of AKMS"},
	{"TERM", "With `dumb`, progress is lines rather than a bar, as it is whenever standard error is no terminal"},
	{"GOGC", "The pace of Go's garbage collector, in place of paperaudit's own"},
}

// unlisted variables belong to the system, or pass between the program and its own worker processes.
var unlisted = []string{"CI", "HOME", "USERPROFILE", "PAPERAUDIT_WORKER", "PAPERAUDIT_WORKER_MEMORY"}

func TestTheListedVariablesAreThoseThatTheCodeReads(t *testing.T) {
	named := regexp.MustCompile(`(?:(?:Getenv|LookupEnv|variable)\(|[vV]ariable\s*[=:]\s*)"([A-Z_]+)"|"([A-Z]+_API_KEY)"`)
	read := map[string]string{}
	root := os.DirFS("../..")
	err := fs.WalkDir(root, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return err
		}
		source, err := fs.ReadFile(root, name)
		for _, match := range named.FindAllStringSubmatch(string(source), -1) {
			read[match[1]+match[2]] = name
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, v := range environment {
		if read[v.name] == "" {
			t.Errorf("nothing reads %s any more; a released variable may not go or change its name", v.name)
		}
		delete(read, v.name)
	}
	for name, file := range read {
		if !slices.Contains(unlisted, name) {
			t.Errorf("%s reads %s; add it to environment", file, name)
		}
	}
}
