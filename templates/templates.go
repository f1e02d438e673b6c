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

//go:embed *.html paper/*.html
var files embed.FS

// Set has a template for each kind of page, and one for a map as an SVG file.
type Set struct {
	Index, Paper, Invalid, Source, Validation, Method, Map *template.Template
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
		Index: page("index.html", "matrix.html"), Paper: page("paper/*.html", "drawing.html"), Invalid: page("invalid.html"),
		Source: page("source.html"), Validation: page("validation.html"), Method: page("method.html"),
		Map: parse("drawing.html"),
	}
	if err := errors.Join(errs...); err != nil {
		return nil, fmt.Errorf("parsing the site's templates: %w", err)
	}
	return set, nil
}
