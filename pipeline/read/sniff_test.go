package read

import (
	"testing"

	"paperaudit/schemas"
)

func TestSniffTellsMarkdownFromText(t *testing.T) {
	for want, texts := range map[schemas.SourceFormat][]string{
		schemas.FormatMarkdown: {"# Results\n\nFine.", "*t*(30) = 2.45", "so _p_ = .02", "$p = .02$", "a | b\n---|---\n1 | 2", "```\nx\n```"},
		schemas.FormatText:     {"t(30) = 2.45", "*p < .05, **p < .01", "It cost $5 and $6.", "_cons | 1.2", "d$sleep and d$dose", "arm * sex * age"},
	} {
		for _, text := range texts {
			if got := Sniff([]byte(text)); got != want {
				t.Errorf("%q: got %s", text, got)
			}
		}
	}
}
