// Package static holds the site's stylesheets, scripts and icon, unminified.
// Every page is complete without the scripts, which only add to it.
package static

import (
	"embed"
	"io/fs"
)

//go:embed *.css *.js icon.svg
var files embed.FS

// Files has them. They fit the pages of the same release's package render, so their names and content may change.
func Files() fs.FS { return files }
