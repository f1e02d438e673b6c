package main

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"paperaudit/internal/jsonfile"
)

const frozenSamples = "../../testdata/formats/v1"

// addedSamples are those of the formats that came after the first release.
const addedSamples = frozenSamples + "-added"

// released has a hash of each folder that users' files and databases were made to match. None of them
// may change: a new version gets a folder, or a migration, of its own. No flag rewrites these on purpose.
var released = map[string]string{
	frozenSamples: "8634770088281ae80abef7f6",
	"../../pipeline/database/mirror/migrations/001_mirror.sql": "e6bca9f12457fe09c523652a",
	addedSamples: "5ffc5bfba7189998397099b0",
	"../../pipeline/database/mirror/migrations/002_outcomes.sql": "951f13d911d760da78b3f1a3",
	"../../pipeline/database/queue/migrations/001_queue.sql":     "5519d608a2f27775bb39638c",
}

// contentsOf reads the files of a tree, by name.
func contentsOf(t *testing.T, tree fs.FS, root string) map[string][]byte {
	t.Helper()
	files := map[string][]byte{}
	err := fs.WalkDir(tree, root, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name], err = fs.ReadFile(tree, name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestReleasedSamplesAndMigrationsNeverChange(t *testing.T) {
	for name, want := range released {
		files, hash := contentsOf(t, os.DirFS(path.Dir(name)), path.Base(name)), sha256.New()
		for _, file := range slices.Sorted(maps.Keys(files)) {
			fmt.Fprintf(hash, "%x %s\n", sha256.Sum256(files[file]), file)
		}
		if got := fmt.Sprintf("%.12x", hash.Sum(nil)); got != want {
			t.Errorf("%s has the hash %s, not %s. Restore it, and make the code read it as it is", name, got, want)
		}
	}
}

// samplesOf reads a group's folder or zip file of samples.
func samplesOf(t *testing.T, group formatGroup) map[string][]byte {
	t.Helper()
	name := path.Join(frozenSamples, group.samples)
	if path.Ext(name) != ".zip" {
		files := contentsOf(t, os.DirFS(name), ".")
		if group.samples == "workspace" || group.samples == "site" {
			maps.Copy(files, contentsOf(t, os.DirFS(path.Join(addedSamples, group.samples)), "."))
		}
		return files
	}
	archive, err := zip.OpenReader(name)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = archive.Close() }()
	return contentsOf(t, archive, ".")
}

var varyingPart = regexp.MustCompile(`<[a-z ]+>`)

// among lists the files that have the format. No id starts with an underscore.
func (f format) among(files map[string][]byte, folder string) []string {
	pattern := folder + varyingPart.ReplaceAllString(f.path, "[^_]*")
	return slices.DeleteFunc(slices.Sorted(maps.Keys(files)), func(name string) bool {
		matches, _ := path.Match(pattern, name) // A malformed pattern finds no sample.
		return !matches
	})
}

var versionField = regexp.MustCompile(`((?:schema_version|"version|# version)"? ?[:=] ?"?v?)1\b`)

// checkFormats holds files to the table: each format is among them, with its version and its schema.
func checkFormats(t *testing.T, group formatGroup, files map[string][]byte) {
	t.Helper()
	for _, f := range group.formats {
		names := f.among(files, group.folder)
		if len(names) == 0 {
			t.Errorf("%s has no %s", group.samples, f.path)
		}
		for _, name := range names {
			if field := versionField.Find(files[name]); (field != nil) != (f.versionKey != unstated) || !bytes.Contains(field, []byte(f.versionKey)) {
				t.Errorf("%s states %q, and its version belongs in %q", name, field, f.versionKey)
			}
			documents := [][]byte{files[name]}
			if path.Ext(name) == ".jsonl" {
				documents = slices.Collect(bytes.Lines(files[name]))
			}
			for _, document := range documents {
				if problems := jsonfile.Read[json.RawMessage](name, document, f.schema).Problems; f.schema != "" && len(problems) > 0 {
					t.Errorf("%+v", problems[0])
				}
			}
		}
	}
}

func TestEveryFormatHasAFrozenSample(t *testing.T) {
	for _, group := range formatGroups {
		checkFormats(t, group, samplesOf(t, group))
	}
}

func frozenWorkspace(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(frozenSamples+"/workspace")); err != nil {
		t.Fatal(err)
	}
	return dir
}

// printed runs a command in a workspace, whose one unreadable paper makes some fail.
func printed(t *testing.T, dir, commandLine string) (stdout, stderr []byte) {
	t.Helper()
	command, diagnostics := exec.CommandContext(t.Context(), "paperaudit", strings.Fields(commandLine)...), &bytes.Buffer{}
	command.Dir, command.Env, command.Stderr = dir, append(os.Environ(), oneCore), diagnostics
	stdout, err := command.Output()
	if command.ProcessState == nil {
		t.Fatal(err)
	}
	return stdout, diagnostics.Bytes()
}

