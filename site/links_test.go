package site_test

import (
	"bytes"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"paperaudit/pipeline"
	"paperaudit/schemas"
	"paperaudit/site"
)

const cohort, essay = "dunmore-2020-cohort", "farrow-2019-essay"

func TestDemoSiteHasNoDeadLinkOrAnchor(t *testing.T) {
	ws := wholeDemo(t, nil)
	for _, sources := range []schemas.Sources{schemas.SourcesAuto, schemas.SourcesNone} {
		report := build(t, ws, site.Options{Sources: sources})
		if report.Audited != 6 || len(report.Validation.Diagnostics) > 0 {
			t.Fatalf("%d papers audited, with diagnostics %+v", report.Audited, report.Validation.Diagnostics)
		}
		if pages := crawl(t, os.DirFS(filepath.Dir(report.Index))); pages < 6+3*6 {
			t.Errorf("only %d pages can be reached", pages)
		}
	}
}

// crawl follows every link within the site, and returns how many pages and maps it reached.
func crawl(t *testing.T, site fs.FS) int {
	t.Helper()
	anchors := map[string]map[string]bool{}
	var visit func(from, name, fragment string)
	visit = func(from, name, fragment string) {
		if anchors[name] == nil {
			data, err := fs.ReadFile(site, name)
			if err != nil {
				t.Errorf("%s has a dead link: %v", from, err)
			}
			if extension := path.Ext(name); err != nil || extension != ".html" && extension != ".svg" {
				return
			}
			var links []*url.URL
			anchors[name], links = readPage(t, name, data)
			for _, link := range links {
				visit(name, link.Path, link.Fragment)
			}
		}
		if fragment != "" && !anchors[name][fragment] {
			t.Errorf("%s links to %s#%s, which is not there", from, name, fragment)
		}
	}
	visit("the reader", "index.html", "")
	return len(anchors)
}

// readPage returns a page's ids, and its links within the site as paths from the root.
func readPage(t *testing.T, name string, data []byte) (ids map[string]bool, links []*url.URL) {
	t.Helper()
	page, err := goquery.NewDocumentFromReader(bytes.NewReader(data))
	must(t, err)
	ids = map[string]bool{}
	for _, element := range page.Find("[id]").EachIter() {
		id := element.AttrOr("id", "")
		if ids[id] {
			t.Errorf("%s has the id %s twice", name, id)
		}
		ids[id] = true
	}
	for _, element := range page.Find("[href], [src]").EachIter() {
		link, err := url.Parse(element.AttrOr("href", element.AttrOr("src", "")))
		must(t, err)
		switch {
		case link.IsAbs() && element.Is("a"):
			continue
		case link.IsAbs() || path.IsAbs(link.Path):
			t.Errorf("%s needs %s, which is not relative", name, link)
		case link.Path == "":
			link.Path = name
		default:
			link.Path = path.Join(path.Dir(name), link.Path)
		}
		links = append(links, link)
	}
	return ids, links
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func build(t *testing.T, ws *pipeline.Workspace, options site.Options) site.Report {
	t.Helper()
	report, err := site.Build(t.Context(), ws, options)
	must(t, err)
	return report
}
