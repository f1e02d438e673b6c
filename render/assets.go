package render

import (
	"errors"
	"io/fs"
	"strings"

	"paperaudit/static"
)

func (r *Renderer) writeAssets(_ Corpus, sink Sink) error {
	return errors.Join(
		sink("assets/site.css", []byte(r.style)), sink("assets/site.js", []byte(siteScript())), sink("assets/icon.svg", []byte(siteIcon())),
	)
}

func joinStatic(names ...string) string {
	var joined strings.Builder
	for _, name := range names {
		data, err := fs.ReadFile(static.Files(), name)
		if err != nil {
			panic(err) // The names are constants, and the files part of the program.
		}
		joined.Write(data)
	}
	return joined.String()
}

// siteStyle is the stylesheet of every page.
func siteStyle() string {
	return mapStyle() + joinStatic("base.css", "parts.css", "corpus.css", "paper.css", "source.css", "evidence.css", "changes.css", "report.css", "controls.css")
}

// frameStyle is as much of the stylesheet as a page of plain prose needs.
func frameStyle() string { return joinStatic("colours.css", "base.css", "parts.css") }

// mapStyle is as much of the stylesheet as an argument map needs on its own.
// It goes inside an SVG file, so it holds neither < nor &.
func mapStyle() string { return joinStatic("colours.css", "map.css") }

// siteScript is the script of every page: a classic one, since a module does not load from file://.
func siteScript() string {
	return joinStatic("page.js", "lists.js", "map.js", "preview.js", "search.js")
}

// siteIcon is the site's icon, as SVG.
func siteIcon() string { return joinStatic("icon.svg") }
