// Package static holds the site's stylesheet, script and icon, unminified.
// Every page is complete without the script, which only adds to it.
package static

import _ "embed"

var (
	//go:embed colours.css
	colours string
	//go:embed base.css
	base string
	//go:embed parts.css
	parts string
	//go:embed corpus.css
	corpus string
	//go:embed paper.css
	paper string
	//go:embed map.css
	argumentMap string
	//go:embed source.css
	source string
	//go:embed site.js
	script string
	//go:embed icon.svg
	icon string
)

// Style is the stylesheet of every page.
func Style() string { return MapStyle() + base + parts + corpus + paper + source }

// MapStyle is as much of the stylesheet as an argument map needs on its own.
// It goes inside an SVG file, so it holds neither < nor &.
func MapStyle() string { return colours + argumentMap }

// Script is the script of every page.
func Script() string { return script }

// Icon is the site's icon, as SVG.
func Icon() string { return icon }
