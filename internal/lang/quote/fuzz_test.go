package quote

import (
	"strings"
	"testing"
	"unicode/utf8"

	"paperaudit/schemas"
)

func FuzzFind(f *testing.F) {
	f.Add("The ﬁrst eﬀect was not large (t = −2.1,", "p < .05), as Ångström showed in a well-known test.", "first effect was not … (t = -2.1, p < .05), as [he] showed")
	f.Fuzz(func(t *testing.T, first, second, quote string) {
		paper := &schemas.Paper{Blocks: []schemas.Block{{Text: strings.ToValidUTF8(first, "")}, {Text: strings.ToValidUTF8(second, "")}}}
		found := NewIndex(paper).Find(quote, schemas.Location{})
		if found.Match == schemas.MatchVerified && len(found.Passages) == 0 {
			t.Error("verified, but nowhere")
		}
		for _, passage := range found.Passages {
			if text := paper.Blocks[passage.Block].Text[passage.Start:passage.End]; !utf8.ValidString(text) {
				t.Errorf("a passage cuts a letter: %q", text)
			}
		}
	})
}
