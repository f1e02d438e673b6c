package site_test

import (
	"context"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"paperaudit/internal/paths"
	"paperaudit/pipeline/library"
	"paperaudit/schemas"
	"paperaudit/site"
)

// servePreview serves a stand-in for the pipeline, which publishes json/page.txt, or reports it if it says "broken".
func servePreview(t *testing.T) (url string, save func(name, text string)) {
	t.Helper()
	dir := t.TempDir()
	save = func(name, text string) {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil || os.WriteFile(path, []byte(text), 0o666) != nil {
			t.Errorf("cannot write %s: %v", name, err)
		}
	}
	save("json/page.txt", "first")
	save("public/.manifest", "hidden")
	save("public/icon.svg", `<svg xmlns="http://www.w3.org/2000/svg"/>`)
	save("private.txt", "private")
	open := func() (*library.Library, error) { return library.Open(dir, library.Options{}) }
	lib, err := open()
	must(t, err)
	_, err = lib.Import(t.Context(), "refs.bib", []byte(`@article{naps, title = {Naps and recall}, year = 2020, author = {Alder, Ada and Brandt, Bo}}
		@article{walks, title = {Walks and recall}, year = 2010, abstract = {A fiction.}}`), library.ImportOptions{})
	must(t, err)
	published := ""
	build := func(context.Context) (report site.Report, notes []string, err error) { //nolint:unparam // The server sets the signature.
		switch text, _ := os.ReadFile(filepath.Join(dir, "json/page.txt")); string(text) {
		case "broken":
			report.Validation.Diagnostics = []schemas.Diagnostic{{Severity: schemas.LevelError, File: "json/page.txt", Line: 3, Column: 1, Message: "<b>bad"}}
		case published:
		default:
			published = string(text)
			save("public/papers/a/index.html", `<!doctype html><html lang=en><title>A</title>`+
				`<meta http-equiv=Content-Security-Policy content="default-src 'self'"><link rel=icon href=/icon.svg><main><h1>A</h1><p>`+published+`</main>`)
			save("public/"+paths.Manifest, published)
		}
		return report, nil, nil
	}
	ready, done := make(chan string), make(chan error)
	go func() {
		done <- site.Serve(t.Context(), site.ServeOptions{Dir: dir, Build: build, Library: open, Ready: func(url, _ string) { ready <- url }})
	}()
	t.Cleanup(func() {
		if err := <-done; err != nil {
			t.Error(err)
		}
	})
	return <-ready, save
}

func fetch(t *testing.T, url, host string) (status int, body string) {
	t.Helper()
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
	request.Host = host
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	data, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(data)
}

func TestPreviewReloadsWithChangesAndErrors(t *testing.T) {
	url, save := servePreview(t)
	if !strings.HasPrefix(url, "http://127.0.0.1:") {
		t.Fatalf("serving on %s", url)
	}
	_, page := fetch(t, url+"papers/a", "")
	if !strings.Contains(page, `content="connect-src 'self';default-src 'self'">`) || !strings.Contains(page, "<p>first") || strings.Contains(page, "preview-problems") {
		t.Errorf("got %s", page)
	}
	for _, step := range []struct{ text, want string }{{"second", "<p>second"}, {"broken", "json/page.txt:3:1</code> <b>&lt;b&gt;bad"}} {
		version := regexp.MustCompile(`data-version="(\d+)"`).FindStringSubmatch(page)[1]
		save("json/page.txt", step.text)
		fetch(t, url+".preview/version?after="+version, "") // It answers when the page is out of date.
		if _, page = fetch(t, url+"papers/a/", ""); !strings.Contains(page, step.want) {
			t.Errorf("after saving %q: %s", step.text, page)
		}
	}
}

func TestPreviewServesOnlyTheSiteAndOnlyToLocalhost(t *testing.T) {
	url, _ := servePreview(t)
	for _, c := range []struct {
		path, host string
		want       int
	}{
		{".preview/reload.js", "localhost:1", http.StatusOK},
		{"papers/a/", "rebound.example:1", http.StatusForbidden},
		{".preview/library", "rebound.example:1", http.StatusForbidden},
		{"%2e%2e/private.txt", "", http.StatusNotFound},
		{".manifest", "", http.StatusNotFound},
		{"papers/", "", http.StatusNotFound},
	} {
		if status, body := fetch(t, url+c.path, c.host); status != c.want {
			t.Errorf("%s: got %d %s", c.path, status, body)
		}
	}
}

func TestPreviewInABrowser(t *testing.T) {
	url, save := servePreview(t)
	browser := startBrowser(t)
	b := openTab(browser, t, url)
	b.open("papers/a/")
	save("json/page.txt", "broken")
	b.expect(`[shown("#preview-problems summary"), $("#preview-banner").getBoundingClientRect().bottom <= $("main").getBoundingClientRect().top]`,
		`[["1 error in the workspace"],true]`)

	b.click(`#preview-banner a`)
	b.click(`#filter [name=q]`)
	b.do(chromedp.KeyEvent("NAPS\r"))
	b.expect(`shown("#found cite")`, `["Naps and recall"]`)
	b.click(`#found cite`)
	b.click(`#found [name=to]`)
	b.do(chromedp.KeyEvent("B1\r"))
	b.expect(`[shown("[role=status]"), shown("#members cite")]`, `[["B1 has 1 paper: 1 added, 0 removed."],["Naps and recall"]]`)
	b.do(chromedp.EmulateViewport(375, 700))
	b.expect("document.documentElement.scrollWidth - document.documentElement.clientWidth <= 0", "true")
	t.Run("axe finds no violation", func(t *testing.T) {
		runAxe(browser, t, url, []string{"papers/a/", ".preview/library?batch=B1&suggest=on&query=x"})
	})
}
