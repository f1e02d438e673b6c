package report

import (
	"strings"
	"testing"

	"paperaudit/render/view"
	"paperaudit/render/view/markup"
)

// FuzzMarkdown covers people's drafts and the prose of records.
func FuzzMarkdown(f *testing.F) {
	f.Add("# Title\n\nIt works [@a; @b, p. 1] <!-- claim: CL1 --> (C1) <script>x</script> [l](javascript:y) ![p](f.svg)\n\n| a |\n|---|\n| `b` |\n\n> - *c*\n")
	f.Fuzz(func(t *testing.T, source string) {
		page, err := renderDraft(source, draftLinks{Works: map[string]view.Ref{"a": {}}, Claims: map[string]view.Ref{"CL1": {}}, Picture: func(string) string { return "p.svg" }})
		if err != nil {
			t.Fatal(err)
		}
		html := strings.ToLower(string(page.Body + markup.HTML(source, markup.Items{"C1": "#C1"})))
		if strings.Contains(html, "<script") || strings.Contains(html, `<a href="javascript:`) {
			t.Errorf("a script gets through: %s", html)
		}
	})
}
