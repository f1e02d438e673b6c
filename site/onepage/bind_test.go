package onepage

import (
	"bytes"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/PuerkitoBio/goquery"
)

func TestEveryLinkLeadsWithinThePageOrCarriesItsFile(t *testing.T) {
	page := func(main string) *fstest.MapFile {
		return &fstest.MapFile{Data: []byte(`<head><meta http-equiv="Content-Security-Policy"><link href="x.css"></head><main id="content">` + main + `</main>`)}
	}
	bound, err := bind(fstest.MapFS{
		"papers/a/index.html": page(`<nav><a href="evidence.html">Findings</a></nav><p id="V1"><a href="source.html#V1">p. 2</a><img src="printed/V1.png">
			<a href="../../method.html">Method</a><a href="note.md">Note</a><a href="paper.pdf#page=2">&lt;kept&gt;</a><a href="https://doi.org/10.1/a">DOI</a>`),
		"papers/a/source.html":    page(`<mark id="V1"><a href="index.html#V1">V1</a></mark>`),
		"method.html":             page(""),
		"papers/a/printed/V1.png": {Data: []byte("png")},
		"papers/a/note.md":        {Data: []byte("note")},
		"assets/site.css":         {Data: []byte("a>b{}")},
		"assets/site.js":          {Data: []byte("1<2&&f()")},
	}, "a")
	if err != nil {
		t.Fatal(err)
	}
	whole, _ := goquery.NewDocumentFromReader(bytes.NewReader(bound))
	links := whole.Find("[href], [src]").Map(func(_ int, s *goquery.Selection) string { return s.AttrOr("href", s.AttrOr("src", "")) })
	const want = "#text-V1 data:image/png;base64,cG5n #method-content data:text/markdown;base64,bm90ZQ== https://doi.org/10.1/a #V1"
	if got := strings.Join(links, " "); got != want {
		t.Errorf("the links are %s, want %s", got, want)
	}
	if whole.Find("p#V1, mark#text-V1, #method-content").Length() != 3 || !strings.Contains(whole.Text(), "<kept>") || strings.Contains(whole.Text(), "Findings") {
		t.Errorf("the page is %s", bound)
	}
	for _, inline := range []string{"style", "script"} {
		if policy := whole.Find("meta").AttrOr("content", ""); !strings.Contains(policy, inline+"-src 'sha256-"+hash([]byte(whole.Find(inline).Text()))) {
			t.Errorf("%s does not allow the page's %s", policy, inline)
		}
	}
}

func TestTheSealStaysAsItIs(t *testing.T) {
	// A page that a release wrote must still be known for ours.
	const want = "\n<!-- paperaudit page, sha256 e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855 -->\n"
	if got := string(sealed(nil)); got != want {
		t.Errorf("got %q", got)
	}
}
