package report

import (
	"strings"
	"testing"

	"paperaudit/render/view"
)

func TestADraftLinksWhatItKnowsAndRunsNothing(t *testing.T) {
	links := draftLinks{
		Works: map[string]view.Ref{"b-2020": {Href: "b.html", Title: `"B"`}, "a": {Href: "a.html", Title: "A"}}, Claims: map[string]view.Ref{"C1": {Href: "#C1", Title: "Strong"}},
		Picture: func(name string) string { return map[string]string{"ours.svg": "f.svg"}[name] },
	}
	for source, want := range map[string]string{
		"x [@b-2020, p. 3; @a] [C1]":                     `<p>x <span class="citation">[<a class="work" href="b.html" title="&#34;B&#34;">1</a>, p. 3; <a class="work" href="a.html" title="A">2</a>]</span> <a class="ref" href="#C1" title="Strong">C1</a></p>`,
		`\[@a\] \[C1\] ` + "`[C1]`":                      `<p>[@a] [C1] <code>[C1]</code></p>`,
		"[@other, <b>]":                                  `<p><span class="citation">[@other, &lt;b&gt;]</span></p>`,
		"<script>1</script>":                             `<p>&lt;script&gt;1&lt;/script&gt;</p>`,
		"a <!-- a note -->b":                             `<p>a b</p>`,
		"[a](javascript:1) [C1](https://example.org)":    `<p>a <a href="https://example.org">C1</a></p>`,
		"![a](ours.svg) ![b](https://example.org/b.png)": `<p><img src="f.svg" alt="a"> b</p>`,
		"# Title\n# Again":                               `<h2>Again</h2>`,
	} {
		if page, err := renderDraft(source, links); err != nil || strings.TrimSpace(string(page.Body)) != want {
			t.Errorf("%q:\n got %s, %v\nwant %s", source, page.Body, err, want)
		}
	}
}
