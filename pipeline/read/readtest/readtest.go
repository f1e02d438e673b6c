// Package readtest builds papers for tests.
package readtest

import (
	"testing"

	"paperaudit/pipeline/read/plaintext"
	"paperaudit/schemas"
)

// Paper reads a paper from Markdown.
func Paper(t testing.TB, markdown string) *schemas.Paper {
	t.Helper()
	read, err := plaintext.ReadMarkdown([]byte(markdown))
	if err != nil {
		t.Fatal(err)
	}
	return read.Paper("paper", schemas.Source{File: "paper.md", Format: schemas.FormatMarkdown})
}
