package onepage

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"strings"

	"github.com/PuerkitoBio/goquery"

	"paperaudit/render/view"
)

// part is a page of the site. Its ids get a prefix, since two pages may share one.
type part struct{ file, prefix, opening string }

// downloads are the kinds of file that a link may carry. A PDF is not among them: whoever mails the page has the paper.
var downloads = map[string]string{".md": "text/markdown", ".json": "application/json", ".svg": "image/svg+xml", ".dot": "text/vnd.graphviz"}

type binder struct {
	site  fs.FS
	parts []part
	// failure is every file that could not be read.
	failure error
}

// bind joins a paper's audit, its text and the method into one page that needs no other file.
func bind(site fs.FS, id string) ([]byte, error) {
	b := &binder{site: site, parts: []part{
		{file: view.PaperFile(id, view.IndexFile)},
		{view.PaperFile(id, view.SourceFile), "text-", `<section class="bound" id="text-content"><h2>The paper’s own words</h2>`},
		{view.MethodFile, "method-", `<details class="bound folded" id="method-content"><summary>Method and limits</summary>`},
	}}
	var whole *goquery.Document
	for _, p := range b.parts {
		page, err := goquery.NewDocumentFromReader(bytes.NewReader(b.read(p.file)))
		if err != nil {
			return nil, err
		}
		page.Find(".banner, link, script").Remove()
		if b.relink(page, p); whole == nil {
			whole = page
			continue
		}
		page.Find(".masthead, .tabs").Remove()
		whole.Find("main").AppendHtml(p.opening).Children().Last().AppendSelection(page.Find("main").Contents())
	}
	style, script := b.read("assets/site.css"), b.read("assets/site.js")
	whole.Find(`meta[http-equiv="Content-Security-Policy"]`).SetAttr("content", fmt.Sprintf(
		"default-src 'none'; style-src 'sha256-%s'; script-src 'sha256-%s'; img-src data:; base-uri 'none'; form-action 'none'", hash(style), hash(script)))
	// The page is not at the site's address.
	whole.Find(`meta[property], meta[name^="twitter"]`).Remove()
	whole.Find("head").AppendHtml("<style>" + string(style) + "</style>")
	whole.Find("body").AppendHtml("<script>" + string(script) + "</script>")
	page, err := whole.Html()
	return []byte(page), errors.Join(err, b.failure)
}

func hash(data []byte) string {
	sum := sha256.Sum256(data)
	return base64.StdEncoding.EncodeToString(sum[:])
}

func (b *binder) read(name string) []byte {
	data, err := fs.ReadFile(b.site, name)
	b.failure = errors.Join(b.failure, err)
	return data
}

func (b *binder) inline(name, kind string) string {
	return "data:" + kind + ";base64," + base64.StdEncoding.EncodeToString(b.read(name))
}

// relink makes each link lead within the whole or carry its file, and undoes those that can do neither.
func (b *binder) relink(page *goquery.Document, own part) {
	for _, element := range page.Find("[id]").EachIter() {
		element.SetAttr("id", own.prefix+element.AttrOr("id", ""))
	}
	for _, picture := range page.Find("img").EachIter() {
		file, _, _ := own.resolve(picture.AttrOr("src", ""))
		picture.SetAttr("src", b.inline(file, "image/png"))
	}
	for _, link := range page.Find("a[href]").EachIter() {
		file, fragment, isLocal := own.resolve(link.AttrOr("href", ""))
		switch target, kind := b.anchorOf(file, fragment), downloads[path.Ext(file)]; {
		case !isLocal:
		case target != "":
			link.SetAttr("href", target)
		case kind != "":
			link.SetAttr("href", b.inline(file, kind)).SetAttr("download", path.Base(file))
		case link.Parent().Is("nav, figcaption, .sheet header"):
			link.Remove()
		default:
			link.ReplaceWithSelection(link.Contents())
		}
	}
}

// resolve gives the file of the site that a link leads to.
func (p part) resolve(href string) (file, fragment string, isLocal bool) {
	address, err := url.Parse(href)
	if err != nil || address.IsAbs() {
		return "", "", false
	}
	address = (&url.URL{Path: "/" + p.file}).ResolveReference(address)
	return strings.TrimPrefix(address.Path, "/"), address.EscapedFragment(), true
}

// anchorOf is empty for a file that is not bound in.
func (b *binder) anchorOf(file, fragment string) string {
	for _, p := range b.parts {
		if p.file == file && fragment == "" {
			return "#" + p.prefix + "content"
		} else if p.file == file {
			return "#" + p.prefix + fragment
		}
	}
	return ""
}
