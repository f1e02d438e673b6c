package main

import (
	"maps"
	"path"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

func TestEveryEditableFileReadsTheSameHoweverItIsSaved(t *testing.T) {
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
	outcome := func(t *testing.T, files tree) tree {
		t.Helper()
		dir, said := files.plant(t), tree{}
		for _, line := range []string{"build --jobs 1", "query list", "status", "report gate --jobs 1"} {
			said[line] = succeed(t, dir, strings.Fields(line)...)
		}
		return with(readTree(t, dir+"/public"), said)
	}
	want := outcome(t, files)
	for how, save := range map[string]func(string) (string, error){
		"a BOM and CRLF": func(text string) (string, error) {
			return unicode.UTF8BOM.NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
		},
		"UTF-16":       unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String,
		"Windows-1252": charmap.Windows1252.NewEncoder().String,
	} {
		t.Run(how, func(t *testing.T) {
			t.Parallel()
			saved := maps.Clone(files)
			for name, text := range files {
				// An editor refuses an encoding that lacks one of the file's characters.
				if text, err := save(text); err == nil && slices.Contains([]string{".json", ".jsonl", ".toml", ".md", ".tex", ".bib"}, path.Ext(name)) {
					saved[name] = text
				}
			}
			got := outcome(t, saved)
			for _, name := range want.differences(got) {
				t.Errorf("%s differs: %.600s", name, got[name])
			}
		})
	}
}
