// Package templates holds the site's HTML. Each page is layout.html around a
// "main" template of its own, and draws on the fragments in parts.html.
// Templates only loop and choose: they have no helper functions.
package templates

import (
	"embed"
	"io/fs"
)

//go:embed *.html */*.html
var files embed.FS

// Files has the templates. They fit the views of the same release's package render, so their names and content may change.
func Files() fs.FS { return files }
