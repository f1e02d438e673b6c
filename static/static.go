// Package static holds the site's stylesheets, scripts and icon, unminified.
// Every page is complete without the scripts, which only add to it.
package static

import (
	"embed"
	"strings"
)

//go:embed *.css *.js icon.svg
var files embed.FS

func join(names ...string) string {
	var joined strings.Builder
	for _, name := range names {
		data, err := files.ReadFile(name)
		if err != nil {
			panic(err) // The names are constants, and the files part of the program.
		}
		joined.Write(data)
	}
	return joined.String()
}

// Style is the stylesheet of every page.
func Style() string {
	return MapStyle() + join("base.css", "parts.css", "corpus.css", "paper.css", "source.css", "evidence.css", "changes.css", "report.css", "controls.css")
}

// FrameStyle is as much of the stylesheet as a page of plain prose needs.
func FrameStyle() string { return join("colours.css", "base.css", "parts.css") }

// MapStyle is as much of the stylesheet as an argument map needs on its own.
// It goes inside an SVG file, so it holds neither < nor &.
func MapStyle() string { return join("colours.css", "map.css") }

// Script is the script of every page: a classic one, since a module does not load from file://.
func Script() string { return join("page.js", "lists.js", "map.js", "preview.js", "search.js") }

// Icon is the site's icon, as SVG.
func Icon() string { return join("icon.svg") }
