// Package render turns audits into the files of a static site.
//
// Each page goes from contract to typed view to template. Views hold display
// strings, order and links; templates only loop and choose. Nothing here touches
// a file system: files are handed to a [Sink], and Graphviz comes in as a
// [GraphLayouter].
//
// [Renderer.Paper] renders one paper and returns its [Summary], which is all that
// [Renderer.Corpus] needs of it, so a corpus of any size can stream through.
package render

import (
	"bytes"
	"fmt"
	"html/template"

	"github.com/tdewolff/minify/v2"
	"github.com/tdewolff/minify/v2/css"
	"github.com/tdewolff/minify/v2/html"

	"paperaudit/static"
	"paperaudit/templates"
)

const (
	htmlType = "text/html"
	cssType  = "text/css"
)

// Sink takes a finished file. Its name is a slash path from the site's root.
type Sink func(name string, data []byte) error

// Renderer renders the pages of one site. It is safe for concurrent use.
type Renderer struct {
	siteTitle string
	templates *templates.Set
	minifier  *minify.M
	// mapStyle is the stylesheet that a map carries when it is a file of its own.
	mapStyle template.CSS
}

// New returns a renderer for a site with the given title, which may be empty.
func New(siteTitle string) (*Renderer, error) {
	set, err := templates.Parse()
	if err != nil {
		return nil, err
	}
	if siteTitle == "" {
		siteTitle = "Paper audits"
	}
	minifier := minify.New()
	minifier.AddFunc(cssType, css.Minify)
	minifier.Add(htmlType, &html.Minifier{KeepDocumentTags: true, KeepQuotes: true})
	mapStyle, err := minifier.String(cssType, static.MapStyle())
	if err != nil {
		return nil, fmt.Errorf("minifying the maps' stylesheet: %w", err)
	}
	return &Renderer{siteTitle: siteTitle, templates: set, minifier: minifier, mapStyle: template.CSS(mapStyle)}, nil
}

// frame is what the layout around every page needs.
type frame struct {
	SiteTitle string
	Title     string
	// Root leads from the page to the site's root: empty, or ending in a slash.
	Root string
	// Current is the entry of the site's navigation that the page belongs to.
	Current string
}

func (r *Renderer) frame(name, title string) frame {
	return frame{SiteTitle: r.siteTitle, Title: shorten(title, maxTitleLength), Root: rootFrom(name), Current: name}
}

// writePage renders into a buffer first, so that a failure never leaves half a page.
func (r *Renderer) writePage(sink Sink, name string, page *template.Template, view any) error {
	var full bytes.Buffer
	if err := page.Execute(&full, view); err != nil {
		return fmt.Errorf("rendering %s: %w", name, err)
	}
	return r.writeMinified(sink, name, htmlType, full.Bytes())
}

func (r *Renderer) writeMinified(sink Sink, name, mediaType string, data []byte) error {
	small, err := r.minifier.Bytes(mediaType, data)
	if err != nil {
		return fmt.Errorf("minifying %s: %w", name, err)
	}
	return sink(name, small)
}

func (r *Renderer) writeAssets(sink Sink) error {
	if err := r.writeMinified(sink, "assets/site.css", cssType, []byte(static.Style())); err != nil {
		return err
	}
	if err := sink("assets/icon.svg", []byte(static.Icon())); err != nil {
		return err
	}
	return sink("assets/site.js", []byte(static.Script()))
}
