package main

import (
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"paperaudit/internal/folder"
	"paperaudit/internal/paths"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

const (
	cafe = "# Café and sleep: a fictional trial\n\n## Abstract\n\nWe gave café au lait to 40 people.\n\n## Results\n\nSleep fell, t(38) = 1.20, p = .01.\n"
	tea  = `<article><front><article-meta><title-group><article-title>Thé and naps</article-title></title-group></article-meta></front>` +
		`<body><sec><title>Results</title><p>Naps grew with thé, t(28) = 2.20, p = .036.</p></sec></body></article>`
)

type saver func(string) (string, error)

var (
	inUTF16        saver = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String
	inWindows1252  saver = func(text string) (string, error) { return charmap.Windows1252.NewEncoder().String(text) }
	inUnmarkedWide saver = func(text string) (string, error) {
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewEncoder().String(text)
	}
)

// savedAs leaves a file as it is where an editor would refuse, for lack of one of its characters.
func savedAs(files tree, save saver, extensions ...string) tree {
	saved := maps.Clone(files)
	for name, text := range files {
		if text, err := save(text); err == nil && slices.Contains(extensions, path.Ext(name)) {
			saved[name] = text
		}
	}
	return saved
}

var editable = []string{".json", ".jsonl", ".toml", ".md", ".tex", ".bib"}

func editedWorkspace(t *testing.T) tree {
	t.Helper()
	dir := with(twoPapers(t), tree{
		"paperaudit.toml":   "title = \"Études\"\nintroduction = \"\"\"\nOne,\n\ntwo.\"\"\"\n",
		"refs.bib":          "@article{brandt, title = {Promenade à pied}, year = 2022}",
		"json/_corpus.json": `{"schema_version": 1, "analyst": {"kind": "model", "name": "Demo"}, "title": "Été", "summary": "Déjà vu.", "findings": [], "open_questions": []}`,
	}).plant(t)
	for _, line := range []string{
		"library import refs.bib", "library intake --citekey brandt --move pdf/" + builtinPaper + ".pdf", "query save récent --year-from 2018", "build",
		"correct " + modelsPaper + " I1 --dismiss --by Zoë --reason Inventé", "report init",
	} {
		succeed(t, dir, strings.Fields(line)...)
	}
	files := readTree(t, dir)
	maps.DeleteFunc(files, func(name, _ string) bool { return strings.HasPrefix(name, "public/") })
	return files
}

func outcomeOf(t *testing.T, files tree) (dir string, shown tree) {
	t.Helper()
	dir, said := files.plant(t), tree{}
	succeed(t, dir, "query", "list")
	for _, line := range []string{"build --jobs 1", "query list", "status", "report gate --jobs 1"} {
		said[line] = succeed(t, dir, strings.Fields(line)...)
	}
	return dir, with(readTree(t, dir+"/public"), said)
}

// ofFirstRelease takes from the registry what tells it from one of that release.
func ofFirstRelease(t *testing.T, files tree) tree {
	t.Helper()
	before, after, found := strings.Cut(files[paths.Registry], `"strict_text": true,`)
	if !found {
		t.Fatal("the registry has no mark")
	}
	return with(files, tree{paths.Registry: before + after})
}

func TestEveryEditableFileReadsTheSameHoweverItIsSaved(t *testing.T) {
	files := editedWorkspace(t)
	_, want := outcomeOf(t, files)
	withCRLF := func(text string) (string, error) {
		return unicode.UTF8BOM.NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
	}
	for how, saved := range map[string]tree{
		"a BOM and CRLF":                      savedAs(files, withCRLF, editable...),
		"UTF-16":                              savedAs(files, inUTF16, editable...),
		"Windows-1252, by the first release":  savedAs(ofFirstRelease(t, files), inWindows1252, editable...),
		"UTF-16 without a BOM, by that alike": savedAs(ofFirstRelease(t, files), inUnmarkedWide, editable...),
	} {
		t.Run(how, func(t *testing.T) {
			t.Parallel()
			dir, got := outcomeOf(t, saved)
			for _, name := range want.differences(got) {
				t.Errorf("%s differs: %.600s", name, got[name])
			}
			after := readTree(t, dir)
			if original := saved[paths.Settings]; !slices.Contains(slices.Collect(maps.Values(after)), original) {
				t.Errorf("the original of the settings is lost")
			}
		})
	}
}

func TestTextOfNoKnownEncodingIsRefusedWithItsRemedy(t *testing.T) {
	const refusal = `(?s).*not text in UTF-8, and no byte order mark.*Save it as UTF-8`
	for _, save := range []saver{inWindows1252, inUnmarkedWide} {
		papers := savedAs(tree{"cafe.md": cafe, "tea.xml": tea}, save, ".md", ".xml")
		for name, text := range papers {
			dir := tree{name: text}.plant(t)
			// The registry of the first run must not pass for one of the first release.
			for range 2 {
				matches(t, expect(t, dir, exitSomethingFailed, "", "paperaudit", "build"), name+refusal)
			}
		}
		dir := savedAs(tree{"cafe.md": cafe, paths.Settings: `title = "Études"`}, save, ".toml").plant(t)
		matches(t, expect(t, dir, exitCouldNotRun, "", "paperaudit", "build"), paths.Settings+refusal)
	}
}

func matches(t *testing.T, output, pattern string) {
	t.Helper()
	if !regexp.MustCompile(pattern).MatchString(output) {
		t.Errorf("%q does not match %s", output, pattern)
	}
}

func TestPapersWhoseEncodingTheFirstReleaseGuessedKeepTheirAudits(t *testing.T) {
	papers := tree{"cafe.md": cafe, "tea.xml": tea}
	dir := papers.plant(t)
	succeed(t, dir, "build")
	succeed(t, dir, "correct", "cafe", "I1", "--dismiss", "--by", "Zoë", "--reason", "Inventé")
	succeed(t, dir, "build")
	built := readTree(t, dir)
	maps.DeleteFunc(built, func(name, _ string) bool { return strings.HasPrefix(name, "public/") })
	for _, save := range []saver{inWindows1252, inUnmarkedWide} {
		// What the release left is the same but for the files' hashes.
		saved, before := savedAs(papers, save, ".md", ".xml"), ofFirstRelease(t, built)
		for paper, text := range papers {
			for name := range before {
				before[name] = strings.ReplaceAll(before[name], folder.Sum([]byte(text)), folder.Sum([]byte(saved[paper])))
			}
		}
		dir := with(before, saved).plant(t)
		for range 2 {
			must(t, os.RemoveAll(dir+"/.cache"))
			succeed(t, dir, "build", "--strict")
		}
		after := readTree(t, dir)
		for name, want := range with(saved, tree{"text/cafe.txt": before["text/cafe.txt"], "text/tea.txt": before["text/tea.txt"]}) {
			if after[name] != want {
				t.Errorf("%s has changed: %q", name, after[name])
			}
		}
		matches(t, after["public/papers/cafe/index.html"], "Inventé")
	}
}