// fieldPaths adds the path of each field of a JSON value, with the items of a list as one.
func fieldPaths(value any, at string, paths map[string]bool) map[string]bool {
	switch value := value.(type) {
	case map[string]any:
		for name, member := range value {
			paths[at+"/"+name] = true
			fieldPaths(member, at+"/"+name, paths)
		}
	case []any:
		for _, item := range value {
			fieldPaths(item, at+"/*", paths)
		}
	}
	return paths
}

// keepsColumns allows the first name, which a byte-order mark spoils for some readers, to stand again at the end instead.
func keepsColumns(old, today []byte) bool {
	was, _, _ := bytes.Cut(old, []byte("\n"))
	now, _, _ := bytes.Cut(today, []byte("\n"))
	first, rest, _ := bytes.Cut(bytes.TrimSpace(was), []byte(","))
	_, later, _ := bytes.Cut(bytes.TrimSpace(now), []byte(","))
	return bytes.HasPrefix(now, bytes.TrimSpace(was)) || bytes.HasPrefix(later, rest) && bytes.HasSuffix(later, first)
}

// No command reads these back, so what must keep working is other people's programs.
func TestTodaysExportsHaveEveryFieldOfTheFrozenOnes(t *testing.T) {
	t.Parallel()
	dir := frozenWorkspace(t)
	printed(t, dir, "build")
	today := contentsOf(t, os.DirFS(filepath.Join(dir, "public")), ".")
	today["gates.json"], _ = printed(t, dir, "report gate --format json")
	frozen := contentsOf(t, os.DirFS(path.Join(frozenSamples, "site")), ".")
	frozen["gates.json"] = samplesOf(t, formatGroup{samples: "printed"})["gates.json"]
	for name, old := range frozen {
		var was, now any
		if json.Unmarshal(old, &was) != nil {
			if !keepsColumns(old, today[name]) {
				t.Errorf("%s no longer has the columns of %.300s", name, old)
			}
			continue
		}
		if err := json.Unmarshal(today[name], &now); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		fields := fieldPaths(now, "", map[string]bool{})
		for field := range fieldPaths(was, "", map[string]bool{}) {
			if !fields[field] {
				t.Errorf("%s has lost %s", name, field)
			}
		}
	}
}

func TestTodaysWorkspaceHasOnlyListedFormats(t *testing.T) {
	t.Parallel()
	dir := frozenWorkspace(t)
	if err := os.CopyFS(dir, os.DirFS(path.Join(addedSamples, "workspace"))); err != nil {
		t.Fatal(err)
	}
	printed(t, dir, "build")
	printed(t, dir, "report init")
	files := contentsOf(t, os.DirFS(dir), ".")
	unlisted := maps.Clone(files)
	for _, group := range formatGroups {
		if group.samples == "workspace" {
			checkFormats(t, group, files)
			for _, f := range group.formats {
				for _, name := range f.among(files, group.folder) {
					delete(unlisted, name)
				}
			}
		}
	}
	for name := range unlisted {
		if strings.HasPrefix(path.Ext(name), ".json") && !strings.HasPrefix(name, "public/") && !strings.HasPrefix(name, ".cache/") {
			t.Errorf("formatGroups lacks %s", name)
		}
	}
}

func TestAFileOfANewerVersionIsNamedAndLeftAlone(t *testing.T) {
	t.Parallel()
	for _, group := range formatGroups {
		files := samplesOf(t, group)
		for _, f := range slices.DeleteFunc(slices.Clone(group.formats), func(f format) bool { return f.reader == "" }) {
			t.Run(f.path, func(t *testing.T) {
				t.Parallel()
				dir, name := frozenWorkspace(t), f.among(files, group.folder)[0]
				newer := versionField.ReplaceAll(files[name], []byte("${1}2"))
				if f.versionKey == unstated {
					newer = bytes.Replace(newer, []byte("{"), []byte(`{"schema_version": 2,`), 1)
				}
				file := filepath.Join(dir, name)
				if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o777), os.WriteFile(file, newer, 0o666)); err != nil {
					t.Fatal(err)
				}
				var stdout, stderr []byte
				for command := range strings.SplitSeq(f.reader, ";") {
					stdout, stderr = printed(t, dir, command)
				}
				if output := slices.Concat(stdout, stderr); !regexp.MustCompile(regexp.QuoteMeta(path.Base(name)) + `.*format version 2.*upgrade paperaudit`).Match(output) {
					t.Errorf("%s does not ask for an upgrade:\n%s", f.reader, output)
				}
				if after, err := os.ReadFile(filepath.Join(dir, name)); err != nil || !bytes.Equal(after, newer) {
					t.Errorf("%s changed the file: %v", f.reader, err)
				}
			})
		}
	}
}
