// Package templates holds the site's HTML. Each page is layout.html around a
// "main" template of its own, and draws on the fragments in parts.html.
// Templates only loop and choose: they have no helper functions.
package templates

import (
	"embed"
	"errors"
	"fmt"
	"html/template"
)

//go:embed *.html paper/*.html aside/*.html evidence/*.html
var files embed.FS

// Set has a template for each kind of page, and one for a map as an SVG file.
type Set struct {
	Index, Issues, Evidence, Question, Validation, Method, Search, NotFound *template.Template
	Paper, Invalid, Source, Findings, FullMap                               *template.Template
	Changes, Library, Report, Gates                                         *template.Template
	Map                                                                     *template.Template
}

// Parse reads the embedded templates.
func Parse() (*Set, error) {
	var errs []error
	// The first file is the one that is executed.
	parse := func(patterns ...string) *template.Template {
		parsed, err := template.ParseFS(files, patterns...)
		errs = append(errs, err)
		return parsed
	}
	page := func(patterns ...string) *template.Template {
		return parse(append([]string{"layout.html", "parts.html"}, patterns...)...)
	}
	set := &Set{
		Index: page("index.html", "matrix.html"), Issues: page("issues.html"),
		Evidence: page("evidence/index.html"), Question: page("evidence/question.html"),
		Validation: page("validation.html"), Method: page("method.html"), Search: page("search.html"), NotFound: page("404.html"),
		Paper: page("paper/*.html", "drawing.html"), Invalid: page("invalid.html"),
		Source: page("aside/source.html"), Findings: page("aside/findings.html"), FullMap: page("aside/map.html", "paper/map.html", "drawing.html"),
		Changes: page("changes.html"), Library: page("library.html"), Map: parse("drawing.html"),
		Report: page("report.html"), Gates: page("gates.html"),
	}
	if err := errors.Join(errs...); err != nil {
		return nil, fmt.Errorf("parsing the site's templates: %w", err)
	}
	return set, nil
}
