package screen

import (
	"slices"
	"testing"

	"paperaudit/schemas"
)

func FuzzScreen(f *testing.F) {
	s := compile(f, schemas.IPPolicy{ForbiddenTerms: []string{"Zephyrquill", "Blue Heron"}, SensitiveMetricPatterns: []string{`\d+% yield`}})
	names := []string{"a.txt", "a.html", "a.json", "a.tex", "a.md", "a.csv", "a.svg"}
	f.Add(1, `<p title="Zephyr&#113;uill">Blue <b>Heron</b> \u005aephyr\-quill %5A Ｚ é WmVwaHlycXVpbGwgWmVwaHlycXVpbGw= 42% yield</p>`)
	f.Fuzz(func(t *testing.T, kind int, text string) {
		name := names[uint(kind)%uint(len(names))]
		for _, hit := range slices.Concat(s.Terms(name, text), s.TermsInBinary(text)) {
			if hit.Start < 0 || hit.Start > hit.End || hit.End > len(text) {
				t.Errorf("%+v lies outside the text", hit)
			}
		}
		s.Metrics(name, text)
		Strings([]byte(text))
		if planted := text + "\n Zephyrquill \n"; len(s.Terms(name, planted)) == 0 {
			t.Errorf("what comes before hides the term in %s", name)
		}
	})
}
