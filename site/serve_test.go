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
	save("private.txt", "private")
	published := ""
	build := func(context.Context) (report site.Report, err error) { //nolint:unparam // The server sets the signature.
		switch text, _ := os.ReadFile(filepath.Join(dir, "json/page.txt")); string(text) {
		case "broken":
			report.Validation.Diagnostics = []schemas.Diagnostic{{Severity: schemas.LevelError, File: "json/page.txt", Line: 3, Column: 1, Message: "<b>bad"}}
		case published:
		default:
			published, report.Written = string(text), 1
			save("public/papers/a/index.html", `<meta http-equiv=Content-Security-Policy content="default-src 'none'"><p>`+published)
		}
		return report, nil
	}
	ready, done := make(chan string), make(chan error)
	go func() {
		done <- site.Serve(t.Context(), site.ServeOptions{Dir: dir, Build: build, Ready: func(url string) { ready <- url }})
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
	if !strings.Contains(page, `content="connect-src 'self';default-src 'none'"><p>first`) || strings.Contains(page, "preview-problems") {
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
		{"%2e%2e/private.txt", "", http.StatusNotFound},
		{".manifest", "", http.StatusNotFound},
		{"papers/", "", http.StatusNotFound},
	} {
		if status, body := fetch(t, url+c.path, c.host); status != c.want {
			t.Errorf("%s: got %d %s", c.path, status, body)
		}
	}
}
