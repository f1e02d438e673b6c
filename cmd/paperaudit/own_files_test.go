package main

import (
	"bytes"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// fileSet is the files of a folder, by name.
type fileSet map[string][]byte

func trialOf(title, p string) []byte {
	return fmt.Appendf(nil, "# %s: a fictional trial\n\n## Abstract\n\nWe randomised 45 fictional plots to mulch or bare soil. "+
		"We conclude that mulch reduces weeding.\n\n## Methods\n\nWe randomly assigned 45 plots to mulch or bare soil.\n\n## Results\n\n"+
		"Mulch reduced weeding time compared with bare soil, t(43) = 2.61, p = %s.\n", title, p)
}

// writingSteps take a workspace through the commands that write. Each first adds the given files.
var writingSteps = []struct {
	command string
	adds    fileSet
}{
	{"init --github", nil},
	{"build", fileSet{"mulch.md": trialOf("Mulch and weeds", ".012"), "straw.md": trialOf("Straw on strawberry beds", ".012"), "empty.pdf": nil}},
	{"build --out site --sources all", fileSet{"mulch.md": trialOf("Mulch and weeds", ".31")}},
	{"correct mulch --verdict unsupported --by Reader --reason Undug", nil},
	{"extract", fileSet{"mulch.md": trialOf("Mulch and weeds", ".32")}},
	{"evidence", nil},
	{"analyse --force", nil},
	{"library import refs.bib", fileSet{
		"refs.bib":       []byte("@article{okafor2020, title = {Fictional ponds}, author = {Okafor, Ada}, year = {2020}, file = {files/pond.pdf}}"),
		"files/pond.pdf": []byte("%PDF-1.4\n%%EOF\n"),
	}},
	{"query save ponds", nil},
	{"batch add B1 okafor2020", nil},
	{"batch stage B1 --copy", nil},
	{"batch plan B1", nil},
	{"report init --mode white_paper", nil},
	{"report gate", nil},
	{"report review card.json", fileSet{"card.json": []byte(`{"round": 1, "scores": {"argument_coherence": 7, "evidence_support": 7, ` +
		`"citation_quality": 7, "writing_clarity": 7, "venue_fit": 7, "overall": 7}}`)}},
	{"report package", nil},
	{"snapshot create audit.zip", nil},
	{"remove straw --out site", nil},
	{"build --batch B1", nil},
}

// runOn runs a command in a new folder with these files. It returns what is there afterwards, apart from the cache.
func runOn(t *testing.T, files fileSet, commandLine string) (after fileSet, output string, status int) {
	t.Helper()
	dir := t.TempDir()
	for name, data := range files {
		file := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file, data, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	command := exec.CommandContext(t.Context(), "paperaudit", strings.Fields(commandLine)...)
	command.Dir, command.Env = dir, append(os.Environ(), "SOURCE_DATE_EPOCH=1772582400", oneCore)
	printed, err := command.CombinedOutput()
	if command.ProcessState == nil {
		t.Fatal(err)
	}
	after = contentsOf(t, os.DirFS(dir), ".")
	maps.DeleteFunc(after, func(name string, _ []byte) bool { return strings.HasPrefix(name, ".cache/") })
	return after, filepath.ToSlash(string(printed)), command.ProcessState.ExitCode()
}

// touched lists the files that were written or deleted.
func touched(before, after fileSet) (names []string) {
	both := maps.Clone(before)
	maps.Copy(both, after)
	for _, name := range slices.Sorted(maps.Keys(both)) {
		old, was := before[name]
		if now, is := after[name]; was != is || !bytes.Equal(old, now) {
			names = append(names, name)
		}
	}
	return names
}

func TestNoCommandLosesSomeonesFile(t *testing.T) {
	t.Parallel()
	state := fileSet{}
	for i, step := range writingSteps {
		before := maps.Clone(state)
		maps.Copy(before, step.adds)
		after, output, status := runOn(t, before, step.command)
		names := touched(before, after)
		if state = after; status == exitCouldNotRun || len(names) == 0 {
			t.Fatalf("%s wrote %v:\n%s", step.command, names, output)
		}
		t.Run(step.command, func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(1, uint64(i)))
			theirs, edited := fileSet{}, fileSet{}
			for _, name := range names {
				theirs[name] = fmt.Appendf(nil, "Someone's own %x\n", random.Uint64())
				// The lists of what we wrote are nobody's to edit.
				if old, was := before[name]; was && !strings.HasPrefix(path.Base(name), ".paperaudit-") {
					edited[name] = slices.Concat(old, theirs[name])
				}
			}
			plant(t, random, before, theirs, step.command, status)
			plant(t, random, before, edited, step.command, status)
		})
	}
}

// plant runs a command with people's files in place, and requires each to be there still, or in a copy that the command names.
// A file that stops the command shields the others, so they are tried again without it.
func plant(t *testing.T, random *rand.Rand, before, planted fileSet, command string, usualStatus int) {
	t.Helper()
	if len(planted) == 0 {
		return
	}
	files := maps.Clone(before)
	maps.Copy(files, planted)
	after, output, status := runOn(t, files, command)
	var untried []string
	for _, name := range slices.Sorted(maps.Keys(planted)) {
		isCopy := func(other string) bool {
			return bytes.Equal(after[other], planted[name]) && strings.Contains(output, other)
		}
		if !bytes.Contains(after[name], planted[name]) { // A file that is merged gains entries.
			if !slices.ContainsFunc(slices.Collect(maps.Keys(after)), isCopy) {
				t.Errorf("%s is lost:\n%s", name, output)
			}
		} else if !strings.Contains(output, name) {
			untried = append(untried, name)
		}
	}
	if status == usualStatus || len(planted) == 1 {
		return
	}
	random.Shuffle(len(untried), func(i, j int) { untried[i], untried[j] = untried[j], untried[i] })
	size := len(untried)
	if size == len(planted) { // The command did not say which it was.
		size = (size + 1) / 2
	}
	for group := range slices.Chunk(untried, max(size, 1)) {
		fewer := maps.Clone(planted)
		maps.DeleteFunc(fewer, func(name string, _ []byte) bool { return !slices.Contains(group, name) })
		plant(t, random, before, fewer, command, usualStatus)
	}
}
