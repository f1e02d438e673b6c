package main

import (
	"bytes"
	"strings"
	"testing"
)

func TestWhatMayComeNextIsOffered(t *testing.T) {
	root := commands()[0]
	for line, want := range map[string]string{
		"bui":                                "build",
		"-C . snapshot ":                     "create verify restore",
		"analyze --fo":                       "--force",
		"build --sources a":                  "auto all",
		"build --sources=a":                  "--sources=auto --sources=all",
		"build --sources=all ":               ":folders",
		"build --strict --out=":              ":folders",
		"build papers ":                      "",
		"import a ":                          ":files",
		"correct a --severity m":             "major moderate minor",
		"-C ../../testdata/demo extract a e": "eklund-2022-experiment",
		"-C nowhere extract ":                "",
		"batch add b -- -":                   "",
	} {
		var out bytes.Buffer
		(&terminal{out: &out}).complete(root, strings.Split(line, " "))
		var words []string
		for candidate := range strings.Lines(out.String()) {
			words = append(words, strings.Fields(candidate)[0])
		}
		if got := strings.Join(words, " "); got != want {
			t.Errorf("%q: offered %q, want %q", line, got, want)
		}
	}
}
