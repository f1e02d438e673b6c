// Package render turns audits into the files of a static site.
//
// Each page goes from contract to typed view to template. Views hold display
// strings, order and links; templates only loop and choose. Nothing here touches
// a file system: files are handed to a [Sink], and Graphviz and the PDF
// renderer come in as [Tools].
//
// [Renderer.Paper] renders one paper and returns its [Summary] and [Rows], which are all that
// [Renderer.Corpus] needs of it, so a corpus of any size can stream through.
package render

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/tdewolff/minify/v2"
	"github.com/tdewolff/minify/v2/css"

	"paperaudit/schemas"
)

// Sink takes a finished file. Its name is a slash path from the site's root.
type Sink func(name string, data []byte) error

// Output takes the files about the whole corpus. It is safe for concurrent use.
type Output interface {
	// Write is a [Sink].
	Write(name string, data []byte) error
	// Stream takes a file that may be too large to hold in memory.
	Stream(name string, write func(io.Writer) error) error
}

// Layout runs Graphviz's dot layout.
type Layout func(ctx context.Context, dot []byte) (svg []byte, err error)

// Site is what every page knows of the whole. Any field may be empty.
type Site struct {
	Title string
	// BaseURL is where the site is published, ending in a slash.
	BaseURL string
	// Changes, if set, make the site a preview: it gets a page of them, and marks on what changed.
	Changes *schemas.Diff
}

// Renderer renders the pages of one site. It is safe for concurrent use.
type Renderer struct {
	site Site
	// tabs head every page.
	tabs []tab
	// minifiers is empty, since pages hold no style or script to minify.
	minifiers *minify.M
	// style is the stylesheet. The others are the parts of it that a map and the 404 page carry with them.
	style, mapStyle, frameStyle string
}

// New returns a renderer for a site.
func New(site Site) (*Renderer, error) {
	var err error
	site.Title = shorten(cmp.Or(strings.TrimSpace(site.Title), "Paper audits"), maxTitleLength)
	minified := func(sheet string) string {
		var small strings.Builder
		err = errors.Join(err, css.Minify(minify.New(), &small, strings.NewReader(sheet), nil))
		return small.String()
	}
	r := &Renderer{
		site: site, tabs: tabsOf(site), minifiers: minify.New(), style: minified(siteStyle()), mapStyle: minified(mapStyle()), frameStyle: minified(frameStyle()),
	}
	if err != nil {
		return nil, fmt.Errorf("minifying the stylesheet: %w", err)
	}
	return r, nil
}
