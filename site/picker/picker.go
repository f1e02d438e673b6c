// Package picker is the page of `serve` on which people choose among the library's papers.
//
// It is plain forms, which call what the library's commands call. It shows private notes and writes files, so it is never part of a site,
// and answers only to its own pages.
package picker

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"html/template"
	"io/fs"
	"net/http"
	"slices"

	"paperaudit/internal/wording"
	"paperaudit/pipeline/library"
	"paperaudit/static"
)

//go:embed assets
var assets embed.FS

var pageTemplate = template.Must(template.New("picker.html").Funcs(template.FuncMap{"count": wording.Count, "has": slices.Contains[[]string]}).
	ParseFS(assets, "assets/picker.html"))

// Handler serves the page. Its function opens the library, which each request reads afresh.
type Handler func() (*library.Library, error)

func (open Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	// The standard guard lets any origin read, so ask it of a request that writes.
	writing := r.Clone(r.Context())
	writing.Method = http.MethodPost
	if new(http.CrossOriginProtection).Check(writing) != nil {
		http.Error(w, "The library answers only to its own pages. Type or paste its address instead.", http.StatusForbidden)
		return
	}
	if err := r.ParseForm(); err != nil {
		http.Error(w, "Nothing was changed: "+err.Error(), http.StatusBadRequest)
		return
	}
	p := page{request: requestOf(r), Style: template.CSS(style())} //nolint:gosec // The style is our own.
	lib, err := open()
	if err == nil && r.Method == http.MethodPost {
		p.Done, p.Failure = p.act(r.Context(), lib)
	}
	if err == nil {
		err = p.read(lib)
	}
	if p.Failure == nil {
		p.Failure = err
	}
	p.send(w)
}

func style() []byte {
	colours, _ := fs.ReadFile(static.Files(), "colours.css") // All three are in the program.
	base, _ := fs.ReadFile(static.Files(), "base.css")
	own, _ := assets.ReadFile("assets/picker.css")
	return slices.Concat(colours, base, own)
}

func (p *page) send(w http.ResponseWriter) {
	var body bytes.Buffer
	if err := pageTemplate.Execute(&body, p); err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	sum := sha256.Sum256([]byte(p.Style))
	w.Header().Set("Content-Security-Policy",
		"default-src 'none'; img-src data:; form-action 'self'; frame-ancestors 'none'; style-src 'sha256-"+base64.StdEncoding.EncodeToString(sum[:])+"'")
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_, _ = body.WriteTo(w) // The browser has gone.
}
